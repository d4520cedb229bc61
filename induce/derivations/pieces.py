"""What goes into the chart when parsing, and what comes out."""

from typing import NamedTuple

import numpy as np
from jaxtyping import Float, Int

from induce.ccg.derivation import Parse
from induce.derivations.evidence import KnownTree


class Piece(NamedTuple):
    """A stretch of a sentence that fits one chart."""

    leaves: Float[np.ndarray, "word symbol"]
    gaps: Int[np.ndarray, " word"]
    classes: np.ndarray
    """Each word's class, which the repairs of a head scheme read."""
    tree: KnownTree | None = None
    """The arcs that the user asked to keep."""

    def cut(self, start: int, end: int) -> "Piece":
        own = slice(start, end)
        tree = self.tree and self.tree.cut(start, end)
        return Piece(self.leaves[own], self.gaps[own], self.classes[own], tree)


class Analysis(NamedTuple):
    """One derivation of a piece. Positions count from the piece's first word."""

    nodes: list[list[int]]
    """(start, split, end, rule) in preorder."""
    symbols: list[int]
    heads: list[int]
    """-1 for the root."""
    gap_heads: list[int]
    """For each word, the head of punctuation before it: the dependent that the gap sets off."""
    head_confidence: list[float]
    gap_confidence: list[float]
    category_confidence: list[float]
    log_weight: float
    votes: Int[np.ndarray, "draw word"]
    """`heads` in each derivation that was drawn from the posterior."""


class Outcome(NamedTuple):
    log_total: float
    analyses: list[Analysis]
    """Empty if the piece has no derivation."""
    fragments: list[tuple[int, int]]
    """In that case, the fewest spans that have one and cover it."""


class ChartParse(NamedTuple):
    """The grammar's own parse, before the arc model has read it."""

    parse: Parse
    votes: Int[np.ndarray, "draw word"]
    """`parse.heads` in each derivation that was drawn from the posterior."""
