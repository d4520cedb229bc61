"""What goes into the chart when parsing, and what comes out."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from jaxtyping import Float, Int

from induce.ccg.category import Category
from induce.ccg.derivation import Derivation
from induce.corpus.sentence import Sentence
from induce.derivations.evidence import KnownTree

SAMPLES, FEW_SAMPLES = 32, 8
"""How many derivations are drawn to choose a tree, and to advise a parser that has a network."""


class Piece(NamedTuple):
    """A stretch of a sentence that fits one chart."""

    leaves: Float[np.ndarray, "word symbol"]
    gaps: Int[np.ndarray, " word"]
    classes: np.ndarray
    """Each word's class, which the repairs of a head scheme read."""
    tree: KnownTree | None = None
    """The arcs that the user asked to keep."""

    def cut(self, start: int, end: int) -> "Piece":
        tree = self.tree and self.tree.cut(start, end)
        return Piece(self.leaves[start:end], self.gaps[start:end], self.classes[start:end], tree)


class Analysis(NamedTuple):
    """One derivation of a piece. Positions count from the piece's first word."""

    nodes: list[list[int]]
    """(start, split, end, rule) in preorder."""
    symbols: list[int]
    heads: list[int]
    """The head of each word, or -1 for the root."""
    gap_heads: list[int]
    """For each word, the head of punctuation before it: the dependent that the gap sets off."""
    head_posterior: list[float]
    gap_posterior: list[float]
    category_posterior: list[float]
    log_weight: float
    sampled_heads: Int[np.ndarray, "draw word"]
    """`heads` in each derivation that was drawn from the posterior."""


class Outcome(NamedTuple):
    """The result of parsing one piece."""

    log_total: float
    analyses: list[Analysis]
    """The chosen derivations, of which there are none if the piece cannot be derived."""
    fragments: list[tuple[int, int]]
    """If it cannot, the fewest derivable spans that cover it."""


class ChartParse(NamedTuple):
    """A sentence as the grammar alone parses it. It is the input of the arc model."""

    sentence: Sentence
    derivation: Callable[[], Derivation]
    """Builds the derivation, which most parses never need."""
    categories: list[Category]
    heads: Int[np.ndarray, " word"]
    """The derivation's tree, numbered as in CoNLL: from 1, with 0 for the root."""
    head_posterior: Float[np.ndarray, " word"]
    category_posterior: Float[np.ndarray, " word"]
    sampled_heads: Int[np.ndarray, "draw word"]
    """`heads` in each derivation that was drawn from the posterior."""
    log_probability: float | None = None
    """The log weight of the sentence, or None if fragments were joined."""
    log_posterior: float | None = None
    alternatives: tuple["ChartParse", ...] = ()
