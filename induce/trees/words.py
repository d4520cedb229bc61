"""A block of parsed sentences as columns of codes, one entry for each word."""

from array import array
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import chain

import numpy as np
from jaxtyping import Bool, Float, Int

from induce.corpus.morphology import word_class
from induce.corpus.orthography import spelling
from induce.corpus.relations import NO_RELATION
from induce.derivations.pieces import ChartParse
from induce.network.coding import TAG, code
from induce.tagging.evidence.encoding import glosses_of
from induce.tagging.glosses import read_gloss
from induce.trees.conventions import external_tag

Columns = dict[str, np.ndarray]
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

    def __init__(self, parses: Sequence[ChartParse], universal: Callable[[str], str]) -> None:
        self.sentences = sentences = [parse.sentence for parse in parses]
        self.universal = universal = cache(universal)
        self.lengths = np.array([len(sentence) for sentence in sentences])
        self.size = size = int(self.lengths.sum())
        self.starts = np.cumsum(self.lengths) - self.lengths
        self.first = np.repeat(self.starts, self.lengths)
        self.end = self.first + np.repeat(self.lengths, self.lengths)
        self.index = np.arange(size)

        forms, tags, features, lemmas, fine = (
            [cell for s in sentences for cell in getattr(s, name) or "_" * len(s)]
            for name in ("words", "tags", "features", "lemmas", "fine_tags")
        )
        self.columns: Columns = {}
        morphology = map(_morphology, map(universal, tags), tags, features, fine)
        spellings = map(_spelling, forms, lemmas)
        for names, rows in (_TAGS + _FEATURES, morphology), (_SPELLING, spellings):
            table = np.frombuffer(b"".join(rows), np.uint32).reshape(size, -1)
            self.columns.update(zip(names, np.pad(table, [(0, 1), (0, 0)]).T.copy(), strict=True))
        self.is_mark = self.has("PUNCT")
        self.external_tags = np.array(list(map(_external_tag, map(universal, tags), features)))
        """The place in `UNIVERSAL` of the tag by which UD judges each word's label."""
        self.doubt = np.array([*chain.from_iterable(s.tag_doubt for s in sentences), 0])
        """p(the tag is wrong), which is 0 for a given tag."""
        self.columns["doubt"] = np.digitize(self.doubt, _DOUBTS).astype(np.uint32)
        glosses = b"".join(map(_gloss, chain.from_iterable(map(glosses_of, sentences))))
        table = np.frombuffer(glosses, np.uint32).reshape(size, -1)
        self.columns.update(zip(_GLOSS, np.pad(table, [(0, 1), (0, 0)]).T.copy(), strict=True))
        categories = [str(category) for parse in parses for category in parse.categories]
        for name, slash in ("category", "\\"), ("shape", "/"):
            codes = {text: code(text.replace("\\", slash)) for text in set(categories)}
            self.columns[name] = np.array([*map(codes.get, categories), 0], np.uint32)
        for side, step in ("before", -1), ("after", 1):
            beside = np.append(self.within(self.index + step), size)
            self.columns[side] = self.columns["tag"][beside]
            self.columns[f"form-{side}"] = self.columns["form"][beside]

        heads = np.concatenate([parse.heads for parse in parses])
        self.heads = np.where(heads > 0, heads + self.first - 1, size)
        self.head_posterior = np.concatenate([parse.head_posterior for parse in parses])
        drawn = np.concatenate([parse.sampled_heads for parse in parses], 1)
        self.sampled_heads = np.where(drawn > 0, drawn + (self.first - 1).astype(np.int32), size)
        self.arc_posterior = ArcPosterior(self, self.sampled_heads)

        self.has_given_arcs = np.repeat([s.has_arcs for s in sentences], self.lengths)
        self.given_heads = self.places([sentence.given_heads for sentence in sentences])
        labels = enumerate(chain.from_iterable(s.given_relations for s in sentences))
        self.given_labels = {word: label for word, label in labels if label != NO_RELATION}

    def has(self, *names: str) -> Bool[np.ndarray, " word"]:
        """Which words have one of these universal tags or classes."""
        matches = np.zeros(self.size, bool)
        for name in names:
            matches |= self.columns["class" if ":" in name else "tag"][:-1] == code(name)
        return matches

    def is_bare_noun(self, heads: Int[np.ndarray, " word"]) -> Bool[np.ndarray, " word"]:
        return self.has("NOUN", "PROPN", "PRON") & ~np.isin(self.index, heads[self.has("ADP")])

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

    def in_tree(self, heads: Int[np.ndarray, " word"]) -> Columns:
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
        left, right = np.arange(size + 1), np.arange(size + 1)
        ancestors = heads
        for _ in range(6):
            np.minimum.at(left, ancestors, self.index)
            np.maximum.at(right, ancestors, self.index)
            ancestors = above[ancestors]
        phrase = {
            "marker": dependent("form", "ADP", "SCONJ", "PART"),
            "coordinator": dependent("form", "CCONJ"),
            "shown": shown,
            "nouns": np.append((3 * nouns[0] + nouns[1])[:-1], 0),
            "dependents": np.append(count[:-1], 0),
            "up": columns["tag"][above],
            "opens": np.pad(columns["tag"][left[:-1]], (0, 1)),
            "closes": np.pad(columns["tag"][right[:-1]], (0, 1)),
            "left": left,
            "right": right,
        }
        return columns | {name: np.asarray(codes, np.uint32) for name, codes in phrase.items()}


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
