"""A vector space: what was counted in a corpus, and the vectors that weighting makes of it."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from jaxtyping import Float, Int
from scipy.sparse import csr_array

from entail.phrases import HEAD, ROLES
from induce.system.archive import load_arrays, save_arrays
from induce.system.errors import InputError

FORMAT_VERSION = 1
FILE_NAME = "space.npz"

WEIGHTINGS: dict[str, Callable[[np.ndarray, np.ndarray, float], np.ndarray]] = {
    "log": lambda count, ppmi, unit: np.log1p(count),
    "ppmi": lambda count, ppmi, unit: ppmi,
    "lmi": lambda count, ppmi, unit: count / unit * ppmi,
}
"""From a count and its positive pointwise mutual information to a coordinate.

Local MI is in a unit that keeps the tensor models' products within single precision. No measure
depends on a scale that all vectors share.
"""


class Attested(NamedTuple):
    """The corpus's phrases of one shape: by head, and commonest first."""

    words: Int[np.ndarray, "phrase word"]
    """The head, then its arguments."""
    counts: Float[np.ndarray, " phrase"]
    rows: Int[np.ndarray, " phrase"]
    """The row of the phrase's holistic vector, or -1."""

    def of(self, head: int) -> Attested:
        start, end = np.searchsorted(self.words[:, 0], np.array([head, head + 1], np.int32))
        return Attested(*(column[start:end] for column in self))


@dataclass(frozen=True, eq=False, repr=False)
class Space:
    """Co-occurrence counts and verb arguments. Make one with `build_space` or `Space.load`.

    A word is a lemma with its tag, and is known by its row. Commoner words come first.
    """

    lemmas: list[str]
    tags: list[str]
    frequencies: Int[np.ndarray, " word"]
    forms: dict[str, dict[int, int]]
    """How often each lower-case form was each word."""
    contexts: Int[np.ndarray, " dim"]
    """The word that each dimension stands for."""
    counts: csr_array
    """One row for each word, then one for each holistic phrase; one column for each context."""
    totals: Int[np.ndarray, " row"]
    """The number of tokens in each row's windows, whether they are contexts or not."""
    attested: dict[str, Attested]
    source: dict[str, Any] = field(default_factory=dict)
    """How it was built."""

    def __repr__(self) -> str:
        return f"Space({len(self.lemmas):,} words, {len(self.contexts):,} dimensions)"

    def find(self, form: str, tag: str) -> int | None:
        """The word that is spelled `form`, or most often inflected so. Names count as nouns."""
        form = form.lower()
        for wanted in (tag, "PROPN") if tag == "NOUN" else (tag,):
            readings = {w: n for w, n in self.forms.get(form, {}).items() if self.tags[w] == wanted}
            word = self.rows.get(
                (form, wanted), max(readings, key=readings.__getitem__, default=None)
            )
            if word is not None:
                return word
        return None

    def tag_counts(self, form: str) -> Counter[str]:
        """How often the corpus had `form`, in any letter case, with each tag."""
        counts: Counter[str] = Counter()
        for word, count in self.forms.get(form.lower(), {}).items():
            counts[self.tags[word]] += count
        return counts

    def log_frequency(self, words: Iterable[int]) -> float:
        """Log of the product of the words' counts. Equal products give exactly equal values."""
        return math.log(math.prod(int(self.frequencies[word]) for word in words))

    def entropies(self, rows: Int[np.ndarray, " row"]) -> Float[np.ndarray, " row"]:
        """How varied each row's contexts are, in nats."""
        cells = self.counts[rows].tocoo()
        shares = cells.data / np.bincount(cells.row, cells.data)[cells.row]
        return np.bincount(cells.row, -shares * np.log(shares), len(rows))

    @cached_property
    def rows(self) -> dict[tuple[str, str], int]:
        return {word: row for row, word in enumerate(zip(self.lemmas, self.tags, strict=True))}

    def vectors(
        self, rows: Int[np.ndarray, " row"], weighting: str, dimensions: int | None = None
    ) -> Float[np.ndarray, "row dim"]:
        """Weighted vectors over the `dimensions` commonest contexts."""
        contexts = self.contexts[:dimensions]
        cells = self.counts[rows][:, : len(contexts)].tocoo()
        everything = self.totals[: len(self.lemmas)].sum(dtype=float)
        expected = self.totals[rows][cells.row] / everything * self.totals[contexts][cells.col]
        ppmi = np.maximum(np.log(cells.data / expected), 0)
        vectors = np.zeros(cells.shape, np.float32)
        vectors[cells.row, cells.col] = WEIGHTINGS[weighting](cells.data, ppmi, self._unit)
        return vectors

    @cached_property
    def _unit(self) -> float:
        return float(np.sqrt(self.counts.data.max(initial=1)))

    def save(self, folder: Path | str) -> None:
        """Write `space.npz` in `folder`."""
        forms = [(form, *cell) for form, words in self.forms.items() for cell in words.items()]
        meta = {"lemmas": self.lemmas, "tags": self.tags, "forms": forms, "source": self.source}
        arrays = {name: getattr(self, name) for name in ("frequencies", "contexts", "totals")}
        arrays |= {name: getattr(self.counts, name) for name in ("data", "indices", "indptr")}
        for shape, table in self.attested.items():
            arrays |= {f"{shape}_{name}": column for name, column in table._asdict().items()}
        save_arrays(Path(folder) / FILE_NAME, "space", FORMAT_VERSION, meta, arrays)

    @staticmethod
    def load(path: Path | str) -> Space:
        """Read a space from its folder or its file. No code in the file is run."""
        path = Path(path) / FILE_NAME if Path(path).is_dir() else Path(path)
        meta, arrays = load_arrays(path, "space", FORMAT_VERSION)
        try:
            forms: dict[str, dict[int, int]] = {}
            for form, word, count in meta["forms"]:
                forms.setdefault(form, {})[word] = count
            space = Space(
                meta["lemmas"],
                meta["tags"],
                arrays["frequencies"],
                forms,
                arrays["contexts"],
                csr_array(
                    (arrays["data"], arrays["indices"], arrays["indptr"]),
                    shape=(len(arrays["totals"]), len(arrays["contexts"])),
                ),
                arrays["totals"],
                {s: Attested(*(arrays[f"{s}_{name}"] for name in Attested._fields)) for s in HEAD},
                dict(meta["source"]),
            )
            space._check()
        except (KeyError, TypeError, ValueError, IndexError) as error:
            raise InputError(f"{path} is a damaged space ({error}). Build it again.") from None
        return space

    def _check(self) -> None:
        self.counts.check_format()
        size = len(self.lemmas)
        words = [self.contexts, np.array([w for readings in self.forms.values() for w in readings])]
        agree = size == len(self.tags) == len(self.frequencies) <= len(self.totals)
        for shape, table in self.attested.items():
            words.append(table.words)
            agree &= table.words.shape == (len(table.counts), len(ROLES[shape]))
            agree &= table.rows.shape == table.counts.shape
            agree &= bool((table.rows < len(self.totals)).all())
        if not agree or not all(((ids >= 0) & (ids < size)).all() for ids in words):
            raise ValueError("its tables do not agree")
