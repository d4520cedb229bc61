"""Let arcs cross where the evidence is strong, and keep punctuation out of the crossings."""

import numpy as np
from jaxtyping import Float, Int

from induce.trees.words import Words

LEAST_GAIN = 0.3
"""How much likelier than the projective tree's head another must be, for a word to move to it."""


def with_crossings(
    words: Words,
    heads: Int[np.ndarray, " word"],
    options: Int[np.ndarray, "word option"],
    probabilities: Float[np.ndarray, "word option"],
) -> Int[np.ndarray, " word"]:
    """Move words to much likelier heads, within a tree (McDonald and Pereira 2006)."""
    best = options[words.index, probabilities.argmax(1)]
    gain = probabilities.max(1) - np.where(options == heads[:, None], probabilities, 0).sum(1)
    is_free = (words.given_heads < 0) & ~words.is_mark & ~np.append(words.is_mark, True)[best]
    movers, heads = np.flatnonzero(is_free & (gain > LEAST_GAIN)), heads.copy()
    for word in movers[np.argsort(-gain[movers], kind="stable")].tolist():
        ancestor = best[word]
        while ancestor not in (word, words.size):
            ancestor = heads[ancestor]
        if ancestor != word and heads[word] != words.size:
            heads[word] = best[word]
    return heads


def with_projective_marks(
    words: Words, heads: Int[np.ndarray, " word"], moved: Int[np.ndarray, " moved"]
) -> Int[np.ndarray, " word"]:
    """In the `moved` words' sentences, give a neighbour each run of marks that crosses an arc.

    A mark whose head the user gave keeps it.
    """
    heads = heads.copy()
    for first in np.unique(words.first[moved]).tolist():
        span = np.arange(first, words.end[first])
        is_mark = words.is_mark[span]
        if is_mark.all():
            continue
        run, others = np.cumsum(~is_mark), span[~is_mark]
        is_free = is_mark & (words.given_heads[span] < 0) & (heads[span] != words.size)
        ends = np.where(heads[span] == words.size, first - 1, heads[span])
        low, high = np.minimum(span, ends), np.maximum(span, ends)
        crosses = (low[:, None] < low) & (low < high[:, None]) & (high[:, None] < high)
        is_moved = is_free & np.isin(run, run[is_free & (crosses.any(0) | crosses.any(1))])
        heads[span[is_moved]] = others[np.maximum(run[is_moved] - 1, 0)]
    return heads
