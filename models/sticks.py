"""Truncated stick-breaking (Sethuraman 1994): p_k = V_k prod_{j<k} (1 - V_j).

Several sticks lie end to end in one `Ragged`. The last piece of each is what is left, so a stick
of K pieces has K - 1 breaks.
"""

import jax
import jax.numpy as jnp
from jax import Array
from jaxtyping import Float, Int

from .ragged import Ragged
from .structure import Shared


@jax.jit
def broken_pieces(sticks: Ragged) -> Int[Array, " cut"]:
    """The piece that each break cuts off: all but the last of each stick."""
    cuts = jnp.arange(len(sticks.row) - len(sticks.last))
    ends = sticks.last - jnp.arange(len(sticks.last))
    return cuts + (cuts[:, None] >= ends).sum(1)


@jax.jit
def stick_weights(breaks: Float[Array, " cut"], sticks: Ragged) -> Float[Array, " piece"]:
    # A break that rounds to 0 or 1 would leave some piece no weight at all.
    limits = jnp.finfo(breaks.dtype)
    breaks = jnp.clip(breaks, limits.tiny, 1 - limits.eps)
    row, last = sticks
    piece = jnp.arange(len(row))
    first = jnp.append(0, last + 1)[row]
    log_kept = jnp.cumsum(jnp.append(0, jnp.log1p(-breaks)))
    taken = jnp.where(piece == last[row], 1, jnp.append(breaks, 1)[piece - row])
    return taken * jnp.exp(log_kept[piece - row] - log_kept[first - row])


def break_counts(family: Shared, tables: Float[Array, " cell"]) -> Float[Array, "2 cut"]:
    """What `tables` add to each break's Beta: the count of its piece, and of all later ones."""
    own = family.per_piece(tables)
    later = jnp.maximum(family.sticks.sum_after(own), 0)
    return jnp.stack([own, later])[:, broken_pieces(family.sticks)]
