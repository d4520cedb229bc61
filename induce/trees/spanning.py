"""The best tree with one root, given a score for every arc."""

import numpy as np
from jaxtyping import Float, Int

_SPLIT_BITS = 10
"""A span's score is a whole number, whose last bits say where its best analysis splits it."""
_SPLIT = (1 << _SPLIT_BITS) - 1
_UNIT = 1 << 24


def best_projective(
    scores: Float[np.ndarray, "sentence word head"], lengths: Int[np.ndarray, " sentence"]
) -> Int[np.ndarray, "sentence word"]:
    """The best projective trees (Eisner 1996). Head 0 is the root, and the words count from 1."""
    count, size = scores.shape[:2]
    arcs = (scores.transpose(1, 2, 0) * _UNIT).astype(np.int64, order="C") << _SPLIT_BITS
    # [kind, width, end of the span where its head is, sentence]; kind 0 has its head on the left.
    whole, partial, far = np.zeros((3, 2, size, size, count), np.int64)  # `far` is by the far end
    splits = np.zeros((3, size, size, count), np.int16)
    # Of equal analyses, the first wins.
    ranks = _SPLIT - np.arange(size)[:, None, None]
    for width in range(1, size):
        left, right = slice(size - width), slice(width, size)
        options = whole[0, :width, left] + whole[1, width - 1 :: -1, right]
        options += ranks[:width]
        best = options.max(0)
        splits[2, width, left] = rank = best & _SPLIT
        best -= rank
        partial[0, width, left] = best + arcs.diagonal(1 - width).T[1:]
        partial[1, width, right] = best + arcs.diagonal(width + 1).T
        for kind, (head_end, far_end) in enumerate([(left, right), (right, left)]):
            options = partial[kind, 1 : width + 1, head_end] + far[kind, width - 1 :: -1, far_end]
            options += ranks[:width]
            best = options.max(0)
            splits[kind, width, head_end] = rank = best & _SPLIT
            whole[kind, width, head_end] = far[kind, width, far_end] = best - rank

    sentence, words = np.arange(count), np.arange(size)[:, None]
    after = lengths - 1 - words
    totals = whole[1, words, words, sentence] + whole[0, after, words, sentence] + arcs[:, 0]
    root = np.where(after >= 0, totals, np.iinfo(np.int64).min).argmax(0)
    heads = np.zeros((count, size), int)
    # Each column is a span to take apart: its sentence, its kind, its head and its width.
    spans = np.hstack(
        [[sentence, 0 * root, root, lengths - 1 - root], [sentence, 0 * root + 1, root, root]]
    )
    while (spans := spans[:, spans[3] > 0]).size:
        sentence, kind, head, width = spans
        reach = _SPLIT + 1 - splits[kind, width, head, sentence]
        word = head + reach * (1 - 2 * kind)
        heads[sentence, word], low = head + 1, np.minimum(head, word)
        split = _SPLIT - splits[2, reach, low, sentence]
        spans = np.hstack(
            [
                [sentence, kind, word, width - reach],
                [sentence, 0 * kind, low, split],
                [sentence, 0 * kind + 1, low + reach, reach - 1 - split],
            ]
        )
    return heads


def best_tree(scores: Float[np.ndarray, "word head"]) -> list[int]:
    """The best tree whose arcs may cross (Chu and Liu 1965; Edmonds 1967)."""
    table = np.pad(scores.astype(float), [(1, 0), (0, 0)])
    table[:, 0] -= 1 + np.ptp(table) * len(table)  # so dear that only one word pays it
    np.fill_diagonal(table, -np.inf)
    contractions = []
    while True:
        heads = table.argmax(1)
        heads[0], reached = 0, heads
        for _ in range(len(heads).bit_length()):
            reached = reached[reached]
        if not reached.any():
            break
        cycle = [int(reached.max())]
        while heads[cycle[-1]] != cycle[0]:
            cycle.append(heads[cycle[-1]])
        inside, rest = np.array(cycle), np.setdiff1d(np.arange(len(heads)), cycle)
        leaving = table[np.ix_(inside, rest)] - table[inside, heads[inside]][:, None]
        entering = table[np.ix_(rest, inside)]
        contractions.append((heads, rest, inside[leaving.argmax(0)], inside[entering.argmax(1)]))
        table = np.block(
            [[table[np.ix_(rest, rest)], entering.max(1)[:, None]], [leaving.max(0), -np.inf]]
        )
    for outer, rest, leaves_by, enters_by in reversed(contractions):
        outer[rest] = np.where(
            heads[:-1] == len(rest), enters_by, rest.take(heads[:-1], mode="clip")
        )
        outer[leaves_by[heads[-1]]] = rest[heads[-1]]
        heads = outer
    return heads[1:].tolist()
