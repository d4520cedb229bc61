"""The k best derivations of a sentence, from a chart filled under MAX.

A derivation is the list of choices made in preorder, each a rank among the options at that node.
The chart's best scores are exact, so every choice below rank 0 costs a known amount, and
derivations leave a heap in order (Lawler 1972).
"""

import heapq
from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np

from .batch import Chunk
from .chart import Chart
from .derivations import Nodes
from .rules import Rules
from .weights import Weights


def best_first(
    rules: Rules, weights: Weights, chunk: Chunk, chart: Chart, sentence: int
) -> Iterator[Nodes]:
    """Yield the sentence's derivations, best first, as one draw each. Its first word is token 0."""
    first, length = int(chunk.starts[sentence]), int(chunk.lengths[sentence])
    head, dependent = rules.head, rules.dependent
    children = np.where(rules.head_side, [dependent, head], [head, dependent])

    def log_inside(start: Any, end: Any, symbol: Any, role: Any, side: int) -> np.ndarray:
        column = chunk.column(sentence, start, end)
        scale = chart.scale[column] + chunk.log_factors[role, side, column]
        with np.errstate(divide="ignore"):
            return np.log(chart.inside[symbol, column]) + scale

    @cache
    def options(start: int, end: int, symbol: int) -> list[tuple[float, int, int]]:
        usable, split = np.flatnonzero(rules.parent == symbol), np.arange(start + 1, end)[:, None]
        role = rules.head_side[usable]
        scores = weights.rules[usable, chunk.gaps[first + split]]
        scores = scores + log_inside(start, split, children[0, usable], role, 0)
        scores = scores + log_inside(split, end, children[1, usable], 1 - role, 1)
        return [
            (cost, start + 1 + index // len(usable), int(usable[index % len(usable)]))
            for cost, index in _ranked(scores.ravel())
        ]

    with np.errstate(divide="ignore"):
        roots = _ranked(np.log(chart.inside[:, chunk.column(sentence, 0, length)]) + weights.root)
    heap: list[tuple[float, tuple[int, ...]]] = [(0.0, (0,))] if roots else []
    while heap:
        cost, prefix = heapq.heappop(heap)
        ranks = [*prefix, *[0] * (length - len(prefix))]
        root = roots[ranks[0]][1]
        nodes = Nodes.blank(length, np.array([[root]]))
        options_by_node: list[list] = [roots]
        pending = [(0, length, root)]
        while pending:
            start, end, symbol = pending.pop()
            if end - start == 1:
                nodes.leaf[0, start] = symbol
                continue
            options_by_node.append(options(start, end, symbol))
            _, split, rule = options_by_node[-1][ranks[len(options_by_node) - 1]]
            for field, value in zip(nodes[:4], (start, split, end, rule), strict=True):
                field[0, len(options_by_node) - 2] = value
            left, right = children[:, rule].tolist()
            pending += [(split, end, right), (start, split, left)]
        yield nodes
        for node in range(len(prefix) - 1, length):
            ranked, rank = options_by_node[node], ranks[node]
            if rank + 1 < len(ranked):
                dearer = cost + ranked[rank + 1][0] - ranked[rank][0]
                heapq.heappush(heap, (dearer, (*ranks[:node], rank + 1)))


def _ranked(scores: np.ndarray) -> list[tuple[float, int]]:
    """List the possible options, best first, each as its distance below the best and its index."""
    order = np.argsort(-scores, kind="stable")[: np.isfinite(scores).sum()]
    return list(zip((scores[order[:1]] - scores[order]).tolist(), order.tolist(), strict=True))
