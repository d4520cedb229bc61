"""Dependency accuracy as reported in grammar induction, with baselines and bootstrap tests.

Punctuation is removed from both trees: it is not scored, does not count towards a sentence's
length, and a word attached to it takes its nearest other ancestor as head. A word whose
gold head is not annotated counts towards the length, but is not scored.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from induce.corpus.orthography import is_mark
from induce.corpus.sentence import Sentence
from induce.corpus.tagsets import PUNCTUATION_TAGS, is_known_tag
from induce.scoring.bootstrap import interval, resampled_ratio
from induce.system.errors import InputError

LENGTHS = {"10": 10, "15": 15, "20": 20, "all": float("inf")}

Trees = Sequence[Sequence[int]]
"""The head of each word of each sentence: 1-based, and 0 for the root."""


class Difference(NamedTuple):
    """One system's accuracy minus another's, its 95% interval, and a two-sided p-value."""

    points: float
    low: float
    high: float
    p_value: float


def accuracy(
    gold: Sequence[Sentence], predicted: Trees, *, directed: bool = True
) -> dict[str, float]:
    """Percent of words with the right head, in sentences of at most 10, 15, 20 and `all` words.

    A length that no sentence has is left out. Undirected, an arc also counts if it is reversed.
    """
    return percent_by_length(_marks(gold, predicted, directed))


def word_positions(sentence: Sentence) -> list[int]:
    """List the positions, from 0, of all but punctuation. Under an unknown tag the form decides."""
    return [
        position
        for position, (word, tag) in enumerate(zip(sentence.words, sentence.tags, strict=True))
        if tag not in PUNCTUATION_TAGS and (is_known_tag(tag) or not is_mark(word))
    ]


def has_gold_heads(sentence: Sentence) -> bool:
    """Whether the sentence has a whole tree, or a part of one with a word to score."""
    if sentence.partial_heads is None:
        return sentence.heads is not None
    words = {position + 1 for position in word_positions(sentence)}
    return any(head is not None for head in _word_heads(sentence.partial_heads, words).values())


def percent_by_length(marks: Iterable[Collection[bool | None]]) -> dict[str, float]:
    """Score each length from a mark for each word. None adds to the length, but is not scored."""
    return {name: percent(*counts.sum(axis=0).tolist()) for name, counts in _counts(marks).items()}


def baselines(gold: Sequence[Sentence]) -> dict[str, dict[str, float]]:
    """The accuracy of attaching each word to the one before it, and to the one after it."""
    return {
        "attach_left": accuracy(gold, [range(len(sentence)) for sentence in gold]),
        "attach_right": accuracy(gold, [(*range(2, len(s) + 1), 0) for s in gold]),
    }


def accuracy_by_tag(gold: Sequence[Sentence], predicted: Trees) -> dict[str, tuple[float, int]]:
    """The directed accuracy and number of words for each tag of the dependent, commonest first."""
    right: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for hits, sentence in zip(right_heads(gold, predicted), gold, strict=True):
        total.update(sentence.tags[i] for i in hits)
        right.update(sentence.tags[i] for i, hit in hits.items() if hit)
    return {tag: (percent(right[tag], words), words) for tag, words in total.most_common()}


def bootstrap_interval(
    gold: Sequence[Sentence], predicted: Trees, *, samples: int = 1000, seed: int = 0
) -> dict[str, tuple[float, float]]:
    """A 95% interval for each directed accuracy, from resampling sentences."""
    return {
        name: _interval(resampled_ratio(counts, seed, samples))
        for name, counts in _counts(_marks(gold, predicted)).items()
    }


def paired_bootstrap(
    gold: Sequence[Sentence], first: Trees, second: Trees, *, samples: int = 1000, seed: int = 0
) -> dict[str, Difference]:
    """Compare `first` with `second` at each length, scoring both on the same resamples."""
    result = {}
    others = _counts(_marks(gold, second))
    for name, counts in _counts(_marks(gold, first)).items():
        counts[:, 0] -= others[name][:, 0]
        gains = resampled_ratio(counts, seed, samples)
        against = min(int((gains <= 0).sum()), int((gains >= 0).sum()))
        p_value = min(1.0, 2 * (against + 1) / (samples + 1))
        points = percent(*counts.sum(axis=0).tolist())
        result[name] = Difference(points, *_interval(gains), round(p_value, 4))
    return result


def _marks(
    gold: Sequence[Sentence], predicted: Trees, directed: bool = True
) -> Iterator[list[bool | None]]:
    for hits, sentence in zip(right_heads(gold, predicted, directed), gold, strict=True):
        yield [hits.get(position) for position in word_positions(sentence)]


def _counts(marks: Iterable[Collection[bool | None]]) -> dict[str, np.ndarray]:
    """Count each sentence's right and scored words, for the sentences within each length."""
    rows = [
        (sum(map(bool, words)), sum(m is not None for m in words), len(words)) for words in marks
    ]
    counts = np.array(rows, dtype=int).reshape(-1, 3)
    within = {
        name: counts[(counts[:, 1] > 0) & (counts[:, 2] <= limit), :2]
        for name, limit in LENGTHS.items()
    }
    return {name: selected for name, selected in within.items() if len(selected)}


def right_heads(
    gold: Sequence[Sentence], predicted: Trees, directed: bool = True
) -> Iterator[dict[int, bool]]:
    """Yield for each sentence whether each scored word, by position from 0, has the right head."""
    if len(gold) != len(predicted):
        raise InputError(
            f"There are {len(gold)} gold sentences but {len(predicted)} predicted ones. "
            "Parse the gold file itself."
        )
    if gold and not any(map(has_gold_heads, gold)):
        raise InputError(
            f"{gold[0].place or 'Sentence 1'}: the sentence has no gold heads, nor has any other. "
            "Score against a treebank."
        )
    for number, (sentence, heads) in enumerate(zip(gold, predicted, strict=True), 1):
        place = sentence.place or f"Sentence {number}"
        if len(heads) != len(sentence) or not all(0 <= head <= len(heads) for head in heads):
            raise InputError(
                f"{place}: the predicted tree does not fit this sentence's {len(sentence)} "
                "words. Parse the gold file itself."
            )
        words = {position + 1 for position in word_positions(sentence)}
        truth, guess = _word_heads(sentence.given_heads, words), _word_heads(heads, words)
        yield {
            word - 1: truth[word] == head or (not directed and truth.get(head or 0) == word)
            for word, head in guess.items()
            if truth[word] is not None
        }


def _word_heads(heads: Sequence[int | None], words: set[int]) -> dict[int, int | None]:
    """Map each of `words` to its nearest ancestor that is not punctuation."""
    result = {}
    for word in sorted(words):
        head = heads[word - 1]
        for _ in heads:  # bounded, in case punctuation marks head each other
            if not head or head in words:
                break
            head = heads[head - 1]
        result[word] = head
    return result


def _interval(values: np.ndarray) -> tuple[float, float]:
    low, high = interval(100 * values)
    return round(low, 2), round(high, 2)


def percent(part: int, whole: int) -> float:
    return round(100 * part / whole, 2)
