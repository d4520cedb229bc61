"""The operators of a sentence, each with the words that it scopes over.

As in the monotonicity calculi for CCG, a functor marks the phrase that it combines with. A
quantified noun phrase is taken as type-raised, so it marks the rest of its clause. A backward
modifier such as `S\\S` describes the event, so it stays inside the operators of its clause.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from entail.semantics.embedding import CONDITIONS
from entail.semantics.words import ContentWord, predicate_of
from entail.text.language import Language

_AGAINST = {"downward", "negative_implicative"}
"""The classes of words whose object is in a downward context, as in "lack" and "avoid"."""
_APART = (*CONDITIONS, "cause", "result", "aside")
"""The connectives whose clause stands outside the operators of the main one."""


@dataclass(frozen=True, eq=False)
class Operator:
    """A negation, quantifier, conditional or governing word."""

    word: str
    source: ContentWord
    """The content word that carries it."""
    scope: set[ContentWord]
    polarity: int = -1
    """The monotonicity of its scope: -1 turns entailment round, and 0 stops it."""
    denies: str | None = None
    """What a negation denies: a `phrase`, a `predicate`, or a whole `clause` with its subject."""


def operators_of(word: ContentWord, language: Language) -> Iterator[Operator]:
    for negation in word.negations:
        head = word
        while head.parent and head.kind in ("adverb", "particle") and not head.has_subject:
            head = head.parent
        scope = scope_at(head, negation.rank if head is word else word.rank, language)
        is_whole = head.subject in scope or (head.parent is None and not head.subject)
        yield Operator(negation.form, head, scope, denies="clause" if is_whole else "predicate")
    yield from _of_quantity(word, language)
    if word.only and not (word.kind == "noun" and word.is_predicate):  # "is only a child"
        predicate = predicate_of(word)
        rank = math.inf if word.relation == "nsubj" else 0
        yield Operator(word.only, word, scope_at(predicate, rank, language) | word.subtree(), 0)
    if language.has("denial", word.marker) or word.connective == "instead":
        yield Operator(word.marker or word.connective, word, word.subtree(), denies="phrase")
    elif word.connective == "exception":
        yield Operator(word.connective, word, word.subtree(), 0)
    if word.parent and word.embedding and word.embedding.polarity < 0:
        name = word.marker if word.embedding in CONDITIONS.values() else word.parent.form
        yield Operator(name, word.parent, word.subtree())
    elif word.parent and word.embedding is CONDITIONS["only_if"]:
        yield Operator(word.marker, word, word.parent.subtree([word]))
    elif word.parent and word.relation in ("obj", "nmod") and word.position > word.parent.position:
        kinds = language.kinds("embedding", word.parent.lemma)
        if _AGAINST.intersection(kinds) and "factive" not in kinds:
            yield Operator(word.parent.form, word.parent, word.subtree())
    if word.kind == "noun" and word.degree:  # "more dogs than"
        yield Operator(word.degree, word, word.subtree(word.dependents("standard")), 0)
    is_unique = word.degree in ("most", "least") or "unique" in language.kinds("degree", word.lemma)
    if word.parent and word.parent.is_definite and is_unique and word.relation == "amod":
        inner = (c for c in word.parent.children if c is word or c.position < word.position)
        apart = [*inner, *word.parent.dependents("conj", "nsubj")]
        yield Operator(word.form, word, word.parent.subtree(apart), 0)


def _of_quantity(noun: ContentWord, language: Language) -> Iterator[Operator]:
    quantity, predicate = noun.quantity, predicate_of(noun)
    restriction = noun.subtree(_outside_restriction(noun))
    if quantity.kind == "share":
        yield Operator(quantity.text, noun, restriction, -1 if quantity.is_universal else 0)
    if not quantity.denied and quantity.high == math.inf:
        return
    argument = next((w for w in (noun, *noun.ancestors()) if w.parent is predicate), None)
    is_alone = language.has("accompaniment", noun.marker) or noun.relation == "conj"
    if is_alone and not noun.is_predicate and argument is not predicate.subject:
        scope, kind = noun.subtree(), "phrase"
    else:
        scope = scope_at(predicate, argument.rank if argument else 0, language) | noun.subtree()
        is_whole = predicate.subject in scope or (
            predicate.parent is None and not predicate.subject
        )
        kind = "clause" if is_whole else "predicate"
    if quantity.denied:
        yield Operator(quantity.text, noun, scope, denies=kind)
    if quantity.high < math.inf and not language.has("unit", noun.lemma):
        yield Operator(quantity.text, noun, scope, 0)


def _outside_restriction(noun: ContentWord) -> list[ContentWord]:
    """List the dependents that a noun's determiner does not reach, such as its own subject."""
    conjuncts = [
        conjunct
        for conjunct in noun.dependents("conj")
        if conjunct.quantity.text or conjunct.function_lemmas("det") or conjunct.is_predicate
    ]
    return [*conjuncts, *noun.dependents("nsubj", "advcl", "parataxis")]


def scope_at(predicate: ContentWord, rank: float, language: Language) -> set[ContentWord]:
    """Collect the words that an operator reaches if it combines with `predicate` at `rank`."""
    subject = predicate.subject
    subject_rank = subject.rank if subject else math.inf

    def is_outside(child: ContentWord) -> bool:
        if child.relation in ("conj", "parataxis"):
            is_finite = bool(child.function_lemmas("aux", "cop") or child.negations)
            is_contrast = (
                language.has("contrast", *child.function_forms) or child.connective == "instead"
            )
            return child.has_subject or ((is_finite or is_contrast) and rank < subject_rank)
        if language.connective(child.marker) in _APART and child.relation == "advcl":
            return True
        return child.rank > rank and child.rank >= subject_rank and not child.modifies_backward

    return predicate.subtree(filter(is_outside, predicate.children))
