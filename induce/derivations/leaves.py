"""Leaf weights for new text, whose words and tags training may not have seen."""

from collections.abc import Sequence

import numpy as np
from jaxtyping import Float

from induce.corpus.orthography import spelling
from induce.hypotheses.grammar_space import GrammarSpace
from induce.hypotheses.vocabulary import UNSEEN, Reading, Terminal


class Leaves:
    def __init__(self, space: GrammarSpace, table: Float[np.ndarray, "word symbol"]) -> None:
        self._tagset, self._vocabulary, self._table = space.tagset, space.vocabulary, table
        self._met: dict[tuple[Terminal, bool], Sequence[Terminal]] = {}
        self.tags = {terminal.tag for terminal in space.vocabulary.terminals}
        self.words = {(terminal.tag, word) for terminal, word in space.vocabulary.rows}
        unseen = [self._vocabulary.row(terminal, UNSEEN) for terminal in self._vocabulary.terminals]
        # Where constraints close every tag to new words, known words show what is possible.
        self._anything = np.maximum(table[unseen].max(0), table.max(0) - 30)
        self._rulings: dict[tuple[str, str], list[tuple[bool, np.ndarray]]] = {}
        for own in sorted(space.constraints, key=lambda own: not own.fix):
            named = np.array([symbol.category in own.categories for symbol in space.symbols])
            self._rulings.setdefault((own.kind, spelling(own.name)), []).append((own.fix, named))

    def __call__(self, reading: Reading, has_features: bool) -> Float[np.ndarray, "word symbol"]:
        row = self._vocabulary.row
        choices = [self._terminals(terminal, has_features) for terminal in reading.terminals]
        result = self._table[
            [row(own[0], word) for own, word in zip(choices, reading.words, strict=True)]
        ]
        for at, own in enumerate(choices):
            if len(own) > 1:
                word = reading.words[at]
                # A word that was seen keeps to its own classes, however likely new words are.
                seen = [t for t in own if (t, word) in self._vocabulary.rows]
                result[at] = self._table[[row(t, word) for t in seen or own]].max(0)
        result[np.isneginf(result).all(1)] = self._anything
        for at, word in enumerate(reading.words if self._rulings else ()):
            if len(choices[at]) > 1 or (choices[at][0], word) not in self._vocabulary.rows:
                result[at] = self._ruled(result[at], self._rulings.get(("word", word), []))
        return result

    def _ruled(self, weights: np.ndarray, rulings: list[tuple[bool, np.ndarray]]) -> np.ndarray:
        """A constraint also holds for a word that training did not see with this tag."""
        for fix, named in rulings:
            allowed = named if fix else ~named
            ruled = np.where(allowed, weights, -np.inf)
            if np.isneginf(ruled).all():
                ruled = np.where(allowed, weights.max(), -np.inf)
            weights = ruled if np.isfinite(ruled).any() else weights
        return weights

    def _terminals(self, terminal: Terminal, has_features: bool) -> Sequence[Terminal]:
        if (terminal, has_features) not in self._met:
            self._met[terminal, has_features] = self._stand_ins(terminal, has_features)
        return self._met[terminal, has_features]

    def _stand_ins(self, terminal: Terminal, has_features: bool) -> Sequence[Terminal]:
        """The terminal itself, or else all of its tag, of its universal tag, or of the grammar."""
        known, universal = self._vocabulary.terminals, self._tagset.universal
        return (
            [t for t in known if t == terminal and has_features]
            or [t for t in known if t.tag == terminal.tag]
            or [t for t in known if universal(t.tag) == universal(terminal.tag)]
            or known
        )
