"""Minimum-Bayes-risk decoding: the derivation with the most arcs right, in expectation.

The sampled derivations give each arc's posterior. Their subderivations also form a forest, which
holds many more derivations than were sampled, and the best of those is found exactly.
"""

from typing import NamedTuple

import numpy as np
from jaxtyping import Bool, Float, Int

from induce.maths import Nodes

_TIE_BREAK = 1e-4
"""The weight of the log probability: of two derivations with the same arcs, the likelier wins."""


class Forest(NamedTuple):
    """Derivations with their nodes linked. Index t is node t, and index tokens + t is word t."""

    left: Int[np.ndarray, "draw token"]
    right: Int[np.ndarray, "draw token"]
    head_word: Int[np.ndarray, "draw node_or_word"]
    heads: Int[np.ndarray, "draw token"]
    """Each word's head, or -1."""
    dependent_word: Int[np.ndarray, "draw token"]
    """The word that each node attaches."""


def link(nodes: Nodes, head_is_right: Bool[np.ndarray, " rule"]) -> Forest:
    """Find the children and the head word of each node, and so the head of each word."""
    draws, tokens = nodes.rule.shape
    index, real = np.arange(tokens), nodes.rule >= 0
    size = nodes.split - nodes.start
    left = np.where(real, np.where(size == 1, tokens + nodes.start, index + 1), tokens)
    right = np.where(nodes.end - nodes.split == 1, tokens + nodes.split, index + size)
    right = np.where(real, right, tokens)
    on_right = head_is_right[nodes.rule]
    below = np.hstack([np.where(on_right, right, left), np.tile(index + tokens, (draws, 1))])
    while below.min() < tokens:
        below = np.take_along_axis(below, below, 1)
    head_word = below - tokens
    dependent_word = np.take_along_axis(head_word, np.where(on_right, left, right), 1)
    heads = np.full((draws, tokens), -1)
    heads[np.nonzero(real)[0], dependent_word[real]] = head_word[:, :tokens][real]
    return Forest(left, right, head_word, heads, dependent_word)


def agreement(values: Int[np.ndarray, "draw token"]) -> Float[np.ndarray, "draw token"]:
    """The share of draws that have the same value at the same token."""
    keys = (values + 1) * values.shape[1] + np.arange(values.shape[1])
    _, inverse, counts = np.unique(keys, return_inverse=True, return_counts=True)
    return counts[inverse].reshape(values.shape) / len(values)


def consensus(
    nodes: Nodes,
    forest: Forest,
    parents: Int[np.ndarray, " rule"],
    log_weights: Float[np.ndarray, "draw node_or_word"],
    starts: Int[np.ndarray, " sentence"],
    lengths: Int[np.ndarray, " sentence"],
) -> Nodes:
    """The best derivation in the forest for each sentence. Each sentence must have one."""
    draws, tokens = nodes.rule.shape
    posterior = agreement(forest.heads)

    # An item is a span with its symbol and head word: whatever derives it is interchangeable.
    word = np.tile(np.arange(tokens), (draws, 1))
    start, end = np.hstack([nodes.start, word]), np.hstack([nodes.end, word + 1])
    symbol = np.hstack([parents[nodes.rule], nodes.leaf])
    shape = (tokens + 1, tokens, tokens, symbol.max() + 1)
    keys = np.ravel_multi_index((end - start, start, forest.head_word, symbol), shape, mode="clip")
    distinct, item = np.unique(keys, return_inverse=True)
    item = item.reshape(keys.shape)

    draw, node = np.nonzero(nodes.rule >= 0)
    whole, left, right = (
        item[draw, i] for i in (node, forest.left[draw, node], forest.right[draw, node])
    )
    gain = posterior[draw, forest.dependent_word[draw, node]] + _TIE_BREAK * log_weights[draw, node]
    score, best = np.full(len(distinct), -np.inf), np.zeros(len(distinct), int)
    score[item[:, tokens:]] = _TIE_BREAK * log_weights[:, tokens:]
    width = (end - start)[draw, node].astype(np.int16)
    order = np.argsort(width, kind="stable")
    for edges in np.split(order, np.flatnonzero(np.diff(width[order])) + 1):
        total = gain[edges] + score[left[edges]] + score[right[edges]]
        np.maximum.at(score, whole[edges], total)
        winners = edges[total == score[whole[edges]]]
        best[whole[winners]] = winners

    top = np.where(lengths == 1, starts + tokens, starts)
    rooted = score[item[:, top]] + np.take_along_axis(posterior, forest.head_word[:, top], 1)
    winner = rooted.argmax(0)
    result = Nodes.blank(tokens, nodes.root[winner, np.arange(len(top))][None])
    current, slot = item[winner, top], starts
    while len(current):
        width, first, _, label = np.unravel_index(distinct[current], shape)
        result.leaf[0, first[width == 1]] = label[width == 1]
        edge, slot = best[current[width > 1]], slot[width > 1]
        for field, source in zip(result[:4], nodes[:4], strict=True):
            field[0, slot] = source[draw[edge], node[edge]]
        current = np.concatenate([left[edge], right[edge]])
        slot = np.concatenate([slot + 1, slot + result.split[0, slot] - result.start[0, slot]])
    return result
