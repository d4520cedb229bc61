"""Turn the models' probabilities into confidences that are right as often as they say."""

from typing import NamedTuple

import numpy as np
from jaxtyping import Bool, Float

DOUBTS = 4
"""An arc is weighed by the doubt in its word's tag, in its head's and in its sentence's, and by
the share of the sentence's tags that are predicted at all."""
_LEAST = 0.004
_WORDS_PER_ERROR = 2
"""How many wrong heads count as one independent error, since one tends to bring another."""


def head_features(
    probability: Float[np.ndarray, " word"],
    posterior: Float[np.ndarray, " word"],
    is_mark: Bool[np.ndarray, " word"],
) -> Float[np.ndarray, "word feature"]:
    """The arc model's log odds, then the grammar's for words, and the first again for marks."""
    of_model = label_features(probability)
    of_grammar = np.where(is_mark, 0, label_features(posterior)[:, 1])
    return np.column_stack([of_model, of_grammar, np.where(is_mark[:, None], of_model, 0)])


def label_features(probability: Float[np.ndarray, " word"]) -> Float[np.ndarray, "word feature"]:
    """An intercept, and the log odds."""
    clipped = probability.clip(_LEAST, 1 - _LEAST)
    return np.column_stack([np.ones(len(clipped)), np.log(clipped / (1 - clipped))])


def doubt_features(
    doubts: Float[np.ndarray, "word kind"], features: Float[np.ndarray, "word feature"]
) -> Float[np.ndarray, "word feature"]:
    """Add to `features` the tagger's doubts, alone and times the log odds, which they flatten."""
    return np.hstack([features, doubts, doubts * features[:, 1:2]])


class Calibration(NamedTuple):
    """Two logistic regressions, on `head_features` and on `label_features`, each with doubts."""

    heads: tuple[float, ...] = (0.0, 1.0, 0.0, 0.0, 0.0)
    labels: tuple[float, ...] = (0.0, 1.0)
    """The weights for the probability of a label, given that the head is right."""
    spread: float = 0.0
    """The standard deviation of a text's accuracy around its mean confidence."""
    heads_in_doubt: tuple[float, ...] = (0.0,) * 2 * DOUBTS
    labels_in_doubt: tuple[float, ...] = (0.0,) * 2 * DOUBTS
    """The weights of the tagger's doubts."""
    word_order: tuple[float, ...] = (1.0, *(0.0,) * 7)
    """The weights of `order_share.log_prior`."""

    def of_heads(self, features: Float[np.ndarray, "word feature"]) -> Float[np.ndarray, " word"]:
        return 1 / (1 + np.exp(-features @ (self.heads + self.heads_in_doubt)))

    def estimate(self, confidences: Float[np.ndarray, " word"]) -> dict[str, float]:
        """Accuracy in percent. Its interval allows for the calibration's error, and for chance."""
        count = max(len(confidences), 1)
        chance = _WORDS_PER_ERROR * (confidences * (1 - confidences)).sum() / count**2
        ends = confidences.sum() / count + np.array([0, -2, 2]) * np.sqrt(self.spread**2 + chance)
        accuracy, low, high = (100 * ends.clip(0, 1)).round(1).tolist()
        return {"accuracy": accuracy, "low": low, "high": high}

    def of_labels(self, features: Float[np.ndarray, "word feature"]) -> Float[np.ndarray, " word"]:
        return 1 / (1 + np.exp(-features @ (self.labels + self.labels_in_doubt)))
