"""The forward pass of `models.network`, rearranged for NumPy. It gives the same scores.

Sentences lie end to end, with no padding, and those of one length attend together. Constant factors
are folded into the weights, and arrays are changed in place, so that they stay in the cache.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from jaxtyping import Float, Int, Integer

from .network import BUCKETS, HEAD_WIDTH, TURN_RATES, WINDOW, Parameters, bucket

_UNHEARD = np.float32(-1e4)
_DISAGREEING = np.float32(-0.3)

States = Float[np.ndarray, "_word _unit"]


class PassScores(NamedTuple):
    arcs: Float[np.ndarray, " arc"]
    """For each word in turn, the log probability of each word of its sentence as its head."""
    as_dependent: States
    as_head: States
    labels: Float[np.ndarray, "word label"]
    """The arguments of `models.network.label_scores`."""


class _Run(NamedTuple):
    """Neighbouring sentences of one length."""

    words: slice
    arcs: slice
    sentences: int
    length: int

    def of_words(self, array: np.ndarray) -> Float[np.ndarray, "sentence word unit"]:
        return array[self.words].reshape(self.sentences, self.length, -1)

    def of_arcs(self, array: np.ndarray) -> Float[np.ndarray, "sentence word head"]:
        return array[self.arcs].reshape(self.sentences, self.length, self.length)


class _Arcs:
    """Every pair of words that share a sentence, by dependent and then by head."""

    def __init__(
        self,
        lengths: Int[np.ndarray, " sentence"],
        codes: np.ndarray,
        group: np.ndarray,
        groups: int,
    ) -> None:
        ends = np.cumsum(lengths)
        self.firsts, self.lasts, self.runs = ends - lengths, ends - 1, list(_runs(lengths))
        self.counts = counts = lengths.repeat(lengths)
        self.starts = np.cumsum(counts) - counts
        words, first = np.arange(len(counts)), self.firsts.repeat(lengths)
        self.positions = words - first
        self.word = words.repeat(counts)
        self.head = np.arange(len(self.word)) - (self.starts - first).repeat(counts)
        self.reach = reach = self.head - self.word
        longest = int(lengths.max())
        self.bucket = bucket(np.arange(-longest, longest))[reach + longest]
        self.side_and_group = group[self.head] + groups * (reach > 0)
        self.is_arc = (reach != 0).astype(np.float32)
        codes = np.ascontiguousarray(codes.T)
        mine, other = codes.repeat(counts, 1), codes.take(self.head, 1)
        self.agree = (mine == other) * (1 - _DISAGREEING) + _DISAGREEING
        self.agree *= (mine != 0) & (other != 0) & (reach != 0)

    def log_softmax(self, scores: Float[np.ndarray, " arc"]) -> Float[np.ndarray, " arc"]:
        scores -= np.maximum.reduceat(scores, self.starts).repeat(self.counts)
        scores -= np.log(np.add.reduceat(np.exp(scores), self.starts)).repeat(self.counts)
        return scores


def _runs(lengths: Int[np.ndarray, " sentence"]) -> Iterator[_Run]:
    firsts, word, arc = np.flatnonzero(np.diff(lengths, prepend=0)), 0, 0
    counts = np.diff(firsts, append=len(lengths))
    for length, count in zip(lengths[firsts].tolist(), counts.tolist(), strict=True):
        words, arcs = count * length, count * length * length
        yield _Run(slice(word, word + words), slice(arc, arc + arcs), count, length)
        word, arc = word + words, arc + arcs


def _normalised(x: States) -> States:
    return x * (1 / np.sqrt(np.vecdot(x, x) / x.shape[1] + 1e-5))[:, None]


class ForwardPass:
    """The network for one language. `taught` has, for each level, the rows that a word may have."""

    def __init__(
        self,
        parameters: Parameters,
        language: Float[np.ndarray, " input"],
        taught: Sequence[np.ndarray],
        groups: int,
    ) -> None:
        self._weights = weights = {
            name: np.asarray(array, np.float32) for name, array in parameters.items()
        }
        self._layers = sum(name.endswith(".attention") for name in weights)
        self._width = width = len(weights["words.bias"])
        typology = self._linear("typology", np.tanh(self._linear("language", language[None])))
        weights["words.bias"] = weights["words.bias"] + weights["taught.bias"] + typology[0]
        by_level, rows = np.split(weights["taught"], len(taught)), np.vstack(taught)
        labels, self._first_rows = (
            len(weights["label.bias"]),
            np.cumsum([0, *map(len, taught[:-1])]),
        )
        self._taught_states = np.vstack(list(map(np.matmul, taught, by_level)))
        self._taught_labels = np.sqrt(rows[:, :labels])
        self._taught_heads = rows[:, labels : labels + 2 * groups].copy()
        self._of_short = cache(self._by_distance)
        # The two units that turn together come side by side, as the parts of a complex number.
        paired = np.arange(2 * width).reshape(-1, 2, HEAD_WIDTH // 2).mT.ravel()
        order = np.append(paired, np.arange(2 * width, 3 * width))
        scale = np.where(order < width, HEAD_WIDTH**-0.5, 1).astype(np.float32)
        for layer in range(self._layers):
            for name in f"{layer}.attention", f"{layer}.attention.bias":
                weights[name] = np.ascontiguousarray(weights[name][..., order] * scale)

    def __call__(
        self,
        lengths: Int[np.ndarray, " sentence"],
        words: Float[np.ndarray, "word input"],
        taught: Int[np.ndarray, "word level"],
        group: Int[np.ndarray, " word"],
        codes: Integer[np.ndarray, "word code"],
    ) -> PassScores:
        """Score sentences. It is quickest if they go by length.

        The arrays are those of a `Batch`, but `taught` and `group` only number a row and a group.
        """
        rows = taught + self._first_rows
        of_heads = self._taught_heads.take(rows, 0)
        arcs = _Arcs(lengths, codes, group, of_heads.shape[2] // 2)
        angles = np.arange(lengths.max())[:, None] * TURN_RATES
        turns = np.tile(np.exp(1j * angles).astype(np.complex64), 2 * self._width // HEAD_WIDTH)
        turns = turns.take(arcs.positions, 0)
        x = self._linear("words", words)
        for of_level in rows.T:
            x += self._taught_states.take(of_level, 0)
        for layer in range(self._layers):
            if layer == self._layers - 2:
                x += self._along_likely_arcs(_normalised(x), arcs, of_heads)
            x += self._attend(layer, _normalised(x), arcs, turns)
            x += self._think(layer, _normalised(x), arcs)
        x = _normalised(x)
        as_dependent, as_head = np.split(self._linear("ends", x), 2, 1)
        trust = 4 * self._linear("trust", x)[:, None]
        of_labels = (trust @ self._taught_labels.take(rows, 0))[:, 0]
        return PassScores(self._arcs("late", x, arcs, of_heads), as_dependent, as_head, of_labels)

    def _linear(self, name: str, x: States) -> States:
        product = x @ self._weights[name]
        product += self._weights[f"{name}.bias"]
        return product

    def _attend(self, layer: int, x: States, arcs: _Arcs, turns: np.ndarray) -> States:
        joint, heads = self._linear(f"{layer}.attention", x), self._width // HEAD_WIDTH
        joint.view(np.complex64)[:, : self._width] *= turns
        heard = np.empty_like(x)
        for run in arcs.runs:
            count, length = run.sentences, run.length
            parts = joint[run.words].reshape(count, length, 3, heads, HEAD_WIDTH)
            queries, keys, values = parts.transpose(2, 0, 3, 1, 4)
            # The keys' axis is outermost, so that the softmax works on long rows.
            odds = np.empty((length, count, heads, length), np.float32)
            np.matmul(keys, queries.mT, out=odds.transpose(1, 2, 0, 3))
            is_short = length <= WINDOW
            odds += (self._of_short if is_short else self._by_distance)(layer, length)
            odds -= odds.max(0)
            np.exp(odds, out=odds)
            odds *= 1 / odds.sum(0)
            out = heard[run.words].reshape(count, length, heads, HEAD_WIDTH).transpose(0, 2, 1, 3)
            np.matmul(odds.transpose(1, 2, 3, 0), values, out=out)
        return self._linear(f"{layer}.heard", heard)

    def _by_distance(self, layer: int, length: int) -> Float[np.ndarray, "key 1 head query"]:
        reach = np.arange(length)[:, None] - np.arange(length)
        scores = (4 * self._weights[f"{layer}.distance"])[bucket(reach)].transpose(0, 2, 1)
        unheard = np.where(abs(reach) > WINDOW, _UNHEARD, 0)[:, None]
        return np.add(scores, unheard, order="C")[:, None]

    def _think(self, layer: int, x: States, arcs: _Arcs) -> States:
        for_next, for_previous = x * self._weights[f"{layer}.neighbours"][:, None]
        for_next[arcs.lasts] = for_previous[arcs.firsts] = 0
        x[1:] += for_next[:-1]
        x[:-1] += for_previous[1:]
        return self._linear(f"{layer}.output", self._rectified(f"{layer}.hidden", x))

    def _rectified(self, name: str, x: States) -> States:
        hidden = self._linear(name, x)
        return np.maximum(hidden, np.zeros_like(hidden[0]), out=hidden)

    def _along_likely_arcs(self, x: States, arcs: _Arcs, of_heads: np.ndarray) -> States:
        """What each word hears from its likely head, and from its dependents on either side."""
        tree = np.exp(self._arcs("early", x, arcs, of_heads)) * arcs.is_arc
        before = tree * (arcs.reach > 0)
        after, upward = tree - before, self._rectified("upward", x)
        heard = np.empty((len(x), 2 * self._width), np.float32)
        middle = self._width + upward.shape[1]
        for run in arcs.runs:
            out, rising = run.of_words(heard), run.of_words(upward)
            np.matmul(run.of_arcs(tree), run.of_words(x), out=out[..., : self._width])
            np.matmul(run.of_arcs(before).mT, rising, out=out[..., self._width : middle])
            np.matmul(run.of_arcs(after).mT, rising, out=out[..., middle:])
        return self._linear("tree", heard)

    def _arcs(
        self, name: str, x: States, arcs: _Arcs, of_heads: Float[np.ndarray, "word level outcome"]
    ) -> Float[np.ndarray, " arc"]:
        pair, cues = self._linear(f"{name}.pair", x), self._linear(f"{name}.cues", x)
        scores, half = np.empty(len(arcs.word), np.float32), pair.shape[1] // 2
        for run in arcs.runs:
            ends = run.of_words(pair)
            np.matmul(ends[..., :half], ends[..., half:].mT, out=run.of_arcs(scores))
        scores *= half**-0.5
        scores += cues.take(arcs.word * cues.shape[1] + arcs.bucket)
        scores += cues.take(arcs.head * cues.shape[1] + (arcs.bucket + BUCKETS))
        agreement, trust = np.split(cues[:, 2 * BUCKETS :], [len(arcs.agree)], 1)
        scores += np.einsum("ca,ca->a", agreement.T.repeat(arcs.counts, 1), arcs.agree)
        taught = 4 * trust[:, None] @ of_heads
        scores += taught.take(arcs.word * taught.shape[2] + arcs.side_and_group) * arcs.is_arc
        return arcs.log_softmax(scores)
