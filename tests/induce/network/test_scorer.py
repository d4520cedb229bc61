from dataclasses import replace

import jax
import numpy as np
import pytest

from induce import read_corpus
from induce.corpus.sentence import without_tree
from induce.network.coding import LABEL, coded
from induce.network.scorer import Network, Opinion, quantised
from induce.network.stored import fitted_network_weights, network_from_arrays, network_to_arrays
from induce.preferences import FITTED
from models import network as maths


@pytest.fixture(scope="module")
def gold(toy):
    return list(read_corpus(toy))


@pytest.fixture(scope="module")
def network(gold):
    return Network.of(fitted_network_weights(FITTED), coded(list(map(without_tree, gold))))


def scores(network, sentences):
    return Opinion.joined(network.opinions(coded(sentences)))


def test_no_head_or_label_is_read_from_the_text(network, gold):
    with_trees = Network.of(network.weights, coded(gold))
    bare = list(map(without_tree, gold))
    np.testing.assert_array_equal(scores(with_trees, gold).arcs, scores(network, bare).arcs)


def test_a_sentence_scores_the_same_alone_and_among_others(network, gold):
    for sentence, opinion in zip(gold[:8], network.opinions(coded(gold)), strict=False):
        np.testing.assert_allclose(scores(network, [sentence]).arcs, opinion.arcs, atol=1e-3)
        np.testing.assert_allclose(np.exp(opinion.arcs).reshape(len(sentence), -1).sum(1), 1, 1e-4)


def test_counting_a_users_trees_teaches_it_their_labels(network, gold):
    def share_of_amod(network):
        text = coded(gold)
        labels = network.label_scores(scores(network, gold), text.heads).argmax(1)
        return np.mean(labels[text.label == LABEL["det"]] == LABEL["amod"])

    theirs = [replace(s, relations=[r.replace("det", "amod") for r in s.relations]) for s in gold]
    assert (share_of_amod(network), share_of_amod(network.taught(coded(theirs)))) == (0, 1)


def test_it_scores_the_same_once_stored(network, gold):
    again = network_from_arrays(network_to_arrays(network))
    np.testing.assert_array_equal(scores(again, gold).arcs, scores(network, gold).arcs)


def test_a_stored_weight_is_within_half_a_step_of_its_value():
    weights = np.random.default_rng(0).normal(size=(30, 4)) * [1e-3, 1, 10, 0]
    stored = quantised({"w": weights})
    assert stored["w"].dtype == np.int8
    assert (abs(stored["w"] * stored["w.scale"] - weights) <= abs(weights).max(0) / 253).all()


@pytest.mark.slow
def test_jax_which_fits_it_and_numpy_which_runs_it_agree(network, gold):
    text = coded(gold[:3])
    rows = {name: column[None] for name, column in network.usage.of_words(text).items()}
    batch = maths.Batch(
        **rows, sentence=text.sentence[None], language=network.usage.of_language()[None]
    )
    parameters = network._parameters
    by_jax, by_numpy = jax.jit(maths.score)(parameters, batch), maths.score(parameters, batch)
    np.testing.assert_allclose(np.exp(by_jax.arcs), np.exp(by_numpy.arcs), atol=1e-3)


def test_the_shipped_weights_are_small():
    assert sum(file.stat().st_size for file in FITTED.parents[1].rglob("*.npz")) < 10e6
