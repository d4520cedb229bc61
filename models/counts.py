"""Sums over a batch of chunks, on one device or sharded over many."""

from collections.abc import Callable
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
from jax import Array, lax
from jax.sharding import Mesh, PartitionSpec
from jaxtyping import Float

from .arrays import namespace
from .batch import NO_FACTORS, Chunk
from .chart import inside, log_totals, outside
from .rules import Rules
from .weights import Weights

AXIS = "chunk"


class Counts(NamedTuple):
    log_likelihood: Float[Any, ""]
    """The sentences' log weight: -inf if one has no derivation, or underflows single precision."""
    counts: Weights


def per_token(weights: Weights, chunk: Chunk) -> tuple[Weights, Chunk]:
    """Give each token its own leaf row, so that the vocabulary is no part of the shapes."""
    xp = namespace(weights, chunk)
    leaves = xp.asarray(weights.leaves)[chunk.words] + chunk.leaf_factors
    words = xp.arange(len(chunk.words), dtype="int32")
    return weights._replace(leaves=leaves), chunk._replace(words=words, leaf_factors=NO_FACTORS)


def count_chunk(rules: Rules, weights: Weights, chunk: Chunk) -> tuple[Array, Weights]:
    """One inside-outside pass: each sentence's log total, and counts with a leaf row per token."""
    chart = inside(rules, weights, chunk)
    return log_totals(chart, weights, chunk), outside(rules, weights, chunk, chart)


def _total(totals: Float[Array, " sentence"], chunk: Chunk) -> Float[Array, ""]:
    return jnp.where(chunk.lengths > 0, totals, 0).sum(dtype=float)


def sum_over_chunks(
    count: Callable[[Rules, Weights, Chunk, Any], tuple[Array, Weights]],
    rules: Rules,
    weights: Weights,
    batch: Chunk,
    extra: Any = None,
    mesh: Mesh | None = None,
) -> Counts:
    """Add up `count`, which gives a chunk's log totals and its counts with a leaf row per token.

    `extra` holds anything else that differs by chunk. With a `mesh`, each device takes its share
    of the chunks, whose number must be a multiple of the mesh's size.
    """

    def local(rules: Rules, weights: Weights, batch: Chunk, extra: Any) -> Counts:
        def add(so_far: Counts, inputs: tuple[Chunk, Any]) -> tuple[Counts, None]:
            (chunk, its_extra), old = inputs, so_far.counts
            totals, new = count(rules, *per_token(weights, chunk), its_extra)
            leaves = old.leaves.at[chunk.words].add(new.leaves)
            summed = Weights(old.root + new.root, old.rules + new.rules, leaves)
            return Counts(so_far.log_likelihood + _total(totals, chunk), summed), None

        zero = Counts(jnp.zeros(()), jax.tree.map(jnp.zeros_like, weights))
        return lax.scan(add, zero, (batch, extra))[0]

    if mesh is None:
        return local(rules, weights, batch, extra)
    shared, split = PartitionSpec(), PartitionSpec(AXIS)
    return jax.shard_map(
        lambda *arguments: lax.psum(local(*arguments), AXIS),
        mesh=mesh,
        in_specs=(shared, shared, split, split),
        out_specs=shared,
        check_vma=False,
    )(rules, weights, batch, extra)


@jax.jit
def expected_counts(rules: Rules, weights: Weights, batch: Chunk) -> Counts:
    """Run one inside-outside pass over a batch."""
    return sum_over_chunks(lambda *arguments: count_chunk(*arguments[:3]), rules, weights, batch)


@jax.custom_vjp
def log_likelihood(rules: Rules, weights: Weights, batch: Chunk) -> Float[Array, ""]:
    """The log weight of the batch. Its gradient with respect to `weights` is their counts."""

    def total(chunk: Chunk) -> Array:
        by_token = per_token(weights, chunk)
        return _total(log_totals(inside(rules, *by_token), *by_token), chunk)

    return lax.map(total, batch).sum()


def _scale_counts(counts: Weights, cotangent: Array) -> tuple[None, Weights, None]:
    return None, jax.tree.map(lambda count: count * cotangent.astype(count.dtype), counts), None


log_likelihood.defvjp(lambda *arguments: tuple(expected_counts(*arguments)), _scale_counts)
