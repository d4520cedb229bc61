"""Fitted weights, one for each tag and feature, stored by the feature's hash."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path
from zlib import crc32

import numpy as np
from jaxtyping import Int

from induce.corpus.tagsets import UNIVERSAL
from induce.system.archive import load_arrays, save_arrays
from induce.tagging.glosses.tables import Tags

_STEP = 0.125
"""Stored weights are multiples of this."""


def _hash(feature: str) -> int:
    return crc32(feature.encode(errors="surrogatepass"))


class TagWeights:
    """A table of weights, with a row of small whole steps for each hash."""

    def __init__(
        self, keys: Int[np.ndarray, " feature"], steps: Int[np.ndarray, "feature tag"]
    ) -> None:
        self.keys, self.steps = keys, steps
        self._rows = dict(zip(keys.tolist(), range(len(keys)), strict=True))

    @staticmethod
    def of(weights: Mapping[str, Tags]) -> TagWeights:
        keys, rows = np.unique(np.fromiter(map(_hash, weights), np.uint32), return_index=True)
        steps = np.reshape(list(weights.values()), (-1, len(UNIVERSAL)))[rows] / _STEP
        return TagWeights(keys, steps.round().clip(-127, 127).astype(np.int8))

    @staticmethod
    def load(path: Path) -> TagWeights:
        arrays = load_arrays(path, "gloss weights", 1)[1]
        return TagWeights(arrays["gaps"].cumsum(dtype=np.uint32), arrays["steps"])

    def save(self, path: Path) -> None:
        gaps = np.diff(self.keys, prepend=np.uint32(0))  # These compress better than the keys.
        save_arrays(path, "gloss weights", 1, {}, {"gaps": gaps, "steps": self.steps})

    def __contains__(self, feature: str) -> bool:
        return _hash(feature) in self._rows

    def total(self, features: Iterable[str]) -> Tags:
        """Sum the weights of some features. One that was not fitted adds nothing."""
        rows = [row for feature in features if (row := self._rows.get(_hash(feature))) is not None]
        return self.steps.take(rows, 0).sum(0) * _STEP
