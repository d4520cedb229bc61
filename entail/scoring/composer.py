"""Compose and score many phrases of a space, in blocks of fixed size."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import jax
import numpy as np
from jaxtyping import Float

from entail.building.counting import MAX_HOLISTIC, MAX_SEEN
from entail.composition import MODELS, Head, compose
from entail.measures import MEASURES, both_ways
from entail.phrases import HEAD, ROLES, Phrase
from entail.settings import Settings
from entail.space import Space
from induce.runtime import jax_setup
from induce.system.errors import InputError

_SEEN_SIZES = (MAX_SEEN // 16, MAX_SEEN // 4, MAX_SEEN)
_FEW_PHRASES, _MANY_PHRASES = 8, 64
_PAIR_BLOCK = 32
_CELLS_AT_ONCE = 2**21
"""Bounds the memory that one model's phrase vectors take."""


def models_for(shape: str, contexts: str = "window") -> tuple[str, ...]:
    """Name the models that suit a shape. A single word has one, `word`, which composes nothing."""
    if shape not in HEAD:
        return ("word",)
    if contexts == "syntactic":  # verbs and nouns share hardly any, so a product would be zero
        return "verb", "add", "max"
    return tuple(name for name, model in MODELS.items() if len(ROLES[shape]) - 1 in model.arities)


@dataclass
class Composer:
    """Phrase vectors in one space, under one weighting."""

    space: Space
    settings: Settings

    def __post_init__(self) -> None:
        jax_setup.apply()
        self.names = self.space.context_names(self.settings.contexts)[: self.settings.dimensions]
        self.size = len(self.names)
        # Pages that are never written take no memory, so this holds only the rows in use.
        self._table = np.zeros((len(self.space.lemmas) + 1, self.size), np.float32)
        self._filled = np.zeros(len(self.space.lemmas), bool)

    def models(self, shape: str) -> tuple[str, ...]:
        """Name the models that can compose `shape` from what the space has."""
        models = models_for(shape, self.settings.contexts)
        if shape not in HEAD or len(self.space.attested[shape].counts):
            return models
        return tuple(name for name in models if not MODELS[name].needs_phrases)

    def chosen_model(self, shape: str) -> str:
        """Return the model that the settings name, or refuse it if it cannot compose `shape`."""
        model, models = self.settings.model, self.models(shape)
        if shape not in HEAD:
            return models[0]
        if model not in models:
            cause = f" in {self.settings.contexts} contexts"
            if MODELS[model].needs_phrases and not len(self.space.attested[shape].counts):
                cause = ": it learns from those of the corpus, and the space has none"
            raise InputError(
                f"The model {model} cannot compose {shape} phrases{cause}. "
                f"Choose --model from {', '.join(models)}."
            )
        return model

    def words(
        self, rows: Sequence[int] | np.ndarray, size: int = 0
    ) -> Float[np.ndarray, "row dim"]:
        """Word vectors, padded to `size` rows with zeros."""
        rows = np.asarray(rows, int)
        self._fill(rows)
        return self._table[_padded(rows, size, -1)]

    def head(self, shape: str, word: int) -> Head:
        seen = self.space.attested[shape].of(word)
        size = next(size for size in _SEEN_SIZES if size >= min(len(seen.counts), MAX_SEEN))
        known = np.flatnonzero(seen.rows >= 0)[:MAX_HOLISTIC]
        if self.settings.contexts == "syntactic":  # its models use the head's vector alone
            seen, size, known = seen.select(slice(0)), 1, known[:0]
        fields = (
            self.words([word])[0],
            tuple(self.words(column, size) for column in seen.words[:size, 1:].T),
            _padded(seen.counts[:size], size),
            self.words(seen.words[known, 1], MAX_HOLISTIC),
            _padded(self._weighted(seen.rows[known]), MAX_HOLISTIC),
        )
        return Head(*jax.device_put(fields))

    def phrases(
        self, phrases: Sequence[Phrase], models: tuple[str, ...]
    ) -> dict[str, Float[np.ndarray, "phrase _"]]:
        """Compose phrases of one shape under each of `models`."""
        shape = phrases[0].shape
        if shape not in HEAD:
            return {"word": self.words([phrase.head for phrase in phrases])}
        heads = np.array([phrase.head for phrase in phrases])
        arguments = np.array([phrase.arguments for phrase in phrases])
        attested = self.space.attested[shape].words
        seen = attested[np.isin(attested[:, 0], heads)]
        self._fill(np.concatenate([heads, arguments, seen], None))
        vectors: dict[str, np.ndarray] = {}
        for word, group in groupby(np.argsort(heads).tolist(), key=heads.tolist().__getitem__):
            head, members = self.head(shape, word), list(group)
            size = _MANY_PHRASES if len(members) > 4 * _FEW_PHRASES else _FEW_PHRASES
            for block in _blocks(len(members), size):
                rows = members[block]
                nouns = tuple(self.words(column, size) for column in arguments[rows].T)
                options = self.settings.verb_vector, self.settings.matrix_dimensions
                for name, result in compose(models, head, nouns, *options).items():
                    if name not in vectors:
                        vectors[name] = np.empty((len(phrases), result.shape[1]), np.float32)
                    vectors[name][rows] = _in_range(name, np.asarray(result)[: len(rows)])
        return vectors

    def apply(
        self, model: str, shape: str, word: int, vector: np.ndarray | None, nouns: list[np.ndarray]
    ) -> Float[np.ndarray, " _"]:
        """Compose one phrase from its arguments' vectors. A `vector` replaces the head's."""
        head = self.head(shape, word)
        head = head if vector is None else head._replace(vector=jax.device_put(vector))
        options = self.settings.verb_vector, self.settings.matrix_dimensions
        phrases = compose((model,), head, tuple(noun[None] for noun in nouns), *options)
        return _in_range(model, np.asarray(phrases[model])[0])

    def scores(
        self, pairs: Sequence[tuple[Phrase, Phrase]], models: tuple[str, ...]
    ) -> Float[np.ndarray, "pair model measure"]:
        """Compute every measure of every pair. A pair and its reverse are worked out together."""
        # In this order, pairs that are composed together share their heads.
        unordered = [(min(pair), max(pair)) for pair in pairs]
        distinct = sorted(set(unordered), key=lambda pair: (pair[0].head, pair[1].head, pair))
        scores = np.empty((len(distinct), 2, len(models), len(MEASURES)), np.float32)
        widest = max(self.size, min(self.size, self.settings.matrix_dimensions) ** 2 // 8)
        for chunk in _blocks(len(distinct), max(_CELLS_AT_ONCE // widest // 2, 1)):
            index: dict[Phrase, int] = {}
            rows = [[index.setdefault(side, len(index)) for side in p] for p in distinct[chunk]]
            sides = np.array(rows)
            vectors = self.phrases(list(index), models)
            # Under the verb model, any one of a head's phrases stands for them all.
            one_of = {phrase.head: row for phrase, row in index.items()}
            by_head = np.array([one_of[phrase.head] for phrase in index])[sides]
            for column, model in enumerate(models):
                compared = by_head if model == "verb" else sides
                unique, place = np.unique(compared, axis=0, return_inverse=True)
                parts = [
                    both_ways(*vectors[model][_padded(unique[block], _PAIR_BLOCK).T])
                    for block in _blocks(len(unique), _PAIR_BLOCK)
                ]
                scores[chunk, :, column] = np.concatenate(parts)[place.ravel()]
        row_of = {pair: row for row, pair in enumerate(distinct)}
        return scores[[row_of[pair] for pair in unordered], [int(u > v) for u, v in pairs]]

    def _fill(self, rows: np.ndarray) -> None:
        missing = np.unique(rows[~self._filled[rows]])
        for block in _blocks(len(missing), 4096):
            self._table[missing[block]] = self._weighted(missing[block])
        self._filled[missing] = True

    def _weighted(self, rows: np.ndarray) -> Float[np.ndarray, "row dim"]:
        return self.space.vectors(rows, self.settings.weighting, self.size, self.settings.contexts)


def _in_range(model: str, vectors: np.ndarray) -> np.ndarray:
    """Refuse values whose sums, in the measures, would overflow and give NaN."""
    if not vectors.max() < np.finfo(np.float32).max / (2 * vectors.shape[-1]):
        raise InputError(
            f"The counts are so large that the {model} model overflows single precision. "
            "Use --weighting log."
        )
    return vectors


def _blocks(total: int, size: int) -> Iterator[slice]:
    return (slice(start, start + size) for start in range(0, total, size))


def _padded(array: np.ndarray, size: int, fill: int = 0) -> np.ndarray:
    padding = np.full((max(size - len(array), 0), *array.shape[1:]), fill, array.dtype)
    return np.concatenate([array, padding])
