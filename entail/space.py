"""A vector space: what was counted in a corpus, and the vectors that weighting makes of it."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from jaxtyping import Float, Int
from scipy.sparse import coo_array, csr_array

from entail.migrations import MIGRATIONS
from entail.phrases import HEAD, ROLES
from entail.text.language import Language, language_of
from induce.system.archive import load_arrays, save_arrays
from induce.system.errors import InputError

FORMAT_VERSION = 3
FILE_NAME = "space.npz"
CONTEXTS = ("window", "syntactic")
HOW_TO_ADD_SYNTAX = "`entail build` counts them in English text, in trees, or with --grammar."
_SPARSE_PARTS = ("data", "indices", "indptr")

Rows: TypeAlias = Int[np.ndarray, " row"]

WEIGHTINGS: dict[str, Callable[[np.ndarray, np.ndarray, float], np.ndarray]] = {
    "log": lambda count, ppmi, unit: np.log1p(count),
    "ppmi": lambda count, ppmi, unit: ppmi,
    "lmi": lambda count, ppmi, unit: count / unit * ppmi,
}
"""Each weighting makes a coordinate of a count and its positive pointwise mutual information.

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
        """Select the phrases of one head."""
        start, end = np.searchsorted(self.words[:, 0], np.array([head, head + 1], np.int32))
        return self.select(slice(start, end))

    def select(self, phrases: slice | np.ndarray) -> Attested:
        return Attested(*(column[phrases] for column in self))


class Syntax(NamedTuple):
    """How often each word had each syntactic context, commonest context first."""

    names: list[str]
    """`obj<eat` is the object of eat, and `amod>red` has the modifier red."""
    counts: csr_array
    totals: Float[np.ndarray, " word"]
    """Each word's count of all syntactic contexts, including those too rare to keep."""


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
    source: dict[str, Any]
    """The size of its corpus, whether that is `english`, and the options of its build."""
    syntax: Syntax
    patterns: dict[str, csr_array]
    """For each kind of pattern that matched, how often it had each word as X (row) and as Y."""
    embedding: Float[np.ndarray, "word factor"]
    """Unit vectors from the SVD of both kinds of contexts, which show which words are related."""
    language: Language
    """The language file that it was built with, if that was not the English one."""
    marked: dict[str, list[str]]
    """The forms that the corpus's morphology marks as an `operator` or as an `article`."""

    @property
    def is_english(self) -> bool:
        return bool(self.source["english"])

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

    def entropies(self, rows: Rows, contexts: str = "window") -> Float[np.ndarray, " row"]:
        """How varied each row's contexts are, in nats."""
        cells = self._table(contexts).counts[rows].tocoo()
        shares = cells.data / np.bincount(cells.row, cells.data)[cells.row]
        return np.bincount(cells.row, -shares * np.log(shares), len(rows))

    @cached_property
    def rows(self) -> dict[tuple[str, str], int]:
        return {word: row for row, word in enumerate(zip(self.lemmas, self.tags, strict=True))}

    def vectors(
        self, rows: Rows, weighting: str, dimensions: int | None = None, contexts: str = "window"
    ) -> Float[np.ndarray, "row dim"]:
        """Weighted vectors over the `dimensions` commonest `window` or `syntactic` contexts."""
        return self.sparse_vectors(rows, weighting, dimensions, contexts).toarray()

    def sparse_vectors(
        self, rows: Rows, weighting: str, dimensions: int | None = None, contexts: str = "window"
    ) -> coo_array:
        table = self._table(contexts)
        cells = table.counts[rows][:, :dimensions].tocoo()
        expected = table.rows[rows][cells.row] / table.everything * table.columns[cells.col]
        ppmi = np.maximum(np.log(cells.data / expected), 0)
        cells.data = WEIGHTINGS[weighting](cells.data, ppmi, table.unit).astype(np.float32)
        return cells

    def context_names(self, contexts: str = "window") -> list[str]:
        if contexts == "window":
            return [self.lemmas[word] for word in self.contexts]
        return self._syntax.names

    @property
    def _syntax(self) -> Syntax:
        if not self.syntax.names:
            raise InputError(f"The space has no syntactic contexts. {HOW_TO_ADD_SYNTAX}")
        return self.syntax

    def _table(self, contexts: str) -> _Table:
        return self._window_table if contexts == "window" else self._syntactic_table

    @cached_property
    def _window_table(self) -> _Table:
        return _Table.of(self.counts, self.totals, self.totals[self.contexts], len(self.lemmas))

    @cached_property
    def _syntactic_table(self) -> _Table:
        _, counts, totals = self._syntax
        return _Table.of(counts, totals, counts.sum(axis=0), len(self.lemmas))

    def save(self, folder: Path | str) -> None:
        """Write `space.npz` in `folder`."""
        forms = [(form, *cell) for form, words in self.forms.items() for cell in words.items()]
        meta = {"lemmas": self.lemmas, "tags": self.tags, "forms": forms, "source": self.source}
        meta |= {"language": asdict(self.language), "marked": self.marked}
        meta |= {"syntax": self.syntax.names, "patterns": list(self.patterns)}
        arrays = {name: getattr(self, name) for name in ("frequencies", "contexts", "totals")}
        arrays |= _stored(self.counts, "") | {"embedding": self.embedding}
        arrays |= _stored(self.syntax.counts, "syntax_") | {"syntax_totals": self.syntax.totals}
        for kind, matrix in self.patterns.items():
            arrays |= _stored(matrix, f"pattern_{kind}_")
        for shape, table in self.attested.items():
            arrays |= {f"{shape}_{name}": column for name, column in table._asdict().items()}
        save_arrays(Path(folder) / FILE_NAME, "space", FORMAT_VERSION, meta, arrays)

    @staticmethod
    def load(path: Path | str) -> Space:
        """Read a space from its folder or its file. No code in the file is run."""
        path = Path(path) / FILE_NAME if Path(path).is_dir() else Path(path)
        meta, arrays = load_arrays(path, "space", FORMAT_VERSION, MIGRATIONS)
        try:
            forms: dict[str, dict[int, int]] = {}
            for form, word, count in meta["forms"]:
                forms.setdefault(form, {})[word] = count
            size, names = len(meta["lemmas"]), list(meta["syntax"])
            space = Space(
                meta["lemmas"],
                meta["tags"],
                arrays["frequencies"],
                forms,
                arrays["contexts"],
                _sparse(arrays, "", len(arrays["totals"]), len(arrays["contexts"])),
                arrays["totals"],
                {s: Attested(*(arrays[f"{s}_{name}"] for name in Attested._fields)) for s in HEAD},
                dict(meta["source"]),
                Syntax(
                    names, _sparse(arrays, "syntax_", size, len(names)), arrays["syntax_totals"]
                ),
                {
                    kind: _sparse(arrays, f"pattern_{kind}_", size, size)
                    for kind in meta["patterns"]
                },
                arrays["embedding"],
                language_of(dict(meta["language"]), path),
                {kind: list(forms) for kind, forms in dict(meta["marked"]).items()},
            )
            space._check()
        except (KeyError, TypeError, ValueError, IndexError) as error:
            raise InputError(f"{path} is a damaged space ({error}). Build it again.") from None
        return space

    def _check(self) -> None:
        size = len(self.lemmas)
        words = [self.contexts, np.array([w for readings in self.forms.values() for w in readings])]
        agree = size == len(self.tags) == len(self.frequencies) <= len(self.totals)
        agree &= self.syntax.totals.shape == self.embedding.shape[:-1] == (size,)
        agree &= "english" in self.source
        for shape, table in self.attested.items():
            words.append(table.words)
            agree &= table.words.shape == (len(table.counts), len(ROLES[shape]))
            agree &= table.rows.shape == table.counts.shape
            agree &= bool((table.rows < len(self.totals)).all())
        if not agree or not all(((ids >= 0) & (ids < size)).all() for ids in words):
            raise ValueError("its tables do not agree")


class _Table(NamedTuple):
    """Counts with the margins that PMI needs."""

    counts: csr_array
    rows: np.ndarray
    columns: np.ndarray
    everything: float
    unit: float

    @staticmethod
    def of(counts: csr_array, rows: np.ndarray, columns: np.ndarray, words: int) -> _Table:
        unit = float(np.sqrt(counts.data.max(initial=1)))
        return _Table(counts, rows, columns, rows[:words].sum(dtype=float), unit)


def _stored(matrix: csr_array, prefix: str) -> dict[str, np.ndarray]:
    return {prefix + part: getattr(matrix, part) for part in _SPARSE_PARTS}


def _sparse(arrays: dict[str, np.ndarray], prefix: str, *shape: int) -> csr_array:
    matrix = csr_array(tuple(arrays[prefix + part] for part in _SPARSE_PARTS), shape=shape)
    matrix.check_format()
    return matrix
