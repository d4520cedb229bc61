"""The bootstrap: units drawn with replacement, and the interval of a statistic."""

from collections.abc import Iterator

import numpy as np
from jaxtyping import Float

RESAMPLES = 1000
_CELLS_AT_ONCE = 2**22


def resamples(
    units: int, seed: int = 0, count: int = RESAMPLES, width: int = 0
) -> Iterator[Float[np.ndarray, "resample unit"]]:
    """Yield how often each resample draws each unit, in blocks small enough for `width` columns."""
    random, step = np.random.default_rng(seed), max(_CELLS_AT_ONCE // max(units, width), 1)
    for start in range(0, count, step):
        size = min(step, count - start)
        drawn = random.integers(units, size=(size, units)) + units * np.arange(size)[:, None]
        yield np.bincount(drawn.ravel(), minlength=drawn.size).reshape(size, -1).astype(float)


def resampled_ratio(
    pairs: Float[np.ndarray, "unit 2"], seed: int = 0, count: int = RESAMPLES
) -> Float[np.ndarray, " resample"]:
    """Divide the sum of the first column by that of the second, in each resample."""
    totals = np.concatenate([drawn @ pairs for drawn in resamples(len(pairs), seed, count)])
    return totals[:, 0] / totals[:, 1]


def interval(samples: Float[np.ndarray, " resample"]) -> tuple[float, float]:
    """The bounds of the central 95% of the samples."""
    low, high = np.quantile(samples, [0.025, 0.975])
    return float(low), float(high)
