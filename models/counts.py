"""Sums over a batch of chunks, on one device or sharded over many."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
from jax import Array, lax
from jax.sharding import Mesh, PartitionSpec
from jaxtyping import Float

from .batch import Chunk
from .chart import Weights, inside, log_totals, outside
from .rules import Rules

AXIS = "chunk"
WIDE_VECTORS = {"xla_cpu_prefer_vector_width": 512} if jax.__version_info__ < (0, 13) else None
"""XLA uses half of AVX-512's width unless asked, and refuses an option that its version lacks."""


class Counts(NamedTuple):
    log_likelihood: Float[Array, ""]
    """Summed over the sentences that have a derivation."""
    counts: Weights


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
        def add(so_far: Counts, item: tuple[Chunk, Any]) -> tuple[Counts, None]:
            totals, new = count(rules, weights, *item)
            old = so_far.counts
            leaves = old.leaves.at[item[0].words].add(new.leaves)
            total = jnp.where(jnp.isneginf(totals), 0, totals).sum(dtype=float)
            summed = Weights(old.root + new.root, old.rules + new.rules, leaves)
            return Counts(so_far.log_likelihood + total, summed), None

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


@partial(jax.jit, static_argnames="mesh")
def expected_counts(
    rules: Rules, weights: Weights, batch: Chunk, mesh: Mesh | None = None
) -> Counts:
    """One inside-outside pass."""

    def count(rules: Rules, weights: Weights, chunk: Chunk, _: None) -> tuple[Array, Weights]:
        chart = inside(rules, weights, chunk)
        return log_totals(chart, weights, chunk), outside(rules, weights, chunk, chart)

    return sum_over_chunks(count, rules, weights, batch, mesh=mesh)


tuned_counts = jax.jit(expected_counts, static_argnames="mesh", compiler_options=WIDE_VECTORS)
"""The same and faster, but JAX does not allow it inside another jitted function."""


@jax.custom_vjp
def log_likelihood(rules: Rules, weights: Weights, batch: Chunk) -> Float[Array, ""]:
    """The log weight of the batch. Its gradient with respect to `weights` is their counts."""

    def total(chunk: Chunk) -> Array:
        totals = log_totals(inside(rules, weights, chunk), weights, chunk)
        return jnp.where(jnp.isneginf(totals), 0, totals).sum(dtype=float)

    return lax.map(total, batch).sum()


def _scale_counts(counts: Weights, cotangent: Array) -> tuple[None, Weights, None]:
    return None, jax.tree.map(lambda count: count * cotangent.astype(count.dtype), counts), None


log_likelihood.defvjp(lambda *arguments: tuple(expected_counts(*arguments)), _scale_counts)
