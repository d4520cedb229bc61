"""A block of sentences as columns of codes, one entry for each word."""

from array import array
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import chain, starmap
from typing import NamedTuple

import numpy as np
from jaxtyping import Bool, Float, Int

from induce.corpus.morphology import word_class
from induce.corpus.orthography import spelling
from induce.corpus.relations import NO_RELATION
from induce.corpus.sentence import Sentence
from induce.derivations.pieces import ChartParse
from induce.network.coding import TAG, cells_of, code, distinct, doubts_of
from induce.tagging.evidence.encoding import glosses_of
from induce.tagging.glosses import read_gloss
from induce.trees.columns import LazyColumns
from induce.trees.conventions import external_tag

# Stored weights are hashed by these names. "tag" is the universal tag, and "own" the corpus's.
_TAGS = ("tag", "class", "own", "fine", "features")
_SPELLING = ("form", "lemma", "end", "ending", "start")
_FEATURES = ("case", "number", "gender", "person", "verbform", "prontype", "voice")
_GLOSS = ("meaning", "abbreviations", "abbreviation")
_DOUBTS = (0.15, 0.4)
_SHOWN = ("ADP", "SCONJ", "CCONJ", "AUX", "PRON:relative")
"""The dependents that mark what kind of phrase their head has."""


@lru_cache(1 << 14)
def _morphology(universal: str, tag: str, features: str, fine: str) -> bytes:
    given = dict(item.rpartition("=")[::2] for item in features.lower().split("|"))
    texts = universal, word_class(universal, tag, features), tag, fine, features
    return array("I", map(code, (*texts, *(given.get(name, "") for name in _FEATURES)))).tobytes()


@lru_cache(1 << 14)
def _external_tag(universal: str, features: str) -> int:
    return TAG.get(external_tag(universal, features), TAG["X"])


@lru_cache(1 << 16)
def _spelling(word: str, lemma: str) -> bytes:
    form = spelling(word)
    texts = form, form if lemma == "_" else spelling(lemma), form[-2:], form[-3:], form[:2]
    return array("I", map(code, texts)).tobytes()


@lru_cache(1 << 16)
def _gloss(gloss: str) -> bytes:
    stem, names = read_gloss(gloss)
    texts = stem or " ".join(names), " ".join(names), "".join(names[-1:])
    return array("I", map(code, texts)).tobytes()


class Words:
    """The words of some sentences, end to end. One more entry, at index `size`, is every root."""

    chart: "ChartArcs | None" = None
    """What the chart makes of the sentences, if it has parsed them."""

    def __init__(self, sentences: Sequence[Sentence], universal: Callable[[str], str]) -> None:
        self.sentences = sentences
        self.universal = universal = cache(universal)
        self.lengths = np.array([len(sentence.words) for sentence in sentences])
        self.size = size = int(self.lengths.sum())
        self.starts = np.cumsum(self.lengths) - self.lengths
        self.first = np.repeat(self.starts, self.lengths)
        self.end = self.first + np.repeat(self.lengths, self.lengths)
        self.index = np.arange(size)

        forms, tags, features, lemmas, fine = (
            cells_of(sentences, name)
            for name in ("words", "tags", "features", "lemmas", "fine_tags")
        )
        kinds, kind = distinct(zip(tags, features, fine, strict=True))
        types, of_type = distinct(zip(forms, lemmas, strict=True))
        is_glossed = any(s.glosses or s.morpheme_glosses for s in sentences)
        glossed = chain.from_iterable(map(glosses_of, sentences)) if is_glossed else "_"
        glosses, gloss = distinct(glossed)
        self.columns: dict[str, np.ndarray] = {}
        for names, rows, row in (
            (_TAGS + _FEATURES, [_morphology(universal(k[0]), *k) for k in kinds], kind),
            (_SPELLING, starmap(_spelling, types), of_type),
            (_GLOSS, map(_gloss, glosses), gloss),
        ):
            table = np.zeros((len(names), size + 1), np.uint32)
            table[:, :-1] = np.frombuffer(b"".join(rows), np.uint32).reshape(-1, len(names))[row].T
            self.columns.update(zip(names, table, strict=True))
        self.is_mark = self.has("PUNCT")
        self.external_tags = np.array([_external_tag(universal(k[0]), k[1]) for k in kinds])[kind]
        """The place in `UNIVERSAL` of the tag by which UD judges each word's label."""
        self.doubt = np.append(doubts_of(sentences), 0)
        """p(the tag is wrong), which is 0 for a given tag."""
        self.columns["doubt"] = np.digitize(self.doubt, _DOUBTS).astype(np.uint32)
        for side, step in ("before", -1), ("after", 1):
            beside = np.append(self.within(self.index + step), size)
            self.columns[side] = self.columns["tag"][beside]
            self.columns[f"form-{side}"] = self.columns["form"][beside]

        has_arcs = [sentence.has_arcs for sentence in sentences]
        self.has_given_arcs = np.repeat(has_arcs, self.lengths)
        self.given_heads = (
            self.places([sentence.given_heads for sentence in sentences])
            if any(has_arcs)
            else np.full(size, -1)
        )
        self.given_labels = {
            word: label
            for sentence, start in zip(sentences, self.starts.tolist(), strict=True)
            for word, label in enumerate(sentence.relations or (), start)
            if label != NO_RELATION
        }

    @staticmethod
    def of_chart(parses: Sequence[ChartParse], universal: Callable[[str], str]) -> "Words":
        """The words of the chart's parses, with their categories and arcs."""
        words = Words([parse.sentence for parse in parses], universal)
        categories = [str(category) for parse in parses for category in parse.categories]
        for name, slash in ("category", "\\"), ("shape", "/"):
            codes = {text: code(text.replace("\\", slash)) for text in set(categories)}
            words.columns[name] = np.array([*map(codes.get, categories), 0], np.uint32)
        heads = np.concatenate([parse.heads for parse in parses])
        drawn = np.concatenate([parse.sampled_heads for parse in parses], 1)
        sampled = np.where(drawn > 0, drawn + (words.first - 1).astype(np.int32), words.size)
        words.chart = ChartArcs(
            np.where(heads > 0, heads + words.first - 1, words.size),
            np.concatenate([parse.head_posterior for parse in parses]),
            sampled,
            ArcPosterior(words, sampled),
        )
        return words

    @property
    def derived(self) -> "ChartArcs":
        """The `chart`, for code that cannot do without it."""
        assert self.chart, "the chart has not parsed these words"
        return self.chart

    def has(self, *names: str) -> Bool[np.ndarray, " word"]:
        """Which words have one of these universal tags or classes."""
        matches = np.zeros(self.size, bool)
        for name in names:
            matches |= self.columns["class" if ":" in name else "tag"][:-1] == code(name)
        return matches

    def is_bare_noun(self, heads: Int[np.ndarray, " word"]) -> Bool[np.ndarray, " word"]:
        has_adposition = np.bincount(heads[self.has("ADP")], minlength=self.size + 1)[:-1] > 0
        return self.has("NOUN", "PROPN", "PRON") & ~has_adposition

    def within(self, places: np.ndarray) -> np.ndarray:
        """Given an index for each word, replace those outside its sentence by the root's."""
        return np.where((self.first <= places) & (places < self.end), places, self.size)

    def places(self, trees: Sequence[Sequence[int | None]]) -> Int[np.ndarray, " word"]:
        """Turn CoNLL's heads into indices of this block. An unknown head becomes -1."""
        heads = np.array([-1 if head is None else head for head in chain.from_iterable(trees)])
        return np.select([heads < 0, heads == 0], [-1, self.size], self.first + heads - 1)

    def numbers(self, heads: Int[np.ndarray, " word"]) -> Int[np.ndarray, " word"]:
        """Turn indices of this block into CoNLL's heads."""
        return np.where(heads == self.size, 0, heads - self.first + 1)

    def in_tree(self, heads: Int[np.ndarray, " word"]) -> LazyColumns:
        """The columns, with those that describe each word's phrase in this tree."""
        size, columns = self.size, self.columns

        def dependent(name: str, *tags: str) -> np.ndarray:
            """For each head, the column `name` of its last dependent with one of `tags`, or 0."""
            by_head, chosen = np.zeros(size + 1, np.uint32), self.has(*tags)
            by_head[heads[chosen]] = columns[name][:-1][chosen]
            return np.append(by_head[:-1], np.uint32(0))

        shown = sum((dependent("tag", name) > 0) << bit for bit, name in enumerate(_SHOWN))
        above, bare = np.append(heads, size), self.is_bare_noun(heads)
        nouns = [
            np.bincount(heads[bare & side], minlength=size + 1).clip(0, 2)
            for side in (self.index < heads, self.index > heads)
        ]
        count = np.bincount(heads[~self.is_mark], minlength=size + 1).clip(0, 2)

        @cache
        def edges() -> Int[np.ndarray, "2 word"]:
            (left, right), ancestors = (both := np.tile(np.arange(size + 1), (2, 1))), heads
            for _ in range(6):
                np.minimum.at(left, ancestors, self.index)
                np.maximum.at(right, ancestors, self.index)
                ancestors = above[ancestors]
            return both.astype(np.uint32)

        phrase = {
            "marker": dependent("form", "ADP", "SCONJ", "PART"),
            "coordinator": dependent("form", "CCONJ"),
            "shown": shown,
            "nouns": np.append((3 * nouns[0] + nouns[1])[:-1], 0),
            "dependents": np.append(count[:-1], 0),
            "up": columns["tag"][above],
        }
        return LazyColumns(
            columns | {name: np.asarray(codes, np.uint32) for name, codes in phrase.items()},
            {
                "opens": lambda: np.pad(columns["tag"][edges()[0, :-1]], (0, 1)),
                "closes": lambda: np.pad(columns["tag"][edges()[1, :-1]], (0, 1)),
                "left": lambda: edges()[0],
                "right": lambda: edges()[1],
            },
        )


class ArcPosterior:
    """The share of some sampled trees that have each arc. Call it with dependents and heads."""

    def __init__(self, words: Words, sampled_heads: Int[np.ndarray, "draw word"]) -> None:
        # Each dependent has a row, with a cell for each word of its sentence and one for the root.
        self._first, self._length = np.append(words.first, 0), np.append(words.end - words.first, 0)
        self._row = np.cumsum(self._length + 1) - self._length - 1
        cells = self._cells(words.index, sampled_heads).ravel()
        self._table = np.bincount(cells, minlength=self._row[-1] + 1) / len(sampled_heads)

    def __call__(self, dependents: np.ndarray, heads: np.ndarray) -> Float[np.ndarray, "*arc"]:
        return self._table[self._cells(dependents, heads)]

    def _cells(self, dependents: np.ndarray, heads: np.ndarray) -> np.ndarray:
        place = np.minimum(heads - self._first[dependents], self._length[dependents])
        return self._row[dependents] + place


class ChartArcs(NamedTuple):
    """The arcs of the chart's derivations, as indices of a block of words."""

    heads: Int[np.ndarray, " word"]
    head_posterior: Float[np.ndarray, " word"]
    sampled_heads: Int[np.ndarray, "draw word"]
    arc_posterior: ArcPosterior
