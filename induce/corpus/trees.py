"""Dependency trees as arrays over a sentence's words, with its punctuation left out."""

from collections.abc import Sequence

import numpy as np
from jaxtyping import Bool, Int

from induce.corpus.sentence import Sentence
from induce.system.errors import InputError

ROOT, UNKNOWN_HEAD = -1, -2


def word_heads(heads: Sequence[int | None], positions: Sequence[int]) -> Int[np.ndarray, " word"]:
    """Renumber CoNLL's heads as indices into `positions`. Other words hand up their dependents."""
    index_of: dict[int | None, int] = {word + 1: index for index, word in enumerate(positions)}
    index_of |= {0: ROOT, None: UNKNOWN_HEAD}
    renumbered = []
    for word in positions:
        head = heads[word]
        for _ in heads:
            if head is None or head in index_of:
                break
            head = heads[head - 1]
        renumbered.append(UNKNOWN_HEAD if head == word + 1 else index_of.get(head, UNKNOWN_HEAD))
    return np.array(renumbered, int)


def crossing(heads: Int[np.ndarray, " word"]) -> Bool[np.ndarray, " word"]:
    """Mark a few words whose arcs make the tree non-projective. The root's comes from the left."""
    words = np.arange(len(heads))
    left, right = np.minimum(words, heads), np.maximum(words, heads)
    crosses = (left[:, None] < left) & (left < right[:, None]) & (right[:, None] < right)
    known = heads != UNKNOWN_HEAD
    crosses = (crosses | crosses.T) & known & known[:, None]
    dropped = np.zeros(len(heads), bool)
    while crosses.any():
        # Drop the arc with the most crossings, then the longest, and the root's last.
        crossings = np.where(heads >= 0, crosses.sum(1), 0)
        worst = np.argmax(crossings * 2 * len(heads) + np.where(crosses.any(1), right - left, 0))
        dropped[worst], crosses[worst], crosses[:, worst] = True, False, False
    return dropped


def on_cycle(heads: Sequence[int | None]) -> int | None:
    """Find a word, counted from 1, that CoNLL's `heads` make its own ancestor."""
    visited = [0] * (len(heads) + 1)
    for start in range(1, len(heads) + 1):
        word: int | None = start
        while word and not visited[word]:
            visited[word], word = start, heads[word - 1]
        if word and visited[word] == start:
            return word
    return None


def top_down(children: Sequence[Sequence[int]], root: int = ROOT) -> list[int]:
    """List the words under `root`, each after its head, given each word's dependents."""
    order = list(children[root])
    for word in order:
        order += children[word]
    return order


def check_tree(tree: Sentence, place: str = "A sentence") -> None:
    heads, place = tree.given_heads, tree.place or place
    if any(head is not None and not 0 <= head <= len(tree) for head in heads):
        raise InputError(
            f"{place}: a head is not among the {len(tree)} words. Correct it, or write _."
        )
    if word := on_cycle(heads):
        raise InputError(
            f"{place}: the heads run in a circle through word {word}, '{tree.words[word - 1]}'. "
            "Correct one of them, or write _."
        )
