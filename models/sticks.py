"""Truncated stick-breaking (Sethuraman 1994): p_k = V_k prod_{j<k} (1 - V_j).

Several sticks lie end to end in one `Ragged`. The last piece of each is what is left, so a stick
of K pieces has K - 1 breaks.
"""

from typing import Any

from jaxtyping import Float, Int

from .arrays import jit_unless_numpy, namespace
from .ragged import Ragged
from .structure import Shared

BREAKS = "_breaks"
"""The suffix that turns a family's name into that of the site of its breaks."""


@jit_unless_numpy
def broken_pieces(sticks: Ragged) -> Int[Any, " cut"]:
    """The piece that each break cuts off: all but the last of each stick."""
    xp = namespace(sticks)
    cuts = xp.arange(len(sticks.row) - len(sticks.last))
    ends = sticks.last - xp.arange(len(sticks.last))
    return cuts + xp.searchsorted(ends, cuts, side="right")


@jit_unless_numpy
def stick_weights(breaks: Float[Any, " cut"], sticks: Ragged) -> Float[Any, " piece"]:
    xp = namespace(breaks, sticks)
    # A break that rounds to 0 or 1 would leave some piece no weight at all.
    limits = xp.finfo(breaks.dtype)
    breaks = xp.clip(breaks, limits.tiny, 1 - limits.eps)
    row, last = sticks
    piece, zero, one = xp.arange(len(row)), xp.asarray(0), xp.asarray(1)
    first = xp.append(zero, last + 1)[row]
    log_kept = xp.cumsum(xp.append(zero, xp.log1p(-breaks)))
    taken = xp.where(piece == last[row], 1, xp.append(breaks, one)[piece - row])
    return taken * xp.exp(log_kept[piece - row] - log_kept[first - row])


def break_counts(family: Shared, tables: Float[Any, " cell"]) -> Float[Any, "2 cut"]:
    """What `tables` add to each break's Beta: the count of its piece, and of all later ones."""
    by_piece = family.per_piece(tables)
    later = family.sticks.sum_after(by_piece).clip(0)
    return namespace(by_piece).stack([by_piece, later])[:, broken_pieces(family.sticks)]
