"""Drop what warm-up found no use for, so that the chart is small and of one size."""

from collections.abc import Hashable, Sequence

import numpy as np

from induce.maths import Room, Weights
from induce.space.build import Blueprint
from induce.space.grammar_space import GrammarSpace


def prune(
    blueprint: Blueprint, space: GrammarSpace, counts: Weights, room: Room
) -> tuple[GrammarSpace, Weights]:
    """The most used part of `space` that fits `room`, and `counts` as they fall on it."""
    # Among rules that nothing used, the prior's favourites stay.
    use = counts.rules.sum(1) + 1e-3 * np.exp(space.structure.binary.log_factor[:, 0])
    use += use.sum() * _lifelines(space, counts, use)
    parent, head, dependent, side = space.structure.rules[:4]
    as_child = np.bincount(np.append(head, dependent), np.tile(use, 2), len(space.symbols))
    symbols = np.argsort(-as_child - counts.root, kind="stable")[: room.symbols]
    kept = np.isin(parent, symbols) & np.isin(head, symbols) & np.isin(dependent, symbols)
    group = parent * len(space.symbols) + head
    for unit, within, most in (
        (group, 2 * parent + side, room.by_parent),
        (group, 2 * head + side, room.by_head),
        (dependent, side, room.dependents),
        (group, side, room.groups - 1),
        (dependent, 2 * group + side, room.members),
        (np.arange(len(use)), 0 * side, room.rules),
    ):
        for own in np.unique(within[kept]):
            among = kept & (within == own)
            names, which = np.unique(unit[among], return_inverse=True)
            kept[among] = np.isin(
                unit[among],
                names[np.argsort(-np.bincount(which, use[among]), kind="stable")[:most]],
            )

    small = blueprint.space(
        [space.rules[at] for at in np.flatnonzero(kept).tolist()], space.lexicon
    )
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
