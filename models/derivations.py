"""Derivations read off a filled chart: sampled from the posterior, or the best one."""

from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array, lax
from jaxtyping import Float, Int

from .batch import Chunk
from .chart import (
    DEPENDENT,
    EMPTY,
    HEAD,
    LARGEST_EXPONENT,
    Chart,
    Weights,
    matmul,
    root_weights,
    take,
)
from .rules import Rules

SPLITS_PER_STEP = 4


class Nodes(NamedTuple):
    """Derivations for the sentences of a chunk, one per `draw`.

    A sentence of n words has n - 1 binary nodes. They lie in preorder at the indices of its first
    n - 1 tokens, so node i's left child is node i + 1 and its right child node i + split - start.
    """

    start: Int[Any, "draw token"]
    split: Int[Any, "draw token"]
    end: Int[Any, "draw token"]
    rule: Int[Any, "draw token"]
    """The rule that each node uses; -1 where there is no node."""
    leaf: Int[Any, "draw token"]
    """The symbol of each word."""
    root: Int[Any, "draw sentence"]

    @staticmethod
    def blank(tokens: int, root: Int[np.ndarray, "1 sentence"]) -> "Nodes":
        """Make one draw with no nodes yet, for NumPy to fill in."""
        return Nodes._make([*np.full((5, 1, tokens), -1), root])


class _Search(NamedTuple):
    """A choice among options that come a few at a time."""

    target: Float[Array, " lane"] | None
    """Choose the option at which the running sum passes this; with None, the best option."""
    so_far: Float[Array, " lane"]
    """The sum or the best of the options seen."""
    chosen: Int[Array, " lane"]

    def consider(self, scores: Float[Array, "option lane"], first: Any = 0) -> "_Search":
        """Take in the next options, which are numbered from `first`."""
        if self.target is None:
            so_far = jnp.maximum(self.so_far, scores.max(0))
            hit = scores == so_far
        else:
            # Sums by matrix product compile and run faster than a scan.
            running = self.so_far + matmul(
                jnp.tri(len(scores) + 1, len(scores), -1, scores.dtype), scores
            )
            so_far, hit = running[-1], running[:-1] <= self.target
        # The last hit wins, so rounding can never pick an option of weight zero.
        numbers = first + jnp.arange(len(scores), dtype=scores.dtype)[:, None]
        last = jnp.where(hit & (scores > 0), numbers, 0).max(0).astype(jnp.int32)
        return _Search(self.target, so_far, jnp.maximum(self.chosen, last))


def _search(uniform: Array | None, total: Array) -> _Search:
    target = None if uniform is None else uniform * total
    return _Search(target, jnp.zeros_like(total), jnp.zeros_like(total, jnp.int32))


def _choose(scores: Float[Array, "option lane"], uniform: Array | None) -> Int[Array, " lane"]:
    return _search(uniform, scores.sum(0)).consider(scores).chosen


class _Constituents(NamedTuple):
    """One constituent for each lane. Positions count from the sentence's first word."""

    start: Int[Array, " lane"]
    end: Int[Array, " lane"]
    symbol: Int[Array, " lane"]


def _cells(table: Array, rows: Array, columns: Array) -> Array:
    return take(table.ravel(), rows * table.shape[1] + columns)


def _choose_split(
    rules: Rules,
    chunk: Chunk,
    chart: Chart,
    as_child: Float[Array, "role side column"],
    sentence: Array,
    node: _Constituents,
    uniform: Array | None,
) -> tuple[Array, Array]:
    """Choose where each node splits, and by which group. Left-headed groups are numbered first."""
    start, end, symbol = node
    column = chunk.column(sentence, start, end)
    scale = take(chart.scale, column)
    choices = [groups.by_parent[:, symbol] for groups in rules.sides]
    heads = [take(groups.head, choices[side]) for side, groups in enumerate(rules.sides)]
    count = sum(map(len, choices))

    def advance(state: tuple[Array, _Search]) -> tuple[Array, _Search]:
        done, search = state
        split = start + done + np.arange(1, SPLITS_PER_STEP + 1, dtype=np.int32)[:, None, None]
        children = chunk.column(sentence, start, split), chunk.column(sentence, split, end)
        scores = []
        for side in range(2):
            ratio = take(as_child[HEAD, side], children[side]) - scale
            ratio += take(as_child[DEPENDENT, 1 - side], children[1 - side])
            share = jnp.exp(jnp.where(split < end, jnp.minimum(ratio, LARGEST_EXPONENT), EMPTY))
            dependent = _cells(chart.as_dependent[side], choices[side], children[1 - side])
            scores.append(_cells(chart.inside, heads[side], children[side]) * share * dependent)
        options = jnp.concatenate(scores, 1).reshape(-1, len(start))
        return done + SPLITS_PER_STEP, search.consider(options, done * count)

    def undecided(state: tuple[Array, _Search]) -> Array:
        done, (target, so_far, _) = state
        return jnp.any((start + done + 1 < end) & (target is None or so_far <= target))

    search = _search(uniform, _cells(chart.inside, symbol, column))
    chosen = lax.while_loop(undecided, advance, (jnp.int32(0), search))[1].chosen
    groups = jnp.concatenate([choices[0], choices[1] + len(rules.sides[0].head)])
    offset, option = lax.div(chosen, np.int32(count)), lax.rem(chosen, np.int32(count))
    return start + 1 + offset, _cells(groups, option, jnp.arange(len(start), dtype=jnp.int32))


def read_derivations(
    rules: Rules,
    weights: Weights,
    chunk: Chunk,
    chart: Chart,
    uniforms: Float[Array, "draw token 2"] | None = None,
    sentences: Int[Any, ""] | None = None,
) -> Nodes:
    """Sample with `uniforms` from a chart filled under SUM, or take the best from one under MAX.

    A sentence reads only the uniforms at its own tokens. What comes back for a sentence that has
    no derivation means nothing, and the same holds past the first `sentences`.
    """
    rules, chunk = jax.tree.map(jnp.asarray, (rules, chunk))
    draws, tokens = (1, len(chunk.words)) if uniforms is None else uniforms.shape[:2]
    lanes, needed = chunk.block, draws * (chunk.sentences if sentences is None else sentences)
    by_root, as_child = root_weights(chart, weights, chunk)[1], chart.scale + chunk.log_factors
    members = rules.members
    dependents = rules.dependent[members]
    rule_weights = jnp.where(members[..., None] >= 0, jnp.exp(weights.rules)[members], 0)

    def run_lanes(number: Array, state: tuple[Array, Array]) -> tuple[Array, Array]:
        """Read a block of derivations: each lane follows one, a node per step."""
        lane = number * lanes + np.arange(lanes, dtype=np.int32)
        sentence, draw = jnp.divmod(jnp.minimum(lane, needed - 1), draws)
        first, length = take(chunk.starts, sentence), take(chunk.lengths, sentence)

        def uniform(position: Array, which: int) -> Array | None:
            return None if uniforms is None else uniforms[draw, first + position, which]

        def schedule(table: Array, index: Array, node: _Constituents, live: Array) -> Array:
            """Note a constituent: as the node to expand at `index`, or if a word, as a leaf."""
            slot = first + jnp.where(node.end - node.start == 1, tokens + node.start, index)
            slot = jnp.where(live, slot, 2 * tokens)
            return table.at[draw, slot].set(jnp.stack(node, 1), mode="drop")

        def expand(index: Array, state: tuple[Array, Array]) -> tuple[Array, Array]:
            constituents, choices = state
            live = index < length - 1
            node = _Constituents(*jnp.where(live, constituents[draw, first + index].T, 0))
            split, group = _choose_split(
                rules, chunk, chart, as_child, sentence, node, uniform(index, 0)
            )
            start, end, head_left = node.start, node.end, group < len(rules.sides[0].head)
            below = chunk.column(
                sentence, jnp.where(head_left, split, start), jnp.where(head_left, end, split)
            )
            scores = rule_weights[:, group, take(chunk.gaps, first + split)]
            scores *= _cells(chart.inside, dependents[:, group], below)
            rule = members[_choose(scores, uniform(index, 1)), group]
            head, dependent = take(rules.head, rule), take(rules.dependent, rule)

            left = _Constituents(start, split, jnp.where(head_left, head, dependent))
            right = _Constituents(split, end, jnp.where(head_left, dependent, head))
            constituents = schedule(constituents, index + 1, left, live)
            constituents = schedule(constituents, index + split - start, right, live)
            slot, made = jnp.where(live, first + index, tokens), jnp.stack([split, rule], 1)
            return constituents, choices.at[draw, slot].set(made, mode="drop")

        root, zero = _choose(by_root[:, sentence], uniform(length - 1, 0)), jnp.zeros_like(length)
        constituents = schedule(state[0], zero, _Constituents(zero, length, root), length > 0)
        return lax.fori_loop(0, length.max() - 1, expand, (constituents, state[1]))

    empty = (
        jnp.zeros((draws, 2 * tokens, 3), jnp.int32),
        jnp.full((draws, tokens, 2), -1, jnp.int32),
    )
    constituents, choices = lax.fori_loop(0, -(-needed // lanes), run_lanes, empty)
    start, end, symbol = jnp.moveaxis(constituents, 2, 0)
    root = symbol[:, chunk.starts + jnp.where(chunk.lengths == 1, tokens, 0)]
    split, rule = jnp.moveaxis(choices, 2, 0)
    first = chunk.starts[chunk.owners]
    start, split, end = (first + field[:, :tokens] for field in (start, split, end))
    return Nodes(start, split, end, rule, symbol[:, tokens:], root)


def count_derivations(
    nodes: Nodes, weights: Weights, chunk: Chunk, totals: Float[Any, " sentence"]
) -> Weights:
    """Count the derivations' uses of each root, rule and leaf, with a leaf row per token."""
    dtype = weights.root.dtype
    derived = jnp.isfinite(totals).astype(dtype)
    counted = jnp.where(chunk.owners >= 0, derived[chunk.owners], 0)
    by_node = jnp.where(nodes.rule >= 0, counted, 0)
    gaps = jnp.asarray(chunk.gaps)[nodes.split]
    return Weights(
        root=jnp.zeros_like(weights.root).at[nodes.root].add(derived),
        rules=jnp.zeros_like(weights.rules).at[nodes.rule, gaps].add(by_node),
        leaves=jax.nn.one_hot(nodes.leaf, len(weights.root), dtype=dtype).sum(0) * counted[:, None],
    )
