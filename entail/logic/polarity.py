"""Which way entailment runs at each word, and whether one text denies what the other says."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import NamedTuple

from entail.logic.alignment import Partners
from entail.semantics.embedding import truth_under
from entail.semantics.meaning import Meaning
from entail.semantics.scope import Operator
from entail.semantics.words import ContentWord


class Polarities(NamedTuple):
    """The polarity of each word of two texts, and how their negations pair up."""

    of_word: dict[ContentWord, int]
    """1 where a word may be replaced by a broader one, -1 by a narrower one, and 0 by neither."""
    of_quantity: dict[ContentWord, int]
    """The same for its quantifier, which stands outside its own scope."""
    unanswered: tuple[list[Operator], list[Operator]]
    """Each text's negations that the other lacks. `of_word` takes no account of these."""
    answered: list[tuple[Operator, Operator]]
    """The pairs of negations, one from each text, that deny the same thing."""
    truths: dict[ContentWord, int]
    """For a clause whose governor the other text lacks: whether it is true, false or neither."""

    def turned_outside(self, negation: Operator, partners: Partners) -> Polarities:
        """Turn round every word that a negation does not reach, in either text."""

        def is_inside(word: ContentWord) -> bool:
            anchor = next((w for w in (word, *word.ancestors()) if w in partners), word)
            is_own = word in own_side
            return word in negation.scope if is_own else partners.get(anchor) in negation.scope

        own_side = negation.source.root.subtree()
        of_word, of_quantity = (
            {word: sign if is_inside(word) else -sign for word, sign in signs.items()}
            for signs in self[:2]
        )
        return self._replace(of_word=of_word, of_quantity=of_quantity)


def polarities(first: Meaning, second: Meaning, partners: Partners) -> Polarities:
    truths: dict[ContentWord, int] = {}
    active = [_active(side, partners, truths) for side in (first, second)]
    left, right = ([operator for operator in side if operator.denies] for side in active)
    answered = []
    for one in sorted(left, key=lambda operator: -len(operator.scope)):
        counterparts = {partners.get(word) for word in one.scope}
        alike = [
            other
            for other in right
            if (one.denies == "phrase") == (other.denies == "phrase") and counterparts & other.scope
        ]
        if alike:
            other = max(
                alike,
                key=lambda o: (partners.get(one.source) is o.source, len(counterparts & o.scope)),
            )
            answered.append((one, other))
            left.remove(one)
            right.remove(other)
    ignored = {*left, *right}
    for side in (left, right):
        if len(side) == 2 and side[0].scope & partners.keys() == side[1].scope & partners.keys():
            side.clear()  # "did not fail to win"
    of_word, of_quantity = {}, {}
    for meaning, operators in zip((first, second), active, strict=True):
        for word in meaning.words:
            above = [o for o in operators if word in o.scope and o not in ignored]
            of_word[word] = math.prod(o.polarity for o in above)
            of_quantity[word] = math.prod(
                o.polarity for o in above if o.denies or o.source is not word
            )
    for bound in (
        o for side in active for o in side if not o.polarity and o.source.quantity.denied
    ):
        if bound.word == bound.source.quantity.text and _is_bound(bound.source, partners):
            of_word |= {partners[word]: 0 for word in bound.scope if word in partners}
    return Polarities(of_word, of_quantity, (left, right), answered, truths)


def _active(meaning: Meaning, partners: Partners, truths: dict[ContentWord, int]) -> list[Operator]:
    """List the operators that bear on the words that both texts have."""
    operators = [
        _as_bound(operator, partners)
        for operator in meaning.operators
        if not operator.scope.isdisjoint(partners)
        if operator.denies or operator.source in partners or operator.source in operator.scope
    ]
    for clause in sorted(meaning.words, key=lambda word: word.depth):
        governor, embedding = clause.parent, clause.embedding
        if not (governor and embedding) or governor in partners:
            continue
        if clause.subtree().isdisjoint(partners):
            continue
        is_presupposed = embedding.if_affirmed == embedding.if_denied
        sources = (governor, governor.subject) if is_presupposed else (governor,)
        negations = [o for o in operators if o.denies and o.source in sources]
        truth = truth_under(governor, embedding, len(negations) % 2 == 1)
        if embedding.kind == "ceasing" and clause in partners and not governor.modals:
            truth = 1 if negations else {"past": 1, "present": -1}.get(partners[clause].tense, 0)
        is_to_come = governor.tense == "future" and not is_presupposed
        if is_to_come and partners.get(clause, clause).tense != "future":
            truth = 0
        truths[clause] = truth
        if truth:
            operators = [operator for operator in operators if operator not in negations]
        if truth < 0:
            denies = "clause" if clause.subject else "predicate"
            operators.append(Operator(governor.form, clause, clause.subtree(), denies=denies))
    return operators


def _as_bound(operator: Operator, partners: Partners) -> Operator:
    is_bound = operator.word == operator.source.quantity.text and _is_bound(
        operator.source, partners
    )
    return replace(operator, polarity=0, denies=None) if is_bound else operator


def _is_bound(noun: ContentWord, partners: Partners) -> bool:
    """Beside a number within it, "at most ten" is a bound and no denial."""
    return noun in partners and partners[noun].quantity.is_within(noun.quantity)
