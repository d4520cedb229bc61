"""Count shards into a space, in two passes: words and phrases first, then their contexts."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from jaxtyping import Float, Int
from scipy.sparse import coo_array, csr_array

from entail.building.shard import PHRASE_SHAPES, Shard
from entail.phrases import CONTENT_TAGS, ROLES
from entail.space import Attested
from induce.system.errors import InputError

MAX_VOCABULARY = 100_000
MAX_WORD_LENGTH = 64
MAX_SEEN = 1024
"""A head keeps its commonest arguments only, so that the tables follow the vocabulary."""
MAX_HOLISTIC, MIN_HOLISTIC_COUNT = 32, 2
WORD_BITS = MAX_VOCABULARY.bit_length()
Keys: TypeAlias = Int[np.ndarray, " phrase"]
"""Phrases as integers, with `WORD_BITS` bits for the row of each word."""


@dataclass(frozen=True)
class CountedWords:
    rows: dict[tuple[str, str], int]
    """The row of each (lemma, tag), commonest first."""
    frequencies: Int[np.ndarray, " word"]
    forms: dict[str, dict[int, int]]
    tokens: int
    """The corpus's size, without punctuation."""

    def words_of(self, shard: Shard) -> Int[np.ndarray, " token"]:
        """Look up each token's row, which is -1 for a word that was not kept."""
        rows = [self.rows.get((lemma, tag), -1) for _, lemma, tag in shard.readings]
        return np.array(rows, np.int64)[shard.tokens]

    def contexts(self, dimensions: int) -> Int[np.ndarray, " dim"]:
        """Choose the commonest content words as the contexts."""
        rows = [row for (_, tag), row in self.rows.items() if tag in CONTENT_TAGS]
        return np.array(rows[:dimensions], np.int32)


def count_words(shards: Iterable[Shard], min_count: int) -> CountedWords:
    readings: Counter[tuple[str, str, str]] = Counter()
    for shard in shards:
        for reading, count in zip(shard.readings, np.bincount(shard.tokens).tolist(), strict=True):
            if reading[2] != "PUNCT":
                readings[reading] += count
    words: Counter[tuple[str, str]] = Counter()
    for (_, lemma, tag), count in readings.items():
        words[lemma, tag] += count
    if not words:
        raise InputError("The corpus is empty: it has no words. Check that the files are right.")
    common = (w for w in words if words[w] >= min_count and len(w[0]) <= MAX_WORD_LENGTH)
    kept = sorted(common, key=lambda word: (-words[word], word))[:MAX_VOCABULARY]
    if not any(tag in CONTENT_TAGS for _, tag in kept):
        raise InputError(
            f"No noun, verb or adjective occurs {min_count} times in the corpus's "
            f"{words.total():,} words. Give more text, or lower --min-count."
        )
    rows = {word: row for row, word in enumerate(kept)}
    forms: dict[str, dict[int, int]] = {}
    for form, lemma, tag in sorted(reading for reading in readings if reading[1:] in rows):
        forms.setdefault(form, {})[rows[lemma, tag]] = readings[form, lemma, tag]
    return CountedWords(rows, np.array([words[word] for word in kept]), forms, words.total())


def count_marks(shards: Iterable[Shard], vocabulary: CountedWords) -> dict[str, list[str]]:
    """List, for each mark, the forms that have it in at least half of their uses."""
    counts: Counter[tuple[str, str]] = Counter()
    for shard in shards:
        for form, mark, count in shard.marks:
            counts[form, mark] += count
    marked: dict[str, list[str]] = {}
    for (form, mark), count in sorted(counts.items()):
        if form in vocabulary.forms and 2 * count >= sum(vocabulary.forms[form].values()):
            marked.setdefault(mark, []).append(form)
    return marked


def count_phrases(shards: Iterable[Shard], vocabulary: CountedWords) -> dict[str, Attested]:
    """Count each head's commonest arguments. The commonest of all get rows, after the words'."""
    tallies = {shape: KeySums() for shape in PHRASE_SHAPES}
    for shard in shards:
        words = vocabulary.words_of(shard)
        for shape, tally in tallies.items():
            keys, _, weights = _occurrences(shard, words, shape)
            tally.add(keys, weights)
    tables, next_row = {}, len(vocabulary.rows)
    for shape, tally in tallies.items():
        keys, counts = tally.merged()
        shifts = WORD_BITS * np.arange(len(ROLES[shape]))[::-1]
        words = (keys[:, None] >> shifts & (2**WORD_BITS - 1)).astype(np.int32)
        order = np.lexsort((-counts, words[:, 0]))
        words, counts = words[order], counts[order].astype(np.float32)
        rank = np.arange(len(words)) - np.searchsorted(words[:, 0], words[:, 0])
        holistic = (rank < MAX_HOLISTIC) & (counts >= MIN_HOLISTIC_COUNT) & (shape != "svo")
        rows = np.where(holistic, next_row + np.cumsum(holistic) - 1, -1).astype(np.int32)
        next_row += int(holistic.sum())
        tables[shape] = Attested(words, counts, rows).select(rank < MAX_SEEN)
    return tables


@dataclass(frozen=True)
class WindowCounter:
    """Counts the contexts of words and of holistic phrases in one shard."""

    vocabulary: CountedWords
    contexts: Int[np.ndarray, " dim"]
    holistic: dict[str, Attested]
    """The phrases that have a row of counts."""
    window: int

    def __call__(self, shard: Shard) -> tuple[csr_array, Int[np.ndarray, " row"]]:
        """Return the shard's share of `Space.counts` and of `Space.totals`."""
        words = self.vocabulary.words_of(shard)
        size = len(self.vocabulary.rows) + sum(len(table.rows) for table in self.holistic.values())
        column_of = np.full(len(self.vocabulary.rows) + 1, _OTHER, np.int32)
        column_of[self.contexts] = np.arange(len(self.contexts))

        # Lay the text out without punctuation, and with a gap that no window crosses between
        # sentences.
        counted = np.array([tag != "PUNCT" for _, _, tag in shard.readings], bool)[shard.tokens]
        sentence = np.repeat(np.arange(len(shard.lengths)), shard.lengths)
        place = np.cumsum(counted) + (sentence + 1) * self.window
        text = np.full(place.max(initial=0) + self.window + 1, _GAP, np.int32)
        text[place[counted]] = column_of[words[counted]]

        known = words >= 0
        targets: list[_Targets] = [(words[known], place[known], None)]
        for shape, table in self.holistic.items():
            keys, positions, _ = _occurrences(shard, words, shape)
            matches, which = _join(keys, _pack(table.words))
            left, right = np.sort(place[positions[matches]], axis=1).T
            rows = table.rows[which]
            targets += [(rows, left, (right, False)), (rows, right, (left, True))]

        totals = np.zeros(size, np.int64)
        all_rows, all_columns = [], []
        for rows, centres, partner in targets:
            for offset in (*range(-self.window, 0), *range(1, self.window + 1)):
                neighbours = centres + offset
                columns = text[neighbours]
                if partner is not None:
                    # A phrase's window is the union of its words' windows, less the words.
                    other, already_counted = partner
                    reach = self.window if already_counted else 0
                    columns[np.abs(neighbours - other) <= reach] = _GAP
                totals += np.bincount(rows[columns != _GAP], minlength=size)
                all_rows.append(rows[columns >= 0].astype(np.int32))
                all_columns.append(columns[columns >= 0])
        cells = np.concatenate(all_rows), np.concatenate(all_columns)
        counts = coo_array((np.ones(len(cells[0]), np.int32), cells), (size, len(self.contexts)))
        return counts.tocsr(), totals


_OTHER, _GAP = -1, -2
_Targets = tuple[np.ndarray, np.ndarray, tuple[np.ndarray, bool] | None]
"""Rows whose windows are to be counted, and their places in the text.

A phrase also has the place of its other word, and whether that word's window is already counted.
"""


def _join(keys: np.ndarray, wanted: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Find the positions of the keys that are wanted, and where each stands in `wanted`."""
    matches = np.flatnonzero(np.isin(keys, wanted))
    order = np.argsort(wanted)
    return matches, order[np.searchsorted(wanted, keys[matches], sorter=order)]


def _pack(words: Int[np.ndarray, "phrase word"]) -> Keys:
    return (words.astype(np.int64) << WORD_BITS * np.arange(words.shape[1])[::-1]).sum(axis=1)


def _occurrences(
    shard: Shard, words: Int[np.ndarray, " token"], shape: str
) -> tuple[Keys, Int[np.ndarray, "phrase word"], Float[np.ndarray, " phrase"]]:
    """Return the keys, positions and weights of the shard's phrases whose words are all known."""
    chosen = shard.relations[:, 0] == PHRASE_SHAPES.index(shape)
    positions = shard.relations[chosen, 1 : 1 + len(ROLES[shape])]
    weights = shard.weights[chosen]
    known = (words[positions] >= 0).all(axis=1) & (weights > 0)
    return _pack(words[positions[known]]), positions[known], weights[known]


class KeySums:
    """Sums weights by key. It merges when the backlog doubles it, so the work stays n log n."""

    def __init__(self) -> None:
        self._keys: list[np.ndarray] = [np.zeros(0, np.int64)]
        self._weights: list[np.ndarray] = [np.zeros(0)]

    def add(self, keys: np.ndarray, weights: np.ndarray) -> None:
        self._keys.append(keys)
        self._weights.append(weights)
        if sum(map(len, self._keys)) > 2 * len(self._keys[0]):
            self.merged()

    def merged(self) -> tuple[np.ndarray, np.ndarray]:
        keys, index = np.unique(np.concatenate(self._keys), return_inverse=True)
        weights = np.bincount(index, np.concatenate(self._weights), len(keys))
        self._keys, self._weights = [keys], [weights]
        return keys, weights
