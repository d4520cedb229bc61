"""Drop what warm-up found no use for, so that the chart is small and of one size."""

from collections.abc import Hashable, Sequence

import numpy as np

from induce.hypotheses.build import SpaceBuilder
from induce.hypotheses.grammar_space import GrammarSpace
from induce.maths import Capacity, Weights


def prune(
    builder: SpaceBuilder, space: GrammarSpace, counts: Weights, capacity: Capacity
) -> tuple[GrammarSpace, Weights]:
    """The most used part of `space` that fits `capacity`, and `counts` as they fall on it."""
    # Among rules that nothing used, the prior's favourites stay.
    use = counts.rules.sum(1) + 1e-3 * np.exp(space.structure.binary.log_factor[:, 0])
    use += use.sum() * _lifelines(space, counts, use)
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
        (np.arange(len(use)), 0 * side, capacity.rules),
    ):
        for own in np.unique(within[kept]):
            among = kept & (within == own)
            names, which = np.unique(unit[among], return_inverse=True)
            kept[among] = np.isin(
                unit[among],
                names[np.argsort(-np.bincount(which, use[among]), kind="stable")[:most]],
            )

    small = builder.space([space.rules[at] for at in np.flatnonzero(kept).tolist()], space.lexicon)
    symbols, rules = _places(small.symbols, space.symbols), _places(small.rules, space.rules)
    return small, Weights(counts.root[symbols], counts.rules[rules], counts.leaves[:, symbols])


def _lifelines(space: GrammarSpace, counts: Weights, use: np.ndarray) -> np.ndarray:
    """The likeliest way into a derivation for each tag, however rare the tag."""
    _, head, dependent, _ = space.structure.rules[:4]
    firsts = np.cumsum([0, *map(len, space.vocabulary.words)])[:-1]
    needed = np.zeros(len(use))
    for by_symbol in np.add.reduceat(counts.leaves, firsts):
        if by_symbol.any():
            needed[
                np.argmax(use * ((head == by_symbol.argmax()) | (dependent == by_symbol.argmax())))
            ] = 1
    return needed


def _places(some: Sequence[Hashable], among: Sequence[Hashable]) -> np.ndarray:
    index = {item: at for at, item in enumerate(among)}
    return np.array([index[item] for item in some])
