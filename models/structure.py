"""Which probabilities a grammar has, and how they multiply into the chart's weights."""

from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
from jaxtyping import Float, Int

from .arrays import jit_unless_numpy, namespace, sum_by
from .ragged import Ragged
from .rules import Rules
from .weights import Weights

Cells = dict[str, Float[Any, " _cell"]]
"""One array per family of distributions, with one value per licensed cell."""

REST = -1


class Flat(NamedTuple):
    """Independent Dirichlets, one per row."""

    rows: Ragged
    concentration: Float[Any, " cell"]


class Shared(NamedTuple):
    """Dirichlet processes, one per row, around stick-breaking base distributions."""

    rows: Ragged
    piece: Int[Any, " cell"]
    """The piece of the base that a cell stands for. One REST cell holds a row's unlicensed ones."""
    alpha: Float[Any, " row"]
    sticks: Ragged
    gamma: Float[Any, " stick"]

    @jit_unless_numpy
    def around(self, base: Float[Any, " piece"]) -> Float[Any, " cell"]:
        """Compute alpha * base. On a truncated support, a DP is the Dirichlet with these."""
        xp = namespace(base)
        licensed = xp.where(self.piece == REST, 0, base[self.piece])
        mass = xp.where(self.piece == REST, 1 - self.rows.sum(licensed)[self.rows.row], licensed)
        return self.alpha[self.rows.row] * xp.maximum(mass, 1e-12)

    def per_piece(self, values: Float[Any, " cell"]) -> Float[Any, " piece"]:
        """Sum the values of each piece's cells. REST cells are never used, so theirs are 0."""
        return sum_by(self.piece, values, len(self.sticks.row))


class Product(NamedTuple):
    """Weights, each a fixed factor times one cell from each of some families."""

    log_factor: Float[Any, "*weight"]
    cells: dict[str, Int[Any, "*#weight"]]

    def logs(self, log_probabilities: Cells) -> Float[Any, "*weight"]:
        terms = (log_probabilities[name][cells] for name, cells in self.cells.items())
        start = namespace(log_probabilities).asarray(self.log_factor)
        return sum(terms, start).astype("float32")


class Structure(NamedTuple):
    rules: Rules
    families: dict[str, Flat | Shared]
    root: Product
    binary: Product
    """The weights of the binary rules, shaped [rule, gap]."""
    lexical: Product
    """One weight per licensed (word, symbol), sorted by word."""
    words: Ragged
    symbol: Int[Any, " lexical"]

    @property
    def shared(self) -> dict[str, Shared]:
        families = self.families.items()
        return {name: family for name, family in families if isinstance(family, Shared)}


@jit_unless_numpy
def chart_weights(structure: Structure, log_probabilities: Cells) -> Weights:
    xp, root = namespace(structure, log_probabilities), structure.root.logs(log_probabilities)
    leaves = xp.full((len(structure.words.last), len(root)), -xp.inf, root.dtype)
    where = structure.words.row, structure.symbol
    lexical = structure.lexical.logs(log_probabilities)
    if xp is not np:
        leaves = leaves.at[where].set(lexical, unique_indices=True)
    else:
        leaves[where] = lexical
    return Weights(root, structure.binary.logs(log_probabilities), leaves)


def zero_cells(structure: Structure, xp: Any = np) -> Cells:
    """A zero for every cell, in arrays of the namespace `xp`."""
    return {name: xp.zeros(len(family.rows.row)) for name, family in structure.families.items()}


def join(cells: dict[str, Float[Any, "*batch _cell"]]) -> Float[Any, "*batch cell"]:
    """Put the arrays end to end in the order of their names, which is also that under `jit`."""
    return namespace(cells).concatenate([cells[name] for name in sorted(cells)], axis=-1)


def split(values: Float[Any, " cell"], like: Cells) -> Cells:
    """Undo `join`."""
    ends = list(accumulate(like[name].shape[-1] for name in sorted(like)))
    return dict(zip(sorted(like), namespace(values).split(values, ends[:-1]), strict=True))


@jit_unless_numpy
def cell_counts(structure: Structure, counts: Weights) -> Cells:
    """Credit the counts of the chart's weights to the cells that they are products of."""
    lexical = counts.leaves[structure.words.row, structure.symbol]
    products = structure.root, structure.binary, structure.lexical
    cells = zero_cells(structure, namespace(structure, counts))
    for product, uses in zip(products, (counts.root, counts.rules, lexical), strict=True):
        for name, index in product.cells.items():
            cells[name] += sum_by(index, uses, len(cells[name]))
    return cells
