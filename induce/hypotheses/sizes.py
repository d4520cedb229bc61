"""The few sizes that charts are compiled for."""

from collections.abc import Sequence

import numpy as np

from induce import maths
from induce.maths import Capacity, Chunk, Layout, Rules, Weights, pack

TRAINING_CHART_LENGTH = 64
"""Sentences up to this length all fit one layout, and so share one compiled chart."""
PRUNED = Capacity(
    symbols=80, rules=1024, groups=56, dependents=28, by_parent=4, by_head=3, members=28
)
"""The capacity that a grammar is pruned to after warm-up."""
WHOLE = Capacity(
    symbols=120, rules=1536, groups=96, dependents=44, by_parent=4, by_head=3, members=28
)
"""A capacity that holds most grammars before they are pruned."""


def fits(needed: Capacity, capacity: Capacity) -> bool:
    return all(size <= most for size, most in zip(needed, capacity, strict=True))


def capacity_for(needed: Capacity) -> Capacity:
    """Choose `PRUNED` if it is enough, and otherwise `WHOLE`, grown in steps until it is."""
    if fits(needed, PRUNED):
        return PRUNED
    sizes = zip(needed, WHOLE, Capacity(32, 1024, 24, 16, 2, 1, 16), strict=True)
    return Capacity(*(usual - (min(usual - size, 0) // step) * step for size, usual, step in sizes))


def blank_arguments(longest: int) -> tuple[Rules, Weights, Chunk]:
    """Make empty arguments of the shapes that a chart gets from any pruned grammar."""
    weights = Weights(*(np.zeros(shape, np.float32) for shape in (1, (1, 2), (1, 1))))
    weights, chunk = maths.per_token(weights, pack([], Layout.for_length(longest)))
    return Rules.build(np.zeros((1, 4), int), 1, PRUNED), weights.padded(PRUNED), chunk


def piece_boundaries(gaps: Sequence[int], longest: int) -> list[int]:
    """Find the boundaries of pieces that fit a chart, each at the last punctuation that allows."""
    starts = [0]
    while len(gaps) - starts[-1] > longest:
        ends = range(starts[-1] + longest, starts[-1] + longest // 4, -1)
        starts.append(next((word for word in ends if gaps[word]), ends[0]))
    return [*starts, len(gaps)] if gaps else []
