"""The heads that a word could have, and what lies between it and each of them."""

from collections.abc import Iterator

import numpy as np
from jaxtyping import Int

from induce.trees.words import ArcPosterior, Columns, Words

CANDIDATES, ADVISED_CANDIDATES = 16, 8
"""How many heads are scored for each word, without the network and with it."""
_NOUNS = ("NOUN", "PROPN")
_DISTANCES = np.digitize(np.arange(16), (1, 2, 3, 4, 6, 9, 15))
_SHARES = (0.005, 0.025, 0.07, 0.15, 0.3, 0.5, 0.7, 0.85, 0.95, 0.99)
_ROUGH_SHARES = (0.005, 0.15, 0.5, 0.9)


def candidates(
    words: Words, likeliest: Int[np.ndarray, "word rank"] | None = None
) -> Int[np.ndarray, "word candidate"]:
    """Each word's possible heads, with the derivation's first. Unused places hold -1.

    The others are the network's `likeliest`, or without a network those that are often right.
    """
    proposed = np.stack([*_proposals(words)] if likeliest is None else [words.heads, *likeliest.T])
    most = CANDIDATES if likeliest is None else likeliest.shape[1]
    usable = (proposed != words.index) & ~np.append(words.is_mark, False)[proposed]
    usable[0] = True
    for rank in range(1, len(proposed)):
        usable[rank] &= (proposed[:rank] != proposed[rank]).all(0)
    order = np.argsort(~usable.T, 1, kind="stable")[:, :most]
    return np.take_along_axis(np.where(usable, proposed, -1).T, order, 1)


def _proposals(words: Words) -> Iterator[np.ndarray]:
    """Yield one head for each word index a time, the likeliest kinds of head first."""
    above = np.append(words.heads, words.size)

    def nearest(chosen: np.ndarray, ranks: tuple[int, ...]) -> Iterator[np.ndarray]:
        places, before = np.append(np.flatnonzero(chosen), -1), np.cumsum(chosen) - chosen
        for rank in ranks:
            for index in before - rank, before + chosen + rank - 1:
                yield words.within(places[index.clip(-1, len(places) - 1)])

    def rival(*known: np.ndarray) -> np.ndarray:
        other = np.logical_and.reduce([words.sampled_heads != heads for heads in known])
        return words.sampled_heads[other.argmax(0), words.index]

    verbs, nouns = words.has("VERB"), words.has(*_NOUNS)
    yield from (words.heads, np.full(words.size, words.size), second := rival(words.heads))
    yield from (above[words.heads], rival(words.heads, second))
    for neighbour in nearest(~words.is_mark, (1,)):
        yield from (neighbour, above[neighbour])
    yield from nearest(verbs, (1,))
    yield from nearest(nouns, (1,))
    yield np.repeat(np.flatnonzero(words.heads == words.size), words.lengths)
    yield from nearest(~words.is_mark, (2,))
    yield above[above[words.heads]]
    yield from nearest(nouns, (2,))
    yield from nearest(verbs, (2,))
    yield from nearest(nouns, (3,))
    yield from nearest(~words.is_mark, (3,))
    yield from nearest(nouns, (4,))
    yield from nearest(verbs, (3,))
    yield from nearest(~words.is_mark, (4, 5))


def between(words: Words, columns: Columns, heads: Int[np.ndarray, "word option"]) -> Columns:
    """Columns that describe each arc by the words that it joins and spans."""
    word, is_root = words.index[:, None], heads == words.size
    low, high = np.minimum(word, heads) + 1, np.maximum(word, heads)
    low[is_root], high[is_root] = 0, 0

    def count(chosen: np.ndarray, most: int = 2) -> np.ndarray:
        running = np.append(0, np.cumsum(chosen))
        return np.minimum(running[high] - running[low], most)

    def agree(name: str) -> np.ndarray:
        mine, other = columns[name][word], columns[name][heads]
        return np.select([(mine == 0) | (other == 0), mine == other], [0, 2], 1)

    kinds, kind = np.unique(columns["tag"], return_inverse=True)
    alike = np.cumsum(np.append(-1, kind[:-1])[:, None] == np.arange(len(kinds)), 0)
    side = np.select([is_root, heads > word], [0, 2], 1)
    distance = _DISTANCES[count(~words.is_mark, 14) + 1]
    edge = np.where(heads > word, heads - columns["right"][word], columns["left"][word] - heads)
    return {
        "side": side,
        "far": np.where(is_root, 0, distance),
        "distance": distance * 3 + side,
        "reach": np.where(is_root, 0, np.digitize(edge, (1, 2, 3, 6))),
        "verbs": count(words.has("VERB")),
        "nouns": count(words.has(*_NOUNS), 3),
        "marks": count(words.is_mark),
        "coordinators": count(words.has("CCONJ"), 1),
        "adpositions": count(words.has("ADP")),
        "like-head": np.minimum(alike[high, kind[heads]] - alike[low, kind[heads]], 2),
        "like-dependent": np.minimum(alike[high, kind[word]] - alike[low, kind[word]], 2),
        "same-case": agree("case"),
        "agrees": 3 * agree("number") + agree("gender"),
        "same-end": agree("end"),
        "same-marker": agree("marker"),
        "same-form": agree("lemma"),
    }


def in_grammar(words: Words, heads: Int[np.ndarray, "word option"]) -> Columns:
    """Columns that say what the grammar makes of each arc."""
    word, above = words.index[:, None], np.append(words.heads, words.size)
    shares = words.arc_posterior
    with_root = np.pad(words.sampled_heads, [(0, 0), (0, 1)], constant_values=words.size)
    grandparents = np.take_along_axis(with_root, words.sampled_heads, 1)
    share = shares(word, heads)
    kin = [
        heads == above[word],
        heads == above[above[word]],
        heads == above[above[above[word]]],
        above[heads] == word,
        above[heads] == above[word],
        above[above[heads]] == word,
        above[above[heads]] == above[word],
        above[heads] == above[above[word]],
    ]
    return {
        "posterior": np.digitize(share, _SHARES),
        "likely": np.digitize(share, _ROUGH_SHARES),
        "reversed": np.digitize(shares(heads, word), _ROUGH_SHARES),
        "onward": np.digitize(ArcPosterior(words, grandparents)(word, heads), _ROUGH_SHARES),
        "kin": np.select(kin, range(1, len(kin) + 1)),
    }
