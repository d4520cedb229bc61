"""Dependency trees as arrays over a sentence's words, with its punctuation left out."""

from collections.abc import Sequence

import numpy as np
from jaxtyping import Bool, Int

from induce.corpus.sentence import Sentence
from induce.system.errors import InputError

ROOT, UNKNOWN_HEAD = -1, -2


def word_heads(heads: Sequence[int | None], positions: Sequence[int]) -> Int[np.ndarray, " word"]:
    """From CoNLL's heads to places among `positions`. Other words hand up their dependents."""
    place: dict[int | None, int] = {at + 1: index for index, at in enumerate(positions)}
    place |= {0: ROOT, None: UNKNOWN_HEAD}
    found = []
    for at in positions:
        head = heads[at]
        for _ in heads:
            if head is None or head in place:
                break
            head = heads[head - 1]
        found.append(UNKNOWN_HEAD if head == at + 1 else place.get(head, UNKNOWN_HEAD))
    return np.array(found, int)


def crossing(heads: Int[np.ndarray, " word"]) -> Bool[np.ndarray, " word"]:
    """A few words without whose arcs the tree is projective. The root's arc comes from the left."""
    words = np.arange(len(heads))
    left, right = np.minimum(words, heads), np.maximum(words, heads)
    crosses = (left[:, None] < left) & (left < right[:, None]) & (right[:, None] < right)
    known = heads != UNKNOWN_HEAD
    crosses = (crosses | crosses.T) & known & known[:, None]
    dropped = np.zeros(len(heads), bool)
    while crosses.any():
        worst = np.argmax(
            crosses.sum(1) * (heads >= 0) * 2 * len(heads) + (right - left) * crosses.any(1)
        )
        dropped[worst], crosses[worst], crosses[:, worst] = True, False, False
    return dropped


def on_cycle(heads: Sequence[int | None]) -> int | None:
    """A word, counted from 1, that CoNLL's `heads` make its own ancestor."""
    visited = [0] * (len(heads) + 1)
    for first in range(1, len(heads) + 1):
        word: int | None = first
        while word and not visited[word]:
            visited[word], word = first, heads[word - 1]
        if word and visited[word] == first:
            return word
    return None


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
