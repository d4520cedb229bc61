"""Which way entailment runs at each word, and whether one sentence denies what the other says."""

import math
from typing import NamedTuple

from entail.logic.alignment import Partners
from entail.logic.meaning import ContentWord, Meaning, Operator


class Polarities(NamedTuple):
    signs: dict[ContentWord, int]
    """1 where a word may be replaced by a broader one, -1 by a narrower one, and 0 by neither."""
    unanswered: tuple[list[Operator], list[Operator]]
    """Each sentence's negations that the other lacks. `signs` are as if these were not there."""
    answered: list[tuple[Operator, Operator]]


def polarities(first: Meaning, second: Meaning, partners: Partners) -> Polarities:
    # An operator whose whole scope is dropped or added goes with it, and turns nothing round.
    active = [
        [own for own in side.operators if not own.scope.isdisjoint(partners)]
        for side in (first, second)
    ]
    left, right = ([own for own in side if own.denies] for side in active)
    answered = []
    for one in list(left):
        counterparts = {partners.get(word) for word in one.scope}
        for other in right:
            if (one.denies == "phrase") == (
                other.denies == "phrase"
            ) and counterparts & other.scope:
                answered.append((one, other))
                left.remove(one)
                right.remove(other)
                break
    for side in (left, right):
        if len(side) == 2 and side[0].scope == side[1].scope:  # "did not fail to win"
            side.clear()
    signs = {
        word: math.prod(o.sign for o in own if word in o.scope and o not in (*left, *right))
        for side, own in zip((first, second), active, strict=True)
        for word in side.words
    }
    return Polarities(signs, (left, right), answered)
