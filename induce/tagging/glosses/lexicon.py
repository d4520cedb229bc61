"""The tags that a lexical gloss suggests: one word, or a phrase such as `come back`."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from zlib import crc32

import numpy as np
from jaxtyping import Float

from induce.corpus.tagsets import UNIVERSAL
from induce.system.archive import load_arrays, save_arrays
from induce.tagging.glosses.tables import Tags, by_tag, normalised, table

LANGUAGES = ("en", "fr", "es", "pt", "de", "id", "ru")
FITTED = Path(__file__).with_name("fitted")
_STEP = 0.125
"""Stored weights are multiples of this."""


class Weights:
    """A weight for each tag and feature, stored by the feature's hash."""

    def __init__(self, keys: np.ndarray, steps: np.ndarray) -> None:
        self.keys, self.steps = keys, steps
        self._rows = dict(zip(keys.tolist(), range(len(keys)), strict=True))

    @staticmethod
    def of(weights: Mapping[str, Tags]) -> "Weights":
        keys, rows = np.unique(np.fromiter(map(_hash, weights), np.uint32), return_index=True)
        steps = np.reshape(list(weights.values()), (-1, len(UNIVERSAL)))[rows] / _STEP
        return Weights(keys, steps.round().clip(-127, 127).astype(np.int8))

    @staticmethod
    def load(path: Path) -> "Weights":
        arrays = load_arrays(path, "gloss weights", 1)[1]
        return Weights(arrays["gaps"].cumsum(dtype=np.uint32), arrays["steps"])

    def save(self, path: Path) -> None:
        gaps = np.diff(self.keys, prepend=np.uint32(0))
        save_arrays(path, "gloss weights", 1, {}, {"gaps": gaps, "steps": self.steps})

    def __contains__(self, feature: str) -> bool:
        return _hash(feature) in self._rows

    def total(self, features: Iterable[str]) -> Tags:
        rows = [row for feature in features if (row := self._rows.get(_hash(feature))) is not None]
        return self.steps[rows].sum(0) * _STEP


def _hash(feature: str) -> int:
    return crc32(feature.encode(errors="surrogatepass"))


def odds(text: str) -> dict[str, float]:
    """Read a table's `PRON 3 DET 1`."""
    cells = text.split()
    return dict(zip(cells[::2], map(float, cells[1::2]), strict=True))


@cache
def written(language: str, part: str = "words") -> dict[str, Tags]:
    """p(tag given gloss) for the words, or the endings, that `words.toml` lists."""
    entries: dict[str, Tags] = {}
    for key, words in table("words")[language].get(part, {}).items():
        tags = normalised(by_tag(odds(key)))
        entries |= {word.replace("_", " ").strip(): tags for word in words.split()}
    return entries


@cache
def _phrase_tags() -> Float[np.ndarray, "first last tag"]:
    """p(a phrase's tag given those of its first and last words)."""
    size, identity = len(UNIVERSAL), np.eye(len(UNIVERSAL))
    tags = np.zeros((size, size, size))
    for pattern, text in reversed(table("words")["phrases"].items()):
        first, last = (
            [tag in side.split() or "*" in side for tag in UNIVERSAL] for side in pattern.split(">")
        )
        row = odds(text)
        fits = by_tag(row) + row.get("first", 0) * identity[:, None] + row.get("last", 0) * identity
        tags = np.where(np.outer(first, last)[..., None], fits / sum(row.values()), tags)
    return tags


def ending_features(word: str) -> list[str]:
    """What is left to go on for a word that no lexicon has."""
    endings = [f"-{word[-size:]}" for size in range(1, min(len(word), 5))]
    return ["-", f"{word[:2]}-", f"{word[:3]}-", *endings]


class Lexicon:
    """p(tag given gloss) for the words of the gloss languages."""

    def __init__(self, weights: Weights) -> None:
        self.weights = weights

    def knows(self, word: str, language: str) -> bool:
        return word in written(language) or f"{language} {word}" in self.weights

    def listed(self, word: str, languages: Iterable[str]) -> Tags | None:
        """The tags of a lower-case word, in the first of `languages` that has it."""
        for language in languages:
            if word in written(language):
                return written(language)[word]
            if (feature := f"{language} {word}") in self.weights:
                return normalised(np.exp(self.weights.total([feature])))
        return None

    def word(self, word: str, language: str) -> Tags:
        if word.isdigit() or word[0].isdigit():
            return written("en")["two" if word.isdigit() else "third"]
        if "\u0400" <= word[0] <= "\u052f":
            language = "ru"
        if (tags := self.listed(word, (language, *LANGUAGES))) is not None:
            return tags
        if "'" in word.strip("'"):  # l'eau, s'asseoir, mother's
            return self.word(max(word.split("'"), key=len), language)
        if endings := written(language, "endings"):
            return next(
                endings[word[-size:] if size else ""]
                for size in range(5, -1, -1)
                if not size or word[-size:] in endings
            )
        return normalised(
            np.exp(self.weights.total(f"{language} {feature}" for feature in ending_features(word)))
        )

    def phrase(self, words: Sequence[str], language: str) -> Tags:
        if len(words) == 1:
            return self.word(words[0], language)
        if (tags := self.listed(" ".join(words), (language, "ru"))) is not None:
            return tags
        first, last = self.word(words[0], language), self.word(words[-1], language)
        return last @ (first @ _phrase_tags().reshape(len(first), -1)).reshape(len(last), -1)
