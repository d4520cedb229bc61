"""The rule that sets the priors' concentrations from the corpus."""

from dataclasses import dataclass

import numpy as np
import scipy

CLASSED_TAG_ALPHA = 1.0
"""A symbol with a word class has few tags. More would spend a rare one's mass on all the others."""


def alpha_for(words: int) -> float:
    """For arguments and tags. Much less, and a rule that starts out rare never recovers."""
    return words**0.5


@dataclass(frozen=True)
class Concentrations:
    """`counts` are how often each word of one tag occurs, commonest first, with UNSEEN last."""

    sharing: bool = True
    alpha: float = 10.0
    gamma: float = 1.0
    alpha_per_token: float = 1.0
    flat: float = 1.0
    smoothing: float = 1.0
    alpha_of_tags: float | None = None
    """In place of `alpha`."""
    alpha_of_words: float | None = None
    """In place of `alpha_per_token`."""

    def alpha_word(self, counts: np.ndarray) -> float:
        return self.alpha_of_words or self.alpha_per_token * counts.sum()

    def gamma_word(self, counts: np.ndarray) -> float:
        """The gamma at which the last stick keeps the Good-Turing share of unseen words."""
        if len(counts) == 1:
            return self.gamma
        target = np.log((_novelty(counts) + counts[-1]) / (counts.sum() + 2))
        later = counts.sum() - np.cumsum(counts)[:-1]

        def excess(log_gamma: float) -> float:
            return -np.log1p((1 + counts[:-1]) / (np.exp(log_gamma) + later)).sum() - target

        lowest = np.log(self.gamma)
        return (
            self.gamma
            if excess(lowest) >= 0
            else float(np.exp(scipy.optimize.brentq(excess, lowest, 50)))
        )

    def flat_words(self, counts: np.ndarray) -> np.ndarray:
        """Without sharing. The unseen cell stands for as many words as were seen just once."""
        return self.smoothing * np.append(np.ones(len(counts) - 1), _novelty(counts))


def _novelty(counts: np.ndarray) -> int:
    return 1 + int((counts[:-1] == 1).sum())
