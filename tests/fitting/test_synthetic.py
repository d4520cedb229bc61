"""A made-up language must still consist of trees, and of the treebank's own arcs."""

from collections import Counter

import numpy as np
import pytest

from fitting.network import synthetic
from fitting.network.episodes import Mixture, simulate
from induce import read_corpus
from induce.network.coding import coded


@pytest.fixture(scope="module")
def text(toy):
    return coded(list(read_corpus(toy)))


def arcs(text):
    return Counter(zip(text.sentence, text.form, text.form[text.heads], text.label, strict=True))


def test_reordering_keeps_every_arc_and_moves_some(text):
    made = [synthetic.reordered(text, np.random.default_rng(seed)) for seed in range(10)]
    assert all(arcs(other) == arcs(text) for other in made)
    assert any((other.form != text.form).any() for other in made)


def test_thinning_only_drops_arcs(text):
    made = [arcs(synthetic.thinned(text, np.random.default_rng(seed))) for seed in range(10)]
    assert all(other <= arcs(text) for other in made) and any(other < arcs(text) for other in made)


@pytest.mark.parametrize("seed", range(5))
def test_each_packed_word_has_its_head_in_its_own_sentence(text, seed):
    rows = simulate(text, np.random.default_rng(seed), Mixture(function_headed=0.5))
    heads = np.arange(rows["reach"].shape[1]) + rows["reach"]
    assert (np.take_along_axis(rows["sentence"], heads, 1) == rows["sentence"]).all()
