"""A Bayesian log-linear model of choices, such as each word's head among its candidates."""

from typing import Any, NamedTuple

import numpy as np
from jaxtyping import Bool, Float, Int
from scipy import sparse

from .lbfgs import minimum

_LEAST_SCORE = -1e4


class Choices(NamedTuple):
    features: sparse.csr_array
    """A row for each option of each choice, and a column for each weight."""
    offsets: Float[np.ndarray, "choice option"]
    """Each option's score under the prior's mean; -inf where there is no option."""
    chosen: Int[np.ndarray, " choice"]
    counted: Bool[np.ndarray, " choice"]
    """Whether the choice is in the likelihood. One that is unknown or held out is not."""
    anchored: Float[np.ndarray, " choice"] | None = None
    """How many observations hold each choice to its probabilities under the prior's mean.

    They stand for the data that the mean was fitted to, so that new data move common features less.
    """

    def anchors(self) -> Float[np.ndarray, "choice option"]:
        """Those observations, shared out among the options."""
        assert self.anchored is not None
        odds = np.exp(self.offsets - self.offsets.max(1, keepdims=True))
        return odds * (self.anchored / odds.sum(1))[:, None]

    def scores(self, weights: Float[np.ndarray, " weight"]) -> Float[np.ndarray, "choice option"]:
        by_option = self.features @ weights.astype(np.float32)
        return self.offsets + by_option.reshape(self.offsets.shape)


def model(choices: Choices, scale: Any) -> None:
    """The NumPyro model, in which each weight departs from its prior mean by Normal(0, scale)."""
    import jax  # Finding the mode needs neither of these.
    import numpyro
    import numpyro.distributions as dist

    cells = choices.features.tocoo()
    weights = numpyro.sample("weights", dist.Normal(0.0, scale).expand(cells.shape[1:]).to_event(1))
    scores = jax.ops.segment_sum(cells.data * weights[cells.col], cells.row, cells.shape[0])  # type: ignore[index]
    logits = choices.offsets + scores.reshape(choices.offsets.shape)
    with numpyro.plate("choices", len(logits)), numpyro.handlers.mask(mask=choices.counted):
        numpyro.sample("chosen", dist.Categorical(logits=logits), obs=choices.chosen)
    if choices.anchored is not None:
        logs = jax.nn.log_softmax(logits).clip(_LEAST_SCORE)
        numpyro.factor("anchors", (choices.anchors() * logs).sum())


def posterior_mode(
    choices: Choices,
    scale: Any,
    start: Float[np.ndarray, " weight"] | None = None,
    tolerance: float = 1e-6,
    steps: int = 40,
) -> Float[np.ndarray, " weight"]:
    """Find the mode of `model`, which is log-concave, with nothing to compile for new data."""
    counted, by_weight = choices.counted, choices.features.T
    taken = np.flatnonzero(counted), choices.chosen[counted]
    if not by_weight.shape[0]:
        return np.zeros(0)
    anchors = None if choices.anchored is None else choices.anchors()
    observed = counted if choices.anchored is None else counted + choices.anchored

    def probabilities(weights: np.ndarray) -> tuple[np.ndarray, float]:
        scores = choices.scores(weights)
        scores -= scores.max(1, keepdims=True)
        totals = (odds := np.exp(scores)).sum(1)
        likelihood = (scores[taken] - np.log(totals[counted])).sum(dtype=float)
        if anchors is not None:
            logs = scores.clip(_LEAST_SCORE) - np.log(totals)[:, None]
            likelihood += (anchors * logs).sum(dtype=float)
        return odds * (observed / totals).astype(odds.dtype)[:, None], likelihood

    # Common features get short steps and rare ones long steps, which L-BFGS is slow to find out.
    uses = probabilities(np.zeros(by_weight.shape[0]))[0]
    uses[taken] += 1
    unit = (1 / np.square(scale) + 0.1 * abs(by_weight @ uses.ravel())) ** -0.5

    def objective(point: np.ndarray) -> tuple[float, np.ndarray]:
        weights = point * unit
        surplus, likelihood = probabilities(weights)
        surplus[taken] -= 1
        if anchors is not None:
            surplus -= anchors
        slope = by_weight @ surplus.ravel() + weights / np.square(scale)
        return np.square(weights / scale).sum() / 2 - likelihood, slope * unit

    return unit * minimum(
        objective, 0 * unit if start is None else start / unit, steps, tolerance, 5
    )
