"""Derivations read off a filled chart: sampled from the posterior, or the best one."""

from functools import partial
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
from jax import Array, lax
from jaxtyping import Float, Int

from models.batch import Chunk, span_row
from models.chart import Chart, Rules, Weights, root_rows, rule_matrix


class Nodes(NamedTuple):
    """Derivations for the sentences of a chunk, one per `draw`.

    A sentence of n words has n - 1 binary nodes. They lie in preorder at the indices of its first
    n - 1 tokens, so node i's left child is node i + 1 and its right child node i + split - start.
    """

    start: Int[Any, "draw token"]
    split: Int[Any, "draw token"]
    end: Int[Any, "draw token"]
    rule: Int[Any, "draw token"]
    """-1 where there is no node."""
    leaf: Int[Any, "draw token"]
    """The symbol of each word."""
    root: Int[Any, "draw sentence"]


def _choose(scores: Float[Array, "lane option"], uniform: Array | None) -> Int[Array, " lane"]:
    if uniform is None:
        return jnp.argmax(scores, axis=1).astype(jnp.int32)
    running = lax.associative_scan(jnp.add, scores, axis=1)
    # Rounding must never pick an option of weight zero.
    passed = (running >= uniform[:, None] * running[:, -1:]) & (scores > 0)
    chosen = jnp.where(passed.any(1), jnp.argmax(passed, axis=1), jnp.argmax(scores, axis=1))
    return chosen.astype(jnp.int32)


def read_derivations(
    rules: Rules,
    weights: Weights,
    chunk: Chunk,
    chart: Chart,
    uniforms: Float[Array, "draw token 2"] | None = None,
) -> Nodes:
    """Sample with `uniforms` from a chart filled under SUM, or take the best from one under MAX.

    A sentence reads only the uniforms at its own tokens. What comes back for a sentence that has
    no derivation means nothing.
    """
    rules, chunk = jax.tree.map(jnp.asarray, (rules, chunk))
    draws, tokens = (1, len(chunk.words)) if uniforms is None else uniforms.shape[:2]
    lanes, longest = 2 * chunk.spans.token.shape[1], len(chunk.first_row) - 2
    by_group, roots = rule_matrix(rules, weights), root_rows(chunk)
    half, dependents = len(rules.parent) // 2, rules.rule_at.shape[1]
    reaches = [size for size in (4, 12, 32) if size < longest] + [longest]
    needed = draws * (chunk.lengths > 0).sum(dtype=jnp.int32)

    def run_lanes(group: Array, state: tuple[Array, Array]) -> tuple[Array, Array]:
        """Each lane follows one derivation of one sentence, a node per step."""
        lane = group * lanes + jnp.arange(lanes, dtype=jnp.int32)
        sentence, draw = jnp.divmod(jnp.minimum(lane, needed - 1), draws)
        first, length = chunk.starts[sentence], chunk.lengths[sentence]

        def uniform(token: Array, which: int) -> Array | None:
            return None if uniforms is None else uniforms[draw, token, which]

        def row(start: Array, end: Array) -> Array:
            return span_row(chunk.first_row, end - start, start, sentence)

        def choose_split(reach: int, node: Array, start: Array, end: Array, groups: Array) -> Array:
            split = start + jnp.arange(1, reach + 1, dtype=jnp.int32)[:, None]
            real = (split < end).T
            left, right = real * row(start, split).T, real * row(split, end).T
            scales = jnp.where(real, chart.scale[left] + chart.scale[right], -jnp.inf)
            factor = jnp.exp(scales - jnp.maximum(scales.max(1, keepdims=True), -1e38))
            columns = jnp.maximum(groups, 0)[:, None]
            scores = chart.left[left[..., None], columns] * chart.right[right[..., None], columns]
            scores = scores * factor[..., None] * (groups >= 0)[:, None]
            return _choose(scores.reshape(lanes, -1), uniform(node, 0))

        def schedule(table: Array, node: Array, span: tuple[Array, ...], live: Array) -> Array:
            """Note a constituent: as the node to expand at `node`, or if a word, as a leaf."""
            start, end, _ = span
            slot = jnp.where(end - start == 1, tokens + start, node)
            slot = jnp.where(live, slot, 2 * tokens)
            return table.at[draw, slot].set(jnp.stack(span, 1), mode="drop")

        def expand(step: Array, state: tuple[Array, Array]) -> tuple[Array, Array]:
            constituents, choices = state
            node, live = first + step, step < length - 1
            start, end, symbol = constituents[draw, node].T
            groups = rules.groups_of[symbol]
            splits = jnp.where(live, end - start - 1, 0).max()
            choice = lax.switch(
                (splits > jnp.array(reaches[:-1], jnp.int32)).sum(),
                [partial(choose_split, reach) for reach in reaches],
                node,
                start,
                end,
                groups,
            )
            offset, option = jnp.divmod(choice, groups.shape[1])
            split, group = start + 1 + offset, groups[jnp.arange(lanes), option]
            head_left = group < half
            below = chart.inside[jnp.where(head_left, row(split, end), row(start, split))]
            scores = below[:, :dependents] * by_group[group, chunk.gaps[split]]
            dependent, head = _choose(scores, uniform(node, 1)), rules.head[group]

            left = (start, split, jnp.where(head_left, head, dependent))
            right = (split, end, jnp.where(head_left, dependent, head))
            constituents = schedule(constituents, node + 1, left, live)
            constituents = schedule(constituents, node + split - start, right, live)
            made = jnp.stack([split, rules.rule_at[group, dependent]], 1)
            return constituents, choices.at[draw, jnp.where(live, node, tokens)].set(
                made, mode="drop"
            )

        scores = chart.inside[roots[sentence]] * jnp.exp(weights.root)
        whole = (first, first + length, _choose(scores, uniform(first + length - 1, 0)))
        constituents = schedule(state[0], first, whole, length > 0)
        return lax.fori_loop(0, length.max() - 1, expand, (constituents, state[1]))

    empty = (
        jnp.zeros((draws, 2 * tokens, 3), jnp.int32),
        jnp.full((draws, tokens, 2), -1, jnp.int32),
    )
    constituents, choices = lax.fori_loop(0, -(-needed // lanes), run_lanes, empty)
    start, end, symbol = jnp.moveaxis(constituents, 2, 0)
    root = symbol[:, chunk.starts + tokens * (chunk.lengths == 1)]
    split, rule = jnp.moveaxis(choices, 2, 0)
    return Nodes(start[:, :tokens], split, end[:, :tokens], rule, symbol[:, tokens:], root)


def count_derivations(nodes: Nodes, weights: Weights, chunk: Chunk, totals: Array) -> Weights:
    """How often the derivations use each root, rule and leaf, with a leaf row per token."""
    tokens, dtype = len(chunk.words), weights.root.dtype
    derived = jnp.isfinite(totals).astype(dtype)
    is_word = chunk.spans.width.ravel()[:tokens] == 1
    counted = is_word * derived[chunk.spans.sentence.ravel()[:tokens]]
    gaps = jnp.asarray(chunk.gaps)[nodes.split]
    return Weights(
        root=jnp.zeros_like(weights.root).at[nodes.root].add(derived),
        rules=jnp.zeros_like(weights.rules).at[nodes.rule, gaps].add(counted * (nodes.rule >= 0)),
        leaves=jax.nn.one_hot(nodes.leaf, len(weights.root), dtype=dtype).sum(0) * counted[:, None],
    )
