"""The tagger's prior can be rebuilt from a pool of treebanks."""

import sys
from dataclasses import replace

import numpy as np
import pytest

from fitting import tagger as fitting
from induce import read_corpus
from induce.corpus.sentence import without_tags
from induce.output.conllu import annotations_conllu
from induce.tagging.networks import fitted_networks
from induce.training.tagger_fit import TaggerTraining


def test_a_simulated_word_list_has_the_commonest_words_that_were_not_tagged(toy):
    text = list(read_corpus(toy))
    assert fitting.commonest_words(text, [], 1)[0][:2] == ("the", "DET")
    listed = {entry.form for entry in fitting.commonest_words(text, text[:10], 20)}
    assert len(listed) == 20
    assert listed.isdisjoint(word.lower() for sentence in text[:10] for word in sentence.words)


@pytest.mark.slow
def test_a_prior_fitted_to_a_tiny_pool_has_the_shipped_shape_and_knows_its_language(
    toy, tmp_path, monkeypatch
):
    gold = list(read_corpus(toy))
    glossed = [replace(sentence, glosses=sentence.words) for sentence in gold]
    (tmp_path / "Toy").mkdir()
    (tmp_path / "Toy" / "train.conllu").write_text("".join(annotations_conllu(7 * glossed)))
    monkeypatch.setattr(fitting, "STEPS", 200)
    monkeypatch.setattr(sys, "argv", ["", str(tmp_path), "--out", str(tmp_path / "prior.npz")])
    fitting.main()

    networks = fitted_networks(tmp_path / "prior.npz")
    ours, shipped = (
        {name: layer.shape for name, layer in prior.to_arrays().items()}
        for prior in (networks, fitted_networks())
    )
    assert ours == shipped
    text = list(map(without_tags, gold))
    right = [
        np.mean(
            np.concatenate([s.tags for s in tagger.tag(text)])
            == np.concatenate([s.tags for s in gold])
        )
        for tagger in (TaggerTraining(text, networks=prior).fit({}) for prior in (networks, None))
    ]
    assert right[0] > right[1]
