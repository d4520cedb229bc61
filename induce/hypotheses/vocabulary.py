"""Which row of the chart's leaf weights each word of a sentence reads."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from induce.corpus.morphology import word_class
from induce.corpus.orthography import commonest_forms, spelling
from induce.corpus.sentence import Sentence
from induce.corpus.tagsets import UNIVERSAL, UNKNOWN, guess_universal
from induce.preferences.weights import SEEDS

MAX_WORD_TYPES = 50_000
"""The number of words at which the word sticks are truncated. Rarer words count as unseen."""
UNSEEN = ""
_CLASSED = {*UNIVERSAL, UNKNOWN} - {"SYM"}


class Terminal(NamedTuple):
    """A tag as the model sees it: the corpus's tag, split by word class."""

    tag: str
    word_class: str


class Reading(NamedTuple):
    """A sentence without its punctuation."""

    positions: list[int]
    words: list[str]
    """The words as `spelling` normalises them."""
    terminals: list[Terminal]
    gaps: list[int]
    """For each word, 1 if punctuation comes before it, and otherwise 0."""
    forms: list[str]
    """The words as they are written, in lower case."""


class _UniversalTags(dict[str, str]):
    def __missing__(self, tag: str) -> str:
        return guess_universal(tag)


@dataclass(frozen=True)
class TagSet:
    tags: Mapping[str, str]
    knowledge: str

    @cached_property
    def universal(self) -> Callable[[str], str]:
        """What gives the universal tag of a tag."""
        return _UniversalTags(self.tags).__getitem__

    def read(self, sentence: Sentence) -> Reading:
        features = sentence.features or ("_",) * len(sentence)
        reading, gap = Reading([], [], [], [], []), 0
        for position, (word, tag) in enumerate(zip(sentence.words, sentence.tags, strict=True)):
            universal = self.universal(tag)
            if universal == "PUNCT":
                gap = 1
                continue
            reading.positions.append(position)
            reading.words.append(spelling(word))
            reading.forms.append(word.lower())
            reading.terminals.append(Terminal(tag, self._class(universal, tag, features[position])))
            reading.gaps.append(gap)
            gap = 0
        return reading

    def classes(self, sentence: Sentence, reading: Reading) -> list[str]:
        """Each word's class, as the repairs of a head scheme read it."""
        if self.knowledge != "minimal":
            return [t.word_class or self.universal(t.tag) for t in reading.terminals]
        features = sentence.features or ("_",) * len(sentence)
        tagged = ((sentence.tags[word], features[word]) for word in reading.positions)
        return [word_class(self.universal(tag), tag, feats) for tag, feats in tagged]

    def _class(self, universal: str, tag: str, features: str) -> str:
        if self.knowledge == "minimal":
            return universal if universal in SEEDS else ""
        return word_class(universal if universal in _CLASSED else "X", tag, features)


@dataclass(frozen=True)
class Vocabulary:
    """The terminals, commonest first, each with its words, commonest first, and then UNSEEN.

    A word is kept as the corpus most often writes it, and looked up by its `spelling`.
    """

    terminals: tuple[Terminal, ...]
    words: tuple[tuple[str, ...], ...]

    @cached_property
    def entries(self) -> list[tuple[Terminal, str]]:
        pairs = zip(self.terminals, self.words, strict=True)
        return [(terminal, word) for terminal, words in pairs for word in words]

    @cached_property
    def rows(self) -> dict[tuple[Terminal, str], int]:
        """The row of each terminal and `spelling`. Of words spelled alike, the commonest wins."""
        rows: dict[tuple[Terminal, str], int] = {}
        for row, (terminal, word) in enumerate(self.entries):
            rows.setdefault((terminal, spelling(word)), row)
        return rows

    @cached_property
    def spellings(self) -> dict[str, set[str]]:
        """The `spelling` of each word that was seen with each tag."""
        seen: dict[str, set[str]] = {}
        for terminal, words in zip(self.terminals, self.words, strict=True):
            seen.setdefault(terminal.tag, set()).update(map(spelling, words))
        return seen

    def unseen(
        self, sentence: Sentence, universal: Callable[[str], str]
    ) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """The positions of the words that are new with their tag, and of those with a new tag."""
        seen, tags = self.spellings, sentence.tags
        words = [
            position
            for position, word in enumerate(map(spelling, sentence.words))
            if (tags[position] not in seen or word not in seen[tags[position]])
            and universal(tags[position]) != "PUNCT"
        ]
        return tuple(words), tuple([position for position in words if tags[position] not in seen])

    def row(self, terminal: Terminal, word: str) -> int:
        row = self.rows.get((terminal, spelling(word)))
        return self.rows[terminal, UNSEEN] if row is None else row

    def tokens(self, reading: Reading) -> np.ndarray:
        """Look up the row of each word, whose terminal must be known."""
        return np.array(list(map(self.row, reading.terminals, reading.words)), int)


def rank_words(seen: Mapping[tuple[Terminal, str], int]) -> tuple[Vocabulary, np.ndarray]:
    """Build the vocabulary for these counts, and return it with the count of each of its rows."""
    by_terminal: dict[Terminal, Counter[str]] = {}
    merged: Counter[tuple[Terminal, str]] = Counter()
    forms: Counter[str] = Counter()
    for (terminal, form), count in seen.items():
        merged[terminal, spelling(form)] += count
        forms[form] += count
    written = commonest_forms(forms)
    ranked = sorted(merged.items(), key=lambda item: (-item[1], item[0]))
    for rank, ((terminal, word), count) in enumerate(ranked):
        form = written[word] if rank < MAX_WORD_TYPES else UNSEEN
        by_terminal.setdefault(terminal, Counter())[form] += count
    terminals = sorted(by_terminal, key=lambda terminal: (-by_terminal[terminal].total(), terminal))
    words = tuple((*(word for word in by_terminal[t] if word != UNSEEN), UNSEEN) for t in terminals)
    vocabulary = Vocabulary(tuple(terminals), words)
    counts = [by_terminal[terminal][word] for terminal, word in vocabulary.entries]
    return vocabulary, np.array(counts)
