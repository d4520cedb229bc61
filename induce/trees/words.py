"""A block of drafts as columns of codes, one entry for each word."""

from array import array
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import chain
from zlib import crc32

import numpy as np
from jaxtyping import Bool, Int

from induce.corpus.morphology import word_class
from induce.corpus.orthography import spelling
from induce.derivations.pieces import ChartParse

Columns = dict[str, np.ndarray]
_TAGS, _SPELLING = (
    ("tag", "class", "own", "fine", "features"),
    ("form", "lemma", "end", "ending", "start"),
)
_FEATURES = ("case", "number", "gender", "person", "verbform", "prontype", "voice")
_SHOWN = ("ADP", "SCONJ", "CCONJ", "AUX", "PRON:relative")
"""Dependents that show what a phrase is."""


def code(text: str) -> int:
    """The same on every machine and in every release. The empty text has 0."""
    return crc32(text.encode(errors="surrogatepass"))


@lru_cache(1 << 14)
def _morphology(universal: str, tag: str, features: str, fine: str) -> bytes:
    given = dict(item.rpartition("=")[::2] for item in features.lower().split("|"))
    own = universal, word_class(universal, tag, features), tag, fine, features
    return array("I", map(code, (*own, *(given.get(name, "") for name in _FEATURES)))).tobytes()


@lru_cache(1 << 16)
def _spelling(word: str, lemma: str) -> bytes:
    form = spelling(word)
    own = form, form if lemma == "_" else spelling(lemma), form[-2:], form[-3:], form[:2]
    return array("I", map(code, own)).tobytes()


class Words:
    """The sentences lie end to end. One more entry, at index `size`, stands for every root."""

    def __init__(self, drafts: Sequence[ChartParse], universal: Callable[[str], str]) -> None:
        sentences = [draft.parse.sentence for draft in drafts]
        self.lengths = np.array([len(sentence) for sentence in sentences])
        self.size = size = int(self.lengths.sum())
        self.starts = np.cumsum(self.lengths) - self.lengths
        self.first = np.repeat(self.starts, self.lengths)
        self.end = self.first + np.repeat(self.lengths, self.lengths)
        self.index = np.arange(size)

        forms, tags, features, lemmas, fine = (
            [cell for own in sentences for cell in getattr(own, name) or "_" * len(own)]
            for name in ("words", "tags", "features", "lemmas", "fine_tags")
        )
        self.columns: Columns = {}
        for names, rows in (
            (
                _TAGS + _FEATURES,
                map(_morphology, map(cache(universal), tags), tags, features, fine),
            ),
            (_SPELLING, map(_spelling, forms, lemmas)),
        ):
            table = np.frombuffer(b"".join(rows), np.uint32).reshape(size, -1)
            self.columns.update(zip(names, np.pad(table, [(0, 1), (0, 0)]).T.copy(), strict=True))
        self.is_mark = self.has("PUNCT")
        categories = [str(own) for draft in drafts for own in draft.parse.categories]
        for name, slash in ("category", "\\"), ("shape", "/"):
            codes = {own: code(own.replace("\\", slash)) for own in set(categories)}
            self.columns[name] = np.array([*map(codes.get, categories), 0], np.uint32)
        for side, step in ("before", -1), ("after", 1):
            beside = np.append(self.within(self.index + step), size)
            self.columns[side] = self.columns["tag"][beside]
            self.columns[f"form-{side}"] = self.columns["form"][beside]

        self.heads = self.places([draft.parse.heads for draft in drafts])
        votes = np.concatenate([draft.votes for draft in drafts], 1)
        self.votes = np.where(votes > 0, votes + (self.first - 1).astype(np.int32), size)

    def has(self, *names: str) -> Bool[np.ndarray, " word"]:
        """Which words have one of these universal tags or classes."""
        found = np.zeros(self.size, bool)
        for name in names:
            found |= self.columns["class" if ":" in name else "tag"][:-1] == code(name)
        return found

    def is_bare_noun(self, heads: Int[np.ndarray, " word"]) -> Bool[np.ndarray, " word"]:
        return self.has("NOUN", "PROPN", "PRON") & ~np.isin(self.index, heads[self.has("ADP")])

    def within(self, places: np.ndarray) -> np.ndarray:
        """One place for each word, with the root's for those outside its sentence."""
        return np.where((self.first <= places) & (places < self.end), places, self.size)

    def places(self, trees: Sequence[Sequence[int | None]]) -> Int[np.ndarray, " word"]:
        """From CoNLL's heads. An unknown one becomes -1."""
        heads = np.array([-1 if own is None else own for own in chain.from_iterable(trees)])
        return np.select([heads < 0, heads == 0], [-1, self.size], self.first + heads - 1)

    def numbers(self, heads: Int[np.ndarray, " word"]) -> Int[np.ndarray, " word"]:
        """Back to CoNLL's heads."""
        return np.where(heads == self.size, 0, heads - self.first + 1)

    def in_tree(self, heads: Int[np.ndarray, " word"]) -> Columns:
        """The columns, with those that describe each word's phrase in this tree."""
        size, columns = self.size, self.columns

        def dependent(name: str, *tags: str) -> np.ndarray:
            found, own = np.zeros(size + 1, np.uint32), self.has(*tags)
            found[heads[own]] = columns[name][:-1][own]
            return np.append(found[:-1], np.uint32(0))

        shown = sum((dependent("tag", name) > 0) << bit for bit, name in enumerate(_SHOWN))
        above, bare = np.append(heads, size), self.is_bare_noun(heads)
        nouns = [
            np.bincount(heads[bare & side], minlength=size + 1).clip(0, 2)
            for side in (self.index < heads, self.index > heads)
        ]
        count = np.bincount(heads[~self.is_mark], minlength=size + 1).clip(0, 2)
        left, right = np.arange(size + 1), np.arange(size + 1)
        at = heads
        for _ in range(6):
            np.minimum.at(left, at, self.index)
            np.maximum.at(right, at, self.index)
            at = above[at]
        phrase = {
            "marker": dependent("form", "ADP", "SCONJ", "PART"),
            "coordinator": dependent("form", "CCONJ"),
            "shown": shown,
            "nouns": (3 * nouns[0] + nouns[1]) * (above != np.arange(size + 1)),
            "dependents": count * (above != np.arange(size + 1)),
            "up": columns["tag"][above],
            "opens": np.append(columns["tag"][left[:-1]], 0),
            "closes": np.append(columns["tag"][right[:-1]], 0),
            "left": left,
            "right": right,
        }
        return columns | {name: np.asarray(own, np.uint32) for name, own in phrase.items()}
