"""From the models' probabilities to confidences that are right as often as they say."""

from typing import NamedTuple

import numpy as np
from jaxtyping import Bool, Float

_LEAST = 0.004
_WORDS_PER_ERROR = 2
"""One wrong head tends to bring another with it."""


def head_features(
    probability: Float[np.ndarray, " word"],
    posterior: Float[np.ndarray, " word"],
    is_mark: Bool[np.ndarray, " word"],
) -> Float[np.ndarray, "word sign"]:
    own = label_features(probability)
    return np.column_stack(
        [own, label_features(posterior)[:, 1] * ~is_mark, own * is_mark[:, None]]
    )


def label_features(probability: Float[np.ndarray, " word"]) -> Float[np.ndarray, "word sign"]:
    own = probability.clip(_LEAST, 1 - _LEAST)
    return np.column_stack([np.ones(len(own)), np.log(own / (1 - own))])


class Calibration(NamedTuple):
    """Two logistic regressions, on `head_features` and on `label_features`."""

    heads: tuple[float, ...] = (0.0, 1.0, 0.0, 0.0, 0.0)
    labels: tuple[float, ...] = (0.0, 1.0)
    """For a label, given that the head is right."""
    spread: float = 0.0
    """The standard deviation of a text's accuracy around its mean confidence."""

    def of_heads(self, signs: Float[np.ndarray, "word sign"]) -> Float[np.ndarray, " word"]:
        return 1 / (1 + np.exp(-signs @ self.heads))

    def estimate(self, confidences: Float[np.ndarray, " word"]) -> dict[str, float]:
        """Accuracy in percent. Its interval allows for the calibration's error, and for chance."""
        count = max(len(confidences), 1)
        chance = _WORDS_PER_ERROR * (confidences * (1 - confidences)).sum() / count**2
        ends = confidences.sum() / count + np.array([0, -2, 2]) * np.sqrt(self.spread**2 + chance)
        return dict(
            zip(("accuracy", "low", "high"), (100 * ends.clip(0, 1)).round(1).tolist(), strict=True)
        )

    def of_labels(self, probability: Float[np.ndarray, " word"]) -> Float[np.ndarray, " word"]:
        return 1 / (1 + np.exp(-label_features(probability) @ self.labels))
