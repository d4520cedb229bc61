"""The CKY chart: one inside recursion, under sum or max, and its gradient.

Rules that share a parent, a head child and a side form a *group*, and differ only in their
dependent. A span sums over those dependents once, when it is built, so a split point costs one
multiply-add per group and not one per rule.

Each span's weights are divided by their largest, whose logarithm is kept in `Chart.scale`.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array, lax
from jaxtyping import Float, Int

from models.batch import GAP_TYPES, Chunk, Spans, span_row

EMPTY = -1e30
"""The scale of a span that nothing derives. Finite, so that differences are never NaN."""
NEGLIGIBLE = 1e-25
"""Weights this far below their span's best are dropped, which keeps outside weights in range."""
SPLITS_PER_STEP = 4
LANES = 16


class Rules(NamedTuple):
    """A sparse binary grammar. The first half of the groups have their head on the left."""

    parent: Int[Any, " group"]
    """-1 in padding, like `head`."""
    head: Int[Any, " group"]
    group: Int[Any, " rule"]
    dependent: Int[Any, " rule"]
    groups_of: Int[Any, "symbol choice"]
    """The groups that expand each symbol, padded with -1."""
    rule_at: Int[Any, "group dependent"]

    @staticmethod
    def build(table: Int[np.ndarray, "rule 4"], symbols: int) -> "Rules":
        """From distinct rows of (parent, head, dependent, 1 if the head is on the right).

        The chart is fastest when the symbols that can be dependents are numbered first.
        """
        parent, head, dependent, side = np.asarray(table).reshape(-1, 4).T
        keys, inverse = np.unique(np.stack([side, parent, head], 1), axis=0, return_inverse=True)
        per_side = np.bincount(keys[:, 0], minlength=2)
        half = max(-(-per_side.max() // LANES), 1) * LANES
        slot = np.arange(len(keys)) + keys[:, 0] * (half - per_side[0])
        parents, heads = np.full((2, 2 * half), -1, np.int32)
        parents[slot], heads[slot] = keys[:, 1], keys[:, 2]

        groups_of = np.full(
            (symbols, np.bincount(keys[:, 1], minlength=1).max() or 1), -1, np.int32
        )
        for symbol in range(symbols):
            own = np.flatnonzero(parents == symbol)
            groups_of[symbol, : len(own)] = own
        group = slot[inverse.ravel()].astype(np.int32)
        rule_at = np.zeros((2 * half, dependent.max(initial=0) + 1), np.int32)
        rule_at[group, dependent] = np.arange(len(group))
        return Rules(parents, heads, group, dependent.astype(np.int32), groups_of, rule_at)


class Weights(NamedTuple):
    """Log weights, -inf where impossible. Expected counts come back in the same shape."""

    root: Float[Any, " symbol"]
    rules: Float[Any, "rule gap"]
    """By what lies between the two children."""
    leaves: Float[Any, "word symbol"]


class Chart(NamedTuple):
    inside: Float[Array, "row symbol"]
    scale: Float[Array, " row"]
    left: Float[Array, "row group"]
    """What the span contributes to each group as a left child."""
    right: Float[Array, "row group"]


class Semiring(NamedTuple):
    plus: Callable[[Array, Array], Array]
    total: Callable[..., Array]
    dot: Callable[[Array, Array], Array]


def _matmul(rows: Array, matrix: Array) -> Array:
    # A GPU would otherwise round the operands to ten bits.
    return jnp.matmul(rows, matrix, precision="highest")


def _max_times(rows: Array, matrix: Array) -> Array:
    return jnp.max(rows[:, :, None] * matrix, axis=1)


SUM = Semiring(jnp.add, jnp.sum, _matmul)
MAX = Semiring(jnp.maximum, jnp.max, _max_times)


class _Matrices(NamedTuple):
    parent: Float[Array, "group symbol"]
    head: Float[Array, "side symbol half"]
    dependent: Float[Array, "side gap_and_dependent half"]


def rule_matrix(rules: Rules, weights: Weights) -> Float[Array, "group gap dependent"]:
    groups, dependents = rules.rule_at.shape
    empty = jnp.zeros((groups, GAP_TYPES, dependents), weights.rules.dtype)
    return empty.at[rules.group, :, rules.dependent].set(jnp.exp(weights.rules))


def _matrices(rules: Rules, by_group: Array) -> _Matrices:
    symbols, half = len(rules.groups_of), len(rules.parent) // 2
    head = jax.nn.one_hot(rules.head, symbols, dtype=by_group.dtype)
    return _Matrices(
        parent=jax.nn.one_hot(rules.parent, symbols, dtype=by_group.dtype),
        head=head.reshape(2, half, -1).mT,
        dependent=by_group.reshape(2, half, -1).mT,
    )


def _take(table: Array, rows: Array) -> Array:
    return table.at[rows].get(mode="clip", wrap_negative_indices=False)


def _put(table: Array, block: Array, values: Array) -> Array:
    return lax.dynamic_update_slice_in_dim(table, values, block * len(values), 0)


def _get(table: Array, block: Array, size: int) -> Array:
    return lax.dynamic_slice_in_dim(table, block * size, size)


def _block(chunk: Chunk, block: Array) -> tuple[Spans, Array, Array]:
    """A block's spans, their factors, and the gap that each meets as a (left, right) child."""
    spans = Spans(*(field[block] for field in chunk.spans))
    gaps = _take(chunk.gaps, jnp.stack([spans.token + spans.width, spans.token]))
    return spans, chunk.factors[block], gaps


def _operands(
    inside: Array, matrices: _Matrices, factors: Array, gaps: Array, semiring: Semiring
) -> tuple[Array, Array]:
    """`Chart.left` and `Chart.right` for a block of finished spans."""
    dependents = matrices.dependent.shape[1] // GAP_TYPES

    def as_head(side: int) -> Array:
        return _matmul(inside, matrices.head[side]) * factors[:, 0, side, None]

    def as_dependent(side: int) -> Array:
        by_gap = jax.nn.one_hot(gaps[side], GAP_TYPES, dtype=inside.dtype)
        spread = (by_gap * factors[:, 1, side, None])[:, :, None] * inside[:, None, :dependents]
        return semiring.dot(spread.reshape(len(inside), -1), matrices.dependent[1 - side])

    left = jnp.concatenate([as_head(0), as_dependent(0)], 1)
    return left, jnp.concatenate([as_dependent(1), as_head(1)], 1)


def _sum_of_products(
    first: tuple[Array, Array],
    second: tuple[Array, Array],
    factor: Float[Array, "term row"],
    terms: Array,
    semiring: Semiring,
) -> Float[Array, "row group"]:
    """The sum over `terms` of factor * first * second, each a table and its [term, row] indices."""

    def add(step: Array, total: Array) -> Array:
        for offset in range(SPLITS_PER_STEP):
            term = step * SPLITS_PER_STEP + offset
            scaled = _take(first[0], first[1][term]) * factor[term][:, None]
            total = semiring.plus(total, scaled * _take(second[0], second[1][term]))
        return total

    zero = jnp.zeros((factor.shape[1], first[0].shape[1]), factor.dtype)
    return lax.fori_loop(0, -(-terms // SPLITS_PER_STEP), add, zero)


def _steps(chunk: Chunk) -> Int[Array, "term 1"]:
    longest = len(chunk.first_row) - 2
    count = -(-longest // SPLITS_PER_STEP) * SPLITS_PER_STEP
    return jnp.arange(1, count + 1, dtype=jnp.int32)[:, None]


def inside(rules: Rules, weights: Weights, chunk: Chunk, semiring: Semiring = SUM) -> Chart:
    """Fill the chart. Scales leave out each word's best leaf weight; `log_totals` adds it back."""
    chunk = jax.tree.map(jnp.asarray, chunk)
    matrices = _matrices(rules, rule_matrix(rules, weights))
    blocks, size = chunk.spans.token.shape
    leaves = _take(jnp.asarray(weights.leaves), chunk.words)
    leaves = jnp.exp(leaves - _best(leaves)[:, None])

    def fill(block: Array, chart: Chart) -> Chart:
        spans, factors, gaps = _block(chunk, block)
        width, split = spans.width[0], _steps(chunk)
        real = split < width
        left = real * span_row(chunk.first_row, split, spans.token, spans.sentence)
        right = real * span_row(chunk.first_row, width - split, spans.token + split, spans.sentence)
        scales = jnp.where(real, _take(chart.scale, left) + _take(chart.scale, right), EMPTY)
        scale = jnp.maximum(scales.max(0), EMPTY)
        by_group = _sum_of_products(
            (chart.left, left),
            (chart.right, right),
            real * jnp.exp(scales - scale),
            width - 1,
            semiring,
        )
        values = semiring.dot(by_group, matrices.parent)
        values = jnp.where(width == 1, _take(leaves, spans.token), values)
        top = values.max(1)
        scale = jnp.where(top > 0, jnp.where(width == 1, 0, scale) + jnp.log(top), EMPTY)
        values = jnp.where(values > NEGLIGIBLE * top[:, None], values / top[:, None], 0)
        new = Chart(values, scale, *_operands(values, matrices, factors, gaps, semiring))
        return jax.tree.map(lambda table, part: _put(table, block, part), chart, new)

    shapes = [(len(rules.groups_of),), (), rules.parent.shape, rules.parent.shape]
    empty = Chart(*(jnp.zeros((blocks * size, *shape), leaves.dtype) for shape in shapes))
    return lax.fori_loop(0, chunk.first_row[-1] // size, fill, empty)


def _best(leaves: Array) -> Array:
    return jnp.maximum(leaves.max(1), EMPTY)


def root_rows(chunk: Chunk) -> Int[Array, " sentence"]:
    sentences = jnp.arange(len(chunk.starts), dtype=jnp.int32)
    rows = span_row(jnp.asarray(chunk.first_row), chunk.lengths, chunk.starts, sentences)
    return jnp.where(chunk.lengths > 0, rows, 0)


def log_totals(
    chart: Chart, weights: Weights, chunk: Chunk, semiring: Semiring = SUM
) -> Float[Array, " sentence"]:
    """Each sentence's log weight: -inf if it has no derivation, and in padding."""
    rows, tokens = root_rows(chunk), len(chunk.words)
    total = semiring.total(_take(chart.inside, rows) * jnp.exp(weights.root), axis=1)
    real = chunk.spans.width.ravel()[:tokens] == 1
    best = jnp.where(real, _best(_take(jnp.asarray(weights.leaves), chunk.words)), 0)
    taken_out = jax.ops.segment_sum(best, chunk.spans.sentence.ravel()[:tokens], len(rows))
    return jnp.where(chunk.lengths > 0, jnp.log(total) + chart.scale[rows] + taken_out, -jnp.inf)


def outside(rules: Rules, weights: Weights, chunk: Chunk, chart: Chart) -> Weights:
    """The gradient of the summed `log_totals`: expected counts, with one leaf row per token.

    Autodiff of `inside` would keep a copy of the chart for every block. This walks the blocks
    backwards instead, and differentiates only the step within a block.
    """
    chunk = jax.tree.map(jnp.asarray, chunk)
    by_group, pull_rules = jax.vjp(
        lambda log_rules: rule_matrix(rules, weights._replace(rules=log_rules)), weights.rules
    )
    matrices = _matrices(rules, by_group)
    size, tokens = chunk.spans.token.shape[1], len(chunk.words)
    used = chunk.first_row[-1] // size
    root = jnp.exp(weights.root)

    def walk(step: Array, state: tuple[Array, ...]) -> tuple[Array, ...]:
        outer, d_dependent, roots, leaves = state
        block = used - 1 - step
        spans, factors, gaps = _block(chunk, block)
        values, scale = _get(chart.inside, block, size), _get(chart.scale, block, size)
        width, extra = spans.width[0], _steps(chunk)

        def through_parents(room: Array, start: Array, sibling_start: Array, table: Array) -> Array:
            real = extra <= room
            parent = real * span_row(chunk.first_row, width + extra, start, spans.sentence)
            sibling = real * span_row(chunk.first_row, extra, sibling_start, spans.sentence)
            ratio = scale + _take(chart.scale, sibling) - _take(chart.scale, parent)
            factor = real * jnp.exp(jnp.minimum(ratio, 80))
            total = _sum_of_products((table, sibling), (outer, parent), factor, room.max(), SUM)
            return jnp.minimum(total, 1e30)

        earlier = spans.token - extra
        d_left = through_parents(spans.after, spans.token, spans.token + width, chart.right)
        d_right = through_parents(spans.before, earlier, earlier, chart.left)
        _, pull = jax.vjp(
            lambda values, dependent: _operands(
                values, matrices._replace(dependent=dependent), factors, gaps, SUM
            ),
            values,
            matrices.dependent,
        )
        d_values, d_here = pull((d_left, d_right))

        total = (values * root).sum(1, keepdims=True)
        whole = (spans.width > 0) & (spans.before + spans.after == 0)
        d_root = jnp.where(whole[:, None] & (total > 0), root / total, 0)
        d_values = jnp.where(values > 0, d_values + d_root, 0)
        return (
            _put(outer, block, _matmul(d_values, matrices.parent.T)),
            d_dependent + d_here,
            roots + (d_root * values).sum(0),
            # Wider blocks land in a spare block at the end.
            _put(leaves, jnp.where(width == 1, block, len(leaves) // size - 1), d_values * values),
        )

    start = (
        jnp.zeros_like(chart.left),
        jnp.zeros_like(matrices.dependent),
        jnp.zeros_like(root),
        jnp.zeros(((tokens // size + 2) * size, len(root)), root.dtype),
    )
    _, d_dependent, roots, leaves = lax.fori_loop(0, used, walk, start)
    (counts,) = pull_rules(d_dependent.mT.reshape(by_group.shape))
    return Weights(roots, counts, leaves[:tokens])
