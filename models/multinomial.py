"""Bayesian multinomial regression, in which an example's class may be one of several."""

from typing import NamedTuple

import numpy as np
from jaxtyping import Bool, Float
from scipy import sparse

from .lbfgs import minimum

_BARRED = np.float32(-1e4)


class Labelled(NamedTuple):
    features: sparse.csr_array
    """A row for each example, and a column for each feature."""
    offsets: Float[np.ndarray, "example class"]
    """Each class's score under the prior's mean."""
    possible: Bool[np.ndarray, "example class"]
    """The classes of which each example has one."""
    counts: Float[np.ndarray, " example"]
    """How many observations each example stands for."""


def model(data: Labelled) -> None:
    """The NumPyro model, in which each feature has a standard normal weight for each class."""
    import jax  # Finding the mode needs neither of these.
    import numpyro
    import numpyro.distributions as dist

    shape = data.features.shape[1], data.offsets.shape[1]
    weights = numpyro.sample("weights", dist.Normal(0.0, 1.0).expand(shape).to_event(2))
    logs = jax.nn.log_softmax(data.offsets + data.features.toarray() @ weights)
    numpyro.factor("classes", data.counts @ jax.nn.logsumexp(logs, 1, where=data.possible))


def regression_mode(data: Labelled, steps: int = 20) -> Float[np.ndarray, "feature class"]:
    """Find the mode of `model`, with nothing to compile for new data."""
    features = data.features.astype(np.float32, copy=True)
    counts = data.counts.astype(np.float32)
    # Common features get short steps and rare ones long steps, which L-BFGS is slow to find out.
    unit = (1 + 0.1 * (counts @ features.power(2)))[:, None] ** np.float32(-0.5)
    shape = len(unit), data.offsets.shape[1]
    # Nearly every example has an embedding's features, and a dense product is much quicker.
    is_dense = 4 * np.bincount(features.indices, minlength=len(unit)) > len(counts)
    dense = features[:, is_dense].toarray()
    features.data[is_dense[features.indices]] = 0
    features.eliminate_zeros()
    offsets = np.ascontiguousarray(data.offsets.T, np.float32)
    barred = np.ascontiguousarray(np.where(data.possible.T, 0, _BARRED))

    def objective(point: np.ndarray) -> tuple[float, np.ndarray]:
        weights = point.reshape(shape) * unit
        scores = offsets + (features @ weights + dense @ weights[is_dense]).T
        (expected, of_all), (observed, of_possible) = map(_normalised, (scores, scores + barred))
        surplus = np.ascontiguousarray(((expected - observed) * counts).T)
        slope = features.T @ surplus + weights
        slope[is_dense] += dense.T @ surplus
        loss = (counts * (of_all - of_possible)).sum(dtype=float)
        return loss + np.square(weights).sum(dtype=float) / 2, (slope * unit).ravel()

    start = np.zeros(shape, np.float32).ravel()
    return minimum(objective, start, steps, 1e-4, 3).reshape(shape) * unit


def _normalised(scores: Float[np.ndarray, "class example"]) -> tuple[np.ndarray, np.ndarray]:
    """The probabilities that scores give, and the log of each example's total."""
    top = scores.max(0)
    totals = (odds := np.exp(scores - top)).sum(0)
    return odds / totals, top + np.log(totals)
