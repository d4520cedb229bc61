from dataclasses import replace

import numpy as np
import pytest

from entail import Pair, Settings, build_space, evaluate, make_task
from entail.pairs import tasks
from entail.pairs.lookup import find_pair
from entail.scoring.statistics import auc
from induce import InputError


@pytest.mark.parametrize(
    ("task", "first", "second"),
    [
        ("sv", "lawyer signs", "person writes"),
        ("vo", "signs contract", "writes document"),
        ("svo", "lawyer signs contract", "person writes document"),
    ],
)
def test_every_word_is_replaced_and_every_pair_reversed(space, hypernyms, task, first, second):
    pairs = make_task(space, task, split="all", hypernyms=hypernyms)
    assert len(pairs) == 8
    assert Pair(first, second, True, shape=task) in pairs
    assert pairs[1::2] == [Pair(p.second, p.first, False, shape=task) for p in pairs[::2]]


def test_inclusion_is_found_where_it_holds(space, hypernyms):
    pairs = make_task(space, "vo", split="all", hypernyms=hypernyms)
    results = evaluate(space, pairs, Settings("log"))
    assert results.auc["add"]["clarke-de"] == results.frequency_baseline == 1
    assert results.auc["add"]["cosine"] == 0.5
    assert all(np.isfinite(scores).all() for scores in results.scores.values())


@pytest.fixture(scope="module")
def skewed(tmp_path_factory):
    """300 pairs, in which the hypernyms are usually, but not always, the commoner words."""
    path, words = tmp_path_factory.mktemp("skewed") / "corpus.txt", range(300)
    path.write_text("".join(f"v{i}{x}/VERB n{i}{x}/NOUN\n" for i in words for x in ("", "h")))
    space = build_space(path, min_count=1)
    general = np.array([lemma.endswith("h") for lemma in space.lemmas])
    logs = np.random.default_rng(0).normal(8 + general, 1)
    table = {t: {f"{x}{i}": [f"{x}{i}h"] for i in words} for t, x in (("VERB", "v"), ("NOUN", "n"))}
    return replace(space, frequencies=np.exp(logs).astype(int)), table


def test_matching_leaves_frequency_at_chance_word_by_word(skewed):
    space, hypernyms = skewed

    def baselines(matched):
        pairs = make_task(space, "vo", matched=matched, split="all", hypernyms=hypernyms)
        words = np.array([[side.words for side in find_pair(space, p, "vo")] for p in pairs])
        ratios = np.diff(np.log(space.frequencies[words]), axis=1)[:, 0]
        labels = np.array([pair.entails for pair in pairs])
        assert len(pairs) > 100
        return [auc(labels, scores) for scores in (ratios.sum(axis=1), *ratios.T)]

    assert min(baselines(False)) > 0.75
    assert baselines(True) == pytest.approx([0.5] * 3, abs=0.03)


def test_development_and_test_share_no_narrow_verb(skewed):
    space, hypernyms = skewed
    dev, test = (
        {
            pair.first.split()[0]
            for pair in make_task(space, "vo", split=s, hypernyms=hypernyms)[::2]
        }
        for s in ("dev", "test")
    )
    assert not dev & test
    assert len(dev) / len(dev | test) == pytest.approx(tasks.DEV_SHARE, abs=0.08)


def test_a_corpus_without_pairs_says_so(space):
    with pytest.raises(InputError, match=r"no vo pairs.*--pairs"):
        make_task(space, "vo", hypernyms={})
