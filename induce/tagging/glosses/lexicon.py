"""The tags that a lexical gloss suggests: one word, or a phrase such as `come back`."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from jaxtyping import Float

from induce.corpus.tagsets import UNIVERSAL
from induce.tagging.glosses.tables import Tags, by_tag, distribution, normalised, odds, table
from induce.tagging.glosses.weights import TagWeights

LANGUAGES = ("en", "fr", "es", "pt", "de", "id", "ru")
_CRY = re.compile(r"[aeiouhmnwyɛɔəːʔ'аэоуыеихмй]{1,5}")
"""The letters of hesitations and cries, which glossers copy as they are."""


@cache
def written(language: str, part: str = "words") -> dict[str, Tags]:
    """p(tag given gloss) for the words, or the endings, that `words.toml` lists."""
    return {
        word.replace("_", " ").strip(): distribution(text)
        for text, words in table("words")[language].get(part, {}).items()
        for word in words.split()
    }


@cache
def _phrase_tags() -> Float[np.ndarray, "tag first last"]:
    """p(a phrase's tag given those of its first and last words)."""
    identity = np.eye(len(UNIVERSAL))
    tags = np.zeros(3 * [len(UNIVERSAL)])
    for pattern, text in reversed(table("words")["phrases"].items()):
        sides = [side.split() for side in pattern.split(">")]
        fits = np.outer(*(np.isin(UNIVERSAL, side) | (side == ["*"]) for side in sides))
        row = odds(text)
        copied = row.get("first", 0) * identity[:, None] + row.get("last", 0) * identity
        tags = np.where(fits[..., None], (by_tag(row) + copied) / sum(row.values()), tags)
    return np.moveaxis(tags, 2, 0).copy()


def spelling_features(word: str) -> list[str]:
    """A word's first and last letters, and `-` for the bias. They tag a word that is not known."""
    endings = [f"-{word[-size:]}" for size in range(1, min(len(word), 5))]
    return ["-", f"{word[:2]}-", f"{word[:3]}-", *endings]


def is_cyrillic(word: str) -> bool:
    return "\u0400" <= word[0] <= "\u052f"


class GlossLexicon:
    """p(tag given gloss) for lower-case words of the gloss languages."""

    def __init__(self, weights: TagWeights) -> None:
        self.weights = weights
        self.word = lru_cache(1 << 16)(self._word)

    def knows(self, word: str, language: str) -> bool:
        return word in written(language) or f"{language} {word}" in self.weights

    def phrase(self, words: Sequence[str], language: str) -> Tags:
        """The tags of one or more words. A phrase that is not known goes by its first and last."""
        language = "ru" if is_cyrillic(words[0]) else language
        if len(words) == 1 or self.knows(" ".join(words), language):
            return self.word(" ".join(words), language)
        return _phrase_tags() @ self.word(words[-1], language) @ self.word(words[0], language)

    def _word(self, word: str, language: str) -> Tags:
        if word[0].isdigit():
            return written("en")["two" if word.isdigit() else "third"]
        # English is also the default, for a gloss whose language nobody has guessed.
        for source in LANGUAGES if language == "en" else (language,):
            if self.knows(word, source):
                return written(source)[word] if word in written(source) else self._fit(source, word)
        if word in written("en"):
            return written("en")[word]
        if "'" in word.strip("'"):  # l'eau, s'asseoir, mother's
            return self.word(max(word.split("'"), key=len), language)
        if endings := written(language, "endings"):
            tags = endings[max(filter(word.endswith, endings), key=len)]
        else:
            tags = self._fit(language, *spelling_features(word))
        letters = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word))
        return 0.25 * tags + 0.75 * written("en")["oh"] if _CRY.fullmatch(letters) else tags

    def _fit(self, language: str, *features: str) -> Tags:
        return normalised(np.exp(self.weights.total(f"{language} {name}" for name in features)))
