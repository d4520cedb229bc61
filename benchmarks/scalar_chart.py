"""The baseline for the chart: scalar Numba loops over the sparse rules, skipping empty cells."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numba
import numpy as np

from models.batch import SpanFactors, Spans, Tokens
from models.rules import Rules
from models.weights import Weights


class ScalarChart:
    """Inside-outside in double precision, which needs no scaling at these lengths."""

    def __init__(self, rules: Rules, sentences: list[Tokens], span_factors: SpanFactors) -> None:
        head, dependent, side = rules.head, rules.dependent, rules.head_side
        left, right = np.where(side, [dependent, head], [head, dependent])
        self.order, symbols = np.lexsort((right, left)), len(rules.sides[0].place)
        # Unsigned indices spare Numba a check for negative ones.
        self.table = np.stack([rules.parent, right, side], 1)[self.order].astype(np.uint32)
        self.first_rule = np.searchsorted(left[self.order], range(symbols + 1)).astype(np.uint32)
        lengths = np.array([len(sentence.words) for sentence in sentences])
        self.starts = np.cumsum([0, *lengths])
        self.words = np.concatenate([sentence.words for sentence in sentences])
        self.gaps = np.concatenate([sentence.gaps for sentence in sentences])
        spans = Spans.of(lengths)
        self.factors = np.zeros((len(self.words), lengths.max() + 1, 2, 2))
        self.factors[spans.token, spans.width] = span_factors(spans, self.gaps)

    def __call__(self, weights: Weights, threads: int) -> tuple[float, Weights, int]:
        """The log-likelihood, the counts, and how many multiply-adds the rules took."""
        root, rules, leaves = (np.exp(np.asarray(field, float)) for field in weights)
        rules = np.ascontiguousarray(rules[self.order].T)
        arguments = self.starts, self.words, self.gaps, self.factors, self.table, self.first_rule
        by_token = np.zeros((len(self.words), len(root)))
        with ThreadPoolExecutor(threads) as pool:
            share = partial(_run, *arguments, root, rules, leaves, by_token, threads)
            total, roots, by_rule, work = map(
                sum, zip(*pool.map(share, range(threads)), strict=True)
            )
        counts, by_word = np.empty(weights.rules.shape), np.zeros(leaves.shape)
        counts[self.order] = by_rule.T
        _add_rows(by_word, self.words, by_token)
        return total, Weights(roots, counts, by_word), work


@numba.njit
def _add_rows(table: np.ndarray, rows: np.ndarray, values: np.ndarray) -> None:
    for token in range(len(rows)):
        table[rows[token]] += values[token]


@numba.njit(nogil=True, fastmath=True)
def _run(
    starts: np.ndarray,
    words: np.ndarray,
    gaps: np.ndarray,
    factors: np.ndarray,
    table: np.ndarray,
    first_rule: np.ndarray,
    root: np.ndarray,
    rules: np.ndarray,
    leaves: np.ndarray,
    by_token: np.ndarray,
    step: int,
    first: int,
) -> tuple[float, np.ndarray, np.ndarray, int]:
    symbols, longest = len(root), factors.shape[1] - 1
    log_total, work, roots, counts = 0.0, 0, np.zeros(symbols), np.zeros(rules.shape)
    inside = np.zeros((longest, longest + 1, symbols))
    outside = np.zeros((longest, longest + 1, symbols))
    for sentence in range(first, len(starts) - 1, step):
        start, end = starts[sentence], starts[sentence + 1]
        length = end - start
        shared = gaps[start:end], factors[start:end], table, first_rule, rules
        inside[:length, : length + 1] = 0
        for position in range(length):
            inside[position, 1] = leaves[words[start + position]]
        _inside(inside, length, *shared)
        total = (inside[0, length] * root).sum()
        if total == 0:
            continue
        log_total += np.log(total)
        roots += inside[0, length] * root / total
        outside[:length, : length + 1] = 0
        outside[0, length] = root / total
        work += _outside(inside, outside, counts, length, *shared)
        by_token[start:end] = inside[:length, 1] * outside[:length, 1]
    return log_total, roots, counts, work


@numba.njit(fastmath=True)
def _inside(
    inside: np.ndarray,
    length: int,
    gaps: np.ndarray,
    factors: np.ndarray,
    table: np.ndarray,
    first_rule: np.ndarray,
    rules: np.ndarray,
) -> None:
    for width in range(2, length + 1):
        for start in range(length - width + 1):
            cell = inside[start, width]
            for size in range(1, width):
                lefts, rights = inside[start, size], inside[start + size, width - size]
                weight = rules[gaps[start + size]]
                a, b = factors[start, size], factors[start + size, width - size]
                factor = (a[0, 0] * b[1, 1], a[1, 0] * b[0, 1])
                for symbol in range(len(lefts)):
                    left = lefts[symbol]
                    if left == 0:
                        continue
                    for rule in range(first_rule[symbol], first_rule[symbol + 1]):
                        right = rights[table[rule, 1]]
                        if right != 0:
                            span = factor[1] if table[rule, 2] else factor[0]
                            cell[table[rule, 0]] += weight[rule] * span * left * right


@numba.njit(fastmath=True)
def _outside(
    inside: np.ndarray,
    outside: np.ndarray,
    counts: np.ndarray,
    length: int,
    gaps: np.ndarray,
    factors: np.ndarray,
    table: np.ndarray,
    first_rule: np.ndarray,
    rules: np.ndarray,
) -> int:
    work = 0
    for width in range(length, 1, -1):
        for start in range(length - width + 1):
            above = outside[start, width]
            if not above.any():
                continue
            for size in range(1, width):
                lefts, rights = inside[start, size], inside[start + size, width - size]
                to_left, to_right = outside[start, size], outside[start + size, width - size]
                weight, count = rules[gaps[start + size]], counts[gaps[start + size]]
                a, b = factors[start, size], factors[start + size, width - size]
                factor = (a[0, 0] * b[1, 1], a[1, 0] * b[0, 1])
                for symbol in range(len(lefts)):
                    left = lefts[symbol]
                    if left == 0:
                        continue
                    passed = 0.0
                    for rule in range(first_rule[symbol], first_rule[symbol + 1]):
                        right = rights[table[rule, 1]]
                        if right != 0:
                            span = factor[1] if table[rule, 2] else factor[0]
                            outer = above[table[rule, 0]] * weight[rule] * span
                            passed += outer * right
                            to_right[table[rule, 1]] += outer * left
                            count[rule] += outer * left * right
                            work += 4  # these three, and one in the inside pass
                    to_left[symbol] += passed
    return work
