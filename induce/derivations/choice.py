"""Choose the best derivation of each piece in a chunk, or its few best."""

from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np
from jaxtyping import Bool, Float, Int

from induce.ccg.category import CONJ
from induce.derivations.mbr import consensus, link
from induce.derivations.pieces import Analysis, Piece
from induce.heads import Scheme
from induce.hypotheses.grammar_space import GrammarSpace
from induce.maths import (
    MAX,
    Chart,
    Chunk,
    Nodes,
    Rules,
    Weights,
    best_first,
    inside,
    read_derivations,
)
from induce.runtime.programs import Program


@Program
def _viterbi(rules: Rules, weights: Weights, chunk: Chunk) -> tuple[Chart, Nodes]:
    chart = inside(rules, weights, chunk, MAX)
    return chart, read_derivations(rules, weights, chunk, chart)


@dataclass(frozen=True)
class Decoding:
    """A grammar, and how to choose among its derivations."""

    space: GrammarSpace
    weights: Weights
    scheme: Scheme
    uniforms: Float[np.ndarray, "draw word 2"]
    """The random numbers. Every piece reads the same, so no parse depends on its neighbours."""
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


@dataclass(frozen=True)
class ChunkView:
    """The pieces of one chunk, with their words laid end to end."""

    decoding: Decoding
    chunk: Chunk
    weights: Weights
    whole: Piece
    derived: Bool[np.ndarray, " word"]

    def trim(self, nodes: Nodes) -> Nodes:
        """Remove the padding, and the nodes of pieces that have no derivation."""
        nodes = Nodes(*(field[:, : len(self.derived)] for field in nodes))
        return nodes._replace(rule=np.where(self.derived, nodes.rule, -1))

    def analyses(self, sampled: Nodes, derived: np.ndarray) -> dict[int, list[Analysis]]:
        """The analyses of each of the pieces whose indices are in `derived`, best first."""
        decoding, chunk = self.decoding, self.chunk
        rules = decoding.space.structure.rules
        starts, lengths = chunk.starts[derived], chunk.lengths[derived]
        if decoding.viterbi or decoding.k_best > 1:
            padded = decoding.space.chart_rules
            chart, best = _viterbi(padded, self.weights, chunk)
        if decoding.viterbi:
            chosen = self.trim(best)
        else:
            chosen = consensus(
                sampled._replace(root=sampled.root[:, derived]),
                link(sampled, self.decoding.head_is_right),
                rules.parent,
                self._log_weights(sampled),
                starts,
                lengths,
            )
        counts = np.ones(len(derived), int)
        if decoding.k_best > 1:
            chosen, counts = self._add_runners_up(chosen, chart, derived)

        of_chosen, of_sampled = self._read(chosen), self._read(sampled)
        head_share, gap_share, category_share = [
            np.stack([(draws == row).mean(0) for row in rows])
            for rows, draws in zip(of_chosen, of_sampled, strict=True)
        ]
        weights = self._log_weights(chosen).reshape(len(chosen.rule), 2, -1).sum(1)
        first = chunk.starts[chunk.owners[: len(self.derived)]]
        heads, gap_heads = (np.maximum(words - first, -1) for words in of_chosen[:2])
        drawn = np.maximum(of_sampled[0] - first, -1).astype(np.int16)
        nodes = np.stack(
            [chosen.start - first, chosen.split - first, chosen.end - first, chosen.rule], 2
        )

        def analysis(start: int, length: int, rank: int) -> Analysis:
            cells = rank, slice(start, start + length)
            inner = nodes[cells][:-1]
            root = rules.parent[inner[0, 3]] if length > 1 else chosen.leaf[cells][0]
            return Analysis(
                inner.tolist(),
                chosen.leaf[cells].tolist(),
                heads[cells].tolist(),
                gap_heads[cells].tolist(),
                head_share[cells].tolist(),
                gap_share[cells].tolist(),
                category_share[cells].tolist(),
                float(weights[cells].sum() + self.weights.root[root]),
                drawn[:, cells[1]],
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
        wanted, rules = self.decoding.k_best, self.decoding.space.chart_rules
        table, counts = np.repeat(np.stack(chosen[:5]), wanted, 1), []
        for index in derived.tolist():
            start = self.chunk.starts[index]
            words = slice(start, start + self.chunk.lengths[index])
            ranked = (
                np.concatenate(nodes[:5]) + np.array([[start]] * 3 + [[0]] * 2)
                for nodes in best_first(rules, self.weights, self.chunk, chart, index)
            )
            best = table[:, 0, words]
            others = (
                n for n in ranked if (n[:, :-1] != best[:, :-1]).any() or n[4, -1] != best[4, -1]
            )
            count = 1
            for count, nodes in enumerate(islice(others, wanted - 1), 2):
                table[:, count - 1, words] = nodes
            counts.append(count)
        return Nodes._make([*table, chosen.root]), np.array(counts)

    def _read(self, nodes: Nodes) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For each draw and word: its head, the head of the gap before it, and its category."""
        forest, words = link(nodes, self.decoding.head_is_right), len(self.derived)
        categories = self.decoding.categories[nodes.leaf]
        joined = (self.whole.gaps == 0) & (self.chunk.positions[:words] > 0)
        heads = forest.heads
        for repair in self.decoding.scheme.repairs:
            heads = repair(heads, categories == 0, self.whole.classes, joined)
        gap_heads, real = np.full_like(heads, -1), nodes.rule >= 0
        gap_heads[np.nonzero(real)[0], nodes.split[real]] = forest.dependent_word[real]
        return heads, gap_heads, categories

    def _log_weights(self, nodes: Nodes) -> Float[np.ndarray, "draw node_or_word"]:
        chunk, rules, words = self.chunk, self.decoding.space.structure.rules, len(self.derived)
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
