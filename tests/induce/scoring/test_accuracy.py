import random
import runpy
from pathlib import Path

import pytest

from induce import InputError, Sentence, accuracy, read_corpus
from induce.scoring.accuracy import accuracy_by_tag, baselines, bootstrap_interval, paired_bootstrap

TOY = list(read_corpus(Path(__file__).parents[2] / "fixtures" / "toy.conllu"))
SCORER = Path(__file__).parents[4] / "shared" / "score.py"
GOLD = [Sentence(("the", "cat", ",", "ran"), ("DET", "NOUN", "PUNCT", "VERB"), heads=(2, 4, 4, 0))]


def test_a_word_on_punctuation_takes_the_next_ancestor():
    assert accuracy(GOLD, [(2, 3, 4, 0)]) == dict.fromkeys(["10", "15", "20", "all"], 100.0)


def test_directed_undirected_and_by_tag():
    predicted = [(4, 1, 1, 0)]
    assert accuracy(GOLD, predicted)["all"] == 33.33
    assert accuracy(GOLD, predicted, directed=False)["all"] == 66.67
    assert accuracy_by_tag(GOLD, predicted) == {"DET": (0, 1), "NOUN": (0, 1), "VERB": (100, 1)}


def test_baselines():
    assert {name: scores["all"] for name, scores in baselines(GOLD).items()} == {
        "attach_left": 0,
        "attach_right": 100,
    }


@pytest.mark.parametrize(("last", "lengths"), [("PUNCT", 4), ("NOUN", 3)])
def test_punctuation_does_not_count_towards_length(last, lengths):
    gold = Sentence(("a",) * 11, (*["NOUN"] * 10, last), heads=tuple(range(11)))
    assert len(accuracy([gold], [gold.heads])) == lengths


def test_the_interval_has_the_binomial_width():
    gold = [Sentence(("a", "."), ("NOUN", "PUNCT"), heads=(0, 1))] * 400
    low, high = bootstrap_interval(gold, [(0, 1), (1, 1)] * 200)["all"]
    assert (low, high) == pytest.approx((50 - 4.9, 50 + 4.9), abs=0.6)


def test_paired_bootstrap():
    right, chain = [s.heads for s in TOY], [range(len(s)) for s in TOY]
    assert paired_bootstrap(TOY, chain, chain)["all"] == (0, 0, 0, 1)
    gain = paired_bootstrap(TOY, right, chain)["all"]
    assert gain.points == pytest.approx(100 - accuracy(TOY, chain)["all"])
    assert 0 < gain.low < gain.points < gain.high and gain.p_value < 0.01


@pytest.mark.parametrize("predicted", [[], [(0, 1)], [(2, 9, 4, 0)]])
def test_trees_that_do_not_fit_are_refused(predicted):
    with pytest.raises(InputError, match="Parse the gold file itself"):
        accuracy(GOLD, predicted)


@pytest.mark.data
@pytest.mark.skipif(not SCORER.exists(), reason="needs ../shared")
def test_agrees_with_the_reference_scorer():
    scorer, draw = runpy.run_path(str(SCORER)), random.Random(0)
    files = sorted(SCORER.parent.glob("treebanks/*/*test*"))
    assert files
    for file in files:
        gold = list(read_corpus(file))
        trees = [[draw.choice([h, draw.randint(0, len(s))]) for h in s.heads] for s in gold]
        theirs = scorer["accuracy"](scorer["read"]([file]), [[("", h) for h in t] for t in trees])
        assert accuracy(gold, trees) == theirs
