"""The heads that a word could have, and what lies between it and each of them."""

from collections.abc import Iterator

import numpy as np
from jaxtyping import Int

from induce.trees.columns import LazyColumns
from induce.trees.words import ArcPosterior, Words

CANDIDATES, ADVISED_CANDIDATES = 16, 8
"""How many heads are scored for each word, without the network and with it."""
_NOUNS = ("NOUN", "PROPN")
_DISTANCES = np.digitize(np.arange(16), (1, 2, 3, 4, 6, 9, 15))
_SHARES = (0.005, 0.025, 0.07, 0.15, 0.3, 0.5, 0.7, 0.85, 0.95, 0.99)
_ROUGH_SHARES = (0.005, 0.15, 0.5, 0.9)


def candidates(
    words: Words, likeliest: Int[np.ndarray, "word rank"] | None, reads_chart: bool
) -> Int[np.ndarray, "word candidate"]:
    """Each word's possible heads, with the chart's first if that is read. Unused places hold -1.

    The others are the network's `likeliest`, or without a network those that are often right.
    """
    if likeliest is None:
        proposed, most = np.stack([*_proposals(words)]), CANDIDATES
    elif reads_chart:
        proposed, most = np.stack([words.derived.heads, *likeliest.T]), likeliest.shape[1]
    else:
        is_root = likeliest == words.size
        return np.where(is_root & (is_root.cumsum(1) > 1), -1, likeliest)
    usable = (proposed != words.index) & ~np.append(words.is_mark, False)[proposed]
    usable[0] = True
    for rank in range(1, len(proposed)):
        usable[rank] &= (proposed[:rank] != proposed[rank]).all(0)
    order = np.argsort(~usable.T, 1, kind="stable")[:, :most]
    return np.take_along_axis(np.where(usable, proposed, -1).T, order, 1)


def _proposals(words: Words) -> Iterator[np.ndarray]:
    """Yield one head for each word index a time, the likeliest kinds of head first."""
    above = np.append(words.derived.heads, words.size)

    def nearest(chosen: np.ndarray, ranks: tuple[int, ...]) -> Iterator[np.ndarray]:
        places, before = np.append(np.flatnonzero(chosen), -1), np.cumsum(chosen) - chosen
        for rank in ranks:
            for index in before - rank, before + chosen + rank - 1:
                yield words.within(places[index.clip(-1, len(places) - 1)])

    def rival(*known: np.ndarray) -> np.ndarray:
        other = np.logical_and.reduce([words.derived.sampled_heads != heads for heads in known])
        return words.derived.sampled_heads[other.argmax(0), words.index]

    verbs, nouns = words.has("VERB"), words.has(*_NOUNS)
    yield from (
        words.derived.heads,
        np.full(words.size, words.size),
        second := rival(words.derived.heads),
    )
    yield from (above[words.derived.heads], rival(words.derived.heads, second))
    for neighbour in nearest(~words.is_mark, (1,)):
        yield from (neighbour, above[neighbour])
    yield from nearest(verbs, (1,))
    yield from nearest(nouns, (1,))
    yield np.repeat(np.flatnonzero(words.derived.heads == words.size), words.lengths)
    yield from nearest(~words.is_mark, (2,))
    yield above[above[words.derived.heads]]
    yield from nearest(nouns, (2,))
    yield from nearest(verbs, (2,))
    yield from nearest(nouns, (3,))
    yield from nearest(~words.is_mark, (3,))
    yield from nearest(nouns, (4,))
    yield from nearest(verbs, (3,))
    yield from nearest(~words.is_mark, (4, 5))


def between(
    words: Words, columns: LazyColumns, heads: Int[np.ndarray, "word option"]
) -> LazyColumns:
    """Columns that describe each arc by the words that it joins and spans."""
    word, is_root = words.index[:, None], heads == words.size
    low, high = np.minimum(word, heads) + 1, np.maximum(word, heads)
    low[is_root], high[is_root] = 0, 0

    def count(chosen: np.ndarray, most: int = 2) -> np.ndarray:
        running = np.append(0, np.cumsum(chosen))
        return np.minimum(running.take(high) - running.take(low), most)

    def agree(name: str) -> np.ndarray:
        mine, other = columns[name][word], columns[name].take(heads)
        return ((mine != 0) & (other != 0)) * (1 + (mine == other))

    def like(ends: np.ndarray) -> np.ndarray:
        kinds, kind = np.unique(columns["tag"], return_inverse=True)
        alike = np.cumsum(np.append(-1, kind[:-1]) == np.arange(len(kinds))[:, None], 1)
        rows = kind.take(ends) * len(kind)
        return np.minimum(alike.take(rows + high) - alike.take(rows + low), 2)

    def reach() -> np.ndarray:
        edge = np.where(heads > word, heads - columns["right"][word], columns["left"][word] - heads)
        return np.where(is_root, 0, np.digitize(edge, (1, 2, 3, 6)))

    side, distance = ~is_root * (1 + (heads > word)), _DISTANCES[count(~words.is_mark, 14) + 1]
    return LazyColumns(
        {"side": side, "far": ~is_root * distance, "distance": distance * 3 + side},
        {
            "reach": reach,
            "verbs": lambda: count(words.has("VERB")),
            "nouns": lambda: count(words.has(*_NOUNS), 3),
            "marks": lambda: count(words.is_mark),
            "coordinators": lambda: count(words.has("CCONJ"), 1),
            "adpositions": lambda: count(words.has("ADP")),
            "like-head": lambda: like(heads),
            "like-dependent": lambda: like(word),
            "same-case": lambda: agree("case"),
            "agrees": lambda: 3 * agree("number") + agree("gender"),
            "same-end": lambda: agree("end"),
            "same-marker": lambda: agree("marker"),
            "same-form": lambda: agree("lemma"),
        },
    )


def in_grammar(words: Words, heads: Int[np.ndarray, "word option"]) -> dict[str, np.ndarray]:
    """Columns that say what the chart makes of each arc."""
    word, (*_, sampled, shares) = words.index[:, None], words.derived
    with_root = np.pad(sampled, [(0, 0), (0, 1)], constant_values=words.size)
    grandparents = np.take_along_axis(with_root, sampled, 1)
    share = shares(word, heads)
    return {
        "posterior": np.digitize(share, _SHARES),
        "likely": np.digitize(share, _ROUGH_SHARES),
        "reversed": np.digitize(shares(heads, word), _ROUGH_SHARES),
        "onward": np.digitize(ArcPosterior(words, grandparents)(word, heads), _ROUGH_SHARES),
    }


def kinship(heads: Int[np.ndarray, "word option"]) -> Int[np.ndarray, "word option"]:
    """How each option is related to its word, where every word has its first option as its head."""
    word, above = np.arange(len(heads))[:, None], np.append(heads[:, 0], len(heads))
    parent, over_head = above[word], above[heads]
    kin = [
        heads == parent,
        heads == above[parent],
        heads == above[above[parent]],
        over_head == word,
        over_head == parent,
        above[over_head] == word,
        above[over_head] == parent,
        over_head == above[parent],
    ]
    return np.select(kin, range(1, len(kin) + 1))
