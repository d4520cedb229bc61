"""The best tree with one root, given a score for every arc."""

import numpy as np
from jaxtyping import Float, Int


def best_projective(
    scores: Float[np.ndarray, "sentence word head"], lengths: Int[np.ndarray, " sentence"]
) -> list[list[int]]:
    """The best projective trees (Eisner 1996). Head 0 is the root, and the words count from 1."""
    count, size = scores.shape[:2]
    arcs = np.ascontiguousarray(scores.transpose(1, 2, 0))
    # [kind, end of the span where its head is, width, sentence]; kind 0 has its head on the left.
    whole, partial = np.zeros((2, 2, size, size, count), np.float32)
    far = np.zeros_like(whole)  # `whole` again, by the span's far_end end
    splits = np.zeros((3, size, size, count), np.int16)
    for width in range(1, size):
        left, right = slice(size - width), slice(width, size)
        first = np.arange(size - width)
        options = whole[0, left, :width] + whole[1, right, width - 1 :: -1]
        splits[2, left, width], best = options.argmax(1), options.max(1)
        partial[0, left, width] = best + arcs[first + width, first + 1]
        partial[1, right, width] = best + arcs[first, first + width + 1]
        for kind, (head_end, far_end) in enumerate([(left, right), (right, left)]):
            options = partial[kind, head_end, 1 : width + 1] + far[kind, far_end, width - 1 :: -1]
            splits[kind, head_end, width] = options.argmax(1) + 1
            whole[kind, head_end, width] = far[kind, far_end, width] = options.max(1)

    trees = []
    for number, length in enumerate(lengths.tolist()):
        words, choice = np.arange(length), splits[..., number].item
        totals = whole[1, words, words, number] + whole[0, words, length - 1 - words, number]
        root = int((totals + arcs[:length, 0, number]).argmax())
        heads, pending = [0] * length, [(0, root, length - 1 - root), (1, root, root)]
        for kind, head, width in pending:
            if width:
                reach = choice(kind, head, width)
                word = head - reach if kind else head + reach
                heads[word], low = head + 1, min(head, word)
                split = choice(2, low, reach)
                pending += (
                    (kind, word, width - reach),
                    (0, low, split),
                    (1, low + reach, reach - 1 - split),
                )
        trees.append(heads)
    return trees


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
