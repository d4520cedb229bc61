"""Leaf weights for new text, whose words and tags training may not have seen."""

from collections.abc import Sequence

import numpy as np
from jaxtyping import Float

from induce.corpus.orthography import spelling
from induce.hypotheses.grammar_space import GrammarSpace
from induce.hypotheses.vocabulary import UNSEEN, Reading, Terminal


class Leaves:
    """Looks up the log weight of each symbol for each word of a sentence."""

    def __init__(self, space: GrammarSpace, table: Float[np.ndarray, "word symbol"]) -> None:
        self._tagset, self._vocabulary, self._table = space.tagset, space.vocabulary, table
        self._cache: dict[tuple[Terminal, bool], Sequence[Terminal]] = {}
        unseen = [self._vocabulary.row(terminal, UNSEEN) for terminal in self._vocabulary.terminals]
        # Where constraints close every tag to new words, known words show what is possible.
        self._anything = np.maximum(table[unseen].max(0), table.max(0) - 30)
        self._constraints: dict[str, list[tuple[bool, np.ndarray]]] = {}
        for kind, name, fix, categories in sorted(space.constraints, key=lambda c: not c.fix):
            if kind == "word":
                named = np.array([symbol.category in categories for symbol in space.symbols])
                self._constraints.setdefault(spelling(name), []).append((fix, named))

    def __call__(self, reading: Reading, has_features: bool) -> Float[np.ndarray, "word symbol"]:
        row, known = self._vocabulary.row, self._vocabulary.rows
        choices = [self._terminals(terminal, has_features) for terminal in reading.terminals]
        words = list(zip(reading.words, choices, strict=True))
        weights = self._table[[row(terminals[0], word) for word, terminals in words]]
        for index, (word, terminals) in enumerate(words):
            if len(terminals) > 1:
                # A word that was seen keeps to its own classes, however likely new words are.
                seen = [terminal for terminal in terminals if (terminal, word) in known]
                weights[index] = self._table[[row(t, word) for t in seen or terminals]].max(0)
        weights[np.isneginf(weights).all(1)] = self._anything
        for index, (word, terminals) in enumerate(words if self._constraints else ()):
            if len(terminals) > 1 or (terminals[0], word) not in known:
                weights[index] = self._constrained(weights[index], word)
        return weights

    def _constrained(self, weights: np.ndarray, word: str) -> np.ndarray:
        """Apply the constraints on a word that training did not see with this tag."""
        for fix, named in self._constraints.get(word, ()):
            allowed = named if fix else ~named
            narrowed = np.where(allowed, weights, -np.inf)
            if np.isneginf(narrowed).all():
                narrowed = np.where(allowed, weights.max(), -np.inf)
            weights = narrowed if np.isfinite(narrowed).any() else weights
        return weights

    def _terminals(self, terminal: Terminal, has_features: bool) -> Sequence[Terminal]:
        if (terminal, has_features) not in self._cache:
            self._cache[terminal, has_features] = self._stand_ins(terminal, has_features)
        return self._cache[terminal, has_features]

    def _stand_ins(self, terminal: Terminal, has_features: bool) -> Sequence[Terminal]:
        """The terminal itself, or else all of its tag, of its universal tag, or of the grammar."""
        known, universal = self._vocabulary.terminals, self._tagset.universal
        return (
            [t for t in known if t == terminal and has_features]
            or [t for t in known if t.tag == terminal.tag]
            or [t for t in known if universal(t.tag) == universal(terminal.tag)]
            or known
        )
