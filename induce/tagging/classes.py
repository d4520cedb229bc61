"""Plain text: induced word classes stand in for tags, and seed words say which are which."""

from __future__ import annotations

import re
from array import array
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import scipy
from jaxtyping import Float, Int

from induce.corpus.orthography import commonest_forms, composed, is_mark, is_punctuation, spelling
from induce.corpus.sentence import NO_TAG, Sentence
from induce.corpus.tagsets import UNKNOWN
from induce.system.archive import load_arrays, save_arrays
from induce.system.errors import InputError
from induce.tagging.mixture import Evidence, cluster

CLASSES, MAX_CLASSES = 32, 200
_KIND, _VERSION = "word classes", 1
_ARRAYS = ("counts", "classes", "symbols", "neighbours", "spelling")
_LANDMARKS = 100
_OPEN = 0.3
"""An open class has words seen just once at this share of the whole text's rate, or more."""
_OTHER = "X"


@dataclass(frozen=True, eq=False)
class WordClasses:
    """A clustering of words, from `induce_classes` or `load`. Words are found by `spelling`."""

    words: tuple[str, ...]
    """The words, commonest first."""
    counts: Int[np.ndarray, " word"]
    classes: Int[np.ndarray, " word"]
    """The class of each word, or -1 for punctuation."""
    labels: tuple[str, ...]
    """For each class: NOUN, VERB, CCONJ or X."""
    symbols: Int[np.ndarray, " word"]
    """The row of `neighbours` that each word counts as. Row 0 is the edge of the sentence."""
    neighbours: Float[np.ndarray, "side symbol class"]
    features: tuple[str, ...]
    spelling: Float[np.ndarray, "feature class"]
    seeds: tuple[str, ...] = ()
    """The words that `seeded` was given. They are not saved."""

    @staticmethod
    def load(path: Path | str) -> WordClasses:
        meta, arrays = load_arrays(path, _KIND, _VERSION)
        try:
            return WordClasses.from_arrays(meta, arrays)
        except TypeError:
            raise InputError(f"{path} is a damaged {_KIND} file. Train again.") from None

    def save(self, path: Path | str) -> None:
        save_arrays(path, _KIND, _VERSION, *self.to_arrays())

    @staticmethod
    def from_arrays(meta: Mapping[str, Any], arrays: Mapping[str, Any]) -> WordClasses:
        fields: dict[str, Any] = {name: tuple(texts) for name, texts in meta.items()}
        return WordClasses(**fields, **arrays)

    def to_arrays(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        meta = {"words": self.words, "labels": self.labels, "features": self.features}
        return meta, {name: getattr(self, name) for name in _ARRAYS}

    @property
    def forms(self) -> Collection[str]:
        """The training text's forms, by which new text is split into words."""
        return self.words

    @property
    def tags(self) -> dict[str, str]:
        """Each class's tag, such as `NOUN-3`, with its universal tag, for `induce_grammar`."""
        universal = [UNKNOWN if label == _OTHER else label for label in self.labels]
        return dict(zip(self._names, [*universal, "PUNCT"], strict=True))

    def members(self) -> dict[str, Counter[str]]:
        """The words of each tag, with their counts. Punctuation is left out."""
        members: dict[str, Counter[str]] = {name: Counter() for name in self._names}
        for word, number, count in zip(self.words, self.classes, self.counts, strict=True):
            members[self._names[number]][word] = int(count)
        return {name: words for name, words in members.items() if words and name != "PUNCT"}

    def seeded(
        self,
        nouns: Iterable[str],
        verbs: Iterable[str],
        coordinators: Iterable[str] = (),
        others: Iterable[str] = (),
    ) -> WordClasses:
        """Label each class as most of its seed words are, and guess the open ones that have none.

        Coordinators, and seeds that their class outvotes, move to classes of their own.
        """
        seeds = self._seeds({"NOUN": nouns, "VERB": verbs, "CCONJ": coordinators, _OTHER: others})
        votes: dict[int, Counter[str]] = {}
        for row, label in sorted(seeds.items()):  # the commoner word breaks a tie
            if label != "CCONJ":
                votes.setdefault(int(self.classes[row]), Counter())[label] += 1
        named = {number: counts.most_common(1)[0][0] for number, counts in votes.items()}
        labels = [named.get(number, guess) for number, guess in enumerate(self._guesses(named))]
        moved = {row: label for row, label in seeds.items() if labels[self.classes[row]] != label}
        added, classes = sorted(set(moved.values())), self.classes.copy()
        for row, label in moved.items():
            classes[row] = len(labels) + added.index(label)
        words = tuple(self.words[row] for row in seeds)
        return replace(self, classes=classes, labels=(*labels, *added), seeds=words)

    def tag(self, sentence: Sentence) -> Sentence:
        """Tag the words by class. An unseen word is placed by its spelling and its neighbours."""
        rows = [self._rows.get(spelling(word)) for word in sentence.words]
        symbols = [0, *(None if row is None else self.symbols[row] for row in rows), 0]
        tags = []
        for index, (word, row) in enumerate(zip(sentence.words, rows, strict=True)):
            if row is not None or is_punctuation(word) or is_mark(word):
                tags.append(self._names[-1 if row is None else self.classes[row]])
                continue
            features = _features(spelling(word), index > 0 and composed(word)[0].isupper())
            score = self.spelling[[self._columns[f] for f in features if f in self._columns]].sum(0)
            for side, symbol in zip(
                self.neighbours, (symbols[index], symbols[index + 2]), strict=True
            ):
                score = score if symbol is None else score + side[symbol]
            tags.append(self._names[np.where(self._in_use, score, -np.inf).argmax()])
        return Sentence(sentence.words, tuple(tags), place=sentence.place)

    def tag_all(self, sentences: Sequence[Sequence[str]]) -> list[Sentence]:
        """Tag lists of words as `Tagger.tag_all` does, with the tags marked as predicted."""
        tagged = (self.tag(Sentence(tuple(words), (NO_TAG,) * len(words))) for words in sentences)
        return [replace(sentence, guessed_tags=sentence.tags) for sentence in tagged]

    def _seeds(self, groups: Mapping[str, Iterable[str]]) -> dict[int, str]:
        seeds: dict[int, str] = {}
        for label, words in groups.items():
            for word in words.split() if isinstance(words, str) else words:
                row = self._rows.get(spelling(word))
                if row is None or self.classes[row] < 0:
                    raise InputError(
                        f"The training text has no word '{word[:40]}'. Choose seed words from "
                        "those that `induce classes FILE` shows."
                    )
                if seeds.setdefault(row, label) != label:
                    raise InputError(f"'{word[:40]}' is a seed word of two kinds. Choose one.")
        if not {"NOUN", "VERB"} <= set(seeds.values()):
            raise InputError(
                "Induction starts from nouns and verbs. Give a few of each, with --noun-words "
                "and --verb-words; `induce classes FILE` shows words to choose from."
            )
        return seeds

    def _guesses(self, named: Mapping[int, str]) -> list[str]:
        """Guess the labels. An open class is NOUN, unless its neighbours are like a verb's."""
        size, is_word = self.spelling.shape[1], self.classes >= 0
        tokens, once = (
            np.bincount(self.classes[is_word], weights[is_word], size)[:size]
            for weights in (self.counts, self.counts == 1)
        )
        is_open = once > _OPEN * tokens * once.sum() / tokens.sum()
        roots = np.exp(self.neighbours / 2).reshape(-1, size)
        likeness = roots.T @ roots

        def nearest(label: str) -> np.ndarray:
            chosen = [n for n, name in named.items() if name == label and n < size]
            return likeness[:, chosen].max(1, initial=0)

        typical = likeness @ is_open / max(is_open.sum(), 1)
        verbal = nearest("VERB") > np.maximum(nearest("NOUN"), typical)
        guesses = np.where(is_open, np.where(verbal, "VERB", "NOUN"), _OTHER).tolist()
        return guesses + [_OTHER] * (len(self.labels) - size)

    @cached_property
    def _names(self) -> list[str]:
        return [*(f"{label}-{number}" for number, label in enumerate(self.labels, 1)), "PUNCT"]

    @cached_property
    def _in_use(self) -> np.ndarray:
        return np.isin(np.arange(self.spelling.shape[1]), self.classes)

    @cached_property
    def _rows(self) -> dict[str, int]:
        """The row of each word. Of two words with one `spelling`, the commoner counts."""
        return {spelling(word): row for row, word in reversed(list(enumerate(self.words)))}

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {feature: column for column, feature in enumerate(self.features)}


def check_class_count(count: int) -> None:
    if not 2 <= count <= MAX_CLASSES:
        raise InputError(f"--classes cannot be {count}. Choose a number from 2 to {MAX_CLASSES}.")


def induce_classes(
    sentences: Iterable[Sentence], count: int = CLASSES, seed: int = 0
) -> WordClasses:
    """Sort the words into at most `count` classes. Only the words are read, and only once."""
    check_class_count(count)
    words, forms, text, capitals = _read(sentences)
    counts = np.bincount(text)[1:]
    kept = np.flatnonzero([not is_punctuation(word) for word in words])
    if len(kept) < 2:
        raise InputError("The text has too few words. Check that the files are the right ones.")

    columns: dict[str, int] = {}
    cells = [
        (row, columns.setdefault(feature, len(columns)))
        for row, word in enumerate(kept)
        for feature in _features(words[word], 3 * capitals[words[word]] > counts[word])
    ]
    # Number 0, the edge of a sentence, is a landmark too.
    landmarks = 1 + min(_LANDMARKS, len(words) // 4)
    pairs = _table(text[:-1], text[1:]).log1p() / np.log(2)
    left, right = (side[kept + 1] for side in (pairs.T.tocsr(), pairs))
    rare = scipy.sparse.diags_array((kept + 1 >= landmarks).astype(float))
    evidence = Evidence(
        (left[:, :landmarks], right[:, :landmarks]),
        (left[:, kept + 1] @ rare, right[:, kept + 1] @ rare),
        _table(*np.array(cells).T),
        counts[kept],
    )
    count = min(count, len(kept))
    clusters = cluster(evidence, count, seed)

    classes = np.full(len(words), -1)
    classes[kept] = clusters.classes
    symbols = np.where(classes < 0, 0, landmarks + classes)
    symbols[: landmarks - 1] = np.arange(1, landmarks)
    neighbours, weights = (
        clusters.neighbours.astype(np.float32),
        clusters.spelling.astype(np.float32),
    )
    labels = (_OTHER,) * count
    return WordClasses(forms, counts, classes, labels, symbols, neighbours, (*columns,), weights)


def are_class_tags(tags: Iterable[str]) -> bool:
    """Whether `tags` are those of `WordClasses.tags`: numbered from 1, and one for punctuation."""
    matches = [re.fullmatch(f"(?:NOUN|VERB|CCONJ|{_OTHER})-([0-9]+)|PUNCT", tag) for tag in tags]
    numbers = {match[1] for match in matches if match}
    return len(matches) > 2 and numbers == {None, *map(str, range(1, len(matches)))}


def _read(
    sentences: Iterable[Sentence],
) -> tuple[tuple[str, ...], tuple[str, ...], np.ndarray, Counter[str]]:
    """Read the text once, and number its words by frequency.

    Returns their spellings, their commonest forms, the text as ranks from 1 with 0 around each
    sentence, and how often each word has a capital inside a sentence.
    """
    numbers: dict[str, int] = {}
    forms: Counter[str] = Counter()
    capitals: Counter[str] = Counter()
    text = array("i", [0])
    for sentence in sentences:
        words = sentence.words
        text.extend(numbers.setdefault(spelling(word), len(numbers) + 1) for word in words)
        text.append(0)
        forms.update(map(str.lower, words))
        capitals.update(spelling(word) for word in words[1:] if composed(word)[:1].isupper())
    order = np.argsort(-np.bincount(text)[1:], kind="stable")
    ranks, spelled = np.append(0, np.argsort(order) + 1), list(numbers)
    ranked, written = tuple(spelled[number] for number in order), commonest_forms(forms)
    return (
        ranked,
        tuple(written[word] for word in ranked),
        ranks.astype(np.int32)[np.asarray(text)],
        capitals,
    )


def _table(rows: np.ndarray, columns: np.ndarray) -> scipy.sparse.csr_array:
    return scipy.sparse.csr_array((np.ones(len(rows)), (rows, columns)))


def _features(word: str, capitalised: bool) -> list[str]:
    return [
        *(f"suffix {size} {word[-size:] if len(word) > size + 1 else ''}" for size in (1, 2, 3)),
        f"prefix {word[:2] if len(word) > 3 else ''}",
        f"shape {'A' if capitalised else 'a'}{'0' if any(map(str.isdigit, word)) else ''}",
    ]
