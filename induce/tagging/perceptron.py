"""A tagger for any language and tag set, which trains in a second and tags whole shards at once.

It is an averaged perceptron with a margin, over hashed features of a window of five words. Among
those are the tags that each form has in the training corpus. All its arithmetic is on integers,
so every machine learns the same weights.
"""

from __future__ import annotations

import json
import re
import zlib
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
from jaxtyping import Int, UInt32

from induce.corpus.orthography import composed, spelling
from induce.corpus.sentence import NO_TAG, Sentence
from induce.system.errors import InputError
from induce.tagging.marks import MarkTags

Describe = Callable[[str], str]
"""Gives one more feature of a form, such as the word classes that a dictionary lists for it."""

# Stored weights depend on `_properties`, `_FEATURES` and `_rows`: change them, and raise this.
_VERSION = 1
_REACH = 2
_PROPERTIES = ("word", "tags", "tag", "shape", "extra", "last1", "last2", "last3", "last4",
               "last5", "first1", "first2", "first3", "first4", "length")  # fmt: skip
# Each feature conjoins properties of the words at some offsets.
_FEATURES: tuple[tuple[tuple[str, int], ...], ...] = (
    *(((name, 0),) for name in _PROPERTIES),
    *(((name, side),) for name in ("word", "tags", "last2") for side in (-1, 1)),
    (("tag", -2), ("tag", -1)),
    (("tag", 1), ("tag", 2)),
    (("tag", -1), ("tag", 1)),
    (("shape", -1), ("shape", 0)),
    *(((name, 0), ("tag", side)) for name in ("word", "tags", "extra") for side in (-1, 1)),
    *((("tags", 0), ("word", side)) for side in (-1, 1)),
)
_BATCH, _EPOCHS, _MARGIN = 64, 5, 30
_MOST_CELLS, _MOST_FORMS, _BLOCK = 1 << 23, 200_000, 4096
_REPEATS, _DIGITS = re.compile(r"(.)\1+"), re.compile(r"\d")


@dataclass(frozen=True, eq=False)
class Perceptron:
    tags: tuple[str, ...]
    readings: dict[str, list[tuple[int, int, str]]]
    """For each form as `spelling` gives it: (tag, count, commonest FEATS), commonest first."""
    weights: Int[np.ndarray, "row tag"]
    describe: Describe | None = None
    corrected: frozenset[str] = frozenset()
    """The forms that a user has tagged. Each takes only tags that it has in `readings`."""
    _cache: dict[str, list[int]] = field(default_factory=dict, repr=False)
    """The properties of forms met so far. Working them out costs more than scoring them."""

    @property
    def forms(self) -> Collection[str]:
        """The training corpus's forms, in lower case: what the tokeniser takes as `known`."""
        return self.readings.keys()

    def tag_all(
        self, sentences: Sequence[Sequence[str]], lemma: Callable[[str, str], str] | None = None
    ) -> list[Sentence]:
        """Tag lists of words. A known form also gets its commonest FEATS under that tag.

        `lemma(form, tag)` fills in the lemmas, and is called once for each distinct pair.
        """
        forms, text = _encode(sentences, "")
        properties = np.array(list(map(self._properties, forms)), np.uint32)
        places = np.flatnonzero(text)
        tags = np.empty(len(places), np.int64)
        allowed = np.ones((len(forms), len(self.tags)), bool)
        for number, form in enumerate(map(spelling, forms) if self.corrected else ()):
            if form in self.corrected:
                allowed[number] = False
                allowed[number, [tag for tag, _, _ in self.readings[form]]] = True
        for start in range(0, len(places), _BLOCK):
            rows = _rows(properties, text, places[start : start + _BLOCK], len(self.weights))
            scores = self.weights.take(rows, axis=0).sum(axis=0, dtype=np.int16)
            scores[~allowed[text[places[start : start + _BLOCK]]]] = np.iinfo(np.int16).min
            tags[start : start + _BLOCK] = scores.argmax(axis=1)

        codes, which = np.unique(text[places] * len(self.tags) + tags, return_inverse=True)
        pairs = [(forms[code // len(self.tags)], code % len(self.tags)) for code in codes.tolist()]
        columns = {"tags": [self._marks.corrected(form, self.tags[tag]) for form, tag in pairs]}
        if self._has_morphology:
            columns["features"] = [self._morphology(*pair) for pair in pairs]
        if lemma:
            columns["lemmas"] = list(map(lemma, (form for form, _ in pairs), columns["tags"]))
        whole = {name: tuple(np.array(values, object)[which]) for name, values in columns.items()}
        tagged, start = [], 0
        for words in sentences:
            span = slice(start, start := start + len(words))
            cells: dict[str, Any] = {name: values[span] for name, values in whole.items()}
            tagged.append(Sentence(tuple(words), guessed_tags=cells["tags"], **cells))
        return tagged

    def to_arrays(self) -> dict[str, np.ndarray]:
        """Plain arrays for an archive. `describe` is code, so `from_arrays` needs it again."""
        lexicon = [_VERSION, self.describe is not None, self.tags, self.readings]
        lexicon += sorted(self.corrected)
        text = json.dumps(lexicon, separators=(",", ":"))
        return {"lexicon": np.frombuffer(text.encode(), np.uint8), "weights": self.weights}

    @staticmethod
    def from_arrays(
        arrays: Mapping[str, np.ndarray], describe: Describe | None = None
    ) -> Perceptron:
        try:
            version, described, tags, listed, *corrected = json.loads(arrays["lexicon"].tobytes())
            weights = arrays["weights"]
            readings: dict[str, list[tuple[int, int, str]]] = {}
            for form, rows in listed.items():  # stored forms may hold invisible characters
                readings.setdefault(spelling(form), [(t, n, f) for t, n, f in rows])
            sound = (
                version == _VERSION
                and weights.dtype == np.int8
                and weights.shape[1:] == (len(tags),)
                and weights.size > 0
                and readings.keys() >= set(corrected)
                and all(isinstance(tag, str) and tag for tag in tags)
                and all(
                    type(tag) is type(count) is int
                    and 0 <= tag < len(tags)
                    and count > 0
                    and isinstance(features, str)
                    for tag, count, features in chain.from_iterable(readings.values())
                )
            )
        except (AttributeError, KeyError, RecursionError, TypeError, ValueError):
            sound = False
        if not sound:
            raise InputError(
                "The stored tagger is damaged, or comes from a newer hdp-ccg. Train it again."
            )
        if described != (describe is not None):
            raise ValueError("Load a tagger with the `describe` that it was trained with.")
        return Perceptron(tuple(tags), readings, weights, describe, frozenset(corrected))

    @cached_property
    def _marks(self) -> MarkTags:
        return MarkTags(self.tags, self.readings)

    @cached_property
    def _has_morphology(self) -> bool:
        return any(row[2] != NO_TAG for rows in self.readings.values() for row in rows)

    def _morphology(self, form: str, tag: int) -> str:
        return next((f for t, _, f in self.readings.get(spelling(form), ()) if t == tag), NO_TAG)

    def _properties(self, form: str) -> list[int]:
        properties = self._cache.get(form)
        if properties is None:
            properties = _properties(form, self.readings, self.describe)
            if len(self._cache) < _MOST_FORMS:
                self._cache[form] = properties
        return properties


def train_perceptron(
    sentences: Iterable[Sentence],
    describe: Describe | None = None,
    *,
    most_words: int = 200_000,
    corrected: Sequence[Sentence] = (),
) -> Perceptron:
    """Learn the tags that `sentences` and `corrected` give. Predicted tags are passed over.

    Every sentence adds to the lexicon of forms. The weights are fitted to all of `corrected`, and
    to about `most_words` words taken evenly from `sentences`, or fewer with hundreds of tags.
    """
    corpus = list(filter(has_given_tags, sentences))
    corrected = list(filter(has_given_tags, corrected))
    if not corpus and not corrected:
        raise InputError("There are no sentences to train a tagger on.")
    tags, readings = _lexicon([*corrected, *corpus])
    index = {tag: i for i, tag in enumerate(tags)}
    share = min(1, most_words * min(1, 50 / len(tags)) / max(sum(map(len, corpus)), 1))
    count = min(len(corpus), max(1, int(share * len(corpus))))
    sample = [*corrected, *(corpus[i * len(corpus) // count] for i in range(count))]

    # Each word is described as if the lexicon had been made without it. Otherwise the lexicon
    # would always be right, and there would be no unknown words to learn from.
    tagged = [list(zip(s.words, s.given_tags, strict=True)) for s in sample]
    pairs, text = _encode(tagged, ("", ""))
    described = [_properties(form, readings, describe, index.get(tag)) for form, tag in pairs]
    places = np.flatnonzero(np.array([tag in index for _, tag in pairs])[text])
    gold = np.array([index.get(tag, 0) for _, tag in pairs])[text[places]]
    size = min(16 * len(places), _MOST_CELLS // len(tags)) | 1
    rows = _rows(np.array(described, np.uint32), text, places, size)
    forms = {
        spelling(form) for row in tagged[: len(corrected)] for form, tag in row if tag in index
    }
    weights = _fit(rows, gold, size, len(tags))
    return Perceptron(tags, readings, weights, describe, frozenset(forms & readings.keys()))


def has_given_tags(sentence: Sentence) -> bool:
    return any(tag != NO_TAG for tag in sentence.given_tags)


def _lexicon(
    corpus: list[Sentence],
) -> tuple[tuple[str, ...], dict[str, list[tuple[int, int, str]]]]:
    seen = Counter(
        chain.from_iterable(
            zip(s.words, s.given_tags, s.features or (NO_TAG,) * len(s), strict=True)
            for s in corpus
        )
    )
    seen = Counter({entry: count for entry, count in seen.items() if entry[1] != NO_TAG})
    tags = tuple(sorted({tag for _, tag, _ in seen}))
    index = {tag: i for i, tag in enumerate(tags)}
    table: dict[str, dict[int, dict[str, int]]] = {}
    for (form, tag, features), count in seen.most_common():
        if (word := spelling(form)) in table or len(table) < _MOST_FORMS:
            counts = table.setdefault(word, {}).setdefault(index[tag], {})
            counts[features] = counts.get(features, 0) + count
    return tags, {
        word: sorted(
            ((tag, sum(n.values()), max(n, key=n.__getitem__)) for tag, n in by_tag.items()),
            key=lambda reading: (-reading[1], reading[0]),
        )
        for word, by_tag in table.items()
    }


def _properties(
    form: str,
    readings: Mapping[str, list[tuple[int, int, str]]],
    describe: Describe | None,
    held_out: int | None = None,
) -> list[int]:
    """A hash of each of `_PROPERTIES`, with one use of the form as `held_out` forgotten."""
    word = spelling(form)
    counts = sorted((int(tag == held_out) - n, tag) for tag, n, _ in readings.get(word, ()))
    total = -sum(n for n, _ in counts)
    likely = [tag for n, tag in counts[:3] if -20 * n > total]
    shape = "".join("A" if c.isupper() else "a" if c.isalpha() else c for c in composed(form)[:12])
    extra = describe(form) if describe and form else ""
    values = (
        word if total > 2 else "",
        f"{likely} {total > 2}",
        f"{likely[0]}" if likely else f"? {extra or word[-1:]}",
        _REPEATS.sub(r"\1", _DIGITS.sub("0", shape)),
        extra or word[-2:],
        *(word[-1:], word[-2:], word[-3:], word[-4:], word[-5:]),
        *(word[:1], word[:2], word[:3], word[:4]),
        f"{min(len(word), 12)}",
    )
    return [zlib.crc32(value.encode("utf-8", "replace")) for value in values]


def _encode(
    sentences: Iterable[Sequence[Any]], blank: Any
) -> tuple[list[Any], Int[np.ndarray, " token"]]:
    """The distinct items, and the text as indices into them. Item 0, `blank`, pads sentences."""
    padding = [None] * _REACH
    text = [*padding, *chain.from_iterable((*words, *padding) for words in sentences)]
    index = {item: i for i, item in enumerate(dict.fromkeys(text))}
    codes = np.fromiter(map(index.__getitem__, text), np.int64, len(text))
    return [blank, *list(index)[1:]], codes


def _rows(
    properties: UInt32[np.ndarray, "form property"],
    text: Int[np.ndarray, " token"],
    places: Int[np.ndarray, " word"],
    size: int,
) -> UInt32[np.ndarray, "feature word"]:
    """The row of the weights for each feature of the words at `places`."""
    window = {o: properties.take(text[places + o], axis=0) for o in range(-_REACH, _REACH + 1)}
    rows = np.empty((len(_FEATURES), len(places)), np.uint32)
    for number, (row, parts) in enumerate(zip(rows, _FEATURES, strict=True)):
        row[:] = number
        for name, offset in parts:
            row *= np.uint32(0x9E3779B1)
            row += window[offset][:, _PROPERTIES.index(name)]
    return rows - rows // np.uint32(size) * np.uint32(size)  # NumPy's `%` is several times slower.


def _fit(
    rows: UInt32[np.ndarray, "feature word"], gold: Int[np.ndarray, " word"], size: int, tags: int
) -> Int[np.ndarray, "row tag"]:
    weights, total = np.zeros((size, tags), np.int32), np.zeros(size * tags, np.int64)
    random = np.random.RandomState(0)  # Unlike `default_rng`, its stream is fixed for ever.
    order = np.concatenate([random.permutation(len(gold)) for _ in range(_EPOCHS)])
    batches = np.array_split(order, max(len(order) // _BATCH, min(len(order), 500)))
    by_word = np.ascontiguousarray(rows.T)
    for step, batch in enumerate(batches):
        active, right = by_word[batch].astype(np.int64), gold[batch]
        scores = weights.take(active.T, axis=0).sum(axis=0, dtype=np.int32)
        scores[np.arange(len(batch)), right] -= _MARGIN
        guess = scores.argmax(axis=1)
        wrong = guess != right
        for tag, sign in ((right, 1), (guess, -1)):
            cells = (active[wrong] * tags + tag[wrong, None]).ravel()
            np.add.at(weights.reshape(-1), cells, np.int32(sign))
            # The sum of the weights over all steps: an update counts for each step still to come.
            np.add.at(total, cells, sign * (len(batches) - step))
    unit = max(int(total.max()), -int(total.min())) // 127 + 1
    total += unit // 2
    total //= unit
    return total.astype(np.int8).reshape(size, tags)
