"""Which way entailment runs at each word, and whether one sentence denies what the other says."""

import math
from typing import NamedTuple

from entail.logic.alignment import Partners
from entail.logic.meaning import ContentWord, Meaning, Operator


class Polarities(NamedTuple):
    """The polarity of each word of two sentences, and how their negations pair up."""

    of_word: dict[ContentWord, int]
    """1 where a word may be replaced by a broader one, -1 by a narrower one, and 0 by neither."""
    unanswered: tuple[list[Operator], list[Operator]]
    """Each sentence's negations that the other lacks. `of_word` takes no account of these."""
    answered: list[tuple[Operator, Operator]]
    """The pairs of negations, one from each sentence, that deny the same thing."""


def polarities(first: Meaning, second: Meaning, partners: Partners) -> Polarities:
    # An operator whose whole scope is dropped or added goes with it, and turns nothing round.
    active = [
        [operator for operator in side.operators if not operator.scope.isdisjoint(partners)]
        for side in (first, second)
    ]
    left, right = ([operator for operator in side if operator.denies] for side in active)
    answered = []
    for one in list(left):
        counterparts = {partners.get(word) for word in one.scope}
        for other in right:
            same_kind = (one.denies == "phrase") == (other.denies == "phrase")
            if same_kind and counterparts & other.scope:
                answered.append((one, other))
                left.remove(one)
                right.remove(other)
                break
    for side in (left, right):
        if len(side) == 2 and side[0].scope == side[1].scope:  # "did not fail to win"
            side.clear()
    of_word = {
        word: math.prod(
            o.polarity for o in operators if word in o.scope and o not in (*left, *right)
        )
        for side, operators in zip((first, second), active, strict=True)
        for word in side.words
    }
    return Polarities(of_word, (left, right), answered)
