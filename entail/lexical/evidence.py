"""What a space shows about whether one word entails another, as named numbers."""

from collections.abc import Iterator
from functools import cached_property
from typing import TypeAlias

import numpy as np
from jaxtyping import Float, Int
from scipy.sparse import csr_array

from entail.lexical.inclusion import inclusion_scores
from entail.space import Space

Rows: TypeAlias = Int[np.ndarray, " pair"]
"""Words of the space. -1 is one that it lacks, and every table here has a last row for that."""
Columns: TypeAlias = dict[str, Float[np.ndarray, " pair"]]

SOURCES = ("window", "syntax", "patterns")
"""The sources of evidence. Each is used only with those before it."""
_MEASURES = ("weeds-prec", "clarke-de", "apinc", "sapinc", "cosine", "slqs")
_CORE_LABELS = ("nsubj", "obj", "amod", "compound", "advmod")
_BLOCK = 8
_UNKNOWN_COUNT = 2
_NEIGHBOURS, _LEAST_NEIGHBOUR_COUNT = 40, 10


class CorpusEvidence:
    """Computes the features of pairs of words that the word model weighs."""

    def __init__(self, space: Space) -> None:
        self.space = space
        last = "patterns" if "hypernym" in space.patterns else "syntax"
        self.sources = SOURCES[: SOURCES.index(last if space.syntax.names else "window") + 1]
        """The sources of evidence that the space has."""
        self._counts = space.frequencies.astype(float)
        self._classes = np.array([tag.replace("PROPN", "NOUN") for tag in space.tags])

    def columns(self, narrow: Rows, broad: Rows) -> Columns:
        """Compute each feature of the pairs, under a name that starts with its source."""
        makers = self._window, self._syntax, self._patterns
        return {
            f"{source}: {name}": column
            for source, make in zip(self.sources, makers, strict=False)
            for name, column in make(narrow, broad)
        }

    def similarity(self, one: Rows | int, other: Rows | int) -> Float[np.ndarray, "..."]:
        """The cosine of two words' embeddings, or 0 where there are none."""
        return (self._embedding[one] * self._embedding[other]).sum(axis=-1)

    def _window(self, u: Rows, v: Rows) -> Iterator[tuple[str, np.ndarray]]:
        for weighting in ("ppmi", "lmi"):
            yield from self._measures(u, v, weighting, "window")
        yield from _of_each(self._window_traits, u, v)

    def _syntax(self, u: Rows, v: Rows) -> Iterator[tuple[str, np.ndarray]]:
        yield from self._measures(u, v, "ppmi", "syntactic")
        yield from _of_each(self._syntax_traits, u, v)
        yield "similarity", (similarity := self.similarity(u, v))
        yield "similarity squared", np.maximum(similarity, 0) ** 2
        words, sides = np.unique([u, v], return_inverse=True)
        yield from _of_each(self._neighbourhoods(words), *sides.reshape(2, -1))

    def _patterns(self, u: Rows, v: Rows) -> Iterator[tuple[str, np.ndarray]]:
        yield from _of_each(self._pattern_traits, u, v)
        known = (u >= 0) & (v >= 0)
        for kind in ("hypernym", "predicate", "sibling"):
            counts = self._matches(kind)
            yield f"{kind} count", np.where(known, np.log1p(counts[u, v]), 0)
            yield f"{kind} count, reversed", np.where(known, np.log1p(counts[v, u]), 0)
        # Few pairs meet in a pattern, so a word also stands for the words that are like it.
        members, siblings = self._members_and_siblings
        yield "like its members", (self._embedding[u] * members[v]).sum(axis=1)
        yield "like its members, reversed", (self._embedding[v] * members[u]).sum(axis=1)
        yield "like siblings", (siblings[u] * siblings[v]).sum(axis=1)

    def _measures(
        self, u: Rows, v: Rows, weighting: str, contexts: str
    ) -> Iterator[tuple[str, np.ndarray]]:
        scores = {name: np.zeros((2, len(u)), np.float32) for name in _MEASURES}
        known = np.flatnonzero((u >= 0) & (v >= 0))
        words, sides = np.unique([u[known], v[known]], return_inverse=True)
        vectors = self.space.sparse_vectors(words, weighting, None, contexts).tocsr()
        for start in range(0, len(known), _BLOCK):
            rows = sides.reshape(2, -1)[:, start : start + _BLOCK]
            both = vectors[rows.ravel()].toarray().reshape(*rows.shape, -1)
            for name, score in inclusion_scores(both).items():
                scores[name][:, known[start : start + _BLOCK]] = score
        for name, (forward, backward) in scores.items():
            yield f"{name} of {weighting}", forward
            if name not in ("cosine", "slqs"):
                yield f"{name} of {weighting}, reversed", backward

    @cached_property
    def _window_traits(self) -> Columns:
        space, words = self.space, np.arange(len(self._counts))
        inflected = np.zeros(len(words))
        for form, readings in space.forms.items():
            for word, count in readings.items():
                inflected[word] += count if form != space.lemmas[word] else 0
        lengths = np.maximum(space.counts[words].sum(axis=1), 1)
        ppmi = space.sparse_vectors(words, "ppmi").tocsr().multiply(space.counts[words])
        return {
            "unknown": _with_unknown(np.zeros(len(words)), 1),
            "frequency": self._log_frequency,
            "entropy": self._beyond_frequency(space.entropies(words)),
            "mean PPMI": self._beyond_frequency(ppmi.sum(axis=1) / lengths),
            "inflected": _with_unknown((inflected + 1) / (self._counts + 3), 1 / 3),
            "name": _with_unknown(np.array(space.tags) == "PROPN"),
        }

    @cached_property
    def _syntax_traits(self) -> Columns:
        entropies = self.space.entropies(np.arange(len(self._counts)), "syntactic")
        traits = {"entropy": self._beyond_frequency(entropies)}
        for side, role in ((">", "has"), ("<", "is")):
            labels = np.array([_arc_label(name, side) for name in self.space.syntax.names])
            for label in (*_CORE_LABELS, "oblique"):
                traits[f"{role} {label}"] = self._rate(self.space.syntax.counts @ (labels == label))
        return traits

    @cached_property
    def _pattern_traits(self) -> Columns:
        return {
            "general": self._rate(self._matches("general").sum(axis=0)),
            "as hypernym": self._rate(self._matches("hypernym").sum(axis=0)),
            "as hyponym": self._rate(self._matches("hypernym").sum(axis=1)),
            "as sibling": self._rate(self._matches("sibling").sum(axis=0)),
        }

    @cached_property
    def _members_and_siblings(self) -> list[Float[np.ndarray, "word factor"]]:
        """The mean direction of each word's hyponyms, and of its siblings; shorter if few."""
        sums = (self._matches(k).T.log1p() @ self._embedding[:-1] for k in ("hypernym", "sibling"))
        return [_with_unknown(s / (np.linalg.norm(s, axis=1, keepdims=True) + 1)) for s in sums]

    def _neighbourhoods(self, words: Rows) -> Columns:
        """Describe each word's nearest neighbours. A general word's are farther, and commoner."""
        near, common = np.zeros(len(words)), np.full(len(words), self._log_frequency.mean())
        is_frequent = self._counts >= _LEAST_NEIGHBOUR_COUNT
        for kind in set(self._classes[words[words >= 0]]):
            pool = np.flatnonzero((self._classes == kind) & is_frequent)
            in_class = np.flatnonzero((self._classes[words] == kind) & (words >= 0))
            vectors, count = self._embedding[pool].T, min(_NEIGHBOURS, len(pool) - 1)
            for block in np.array_split(in_class, len(in_class) // 512 + 1) if count > 0 else ():
                cosines = self._embedding[words[block]] @ vectors
                cosines[words[block, None] == pool] = -1
                best = np.argpartition(-cosines, count, axis=1)[:, :count]
                near[block] = np.take_along_axis(cosines, best, 1).mean(axis=1)
                common[block] = self._log_frequency[pool[best]].mean(axis=1)
        return {"neighbours' nearness": near, "neighbours' frequency": common}

    def _matches(self, kind: str) -> csr_array:
        counts = self.space.patterns.get(kind, csr_array((len(self._counts),) * 2))
        return counts + counts.T if kind == "sibling" else counts

    @cached_property
    def _embedding(self) -> Float[np.ndarray, "word factor"]:
        return _with_unknown(self.space.embedding)

    @cached_property
    def _log_frequency(self) -> Float[np.ndarray, " word"]:
        """Log of each word's count per million, so that weights suit a corpus of any size."""
        return np.log(_with_unknown(self._counts, _UNKNOWN_COUNT) * 1e6 / self._counts.sum())

    def _beyond_frequency(self, values: np.ndarray) -> Float[np.ndarray, " word"]:
        """Return the residuals of `values` from a polynomial in log frequency."""
        basis, weights = np.vander(self._log_frequency[:-1], 5), self._counts**0.25
        curve = np.linalg.lstsq(basis * weights[:, None], values * weights, rcond=1e-9)[0]
        return _with_unknown(values - basis @ curve)

    def _rate(self, counts: np.ndarray) -> Float[np.ndarray, " word"]:
        """Log of how many times oftener a word has something than its class has."""
        classes = np.unique(self._classes, return_inverse=True)[1]
        usual = np.bincount(classes, counts) / np.bincount(classes, self._counts)
        return _with_unknown(np.log((counts + 0.5) / (self._counts * usual[classes] + 0.5)))


def _arc_label(context: str, side: str) -> str | None:
    """Read a syntactic context's label, if its arc is on `side`. All but the core are `oblique`."""
    label, is_on_side, _ = context.partition(side)
    return label if label in _CORE_LABELS else "oblique" if is_on_side else None


def _of_each(traits: Columns, u: Rows, v: Rows) -> Iterator[tuple[str, np.ndarray]]:
    for name, values in traits.items():
        yield f"{name}, first word", values[u]
        yield f"{name}, second word", values[v]


def _with_unknown(values: np.ndarray, value: float = 0) -> np.ndarray:
    """Append the row that stands for any word that the space lacks."""
    return np.concatenate([values, np.full((1, *values.shape[1:]), value)], dtype=np.float32)
