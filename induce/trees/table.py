"""The weights of a log-linear model, found by hashing each feature.

A template such as `d.tag h.tag side` joins columns of the dependent, of the head and of the arc.
Stored grammars hold templates and slots, so a column's meaning and the hash must never change.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
from jaxtyping import Float, Int
from numpy.lib.stride_tricks import sliding_window_view

from induce.corpus.relations import MAX_LABELS
from induce.network.coding import code
from induce.trees.columns import LazyColumns

BITS = 22
SLOTS = (1 << BITS) + MAX_LABELS
"""The size of the table. The weights of one feature with each label lie side by side."""
_MIXER = np.uint32(0x9E3779B1)


class Options(NamedTuple):
    """Some possible heads for each word."""

    heads: Int[np.ndarray, "word option"]
    of_words: LazyColumns
    of_arcs: LazyColumns

    def slots(self, templates: Sequence[str]) -> Iterator[Int[np.ndarray, "word option"]]:
        @cache
        def term(name: str) -> np.ndarray:
            side, _, column = name.rpartition(".")
            codes = self.of_words[column] if side else self.of_arcs[column]
            codes = codes.astype(np.uint32) * np.uint32(code(name) | 1)
            if side == "d":
                return codes[:-1].repeat(self.heads.shape[1]).reshape(self.heads.shape)
            return codes.take(self.heads) if side else codes

        for template in templates:
            keys = np.full(self.heads.shape, code(template), np.uint32)
            for name in template.split():
                keys += term(name)
            keys ^= keys >> 15
            keys *= _MIXER
            yield keys >> (32 - BITS)


@dataclass(frozen=True)
class HashedWeights:
    templates: tuple[str, ...]
    slots: Int[np.ndarray, " weight"]
    weights: Float[np.ndarray, " weight"]

    def __post_init__(self) -> None:
        if self.slots.shape != self.weights.shape or (self.slots.astype(np.uint64) >= SLOTS).any():
            raise ValueError("its weights do not fit their table")

    def __reduce__(self) -> tuple[object, ...]:
        return HashedWeights, (self.templates, self.slots, self.weights)

    @cached_property
    def _dense(self) -> Float[np.ndarray, " slot"]:
        dense = np.zeros(SLOTS, np.float32)
        dense[self.slots] = self.weights
        return dense

    def scores(self, options: Options) -> Float[np.ndarray, "word option"]:
        total = np.zeros(options.heads.shape, np.float32)
        for slots in options.slots(self.templates):
            total += self._dense.take(slots)
        return total

    def by_label(self, arcs: Options, labels: int) -> Float[np.ndarray, "word label"]:
        """The score of each label for each word's one arc."""
        rows = sliding_window_view(self._dense, labels)
        total = np.zeros((len(arcs.heads), labels), np.float32)
        for slots in arcs.slots(self.templates):
            total += rows[slots[:, 0]]
        return total


NO_WEIGHTS = HashedWeights((), np.zeros(0, np.int32), np.zeros(0, np.float16))
