"""A taught tree is counted many times, but it is still one observation."""

import numpy as np
from jaxtyping import Float

from induce.hypotheses.families import WordRow
from induce.hypotheses.grammar_space import GrammarSpace
from induce.inference.posterior import Posterior

_MOST_PUNCTUATION = 0.25
"""Of the trees' words, whose stored number includes the marks that the grammar does not count."""


def entries_of(space: GrammarSpace, row: WordRow) -> slice:
    """Where the words of a row stand in the vocabulary."""
    first = space.vocabulary.row(row.terminal, row.words[0])
    return slice(first, first + len(row.words))


def repeat_variances(
    uses_in_trees: Float[np.ndarray, " entry"], repeats: float
) -> Float[np.ndarray, " entry"]:
    """What a count's variance has beyond the count itself.

    A use in a tree counts `repeats` times, and as a rule once more in the text. That adds
    `repeats + 1` to the count, and the square of it to the variance.
    """
    return uses_in_trees * repeats * (repeats + 1)


def bound_repeat_variances(
    space: GrammarSpace, posterior: Posterior
) -> Float[np.ndarray, " entry"]:
    """For a stored grammar that does not say which words its trees had.

    What was counted beyond the text tells how often the trees were repeated. Each word is then
    taken to occur in them as often as its count allows.
    """
    counts = np.zeros(len(space.vocabulary.entries))
    tree_words = posterior.diagnostics.get("taught", {}).get("words", 0)
    if not tree_words:
        return counts
    for row in space.word_rows:
        counts[entries_of(space, row)] += posterior.counts["word"][row.cells]
    fewest = max((counts.sum() - posterior.diagnostics["training"]["words"]) / tree_words, 1)
    most = fewest / (1 - _MOST_PUNCTUATION)
    return repeat_variances(np.minimum(counts // fewest, tree_words), most)
