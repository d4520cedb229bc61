"""Run the chart over pieces of sentences, and choose a derivation for each."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import jax
import numpy as np
from jaxtyping import Bool, Float, Int

from induce.ccg.category import CONJ
from induce.heads import Scheme
from induce.maths import (
    EMPTY,
    MAX,
    Chart,
    Chunk,
    Layout,
    Nodes,
    Rules,
    Tokens,
    Weights,
    best_first,
    inside,
    log_totals,
    pack,
    partition,
    read_derivations,
)
from induce.parsing.mbr import consensus, link
from induce.settings import CHART_LIMIT
from induce.space.grammar_space import GrammarSpace


class Piece(NamedTuple):
    """A stretch of a sentence that fits one chart."""

    leaves: Float[np.ndarray, "word symbol"]
    gaps: Int[np.ndarray, " word"]
    classes: np.ndarray
    """Each word's class, which the repairs of a head scheme read."""

    def cut(self, start: int, end: int) -> "Piece":
        return Piece(*(field[start:end] for field in self))


class Analysis(NamedTuple):
    """One derivation of a piece. Positions count from the piece's first word."""

    nodes: list[list[int]]
    """(start, split, end, rule) in preorder."""
    symbols: list[int]
    heads: list[int]
    """-1 for the root."""
    gap_heads: list[int]
    """For each word, the head of punctuation before it: the dependent that the gap sets off."""
    head_confidence: list[float]
    gap_confidence: list[float]
    category_confidence: list[float]
    log_weight: float


class Outcome(NamedTuple):
    log_total: float
    analyses: list[Analysis]
    """Empty if the piece has no derivation."""
    fragments: list[tuple[int, int]]
    """In that case, the fewest spans that have one and cover it."""


@jax.jit
def _sample(
    rules: Rules, weights: Weights, chunk: Chunk, uniforms: jax.Array
) -> tuple[jax.Array, jax.Array, Nodes]:
    chart = inside(rules, weights, chunk)
    nodes = read_derivations(rules, weights, chunk, chart, uniforms)
    return log_totals(chart, weights, chunk), chart.scale, nodes


@jax.jit
def _viterbi(rules: Rules, weights: Weights, chunk: Chunk) -> tuple[Chart, Nodes]:
    chart = inside(rules, weights, chunk, MAX)
    return chart, read_derivations(rules, weights, chunk, chart)


@dataclass(frozen=True)
class Analyser:
    space: GrammarSpace
    weights: Weights
    scheme: Scheme
    uniforms: Float[np.ndarray, "draw word 2"]
    """Every piece reads the same ones, so its parse does not depend on the rest of the file."""
    k_best: int = 1
    viterbi: bool = False

    @cached_property
    def head_is_right(self) -> Bool[np.ndarray, " rule"]:
        return np.array([self.scheme.head_is_right(rule) for rule in self.space.rules])

    @cached_property
    def categories(self) -> Int[np.ndarray, " symbol"]:
        """A number for each symbol's category; 0 is conj."""
        numbers = {CONJ: 0}
        return np.array([numbers.setdefault(s.category, len(numbers)) for s in self.space.symbols])

    def __call__(self, pieces: Sequence[Piece]) -> list[Outcome]:
        layout, devices = Layout.for_length(CHART_LIMIT), jax.local_devices()
        groups = partition([len(piece.gaps) for piece in pieces], layout)

        def run(number: int) -> list[Outcome]:
            with jax.default_device(devices[number % len(devices)]):
                return self._chunk([pieces[index] for index in groups[number]], layout)

        with ThreadPoolExecutor(len(devices)) as pool:
            results = list(pool.map(run, range(len(groups))))
        found = {
            i: o for g, r in zip(groups, results, strict=True) for i, o in zip(g, r, strict=True)
        }
        return [found[index] for index in range(len(pieces))]

    def _chunk(self, pieces: list[Piece], layout: Layout) -> list[Outcome]:
        whole = Piece(*map(np.concatenate, zip(*pieces, strict=True)))
        used, rules = len(whole.gaps), self.space.structure.rules
        chunk = pack(
            [Tokens(piece.gaps, piece.gaps) for piece in pieces], layout, self.space.span_bias
        )
        chunk = chunk._replace(words=np.arange(layout.tokens, dtype=np.int32))
        weights = self.weights._replace(
            leaves=np.pad(whole.leaves, [(0, layout.tokens - used), (0, 0)])
        )
        uniforms = self.uniforms.take(chunk.positions, axis=1, mode="clip")
        totals, scales, sampled = jax.device_get(_sample(rules, weights, chunk, uniforms))
        derived = np.flatnonzero(np.isfinite(totals))
        analyses: dict[int, list[Analysis]] = {}
        if len(derived):
            view = _View(self, chunk, weights, whole, np.isfinite(totals)[chunk.owners[:used]])
            analyses = view.analyses(view.trim(sampled), derived)
        return [
            Outcome(
                float(totals[index]),
                analyses.get(index, []),
                [] if index in analyses else _fragments(chunk, scales, index),
            )
            for index in range(len(pieces))
        ]


@dataclass(frozen=True)
class _View:
    """The words of one chunk, end to end."""

    analyser: Analyser
    chunk: Chunk
    weights: Weights
    whole: Piece
    derived: Bool[np.ndarray, " word"]

    def trim(self, nodes: Nodes) -> Nodes:
        """Without padding, and without the nodes of pieces that have no derivation."""
        nodes = Nodes(*(field[:, : len(self.derived)] for field in nodes))
        return nodes._replace(rule=np.where(self.derived, nodes.rule, -1))

    def analyses(self, sampled: Nodes, derived: np.ndarray) -> dict[int, list[Analysis]]:
        analyser, chunk = self.analyser, self.chunk
        rules = analyser.space.structure.rules
        starts, lengths = chunk.starts[derived], chunk.lengths[derived]
        if analyser.viterbi or analyser.k_best > 1:
            chart, best = jax.device_get(_viterbi(rules, self.weights, chunk))
        if analyser.viterbi:
            chosen = self.trim(best)
        else:
            chosen = consensus(
                sampled._replace(root=sampled.root[:, derived]),
                link(sampled, self.analyser.head_is_right),
                rules.parent,
                self._log_weights(sampled),
                starts,
                lengths,
            )
        counts = np.ones(len(derived), int)
        if analyser.k_best > 1:
            chosen, counts = self._add_runners_up(chosen, chart, derived)

        found, votes = self._read(chosen), self._read(sampled)
        head_share, gap_share, category_share = [
            np.stack([(all_ == one).mean(0) for one in own])
            for own, all_ in zip(found, votes, strict=True)
        ]
        weights = self._log_weights(chosen).reshape(len(chosen.rule), 2, -1).sum(1)
        first = chunk.starts[chunk.owners[: len(self.derived)]]
        heads, gap_heads = (np.maximum(words - first, -1) for words in found[:2])
        nodes = np.stack(
            [chosen.start - first, chosen.split - first, chosen.end - first, chosen.rule], 2
        )

        def analysis(start: int, length: int, rank: int) -> Analysis:
            own = rank, slice(start, start + length)
            inner = nodes[own][:-1]
            root = rules.parent[inner[0, 3]] if length > 1 else chosen.leaf[own][0]
            return Analysis(
                inner.tolist(),
                chosen.leaf[own].tolist(),
                heads[own].tolist(),
                gap_heads[own].tolist(),
                head_share[own].tolist(),
                gap_share[own].tolist(),
                category_share[own].tolist(),
                float(weights[own].sum() + self.weights.root[root]),
            )

        return {
            index: [analysis(start, length, rank) for rank in range(count)]
            for index, start, length, count in zip(
                derived.tolist(), starts, lengths, counts, strict=True
            )
        }

    def _add_runners_up(
        self, chosen: Nodes, chart: Chart, derived: np.ndarray
    ) -> tuple[Nodes, np.ndarray]:
        """Follow each chosen derivation with the likeliest others."""
        wanted, rules = self.analyser.k_best, self.analyser.space.structure.rules
        table, counts = np.repeat(np.stack(chosen[:5]), wanted, 1), []
        for index in derived.tolist():
            start = self.chunk.starts[index]
            own = slice(start, start + self.chunk.lengths[index])
            ranked = (
                np.concatenate(nodes[:5]) + np.array([[start]] * 3 + [[0]] * 2)
                for nodes in best_first(rules, self.weights, self.chunk, chart, index)
            )
            first = table[:, 0, own]
            others = (
                n for n in ranked if (n[:, :-1] != first[:, :-1]).any() or n[4, -1] != first[4, -1]
            )
            count = 1
            for count, nodes in enumerate(islice(others, wanted - 1), 2):
                table[:, count - 1, own] = nodes
            counts.append(count)
        return Nodes._make([*table, chosen.root]), np.array(counts)

    def _read(self, nodes: Nodes) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For each draw and word: its head, the head of the gap before it, and its category."""
        forest, words = link(nodes, self.analyser.head_is_right), len(self.derived)
        categories = self.analyser.categories[nodes.leaf]
        joined = (self.whole.gaps == 0) & (self.chunk.positions[:words] > 0)
        heads = forest.heads
        for repair in self.analyser.scheme.repairs:
            heads = repair(heads, categories == 0, self.whole.classes, joined)
        gap_heads, real = np.full_like(heads, -1), nodes.rule >= 0
        gap_heads[np.nonzero(real)[0], nodes.split[real]] = forest.dependent_word[real]
        return heads, gap_heads, categories

    def _log_weights(self, nodes: Nodes) -> Float[np.ndarray, "draw node_or_word"]:
        chunk, rules, words = self.chunk, self.analyser.space.structure.rules, len(self.derived)
        draw, node = np.nonzero(nodes.rule >= 0)
        start, split, end, rule = (field[draw, node] for field in nodes[:4])
        sentence, role = chunk.owners[node], rules.head_side[rule]
        first = chunk.starts[sentence]
        left = chunk.column(sentence, start - first, split - first)
        right = chunk.column(sentence, split - first, end - first)
        spans = chunk.log_factors[role, 0, left] + chunk.log_factors[1 - role, 1, right]
        weights = np.zeros((len(nodes.rule), 2 * words))
        weights[draw, node] = self.weights.rules[rule, chunk.gaps[split]] + spans
        weights[:, words:] = np.where(
            self.derived, self.whole.leaves[np.arange(words), nodes.leaf], 0
        )
        return weights


def _fragments(chunk: Chunk, scales: np.ndarray, sentence: int) -> list[tuple[int, int]]:
    length = chunk.lengths[sentence]
    cost, previous = np.zeros(length + 1), [0]
    for end in range(1, length + 1):
        starts = np.arange(end)
        scale = scales[chunk.column(sentence, starts, end)]
        # A fragment costs more than any difference in weight.
        options = np.where(scale > EMPTY / 2, cost[:end] + 1e4 - scale, np.inf)
        cost[end] = options.min()
        previous.append(int(options.argmin()))
    spans, end = [], int(length)
    while end:
        spans.append((previous[end], end))
        end = previous[end]
    return spans[::-1]
