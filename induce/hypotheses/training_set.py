"""A training corpus as numbers, read once and kept on disk."""

import hashlib
from array import array
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, pairwise, repeat

import numpy as np

from induce.hypotheses.vocabulary import Reading, Terminal, Vocabulary, rank_words
from induce.maths import GAP_TYPES, Tokens
from induce.preferences.cues import Cues
from induce.system.errors import InputError
from induce.system.write_errors import temporary_file

_CUE_WORDS = 50_000
"""The cues to word order are counted on this many words, by which they have settled."""


@dataclass(frozen=True)
class EncodedCorpus:
    vocabulary: Vocabulary
    word_counts: np.ndarray
    neighbours: set[tuple[Terminal, Terminal]]
    cues: Cues
    has_clauses: bool
    """Whether some sentence has two verbs."""
    digest: str
    _codes: np.ndarray
    _starts: np.ndarray
    _rows: np.ndarray

    def __len__(self) -> int:
        return len(self._starts) - 1

    @property
    def words(self) -> int:
        return len(self._codes)

    def select(self, indices: Iterable[int]) -> list[Tokens]:
        sentences = (self._codes[self._starts[i] : self._starts[i + 1]] for i in indices)
        return [Tokens(self._rows[codes // GAP_TYPES], codes % GAP_TYPES) for codes in sentences]


def encode(
    readings: Iterable[Reading], max_length: int, taught: Iterable[Reading] = ()
) -> EncodedCorpus:
    """Encode the sentences of at most `max_length` words. `taught` ones add only their words."""
    numbers: dict[tuple[Terminal, str], int] = {}
    counts, starts, digest = array("q"), array("q", [0]), hashlib.sha256()
    neighbours: set[tuple[Terminal, Terminal]] = set()
    shortest, cues, has_clauses, words = None, Cues(), False, 0
    with temporary_file() as store:
        for reading, is_taught in chain(zip(readings, repeat(False)), zip(taught, repeat(True))):
            length = len(reading.words)
            shortest = min(length, shortest or length) or shortest
            classes, words = [terminal.word_class for terminal in reading.terminals], words + length
            if length and words <= _CUE_WORDS:
                cues.add(classes, reading.gaps)
            if not (is_taught or 0 < length <= max_length):
                continue
            has_clauses = has_clauses or sum(name.startswith("VERB") for name in classes) > 1
            codes = array("i")
            for entry in zip(reading.terminals, reading.forms, strict=True):
                number = numbers.setdefault(entry, len(numbers))
                if number == len(counts):
                    counts.append(0)
                counts[number] += 1
                codes.append(number * GAP_TYPES + reading.gaps[len(codes)])
            digest.update(bytes(codes) + b"\xff" * 4)
            neighbours.update(pairwise(reading.terminals))
            if not is_taught:
                store.write(codes)
                starts.append(starts[-1] + length)
        if len(starts) == 1:
            raise InputError(
                f"No sentence has at most {max_length} words; the shortest has {shortest}. "
                "Raise --max-length, or check that blank lines separate the sentences."
                if shortest
                else "The corpus has no words to train on. Check that the files are the right ones."
            )
        store.flush()
        stored = np.asarray(np.memmap(store, np.intc, "r"))
    vocabulary, word_counts = rank_words(dict(zip(numbers, counts, strict=True)))
    rows = np.array([vocabulary.row(*entry) for entry in numbers])
    digest.update(repr(list(numbers)).encode())
    return EncodedCorpus(
        vocabulary,
        word_counts,
        neighbours,
        cues,
        has_clauses,
        digest.hexdigest(),
        stored,
        np.array(starts),
        rows,
    )
