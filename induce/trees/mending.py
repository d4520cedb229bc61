"""Choose the likeliest labels that UD allows together, and move a word where that costs less."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from jaxtyping import Bool, Float, Int

from induce.corpus.tag_names import UNIVERSAL
from induce.trees.conventions import NOMINAL_TAGS, Bans
from induce.trees.words import Words

BANNED = np.float32(1e3)
"""What a ban takes off a label's log probability. If all are banned, the likeliest still wins."""
_SECOND_FILLER = np.log(20)
"""The log odds that a second subject or object needs, where the user's trees have one."""
_ROUNDS = 50


class Mended(NamedTuple):
    heads: Int[np.ndarray, " word"]
    labels: Int[np.ndarray, " word"]


def mend(
    words: Words,
    bans: Bans,
    heads: Int[np.ndarray, " word"],
    scores: Float[np.ndarray, "word label"],
    cost_of_moving: Callable[[np.ndarray, np.ndarray], Float[np.ndarray, " word"]],
) -> Mended:
    """Take each word's best label, and ban the weaker party to each fault until none is left.

    A label that must stay has a score of -inf for all its rivals. `cost_of_moving` takes the
    present heads and others, and gives the loss in log probability, which may be infinite.
    """
    scores = scores - (bans.on_tag * BANNED)[words.external_tags]
    is_nominal, is_name = words.has(*NOMINAL_TAGS), np.append(words.has("PROPN"), False)
    is_adjective = words.external_tags == UNIVERSAL.index("ADJ")
    fixed_names = bans.among("fixed") & bans.on_tag[UNIVERSAL.index("PROPN")]
    present, labels, changed = scores.copy(), np.zeros(words.size, int), words.index
    for _ in range(_ROUNDS):
        is_barred = (changed < heads[changed])[:, None] & bans.before_head
        is_barred |= is_name[heads[changed], None] & fixed_names
        present[changed] = (open_scores := scores[changed] - is_barred * BANNED)
        labels[changed] = open_scores.argmax(1)
        banned, moved = _under_function_words(bans, heads, labels, present, cost_of_moving)
        for slot, is_waived in bans.slots:
            seconds = _second_fillers(slot, heads, labels, present)
            if is_waived:
                seconds = seconds[_loss(present[seconds], labels[seconds], slot) < _SECOND_FILLER]
            banned[seconds] |= slot
        banned |= bans.under_nouns(labels, heads, is_nominal, is_adjective)
        faulty = np.unique(np.flatnonzero(banned) // banned.shape[1])
        faulty = faulty[np.isfinite(_loss(present[faulty], labels[faulty], banned[faulty]))]
        changed = np.union1d(faulty, np.flatnonzero(moved != heads))
        if not len(changed):
            break
        scores[faulty] -= banned[faulty] * BANNED
        heads = moved
    return Mended(heads, labels)


def _loss(
    scores: Float[np.ndarray, "word label"],
    labels: Int[np.ndarray, " word"],
    banned: Bool[np.ndarray, "#word label"],
) -> Float[np.ndarray, " word"]:
    """What each word loses by taking its best label among those not banned."""
    return scores[np.arange(len(labels)), labels] - np.where(banned, -np.inf, scores).max(1)


def _second_fillers(
    slot: Bool[np.ndarray, " label"],
    heads: Int[np.ndarray, " word"],
    labels: Int[np.ndarray, " word"],
    scores: Float[np.ndarray, "word label"],
) -> Int[np.ndarray, " filler"]:
    """The words in a slot, but for the one under each head that would lose most without it."""
    fillers = np.flatnonzero(slot[labels])
    fillers = fillers[np.lexsort((-_loss(scores[fillers], labels[fillers], slot), heads[fillers]))]
    return fillers[np.diff(heads[fillers], prepend=-1) == 0]


def _under_function_words(
    bans: Bans,
    heads: Int[np.ndarray, " word"],
    labels: Int[np.ndarray, " word"],
    scores: Float[np.ndarray, "word label"],
    cost_of_moving: Callable[[np.ndarray, np.ndarray], Float[np.ndarray, " word"]],
) -> tuple[Bool[np.ndarray, "word label"], Int[np.ndarray, " word"]]:
    """For each dependent that a function word may not have, relabel either, or move it up."""
    size, banned, moved = len(heads), np.zeros(scores.shape, bool), heads.copy()
    words = np.flatnonzero(heads < size)
    words = words[bans.under[labels[heads[words]], labels[words]]]
    if not len(words):
        return banned, moved
    above, higher = heads[words], np.append(heads, size)[heads]
    for_word, for_head = bans.under[labels[above]], bans.under.T[labels[words]]
    costs = np.stack(
        [
            _loss(scores[words], labels[words], for_word),
            _loss(scores[above], labels[above], for_head),
            np.where(higher < size, cost_of_moving(heads, higher), np.inf)[words],
        ]
    )
    remedy = np.where(np.isfinite(costs.min(0)), costs.argmin(0), -1)
    banned[words[remedy == 0]] = for_word[remedy == 0]
    np.logical_or.at(banned, above[remedy == 1], for_head[remedy == 1])
    moved[words[remedy == 2]] = higher[words[remedy == 2]]
    return banned, moved
