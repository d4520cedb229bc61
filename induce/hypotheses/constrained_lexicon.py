"""The lexicon under a user's constraints."""

import logging
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from induce.ccg.category import Category
from induce.corpus.orthography import spelling
from induce.hypotheses.families import Lexicon
from induce.hypotheses.vocabulary import Vocabulary
from induce.preferences.constraints import Constraint

log = logging.getLogger("induce")


def affected_words(
    constraint: Constraint, vocabulary: Vocabulary
) -> Iterator[tuple[int, slice | int]]:
    """Yield the index of each terminal that the constraint bears on, and of its words there."""
    word = spelling(constraint.name)
    for owner, terminal in enumerate(vocabulary.terminals):
        if constraint.kind == "tag" and terminal.tag == constraint.name.upper():
            yield owner, slice(None)
        elif constraint.kind == "word" and (terminal, word) in vocabulary.rows:
            yield owner, list(map(spelling, vocabulary.words[owner])).index(word)


def constrain(
    weights: Sequence[Mapping[Category, float]],
    vocabulary: Vocabulary,
    constraints: Sequence[Constraint],
) -> Lexicon:
    """Spread the weights over each terminal's words. A word's constraint overrides its tag's."""
    lexicon = [
        {category: np.full(len(words), weight) for category, weight in row.items()}
        for row, words in zip(weights, vocabulary.words, strict=True)
    ]
    for constraint in sorted(constraints, key=lambda c: (c.kind == "word", not c.fix)):
        affected = list(affected_words(constraint, vocabulary))
        for owner, where in affected:
            row, size = lexicon[owner], len(vocabulary.words[owner])
            for category in list(row) if constraint.fix else []:
                row[category][where] = 0
            for category in constraint.categories:
                row.setdefault(category, np.zeros(size))[where] = 1 if constraint.fix else 0
        if not affected:
            log.warning(
                "The training sentences have no %s '%s', so its constraint %s.",
                constraint.kind,
                constraint.name,
                "acts only in parsing" if constraint.kind == "word" else "does nothing",
            )
    return [{cat: factors for cat, factors in row.items() if factors.any()} for row in lexicon]
