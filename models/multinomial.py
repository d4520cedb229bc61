"""Bayesian multinomial regression, in which an example's class may be one of several."""

from typing import NamedTuple

import jax
import numpy as np
import numpyro
import numpyro.distributions as dist
from jaxtyping import Bool, Float
from scipy import optimize, sparse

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
    shape = data.features.shape[1], data.offsets.shape[1]
    weights = numpyro.sample("weights", dist.Normal(0.0, 1.0).expand(shape).to_event(2))
    logs = jax.nn.log_softmax(data.offsets + data.features.toarray() @ weights)
    numpyro.factor("classes", data.counts @ jax.nn.logsumexp(logs, 1, where=data.possible))


def regression_mode(data: Labelled, steps: int = 30) -> Float[np.ndarray, "feature class"]:
    """Find the mode of `model`. SciPy needs no compiling for new data."""
    features, by_feature = data.features, data.features.T.tocsr()
    counts = data.counts.astype(np.float32)
    # Common features get short steps and rare ones long steps, which L-BFGS is slow to find out.
    unit = (1 + 0.1 * (by_feature.power(2) @ counts))[:, None] ** np.float32(-0.5)
    shape = len(unit), data.offsets.shape[1]

    def objective(point: np.ndarray) -> tuple[float, np.ndarray]:
        weights = point.reshape(shape).astype(np.float32) * unit
        scores = data.offsets + features @ weights
        expected, of_all = _normalised(scores)
        observed, of_possible = _normalised(np.where(data.possible, scores, _BARRED))
        slope = by_feature @ ((expected - observed) * counts[:, None]) + weights
        loss = (counts * (of_all - of_possible)).sum(dtype=float)
        return loss + np.square(weights).sum(dtype=float) / 2, (slope * unit).ravel().astype(float)

    options = {"maxiter": steps, "maxcor": 3, "ftol": 1e-4}
    start = np.zeros(shape).ravel()
    fit = optimize.minimize(objective, start, jac=True, method="L-BFGS-B", options=options)
    return fit.x.reshape(shape) * unit


def _normalised(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The probabilities that scores give, and the log of each row's total."""
    top = scores.max(1, keepdims=True)
    totals = (odds := np.exp(scores - top)).sum(1, keepdims=True)
    return odds / totals, (top + np.log(totals))[:, 0]
