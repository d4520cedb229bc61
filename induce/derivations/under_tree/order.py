"""The order in which a word's dependents join its phrase.

Each side goes from the head outwards. Between the sides, the lower layer goes first.
"""

from bisect import bisect
from collections.abc import Mapping, Sequence
from operator import itemgetter

(
    NAME,
    NOUN_MODIFIER,
    NOUN_CONJUNCT,
    ADPOSITION,
    MARKED_CONJUNCT,
    LINKING_VERB,
    INNER_ARGUMENT,
    BARE_VERB_CONJUNCT,
    AUXILIARY_VERB,
    VERB_CONJUNCT,
    OUTER_ARGUMENT,
    CLAUSE_MODIFIER,
    CLAUSE_CONJUNCT,
    SUBORDINATOR,
    OUTER_CONJUNCT,
    CONJUNCTION,
    LAST,
) = range(17)
_LAYER = itemgetter(1)
_YIELDING = (NAME, NOUN_MODIFIER)
"""Layers that wait for what stands between them and the head, as `only` in "only in Paris"."""


def attachment_order(
    head: int,
    dependents: Sequence[int],
    layers: Sequence[int],
    right_first: bool,
    carriers: Mapping[int, int],
) -> list[tuple[int, int]]:
    """List the dependents in order, each with the lowest layer from it on.

    A displaced word waits, if it can, for its carrier: the dependent that brings its slot.
    """
    if len(layers) < 2:
        return [(dependents[0], layers[0])] if layers else []
    pairs = list(zip(dependents, layers))  # noqa: B905 (a keyword doubles the cost)
    split = bisect(dependents, head)
    left, right = _outwards(pairs[:split][::-1]), _outwards(pairs[split:])
    first, second = (right, left) if right_first else (left, right)
    if not carriers:
        return sorted(first + second, key=_LAYER)
    order = []
    while first and second:
        side, other = (first, second) if first[0][1] <= second[0][1] else (second, first)
        waits = any(carriers.get(side[0][0]) == word for word, _ in other)
        order.append((other if waits else side).pop(0))
    return _never_falling(order + first + second)


def _outwards(side: list[tuple[int, int]]) -> list[tuple[int, int]]:
    if len(side) < 2:
        return side
    highest = NAME
    for index, (word, layer) in enumerate(side):
        if layer < highest and layer in _YIELDING:
            side[index] = word, highest
        elif highest < layer < OUTER_CONJUNCT:
            highest = layer
    return _never_falling(side)


def _never_falling(order: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Lower each layer to that of whatever must come after it."""
    lowest = LAST
    for index in range(len(order) - 1, -1, -1):
        word, layer = order[index]
        if layer > lowest:
            order[index] = word, lowest
        else:
            lowest = layer
    return order
