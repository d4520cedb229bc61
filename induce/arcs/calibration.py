"""From the models' probabilities to confidences that are right as often as they say."""

from typing import NamedTuple

import numpy as np
from jaxtyping import Bool, Float
from scipy.special import expit, logit

_LEAST = 0.004


def head_signs(
    probability: Float[np.ndarray, " word"],
    posterior: Float[np.ndarray, " word"],
    is_mark: Bool[np.ndarray, " word"],
) -> Float[np.ndarray, "word sign"]:
    own = label_signs(probability)
    return np.column_stack([own, label_signs(posterior)[:, 1] * ~is_mark, own * is_mark[:, None]])


def label_signs(probability: Float[np.ndarray, " word"]) -> Float[np.ndarray, "word sign"]:
    return np.column_stack([np.ones(len(probability)), logit(probability.clip(_LEAST, 1 - _LEAST))])


class Calibration(NamedTuple):
    """Two logistic regressions, on `head_signs` and on `label_signs`."""

    heads: tuple[float, ...] = (0.0, 1.0, 0.0, 0.0, 0.0)
    labels: tuple[float, ...] = (0.0, 1.0)
    """For a label, given that the head is right."""
    spread: float = 0.0
    """The standard deviation of a text's accuracy around its mean confidence."""

    def of_heads(self, signs: Float[np.ndarray, "word sign"]) -> Float[np.ndarray, " word"]:
        return expit(signs @ self.heads)

    def of_labels(self, probability: Float[np.ndarray, " word"]) -> Float[np.ndarray, " word"]:
        return expit(label_signs(probability) @ self.labels)
