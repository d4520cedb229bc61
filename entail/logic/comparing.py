"""Set two texts side by side: their meanings, the steps between them, and their related words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import permutations
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from entail.lexical.model import log_odds
from entail.logic.alignment import align
from entail.logic.changes import Change
from entail.logic.knowledge import WordKnowledge
from entail.logic.polarity import polarities
from entail.logic.replacements import replaced
from entail.logic.route import Route
from entail.logic.steps import changes_of
from entail.semantics.anaphora import resolve_pronouns
from entail.semantics.meaning import Meaning, meaning_of
from entail.semantics.reader import ParsedClause
from entail.semantics.words import ContentWord
from entail.text.language import Language

CORPUS_ODDS = "corpus: log odds"
_IMPLYING = ("synonym", "hypernym")
_SIMILAR = 0.4
"""Without WordNet, how near two words must be for one to be tried as entailing the other."""


class Compared(NamedTuple):
    premises: list[Meaning]
    conclusion: list[Meaning]
    route: Route
    """From the premises that matter most to the conclusion."""
    directions: tuple[list[Change], list[Change], list[Change]]
    """The changes on the way there, on the way back, and from the second text to what the first
    denies, if it denies something."""
    substitutions: dict[tuple[ContentWord, ContentWord], Change]
    """For any two words of the texts of which the first may entail the second."""


def compare(
    pairs: Iterable[Sequence[list[ParsedClause]]], knowledge: WordKnowledge, language: Language
) -> list[Compared]:
    compared = [_compared(first, second, knowledge, language) for first, second in pairs]
    # Two directions may be the same list, and each change is scored once.
    lexical = {
        id(change): change
        for pair in compared
        for changes in (*pair.directions, pair.substitutions.values())
        for change in changes
        if change.words
    }.values()
    rows = np.array([change.words for change in lexical], int).reshape(-1, 2)
    for change, odds in zip(lexical, log_odds(knowledge.evidence, *rows.T), strict=True):
        change.features[CORPUS_ODDS] = float(odds)
        change.sources.append(f"corpus: {expit(odds):.2f}")
    return compared


def _compared(
    first: list[ParsedClause],
    second: list[ParsedClause],
    knowledge: WordKnowledge,
    language: Language,
) -> Compared:
    premises, conclusion = ([meaning_of(r, language) for r in side] for side in (first, second))

    def is_person(noun: ContentWord) -> bool | None:
        kind = knowledge.kind_of(noun)
        return kind == "person" or language.has("person", noun.lemma) if kind else None

    resolve_pronouns(premises, conclusion, language, is_person)
    end = Meaning.of_all(conclusion)
    start = _most_relevant(premises, end)
    partners = align(start, end, knowledge)
    marks = polarities(start, end, partners)
    route = Route(start, end, partners, marks, knowledge, language)
    back = denial = changes_of(Route(end, start, partners, marks, knowledge, language))
    if len(marks.unanswered[0]) == 1 and not marks.unanswered[1]:
        turned = marks.turned_outside(marks.unanswered[0][0], partners)
        denial = changes_of(Route(end, start, partners, turned, knowledge, language))
    words = [word for meaning in (*premises, *conclusion) for word in meaning.words]
    substitutions = {
        pair: replaced(*pair, 1, 1, knowledge, language) for pair in _related(words, knowledge)
    }
    return Compared(premises, conclusion, route, (changes_of(route), back, denial), substitutions)


def _most_relevant(premises: list[Meaning], conclusion: Meaning) -> Meaning:
    """Choose the one premise that has all of the conclusion's words that any has, or else all."""
    whole, wanted = Meaning.of_all(premises), [word.lemma for word in conclusion.words]

    def shared(meaning: Meaning) -> set[str]:
        return {(word.antecedent or word).lemma for word in meaning.words} & set(wanted)

    def likeness(meaning: Meaning) -> float:
        lemmas = [(word.antecedent or word).lemma for word in meaning.words]
        return SequenceMatcher(None, lemmas, wanted, autojunk=False).ratio()

    most = shared(whole)
    enough = [premise for premise in premises if shared(premise) == most]
    return max(enough, key=likeness) if enough and len(conclusion.readings) == 1 else whole


def distinct_words(words: Iterable[ContentWord]) -> list[ContentWord]:
    kept = (word for word in words if word.tag not in ("PRON", "NUM") and word.kind != "particle")
    return list({(word.lemma, word.kind, word.is_name): word for word in kept}.values())


def _related(
    words: list[ContentWord], knowledge: WordKnowledge
) -> Iterator[tuple[ContentWord, ContentWord]]:
    for narrow, broad in permutations(distinct_words(words), 2):
        if narrow.kind != broad.kind or narrow.lemma == broad.lemma or broad.is_name:
            continue
        if knowledge.wordnet is None:
            if knowledge.similarity(narrow, broad) > _SIMILAR:
                yield narrow, broad
        elif not knowledge.relations(narrow, broad).keys().isdisjoint(_IMPLYING):
            yield narrow, broad
