from dataclasses import replace

import jax
import numpy as np
import pytest

from induce import Sentence, read_corpus
from induce.corpus.sentence import without_tree
from induce.network.coding import LABEL, coded
from induce.network.inputs import InputTables
from induce.network.scorer import Network, quantised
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
    return network.opinion(coded(sentences))


def test_no_head_or_label_is_read_from_the_text(network, gold):
    with_trees = Network.of(network.weights, coded(gold))
    bare = list(map(without_tree, gold))
    np.testing.assert_array_equal(scores(with_trees, gold).arcs, scores(network, bare).arcs)


def test_a_sentence_scores_the_same_alone_and_among_others(network, gold):
    for sentence, opinion in zip(
        gold[:8], scores(network, gold).by_sentence(coded(gold)), strict=False
    ):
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


@pytest.mark.parametrize("compiled", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_the_form_that_is_fitted_and_the_pass_that_runs_agree(network, gold, compiled):
    beyond_the_window = Sentence(gold[0].words * 20, gold[0].tags * 20)
    text = coded([*gold[:6], beyond_the_window, Sentence(("Go",), ("VERB",))])
    network = network.taught(coded(gold[6:30]))
    rows = {name: cells[None] for name, cells in InputTables(network.usage).of_words(text).items()}
    batch = maths.Batch(
        **rows, sentence=text.sentence[None], language=network.usage.of_language()[None]
    )
    fitted = (jax.jit(maths.score) if compiled else maths.score)(network._parameters, batch)
    run, together = network.opinion(text), text.sentence[:, None] == text.sentence
    np.testing.assert_allclose(np.exp(run.arcs), np.exp(fitted.arcs[0])[together], atol=1e-3)
    for ours, theirs in zip(run[1:], fitted[2:], strict=True):
        np.testing.assert_allclose(ours, theirs[0], atol=5e-3)


def test_the_shipped_weights_are_small():
    assert sum(file.stat().st_size for file in FITTED.parents[1].rglob("*.npz")) < 10e6
