"""No score comes from weights that saw the language."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from fitting.treebanks import TWENTY, language_of
from induce import Grammar, Sentence, Settings, induce_grammar, read_corpus
from induce.preferences import FITTED, FOLDS, Preferences
from induce.preferences.seen_text import SeenText
from induce.readers.treebanks import TREEBANKS
from induce.run.held_out_weights import choose_preferences
from induce.trees.calibration import DOUBTS, doubt_features, head_features
from induce.trees.stored import fitted_arc_model, minimal_calibration, with_fitted_doubt

SHARED = Path(__file__).parents[4] / "shared"
ENGLISH = """I think that it is one of the best things you can do for a child
we have not been to the town in a year and they do not know what it is like there
if you want to go with me I will be at the station on time
this was the first of many trips that he had to make for his work
she said that all of them are from the north but my friends would not say so
they have a house by the river and it has a very good view of our farm"""


def english(heads):
    lines = [line.split() for line in ENGLISH.splitlines()]
    return [
        Sentence(words, ["X"] * len(words), heads=range(len(words)) if heads else None)
        for words in lines
    ]


@pytest.mark.parametrize("name", TREEBANKS)
def test_every_treebank_has_weights_that_never_saw_its_language(name):
    preferences = Preferences.without(name)
    assert {name, f"{name}-ud"} & set(preferences.left_out)
    assert preferences.categories != Preferences().categories
    assert {file.name for file in preferences.folder.iterdir()} == {
        *("preferences.json", "minimal.json", "network.npz"),
        *("universal.npz", "neutral.npz", "alone.npz"),
    }


def test_the_index_has_the_languages_of_the_fit():
    assert set(SeenText.load(FITTED).checksums) == {name for fold in FOLDS for name in fold}


@pytest.mark.parametrize("knowledge", ["universal", "minimal"])
@pytest.mark.slow
def test_a_run_on_a_treebank_uses_and_saves_those_weights(knowledge, induce, toy, tmp_path):
    for part in ("train", "test"):
        shutil.copy(toy, tmp_path / f"he_htb-ud-{part}.conllu")
    run, options = tmp_path / "run", ["--knowledge", knowledge, "--json"]
    done = induce("--lang", "hebrew", "--data-dir", tmp_path, "--out", run, *options)
    assert "weights that never saw Hebrew" in done.err
    assert "hebrew" in json.loads(done.out)["weights_left_out"]
    prior = {"universal": "leaving out arabic, hebrew", "minimal": "The minimal prior"}[knowledge]
    assert prior in (run / "report.html").read_text("utf-8")
    assert induce("parse", run, toy).out == (run / "predictions.conllu").read_text("utf-8")

    sentences, settings = list(read_corpus(toy)), Settings(knowledge=knowledge)
    saved, held_out, seen = (
        [parse.head_confidence for parse in grammar.parse(sentences)]
        for grammar in (
            Grammar.load(run),
            induce_grammar(sentences, settings, preferences=Preferences.without("hebrew")),
            induce_grammar(sentences, settings),
        )
    )
    assert saved == held_out != seen


def test_other_text_of_a_language_is_held_out_only_where_it_is_scored():
    assert "english-ud" in choose_preferences(english(heads=True), None).left_out
    assert "english-ud" in choose_preferences(english(heads=False), english(heads=True)).left_out
    assert choose_preferences(english(heads=False), None) == Preferences()
    assert choose_preferences(english(heads=True), english(heads=False)) == Preferences()


def test_the_language_that_is_scored_decides():
    assert "english-ud" in choose_preferences([], english(heads=True), "hebrew").left_out
    too_short = [Sentence(["sleep"], ["VERB"], heads=[0])]
    assert "english-ud" in choose_preferences(english(heads=False), too_short).left_out


def test_an_unknown_language_has_the_weights_of_all():
    text = [replace(s, words=[word[::-1] + "u" for word in s.words]) for s in english(heads=True)]
    assert choose_preferences(text, None) == Preferences()


def test_a_treebanks_sentences_are_known_however_they_are_split_and_tagged():
    seen, first = SeenText.of({"mine": english(heads=True)}), english(heads=False)[0]
    joined = Sentence([first.words[0] + first.words[1].upper(), *first.words[2:]], first.tags[1:])
    assert seen.treebank([joined]) == "mine"
    assert seen.treebank([replace(first, words=first.words[::-1])]) is None


@pytest.mark.data
def test_real_treebanks_are_recognised_and_other_languages_are_not():
    seen, others = SeenText.load(FITTED), {}
    for file in [*SHARED.glob("field/*/test.conllu"), *SHARED.glob("pool/*/test.conllu")]:
        others[language_of(file.parent)] = list(read_corpus(file))
    twenty = {name: list(read_corpus(TREEBANKS[name].files(SHARED)[1][0])) for name in TWENTY}
    assert len(others) == 40 and seen.checksums.keys() == others.keys() | twenty.keys()
    for name, text in (twenty | others).items():
        assert seen.treebank(text[:20]) == seen.language(text) == name
    of_twenty = SeenText.of(twenty)
    for name, text in others.items():
        assert not (of_twenty.treebank(text) or of_twenty.language(text)), name


def test_the_minimal_prior_has_a_calibration_of_its_own(toy):
    grammar = induce_grammar(read_corpus(toy), Settings(knowledge="minimal"))
    calibration, usual = (
        grammar._parts.arcs.calibration,
        fitted_arc_model(FITTED, "neutral.npz").calibration,
    )
    assert calibration == with_fitted_doubt(minimal_calibration(FITTED))
    assert calibration.spread > usual.spread
    sure = head_features(np.array([0.8]), np.array([1.0]), np.array([False]))
    sure = doubt_features(np.zeros((1, DOUBTS)), sure)
    assert calibration.of_heads(sure) < usual.of_heads(sure) - 0.02


@pytest.mark.data
@pytest.mark.parametrize("name", ["turkish", "urdu"])
def test_the_minimal_priors_estimate_holds_where_verbs_come_last(name, induce):
    done = induce("--lang", name, "--data-dir", SHARED, "--knowledge", "minimal", "--json")
    metrics = json.loads(done.out)
    estimate = metrics["estimated_accuracy"]
    assert estimate["low"] <= metrics["accuracy"]["all"] <= estimate["high"]
