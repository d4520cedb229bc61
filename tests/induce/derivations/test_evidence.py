from itertools import product

import numpy as np

from induce.corpus.trees import ROOT, UNKNOWN_HEAD, crossing, on_cycle
from induce.derivations.evidence import KnownTree, ruled_out

SIZE = 4


def derivations(start, end):
    """(top word, arcs, spans as (start, end, role, side)) of every headed binary tree."""
    if end - start == 1:
        yield start, {}, []
    for split in range(start + 1, end):
        for *pair, side in product(derivations(start, split), derivations(split, end), (0, 1)):
            head, other = pair[side][0], pair[1 - side][0]
            spans = [(start, split, side, 0), (split, end, 1 - side, 1), *pair[0][2], *pair[1][2]]
            yield head, pair[0][1] | pair[1][1] | {other: head}, spans


def allowed(heads):
    out = ruled_out(KnownTree(np.array(heads), np.zeros(SIZE, bool), ["X"] * SIZE, []))
    return {
        tuple(arcs.get(word, ROOT) for word in range(SIZE))
        for _, arcs, spans in derivations(0, SIZE)
        if not any(out[span] for span in spans)
    }


def test_a_whole_tree_allows_only_itself_and_a_part_of_it_allows_it_too():
    for heads in product(range(-1, SIZE), repeat=SIZE):
        is_tree = heads.count(ROOT) == 1 and not on_cycle([head + 1 for head in heads])
        if is_tree and not crossing(np.array(heads)).any():
            assert allowed(heads) == {heads}
            for hidden in product((False, True), repeat=SIZE):
                assert heads in allowed(np.where(hidden, UNKNOWN_HEAD, heads))
    assert len(allowed([UNKNOWN_HEAD] * SIZE)) == 30
