"""Read single entries from WordNet's database files, as its manual pages wndb and senseidx define.

NLTK's reader takes seconds to open, and a pair of sentences needs only a few entries.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

_FILES = {"n": "noun", "v": "verb", "a": "adj", "s": "adj", "r": "adv"}
_SENSE_TYPES = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}
_POSITION = re.compile(r"\((a|p|ip)\)$")

HYPERNYM, INSTANCE_OF, HYPONYM, SIMILAR = "@", "@i", "~", "&"
PART_OF, MEMBER_OF, SUBSTANCE_OF, HAS_PART, HAS_SUBSTANCE = "#p", "#m", "#s", "%p", "%s"
ANTONYM, DERIVED, PERTAINS = "!", "+", "\\"


class Sense(NamedTuple):
    lemma: str
    part_of_speech: str
    offset: int
    rank: int
    uses: int
    """How often sense-tagged text has it."""


class _Pointer(NamedTuple):
    symbol: str
    file: str
    offset: int
    source: int
    target: int
    """The numbers of the two words, from 1. Both are 0 between whole synsets."""


@dataclass(frozen=True, eq=False)
class Synset:
    """A set of synonyms. Each is read once, so it equals only itself."""

    files: WordNetFiles
    kind: str
    """Its lexicographer's file, such as `noun.animal`."""
    is_satellite: bool
    words: list[str]
    pointers: list[_Pointer]

    def linked(self, *symbols: str) -> list[Synset]:
        """The synsets that the whole of this one points to."""
        return [
            self.files.synset(pointer.file, pointer.offset)
            for symbol in symbols
            for pointer in self.pointers
            if pointer.symbol == symbol and not pointer.source
        ]

    def word_links(self, *symbols: str) -> Iterator[tuple[str, Synset, str]]:
        """Yield each of its words that points to another word, with that one's synset and form."""
        for pointer in self.pointers:
            if pointer.symbol in symbols and pointer.source:
                target = self.files.synset(pointer.file, pointer.offset)
                yield self.words[pointer.source - 1], target, target.words[pointer.target - 1]


class WordNetFiles:
    def __init__(self, folder: Path) -> None:
        self._index = (folder / "index.sense").read_text("utf-8").splitlines()
        self._kinds = (folder / "lexnames").read_text("utf-8").split()[1::3]
        self._data = cache(lambda name: (folder / f"data.{name}").read_bytes())
        self._synset = cache(self._read)

    def senses(self, lemma: str | None = None) -> Iterator[Sense]:
        """Yield the senses of a lemma, or of all."""
        lines = self._index
        if lemma is not None:
            lines = lines[bisect_left(lines, f"{lemma}%") : bisect_left(lines, f"{lemma}&")]
        for key, offset, rank, count in map(str.split, lines):
            word, _, sense = key.partition("%")
            yield Sense(word, _SENSE_TYPES[sense[0]], int(offset), int(rank), int(count))

    def synset(self, part_of_speech: str, offset: int) -> Synset:
        return self._synset(_FILES[part_of_speech], offset)

    def _read(self, name: str, offset: int) -> Synset:
        data = self._data(name)
        _, kind, synset_type, count, *cells = (
            data[offset : data.index(b"|", offset)].decode().split()
        )
        end = 2 * int(count, 16)
        rows = (cells[end + 1 + 4 * number :][:4] for number in range(int(cells[end])))
        pointers = [
            _Pointer(symbol, file, int(place), int(ends[:2], 16), int(ends[2:], 16))
            for symbol, place, file, ends in rows
        ]
        words = [_POSITION.sub("", word) for word in cells[:end:2]]
        return Synset(self, self._kinds[int(kind)], synset_type == "s", words, pointers)
