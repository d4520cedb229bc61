"""The chart's leaf weights for new text, whose words and tags training may not have seen."""

from collections.abc import Sequence

import numpy as np
from jaxtyping import Float

from induce.space.grammar_space import GrammarSpace
from induce.space.vocabulary import UNSEEN, Reading, Terminal


class Leaves:
    def __init__(self, space: GrammarSpace, table: Float[np.ndarray, "word symbol"]) -> None:
        self._reader, self._vocabulary, self._table = space.reader, space.vocabulary, table
        self._stand_ins: dict[tuple[Terminal, bool], Sequence[Terminal]] = {}
        self.tags = {terminal.tag for terminal in space.vocabulary.terminals}
        self.words = {(terminal.tag, word) for terminal, word in space.vocabulary.entries}
        unseen = [self._vocabulary.row(terminal, UNSEEN) for terminal in self._vocabulary.terminals]
        # Where constraints close every tag to new words, known words show what is possible.
        self._anything = np.maximum(table[unseen].max(0), table.max(0) - 30)

    def __call__(self, reading: Reading, has_features: bool) -> Float[np.ndarray, "word symbol"]:
        result = np.empty((len(reading.words), self._table.shape[1]), np.float32)
        for at, (terminal, word) in enumerate(zip(reading.terminals, reading.words, strict=True)):
            rows = [self._vocabulary.row(t, word) for t in self._terminals(terminal, has_features)]
            result[at] = self._table[rows[0]] if len(rows) == 1 else self._table[rows].max(0)
        result[np.isneginf(result).all(1)] = self._anything
        return result

    def _terminals(self, terminal: Terminal, has_features: bool) -> Sequence[Terminal]:
        """The terminal itself, or else all of its tag, of its universal tag, or of the grammar."""
        if (terminal, has_features) not in self._stand_ins:
            known, universal = self._vocabulary.terminals, self._reader.universal
            self._stand_ins[terminal, has_features] = (
                [t for t in known if t == terminal and has_features]
                or [t for t in known if t.tag == terminal.tag]
                or [t for t in known if universal(t.tag) == universal(terminal.tag)]
                or known
            )
        return self._stand_ins[terminal, has_features]
