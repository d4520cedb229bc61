"""Area under the ROC curve, and its bootstrap interval."""

import numpy as np
from jaxtyping import Bool, Float, Int
from scipy.sparse import csr_array

from induce.scoring.bootstrap import resamples


def auc(labels: Bool[np.ndarray, " pair"], scores: Float[np.ndarray, " pair"]) -> float:
    """The chance that a positive pair outscores a negative one. A tie counts half."""
    return float(_area(*_counts(labels, scores)))


def roc(
    labels: Bool[np.ndarray, " pair"], scores: Float[np.ndarray, " pair"]
) -> tuple[Float[np.ndarray, " point"], Float[np.ndarray, " point"]]:
    """The false and the true positive rate at every threshold, from (0, 0) to (1, 1)."""
    true, false = (np.append(0, np.cumsum(n[::-1]) / n.sum()) for n in _counts(labels, scores))
    return false, true


def resampled_auc(
    labels: Bool[np.ndarray, " pair"],
    scores: Float[np.ndarray, "pair system"],
    groups: Int[np.ndarray, " pair"],
    seed: int = 0,
) -> Float[np.ndarray, "system resample"]:
    """Each system's AUC on the same resamples. Pairs of one group are drawn together.

    A resample with one label only has no AUC, and is left out.
    """
    size = int(groups.max()) + 1
    by_level = []
    for column in scores.T:
        level = np.unique(column, return_inverse=True)[1]
        shape = level.max() + 1, size
        by_level.append(
            [csr_array((side.astype(float), (level, groups)), shape) for side in (labels, ~labels)]
        )
    parts = []
    for block in resamples(size, seed, width=len(labels)):
        drawn = block.T
        drawn = drawn[:, drawn[groups[labels]].any(axis=0) & drawn[groups[~labels]].any(axis=0)]
        drawn = np.ascontiguousarray(drawn, float)
        parts.append([_area(yes @ drawn, no @ drawn) for yes, no in by_level])
    return np.concatenate(parts, axis=1)


def _counts(labels: np.ndarray, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The positives and the negatives at each distinct score, lowest first."""
    level = np.unique(scores, return_inverse=True)[1]
    return np.bincount(level, labels), np.bincount(level, ~labels)


def _area(positives: Float[np.ndarray, "level ..."], negatives: np.ndarray) -> np.ndarray:
    below = np.cumsum(negatives, axis=0) - negatives / 2
    return (positives * below).sum(axis=0) / (positives.sum(axis=0) * negatives.sum(axis=0))
