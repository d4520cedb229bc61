"""Compute the probability of each verdict from the changes between two sentences.

A change keeps the truth, reverses it, or loses it, by a softmax of its features. The first sentence
entails the second if every change keeps the truth. They contradict each other if, in any
direction, one change reverses it and the rest keep it.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from jaxtyping import Float
from scipy.special import softmax

from entail.logic.changes import Change

OUTCOMES = ("keeps", "reverses")
"""What a change may do to the truth, each with its weights. Losing the truth has the logit 0."""


def change_logits(
    changes: Sequence[Change], weights: dict[str, float]
) -> Float[np.ndarray, "change outcome"]:
    def logit(change: Change, outcome: str) -> float:
        return sum(weights[f"{outcome}, {name}"] * value for name, value in change.features.items())

    rows = [[logit(change, outcome) for outcome in OUTCOMES] for change in changes]
    return np.array(rows).reshape(-1, len(OUTCOMES))


def outcome_probabilities(
    logits: Float[np.ndarray, "change outcome"],
) -> Float[np.ndarray, "change 3"]:
    """Give p(each change keeps the truth), p(it reverses it) and p(it loses it)."""
    return softmax(np.pad(logits, ((0, 0), (0, 1))), axis=1)


def verdict_probabilities(logits: Any, totals: Callable[[Any], Any], xp: Any = np) -> Any:
    """Compute p(verdict) as [pair, verdict], in the order of `VERDICTS`, with NumPy or JAX as `xp`.

    `totals` sums a value of each change into [pair, direction].
    """
    keeps, reverses = logits.T
    all_keep = xp.exp(totals(keeps - xp.logaddexp(0, xp.logaddexp(keeps, reverses))))
    one_reverses = all_keep * totals(xp.exp(reverses - keeps))
    entails = all_keep[:, 0]
    contradicts = xp.maximum(one_reverses[:, 0], one_reverses[:, 1:].max(axis=1) * (1 - entails))
    return xp.stack([entails, contradicts, xp.maximum(1 - entails - contradicts, 0)], axis=1)
