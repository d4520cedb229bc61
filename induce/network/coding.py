"""Sentences as arrays that mean the same in every language.

The shipped weights and stored grammars depend on the order of every table here.
"""

import unicodedata
from array import array
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache
from itertools import chain, count
from typing import NamedTuple, TypeVar
from zlib import crc32

import numpy as np
from jaxtyping import Bool, Float, Int

from induce.corpus.orthography import STOPS, spelling
from induce.corpus.relations import UD_RELATIONS, base
from induce.corpus.sentence import Sentence
from induce.corpus.tag_names import UNIVERSAL

Cell = TypeVar("Cell", bound=Hashable)
TAG = {tag: number for number, tag in enumerate(UNIVERSAL)}
LABEL = {label: number for number, label in enumerate(UD_RELATIONS)}
_VALUES = {
    "case": "nom acc erg abs gen dat loc ins abl voc *",
    "verbform": "fin part inf conv vnoun ger *",
    "prontype": "prs dem int ind rel tot art rcp neg *",
    "mood": "ind imp sub cnd *",
    "voice": "act pass cau *",
    "person": "1 2 3",
    "number": "sing plur *",
    "definite": "def ind cons *",
    "tense": "past pres *",
    "degree": "pos *",
    "numtype": "card ord *",
    "polarity": "neg",
    "adptype": "prep post",
    "extpos": "adv adp sconj *",
    "subcat": "tran intr",
    **dict.fromkeys(("aspect", "gender", "reflex", "poss", "abbr", "foreign", "evident"), "*"),
    **dict.fromkeys(("possessor", "subject", "object"), "*"),
}
"""The features that the network knows. `*` stands for any other value."""
FEATURES = {
    pair: number
    for number, pair in enumerate((name, v) for name in _VALUES for v in _VALUES[name].split())
}
_LAYERS = {"psor": "possessor", "subj": "subject", "erg": "subject", "obj": "object"}
AGREEING = ("case", "number", "gender", "person", "verbform", "prontype")
_MARKS = (",،、，፣᠈", STOPS, ":;؛፤", "\"'“”‘’«»„「」", "([{（", ")]}）", "-–—‐")
SHAPES, CAPITALISED = len(_MARKS) + 6, (len(_MARKS) + 1, len(_MARKS) + 2)
LONGEST_FORM = 12


class CodedText(NamedTuple):
    """The words of some sentences, end to end."""

    sentence: Int[np.ndarray, " word"]
    """A number that rises from each sentence to the next."""
    tag: Int[np.ndarray, " word"]
    doubt: Float[np.ndarray, " word"]
    features: Bool[np.ndarray, "word feature"]
    agreement: Int[np.ndarray, "word name"]
    """A hash of the value of each feature in `AGREEING`, or 0."""
    form: Int[np.ndarray, " word"]
    ending: Int[np.ndarray, " word"]
    start: Int[np.ndarray, " word"]
    shape: Int[np.ndarray, " word"]
    letters: Int[np.ndarray, " word"]
    reach: Int[np.ndarray, " word"]
    """How many words later the head comes. The root has 0."""
    has_head: Bool[np.ndarray, " word"]
    label: Int[np.ndarray, " word"]
    """A place in `UD_RELATIONS`, or -1."""

    def take(self, words: np.ndarray) -> "CodedText":
        """Select whole sentences, by a mask or by the indices of their words."""
        return CodedText(*(column[words] for column in self))

    @property
    def first(self) -> Int[np.ndarray, " word"]:
        """The index of the first word of each word's sentence."""
        return np.maximum.accumulate(np.where(self.opens, np.arange(len(self.tag)), 0))

    @property
    def heads(self) -> Int[np.ndarray, " word"]:
        """The index of each word's head. A root, or a word with no known head, has its own."""
        return np.arange(len(self.tag)) + self.reach

    @property
    def opens(self) -> Bool[np.ndarray, " word"]:
        return np.diff(self.sentence, prepend=-1) != 0

    def beside(self, column: np.ndarray, step: int, outside: int) -> np.ndarray:
        """The value of `column` at `step` words further on, within the sentence."""
        places = np.arange(len(column)) + step
        inside = places.clip(0, max(len(column) - 1, 0))
        is_within = (places == inside) & (self.sentence[inside] == self.sentence)
        return np.where(is_within, column[inside], outside)


def code(text: str) -> int:
    """A hash that is the same on every machine and in every release. The empty text has 0."""
    return crc32(text.encode(errors="surrogatepass"))


@lru_cache(1 << 14)
def _morphology(features: str) -> bytes:
    present, given = np.zeros(len(FEATURES), np.uint32), {}
    for item in features.lower().split("|"):
        name, _, values = item.partition("=")
        given[name] = values
        name = _LAYERS.get(name.partition("[")[2][:-1], name)
        for value in values.split(","):
            if (column := FEATURES.get((name, value), FEATURES.get((name, "*")))) is not None:
                present[column] = 1
    hashes = np.array([code(given.get(name, "")) for name in AGREEING], np.uint32)
    return hashes.tobytes() + present.tobytes()


def _shape(word: str) -> int:
    first = word[:1]
    if first.islower() and word[-1] not in "-=" and first.isalpha():
        return SHAPES - 1
    kinds = (
        *(first in marks for marks in _MARKS),
        first.isdigit(),
        word.isupper() and len(word) > 1,
        first.isupper(),
        "-" in (first, word[-1:]) or "=" in (first, word[-1:]),
        unicodedata.category(first or " ")[0] in "PS",
        True,
    )
    return kinds.index(True)


@lru_cache(1 << 16)
def _spelling(word: str) -> bytes:
    form = spelling(word)
    codes = *map(code, (form, form[-2:], form[:2])), _shape(word), min(len(form), LONGEST_FORM)
    return array("I", codes).tobytes()


def cells_of(sentences: Sequence[Sentence], column: str) -> list[str]:
    """One column of the sentences, end to end, with `_` where a sentence lacks it."""
    return [*chain.from_iterable([getattr(s, column) or "_" * len(s.words) for s in sentences])]


def distinct(cells: Iterable[Cell]) -> tuple[list[Cell], Int[np.ndarray, " cell"]]:
    """The different cells, and the place of each cell among them."""
    places: defaultdict[Cell, int] = defaultdict(count().__next__)
    place = np.fromiter(map(places.__getitem__, cells), int)
    return list(places), place


def doubts_of(sentences: Sequence[Sentence]) -> Float[np.ndarray, " word"]:
    if not any(sentence.tag_confidence for sentence in sentences):
        return np.zeros(sum([len(sentence.words) for sentence in sentences]))
    return np.fromiter(chain.from_iterable(sentence.tag_doubt for sentence in sentences), float)


def coded(sentences: Sequence[Sentence], universal: Callable[[str], str] = str) -> CodedText:
    """Encode the sentences, with any heads and labels that they have."""

    def table(row: Callable[[str], bytes], cells: Sequence[str], width: int) -> np.ndarray:
        return np.frombuffer(b"".join(map(row, cells)), np.uint32).reshape(-1, width)

    lengths = np.array([len(sentence.words) for sentence in sentences], int)
    kinds, kind = distinct(cells_of(sentences, "features"))
    morphology = table(_morphology, kinds, len(AGREEING) + len(FEATURES))
    forms, place = distinct(cells_of(sentences, "words"))
    form, ending, start, shape, letters = table(_spelling, forms, 5)[place].T
    tags, tag = distinct(cells_of(sentences, "tags"))
    heads, labels = np.full((2, len(tag)), -1)
    for sentence, end in zip(sentences, np.cumsum(lengths).tolist(), strict=True):
        if sentence.has_arcs:
            words = slice(end - len(sentence), end)
            heads[words] = [-1 if head is None else head for head in sentence.given_heads]
            labels[words] = [LABEL.get(base(label), -1) for label in sentence.given_relations]
    position = np.arange(len(heads)) - np.repeat(np.cumsum(lengths) - lengths, lengths) + 1
    return CodedText(
        np.repeat(np.arange(len(sentences)), lengths),
        np.array([TAG.get(universal(name), TAG["X"]) for name in tags], int)[tag],
        doubts_of(sentences).astype(np.float32),
        (morphology[:, len(AGREEING) :] > 0)[kind],
        morphology[kind, : len(AGREEING)],
        *(form, ending, start, shape, letters),
        np.where(heads > 0, heads - position, 0),
        heads >= 0,
        labels,
    )


def tag_groups(*groups: str) -> Int[np.ndarray, " tag"]:
    """For each tag, the number of the group that names it. The others share one more number."""
    return _grouped(UNIVERSAL, groups)


def label_groups(*groups: str) -> Int[np.ndarray, " label"]:
    """Like `tag_groups`, for relations. The last entry serves a label of -1."""
    return _grouped((*UD_RELATIONS, "_"), groups)


def _grouped(names: Sequence[str], groups: Sequence[str]) -> np.ndarray:
    numbers = {name: number for number, group in enumerate(groups) for name in group.split()}
    return np.array([numbers.get(name, len(groups)) for name in names])
