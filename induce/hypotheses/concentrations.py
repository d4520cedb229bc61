"""The rule that sets the priors' concentrations from the corpus."""

from bisect import bisect
from dataclasses import dataclass

import numpy as np

_PRECISION = 10**7
CLASSED_TAG_ALPHA = 1.0
"""The alpha of p(tag given symbol), low because a symbol with a word class has few tags.
A higher one would spend a rare symbol's mass on all the other tags."""


def alpha_for(words: int) -> float:
    """The alpha of arguments and tags. With much less, a rule that starts rare never recovers."""
    return words**0.5


@dataclass(frozen=True)
class Concentrations:
    """The priors' concentrations. `counts` are of one tag's words, commonest first, UNSEEN last."""

    sharing: bool = True
    alpha: float = 10.0
    gamma: float = 1.0
    alpha_per_token: float = 1.0
    flat: float = 1.0
    smoothing: float = 1.0
    alpha_of_tags: float | None = None
    """If given, it replaces `alpha` for p(tag given symbol)."""
    alpha_of_words: float | None = None
    """If given, it replaces the alpha that `alpha_per_token` gives to the words."""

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

        if excess(lowest := np.log(self.gamma)) >= 0:
            return self.gamma
        # SciPy's root finders take longer to import than this takes.
        steps = range(int(lowest * _PRECISION), 50 * _PRECISION)
        step = steps[bisect(steps, 0.0, key=lambda step: excess(step / _PRECISION))]
        return float(np.exp(step / _PRECISION))

    def flat_words(self, counts: np.ndarray) -> np.ndarray:
        """The words' prior without sharing. UNSEEN stands for as many words as were seen once."""
        return self.smoothing * np.append(np.ones(len(counts) - 1), _novelty(counts))


def _novelty(counts: np.ndarray) -> int:
    return 1 + int((counts[:-1] == 1).sum())
