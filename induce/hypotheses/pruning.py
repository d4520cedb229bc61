"""Drop the rules that warm-up did not use, so that the chart is small and of one size."""

from collections.abc import Hashable, Sequence
from itertools import compress

import numpy as np

from induce.hypotheses.build import SpaceBuilder
from induce.hypotheses.grammar_space import GrammarSpace
from induce.maths import Capacity, Weights


def prune(
    builder: SpaceBuilder, space: GrammarSpace, counts: Weights, capacity: Capacity
) -> tuple[GrammarSpace, Weights]:
    """Keep the most used part of `space` that fits `capacity`, and the `counts` of that part."""
    # Among rules that nothing used, the prior's favourites stay.
    use = counts.rules.sum(1) + 1e-3 * np.exp(space.structure.binary.log_factor[:, 0])
    use[_essential_rules(space, counts, use)] += use.sum()
    parent, head, dependent, side = space.structure.rules[:4]
    as_child = np.bincount(np.append(head, dependent), np.tile(use, 2), len(space.symbols))
    symbols = np.argsort(-as_child - counts.root, kind="stable")[: capacity.symbols]
    kept = np.isin(parent, symbols) & np.isin(head, symbols) & np.isin(dependent, symbols)
    group = parent * len(space.symbols) + head
    for unit, within, most in (
        (group, 2 * parent + side, capacity.by_parent),
        (group, 2 * head + side, capacity.by_head),
        (dependent, side, capacity.dependents),
        (group, side, capacity.groups - 1),
        (dependent, 2 * group + side, capacity.members),
        (np.arange(len(use)), np.zeros_like(side), capacity.rules),
    ):
        for bucket in np.unique(within[kept]):
            among = kept & (within == bucket)
            names, which = np.unique(unit[among], return_inverse=True)
            ranking = np.argsort(-np.bincount(which, use[among]), kind="stable")
            kept[among] = np.isin(unit[among], names[ranking[:most]])

    small = builder.space(list(compress(space.rules, kept)), space.lexicon)
    symbols, rules = _indices(small.symbols, space.symbols), _indices(small.rules, space.rules)
    return small, Weights(counts.root[symbols], counts.rules[rules], counts.leaves[:, symbols])


def _essential_rules(space: GrammarSpace, counts: Weights, use: np.ndarray) -> list[int]:
    """Find the most used rule that takes each tag's commonest symbol, however rare the tag."""
    _, head, dependent, _ = space.structure.rules[:4]
    starts = np.cumsum([0, *map(len, space.vocabulary.words)])[:-1]
    commonest = (row.argmax() for row in np.add.reduceat(counts.leaves, starts) if row.any())
    return [int(np.where((head == s) | (dependent == s), use, 0).argmax()) for s in commonest]


def _indices(part: Sequence[Hashable], whole: Sequence[Hashable]) -> np.ndarray:
    index = {member: position for position, member in enumerate(whole)}
    return np.array([index[member] for member in part])
