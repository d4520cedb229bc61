"""Truncated stick-breaking (Sethuraman 1994): p_k = V_k prod_{j<k} (1 - V_j).

Several sticks lie end to end in one `Ragged`. The last piece of each is what is left, so a stick
of K pieces has K - 1 breaks.
"""

import jax.numpy as jnp
from jax import Array
from jaxtyping import Float, Int

from models.ragged import Ragged


def broken_pieces(sticks: Ragged) -> Int[Array, " cut"]:
    """The piece that each break cuts off: all but the last of each stick."""
    cuts = jnp.arange(len(sticks.row) - len(sticks.last))
    return cuts + jnp.searchsorted(sticks.last - jnp.arange(len(sticks.last)), cuts, side="right")


def stick_weights(breaks: Float[Array, " cut"], sticks: Ragged) -> Float[Array, " piece"]:
    pieces, zero = broken_pieces(sticks), jnp.zeros(len(sticks.row), breaks.dtype)
    # A break that rounds to 0 or 1 would leave some piece no weight at all.
    limits = jnp.finfo(breaks.dtype)
    breaks = jnp.clip(breaks, limits.tiny, 1 - limits.eps)
    log_taken = zero.at[pieces].set(jnp.log(breaks))
    log_kept = zero.at[pieces].set(jnp.log1p(-breaks))
    before = sticks.sum(log_kept)[sticks.row] - sticks.sum_after(log_kept) - log_kept
    return jnp.exp(log_taken + before)


def break_counts(
    tables: Float[Array, " piece"], sticks: Ragged
) -> tuple[Float[Array, " cut"], Float[Array, " cut"]]:
    """What `tables` add to each break's Beta: the count of its piece, and of all later ones."""
    pieces = broken_pieces(sticks)
    return tables[pieces], jnp.maximum(sticks.sum_after(tables)[pieces], 0)
