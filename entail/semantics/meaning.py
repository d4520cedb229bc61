"""What a text says: its content words, the links and orders between them, and its operators."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from entail.semantics.embedding import embedding_of
from entail.semantics.function_words import read_function_words
from entail.semantics.reader import ParsedClause
from entail.semantics.regrouping import find_main_clause, regroup
from entail.semantics.roles import Links, links_of
from entail.semantics.scope import Operator, operators_of
from entail.semantics.tree import ContentTree
from entail.semantics.words import ContentWord, predicate_of
from entail.text.language import Language


class Ordering(NamedTuple):
    """Two clauses of which one is `before` the other, its `cause`, or its `condition`."""

    kind: str
    first: ContentWord
    second: ContentWord


# The kind of each connective, and whether the clause that it opens is the first.
_ORDERINGS = {
    "before": ("before", False),
    "after": ("before", True),
    "cause": ("cause", True),
    "result": ("cause", False),
    "condition": ("condition", True),
    "only_if": ("condition", False),
    "unless": ("unless", True),
}


@dataclass(frozen=True, eq=False)
class Meaning:
    """The meaning of one sentence, or of several in a row."""

    words: list[ContentWord]
    links: Links
    orderings: list[Ordering]
    operators: list[Operator]
    readings: list[ParsedClause]

    @property
    def root(self) -> ContentWord:
        return next(word for word in self.words if word.parent is None)

    @property
    def text(self) -> str:
        sentences = (reading.sentence for reading in self.readings)
        tokens = chain.from_iterable(sentence.words for sentence in sentences)
        spaced = (word if _is_attached(word) else f" {word}" for word in tokens)
        return "".join(spaced).strip(" .")

    @staticmethod
    def of_all(parts: Sequence[Meaning]) -> Meaning:
        if len(parts) == 1:
            return parts[0]
        return Meaning(
            [word for part in parts for word in part.words],
            {pair: role for part in parts for pair, role in part.links.items()},
            [ordering for part in parts for ordering in part.orderings],
            [operator for part in parts for operator in part.operators],
            [reading for part in parts for reading in part.readings],
        )


def meaning_of(reading: ParsedClause, language: Language) -> Meaning:
    tree = ContentTree(reading, language)
    words = list(tree.words.values())
    find_main_clause(words, language)
    read_function_words(tree)
    regroup(words, language)
    for word in words:
        word.embedding = embedding_of(word, language)
    links = links_of(words, language)
    orderings = list(filter(None, (ordering_of(word, language) for word in words)))
    operators = [operator for word in words for operator in operators_of(word, language)]
    return Meaning(words, links, orderings, operators, [reading])


def ordering_of(word: ContentWord, language: Language) -> Ordering | None:
    """Find how a subordinate clause stands to its main one."""
    coordinators = (other.form for other in word.function_words if other.relation == "cc")
    entry = _ORDERINGS.get(language.connective(word.subordinator or next(coordinators, "")))
    if not (entry and word.parent and word.is_predicate) or word.relation == "ccomp":
        return None
    kind, is_first = entry
    main = predicate_of(word.parent)
    return Ordering(kind, word, main) if is_first else Ordering(kind, main, word)


def _is_attached(word: str) -> bool:
    return word in ",.;:!?)" or word.startswith(("'", "n't"))
