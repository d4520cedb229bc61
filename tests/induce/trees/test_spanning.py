from itertools import product

import numpy as np
import pytest

from induce.corpus.trees import crossing, on_cycle
from induce.trees.spanning import best_projective, best_tree


def trees(size):
    return [h for h in product(range(size + 1), repeat=size) if h.count(0) == 1 and not on_cycle(h)]


def total(scores, heads):
    return scores[np.arange(len(heads)), heads].sum()


@pytest.mark.parametrize("size", range(1, 6))
def test_each_decoder_finds_the_best_of_all_its_trees(size):
    every = trees(size)
    projective = [heads for heads in every if not crossing(np.array(heads) - 1).any()]
    # The tables have room for longer sentences, whose scores must not matter.
    tables = np.random.default_rng(size).normal(size=(12, 6, 7)).astype(np.float32)
    for scores, found in zip(tables, best_projective(tables, np.full(12, size)), strict=True):
        assert tuple(found[:size]) == max(projective, key=lambda heads: total(scores, heads))
        table = scores[:size, : size + 1]
        assert tuple(best_tree(table)) == max(every, key=lambda heads: total(table, heads))
