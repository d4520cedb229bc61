"""The extra variance of counts in which each taught tree is repeated many times."""

import numpy as np
from jaxtyping import Float

from induce.hypotheses.families import WordRow
from induce.hypotheses.grammar_space import GrammarSpace


def entries_of(space: GrammarSpace, row: WordRow) -> slice:
    """Where the words of a row stand in the vocabulary."""
    first = space.vocabulary.row(row.terminal, row.words[0])
    return slice(first, first + len(row.words))


def repeat_variances(
    uses_in_trees: Float[np.ndarray, " entry"], repeats: float
) -> Float[np.ndarray, " entry"]:
    """The variance of each word's count, less the count itself.

    A use in a tree counts `repeats` times, and as a rule once more in the text. That adds
    `repeats + 1` to the count, and the square of it to the variance.
    """
    return uses_in_trees * repeats * (repeats + 1)
