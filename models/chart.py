"""The CKY chart: one inside recursion, under sum or max, and its gradient.

A span sums over each group's dependents once, when it is built, so a split point costs one
multiply-add per group and not one per rule. Spans are the innermost axis of every table, so each
of those is a vector operation on a block of spans.

Each span's weights are divided by their largest, whose logarithm is kept in `Chart.scale`.
"""

from collections.abc import Callable
from functools import partial, reduce
from typing import NamedTuple, TypeVar

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array, lax
from jaxtyping import Float, Int

from .batch import GAP_TYPES, Chunk
from .rules import Groups, Rules
from .weights import Weights

T = TypeVar("T")

EMPTY = -1e30
"""The scale of a span that nothing derives. Finite, so that differences are never NaN."""
NEGLIGIBLE = 1e-25
"""Weights this far below their span's best are dropped, which keeps outside weights in range."""
LARGEST_EXPONENT = 80
"""Single precision overflows a little above this."""
TERMS_PER_STEP = 3
"""How many terms a loop adds at once. More need fewer passes over the sums, but more padding."""
HEAD, DEPENDENT = range(2)


class Chart(NamedTuple):
    inside: Float[Array, "symbol column"]
    scale: Float[Array, " column"]
    as_dependent: tuple[Float[Array, "_group column"], ...]
    """The span's weight times its rule's, as the dependent of each group, by the head's side."""
    taken_out: Float[Array, " sentence"]
    """The sum of the words' best log weights. The scales leave it out, to stay precise."""


class Semiring(NamedTuple):
    plus: Callable[[Array, Array], Array]
    total: Callable[..., Array]
    dot: Callable[[Array, Array], Array]


def matmul(matrix: Array, columns: Array) -> Array:
    # A GPU would otherwise round the operands to ten bits.
    return jnp.matmul(matrix, columns, precision="highest")


def _max_times(matrix: Array, columns: Array) -> Array:
    return jnp.max(matrix[:, :, None] * columns, axis=1)


SUM = Semiring(jnp.add, jnp.sum, matmul)
MAX = Semiring(jnp.maximum, jnp.max, _max_times)


def rule_matrix(groups: Groups, log_rules: Array) -> Float[Array, "group gap_and_dependent"]:
    by_gap = jnp.where(groups.rule_at[..., None] >= 0, jnp.exp(log_rules)[groups.rule_at], 0)
    return by_gap.mT.reshape(len(by_gap), -1)


def take(table: Array, indices: Array) -> Array:
    """`table[indices]`, without the cost of allowing for negative ones."""
    return table.at[indices].get(mode="clip", wrap_negative_indices=False)


def _put(table: Array, column: Array, values: Array) -> Array:
    return lax.dynamic_update_slice_in_dim(table, values, column, -1, allow_negative_indices=False)


def _get(table: Array, column: Array, size: int) -> Array:
    axis = table.ndim - 1
    return lax.dynamic_slice_in_dim(table, column, size, axis, allow_negative_indices=False)


def _get_each(row: Array, columns: Int[Array, " term"], size: int) -> Float[Array, "term lane"]:
    return jax.vmap(lambda column: _get(row, column, size))(columns)


def _by_gap(groups: Groups, values: Array, meets: Array) -> Float[Array, "gap_and_dependent lane"]:
    """The spans' weights as dependents, and 0 under every gap type but the one that they meet."""
    met = meets == np.arange(GAP_TYPES, dtype=np.int32)[:, None, None]
    return jnp.where(met, take(values, groups.dependents), 0).reshape(-1, len(meets))


def _fold(add: Callable[[T, Int[Array, " term"]], T], terms: Array, start: T) -> T:
    """Pass `add` the numbers from 1 to `terms`, a few at a time. The last few can go beyond."""
    numbers = np.arange(1, TERMS_PER_STEP + 1, dtype=np.int32)
    steps = lax.div(terms + TERMS_PER_STEP - 1, np.int32(TERMS_PER_STEP))
    return lax.fori_loop(0, steps, lambda step, s: add(s, step * TERMS_PER_STEP + numbers), start)


class _Operand(NamedTuple):
    """A block of columns for each term, with a row for each group."""

    table: Array
    first_columns: Int[Array, " term"]
    rows: Int[Array, " group"] | None = None

    def read(self, term: int, size: int) -> Float[Array, "group lane"]:
        block = _get(self.table, self.first_columns[term], size)
        return block if self.rows is None else take(block, self.rows)


def _products(first: _Operand, shares: Float[Array, "term lane"], second: _Operand) -> list[Array]:
    # `first` is small enough that a share cannot make it infinite, which a 0 would turn to NaN.
    return [
        first.read(term, len(share)) * share * second.read(term, len(share))
        for term, share in enumerate(shares)
    ]


def _word_block(weights: Weights, chunk: Chunk, block: Array) -> tuple[Array, Array]:
    """The weights of a block of words, and their scales."""
    lanes = (block - 1) * chunk.block + np.arange(chunk.block, dtype=np.int32)
    token = take(chunk.starts, lax.rem(lanes, chunk.sentences)) + lax.div(lanes, chunk.sentences)
    leaves = take(weights.leaves, take(chunk.words, token)).T
    best = jnp.maximum(leaves.max(0), EMPTY)
    return jnp.exp(leaves - best), best


def _phrase_block(
    rules: Rules, chunk: Chunk, semiring: Semiring, chart: Chart, block: Array
) -> tuple[Array, Array]:
    """The weights of a block of phrases, from their children's, and their scales."""
    size, width = chunk.block, take(chunk.widths, block)
    offset = block * size - take(chunk.first_column, width)

    def children(split: Array) -> tuple[Array, Array]:
        """The first columns of the children. Splits beyond the span get the empty block."""
        left = take(chunk.first_column, split) + offset
        right = take(chunk.first_column, width - split) + offset + split * chunk.sentences
        return jnp.where(split < width, left, 0), jnp.where(split < width, right, 0)

    def scales(split: Array) -> Array:
        return reduce(jnp.add, (_get_each(chart.scale, child, size) for child in children(split)))

    empty = jnp.full(size, EMPTY, chart.scale.dtype)
    scale = _fold(lambda top, split: reduce(jnp.maximum, scales(split), top), width - 1, empty)

    def add(totals: list[Array], split: Array) -> list[Array]:
        columns, ratio, sums = children(split), scales(split) - scale, []
        for side, groups in enumerate(rules.sides):
            factors = _get_each(chunk.log_factors[HEAD, side], columns[side], size)
            factors += _get_each(chunk.log_factors[DEPENDENT, 1 - side], columns[1 - side], size)
            products = _products(
                _Operand(chart.inside, columns[side], groups.head),
                jnp.exp(ratio + factors),
                _Operand(chart.as_dependent[side], columns[1 - side]),
            )
            sums.append(reduce(semiring.plus, products, totals[side]))
        return sums

    zeros = [jnp.zeros((len(groups.head), size), scale.dtype) for groups in rules.sides]
    totals = zip(_fold(add, width - 1, zeros), rules.sides, strict=True)
    parts = (take(total, choice) for total, groups in totals for choice in groups.by_parent)
    return reduce(semiring.plus, parts), scale


def inside(rules: Rules, weights: Weights, chunk: Chunk, semiring: Semiring = SUM) -> Chart:
    """Fill the chart, a block at a time."""
    rules, weights, chunk = jax.tree.map(jnp.asarray, (rules, weights, chunk))
    matrices = [rule_matrix(groups, weights.rules) for groups in rules.sides]
    size, columns = chunk.block, chunk.margins.shape[1]

    def fill(block: Array, chart: Chart) -> Chart:
        first, words = block * size, take(chunk.widths, block) == 1
        values, scale = lax.cond(
            words,
            partial(_word_block, weights, chunk),
            partial(_phrase_block, rules, chunk, semiring, chart),
            block,
        )
        top = jnp.where(_get(chunk.margins[0], first, size) >= 0, values.max(0), 0)
        values *= jnp.where(top > 0, 1 / top, 0)
        values = jnp.where(values > NEGLIGIBLE, values, 0)
        new_scale = jnp.where(top > 0, jnp.where(words, 0, scale) + jnp.log(top), EMPTY)
        as_dependent = []
        for side, groups in enumerate(rules.sides):
            by_gap = _by_gap(groups, values, _get(chunk.meets[1 - side], first, size))
            summed = semiring.dot(matrices[side], by_gap)
            as_dependent.append(_put(chart.as_dependent[side], first, summed))
        return Chart(
            _put(chart.inside, first, values),
            _put(chart.scale, first, new_scale),
            tuple(as_dependent),
            _put(chart.taken_out, first, scale),
        )

    zeros = partial(jnp.zeros, dtype=weights.leaves.dtype)
    empty = Chart(
        zeros((len(weights.root), columns)),
        zeros(columns) + EMPTY,
        tuple(zeros((len(groups.head), columns)) for groups in rules.sides),
        zeros(columns),
    )
    chart = lax.fori_loop(np.int32(1), chunk.first_column[-1] // size, fill, empty)
    by_word = chart.taken_out[_word_columns(chunk)]
    return chart._replace(taken_out=jax.ops.segment_sum(by_word, chunk.owners, len(chunk.starts)))


def _word_columns(chunk: Chunk) -> Int[Array, " token"]:
    columns = chunk.column(chunk.owners, chunk.positions, chunk.positions + 1)
    return jnp.where(chunk.owners >= 0, columns, 0)


def root_weights(chart: Chart, weights: Weights, chunk: Chunk) -> tuple[Array, Array]:
    """Each sentence's column, and its scaled weight [symbol, sentence] with each root."""
    chunk = jax.tree.map(jnp.asarray, chunk)
    columns = chunk.column(jnp.arange(len(chunk.starts), dtype=np.int32), 0, chunk.lengths)
    columns = jnp.where(chunk.lengths > 0, columns, 0)
    return columns, chart.inside[:, columns] * jnp.exp(weights.root)[:, None]


def log_totals(
    chart: Chart, weights: Weights, chunk: Chunk, semiring: Semiring = SUM
) -> Float[Array, " sentence"]:
    """Each sentence's log weight: -inf if it has no derivation, and in padding."""
    columns, by_root = root_weights(chart, weights, chunk)
    return jnp.log(semiring.total(by_root, axis=0)) + chart.scale[columns] + chart.taken_out


def _through_parents(
    rules: Rules, chunk: Chunk, chart: Chart, outer: Array, side: int, block: Array, reach: Array
) -> tuple[Array, Array]:
    """The outside weights of a block's spans on `side`, by group, as heads and as dependents.

    No sibling has more than `reach` words.
    """
    size, width = chunk.block, take(chunk.widths, block)
    first, headed, other = block * size, rules.sides[side], rules.sides[1 - side]
    offset = first - take(chunk.first_column, width)

    def add(totals: tuple[Array, Array], extra: Array) -> tuple[Array, Array]:
        start = offset - side * extra * chunk.sentences
        sibling_start = start + (1 - side) * width * chunk.sentences
        parent = jnp.where(extra <= reach, take(chunk.first_column, width + extra) + start, 0)
        sibling = jnp.where(extra <= reach, take(chunk.first_column, extra) + sibling_start, 0)
        ratio = _get(chart.scale, first, size) + _get_each(chart.scale, sibling, size)
        ratio -= _get_each(chart.scale, parent, size)
        fits = extra[:, None] <= _get(chunk.margins[side], first, size)

        def total(role: int, siblings: _Operand, groups: Groups) -> Array:
            factors = _get(chunk.log_factors[role, side], first, size)
            factors += _get_each(chunk.log_factors[1 - role, 1 - side], sibling, size)
            shares = jnp.exp(jnp.where(fits, jnp.minimum(ratio + factors, LARGEST_EXPONENT), EMPTY))
            products = _products(siblings, shares, _Operand(outer, parent, groups.parent))
            return jnp.minimum(sum(products, totals[role]), 1e30)

        return (
            total(HEAD, _Operand(chart.as_dependent[side], sibling), headed),
            total(DEPENDENT, _Operand(chart.inside, sibling, other.head), other),
        )

    zeros = partial(jnp.zeros, dtype=outer.dtype)
    return _fold(add, reach, (zeros((len(headed.head), size)), zeros((len(other.head), size))))


def outside(rules: Rules, weights: Weights, chunk: Chunk, chart: Chart) -> Weights:
    """The gradient of the summed `log_totals`: expected counts, with one leaf row per token.

    Autodiff of `inside` would keep a copy of the chart for every block. This walks the blocks
    backwards instead, and each collects from its parents.
    """
    rules, weights, chunk = jax.tree.map(jnp.asarray, (rules, weights, chunk))
    matrices, pull_rules = jax.vjp(
        lambda log_rules: [rule_matrix(groups, log_rules) for groups in rules.sides], weights.rules
    )
    transposed = [matrix.T for matrix in matrices]
    size, used = chunk.block, chunk.first_column[-1] // chunk.block
    reach = chunk.margins.reshape(2, -1, size).max(2)
    columns, by_root = root_weights(chart, weights, chunk)
    totals = by_root.sum(0)
    inverse = jnp.where(totals > 0, 1 / totals, 0)
    as_root = jnp.zeros_like(chart.scale).at[columns].set(inverse)
    root = jnp.exp(weights.root)[:, None]

    def walk(step: Array, state: tuple[Array, list[Array]]) -> tuple[Array, list[Array]]:
        outer, d_matrices = state
        block = used - 1 - step
        values, d_matrices = _get(chart.inside, block * size, size), list(d_matrices)
        total = root * _get(as_root, block * size, size)
        for side, (headed, other) in enumerate([rules.sides, rules.sides[::-1]]):
            as_head, as_dependent = _through_parents(
                rules, chunk, chart, outer, side, block, take(reach[side], block)
            )
            meets = _get(chunk.meets[side], block * size, size)
            d_matrices[1 - side] += matmul(as_dependent, _by_gap(other, values, meets).T)
            joined, set_off = jnp.split(matmul(transposed[1 - side], as_dependent), GAP_TYPES)
            met = jnp.where(meets == 0, take(joined, other.place), take(set_off, other.place))
            total += jnp.where(other.place[:, None] >= 0, met, 0)
            total += sum(take(as_head, choice) for choice in headed.by_head)
        return _put(outer, block * size, jnp.where(values > 0, total, 0)), d_matrices

    start = jax.tree.map(jnp.zeros_like, (chart.inside, matrices))
    outer, d_matrices = lax.fori_loop(0, used - 1, walk, start)
    reached = size + len(chunk.words)
    leaves = take((outer[:, :reached] * chart.inside[:, :reached]).T, _word_columns(chunk))
    return Weights(matmul(by_root, inverse), pull_rules(d_matrices)[0], leaves)
