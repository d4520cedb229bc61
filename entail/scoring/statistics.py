"""Area under the ROC curve."""

import numpy as np
from jaxtyping import Bool, Float


def auc(labels: Bool[np.ndarray, " pair"], scores: Float[np.ndarray, " pair"]) -> float:
    """The chance that a positive pair outscores a negative one. A tie counts half."""
    positives, negatives = _counts(labels, scores)
    below = np.cumsum(negatives) - negatives / 2
    return float((positives * below).sum() / (positives.sum() * negatives.sum()))


def roc(
    labels: Bool[np.ndarray, " pair"], scores: Float[np.ndarray, " pair"]
) -> tuple[Float[np.ndarray, " point"], Float[np.ndarray, " point"]]:
    """The false and the true positive rate at every threshold, from (0, 0) to (1, 1)."""
    true, false = (np.append(0, np.cumsum(n[::-1]) / n.sum()) for n in _counts(labels, scores))
    return false, true


def placements(
    labels: Bool[np.ndarray, " pair"], scores: Float[np.ndarray, " pair"]
) -> Float[np.ndarray, " pair"]:
    """Each pair's own AUC against the pairs of the other label. A label's mean is the AUC."""
    level = np.unique(scores, return_inverse=True)[1]
    positives, negatives = _counts(labels, scores)
    negatives_below = (np.cumsum(negatives) - negatives / 2) / negatives.sum()
    positives_above = 1 - (np.cumsum(positives) - positives / 2) / positives.sum()
    return np.where(labels, negatives_below[level], positives_above[level])


def _counts(labels: np.ndarray, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The positives and the negatives at each distinct score, lowest first."""
    level = np.unique(scores, return_inverse=True)[1]
    return np.bincount(level, labels), np.bincount(level, ~labels)
