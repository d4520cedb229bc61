"""Recognise the treebanks and the languages that the shipped weights were fitted to."""

import zlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from induce.corpus.sentence import Sentence
from induce.system.archive import load_arrays, save_arrays

KIND, VERSION = "index of treebanks", 1
FILE = "seen.npz"
COMMON_WORDS = 100
LEAST_OVERLAP = 0.45
"""The share of a language's common words, by frequency, that a text in it must have. 300 words
reach this, and Afrikaans, the nearest of forty other languages, has 0.43 of Dutch."""
LEAST_BYTES = 20
"""Sentences with fewer bytes of letters are ignored, since they may recur in any text."""
LEAST_SHARED = 0.05
"""The share of a text's sentences that must be a treebank's. One checksum may match by chance."""


@dataclass(frozen=True)
class SeenText:
    """An index of each language's treebank: its sentences' checksums, and its commonest words."""

    checksums: Mapping[str, np.ndarray]
    frequencies: Mapping[str, Mapping[str, float]]

    @staticmethod
    def of(treebanks: Mapping[str, Sequence[Sentence]]) -> "SeenText":
        return SeenText(
            {name: np.unique(_checksums(text)) for name, text in treebanks.items()},
            {name: _frequencies(text, COMMON_WORDS) for name, text in treebanks.items()},
        )

    @staticmethod
    def load(folder: Path) -> "SeenText":
        frequencies, checksums = load_arrays(folder / FILE, KIND, VERSION)
        return SeenText(checksums, frequencies)

    def save(self, folder: Path) -> None:
        save_arrays(folder / FILE, KIND, VERSION, self.frequencies, self.checksums)

    def treebank(self, sentences: Sequence[Sentence]) -> str | None:
        """The language whose treebank these sentences are from, whatever their tags or format."""
        sums = _checksums(sentences)
        shared = {name: np.isin(sums, known).sum() for name, known in self.checksums.items()}
        best = max(shared, key=shared.__getitem__)
        return best if shared[best] > LEAST_SHARED * len(sums) else None

    def language(self, sentences: Sequence[Sentence]) -> str | None:
        """The language whose commonest words are about as common in these sentences."""
        shares = _frequencies(sentences)
        overlaps = {
            name: sum(min(share, shares.get(word, 0)) for word, share in common.items())
            / sum(common.values())
            for name, common in self.frequencies.items()
        }
        best = max(overlaps, key=overlaps.__getitem__)
        return best if overlaps[best] >= LEAST_OVERLAP else None


def _checksums(sentences: Iterable[Sentence]) -> np.ndarray:
    """Checksum each sentence's letters, so that it is known however it is split into words."""
    texts = ("".join(filter(str.isalpha, "".join(s.words).lower())) for s in sentences)
    encoded = (text.encode() for text in texts)
    return np.array([zlib.crc32(text) for text in encoded if len(text) >= LEAST_BYTES], np.uint32)


def _frequencies(sentences: Iterable[Sentence], most: int | None = None) -> dict[str, float]:
    """The share of each of the `most` commonest words, among the words that have a letter."""
    counts = Counter(w.lower() for s in sentences for w in s.words if any(map(str.isalpha, w)))
    total = counts.total()
    return {word: round(count / total, 6) for word, count in counts.most_common(most)}
