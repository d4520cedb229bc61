"""From the changes between two sentences to the probability of each verdict.

A change keeps the truth, reverses it, or loses it, by a softmax of its features. The first sentence
entails the second if every change keeps the truth. They contradict each other if, in either
direction, one change reverses it and the rest keep it.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from jaxtyping import Float

from entail.logic.steps import Change

OUTCOMES = ("keeps", "reverses")
"""Each has a weight for every feature. Losing the truth has the logit 0."""


def change_logits(
    changes: Sequence[Change], weights: dict[str, float]
) -> Float[np.ndarray, "change outcome"]:
    rows = [
        [sum(weights[f"{own}, {name}"] * x for name, x in c.features.items()) for own in OUTCOMES]
        for c in changes
    ]
    return np.array(rows).reshape(-1, len(OUTCOMES))


def verdict_probabilities(logits: Any, totals: Callable[[Any], Any], xp: Any = np) -> Any:
    """[pair, verdict], in the order of `VERDICTS`; for NumPy and, when fitting, for JAX.

    `totals` sums a value of each change into [pair, direction].
    """
    keeps, reverses = logits.T
    all_keep = xp.exp(totals(keeps - xp.logaddexp(0, xp.logaddexp(keeps, reverses))))
    one_reverses = all_keep * totals(xp.exp(reverses - keeps))
    entails = all_keep[:, 0]
    contradicts = xp.maximum(one_reverses[:, 0], one_reverses[:, 1] * (1 - entails))
    return xp.stack([entails, contradicts, xp.maximum(1 - entails - contradicts, 0)], axis=1)
