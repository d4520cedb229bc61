"""Every stage of `fitting.fit`, on languages made from the toy treebank."""

from dataclasses import replace

import pytest

from fitting import fit, preferences
from fitting.start import STATED
from induce import accuracy, induce_grammar, read_corpus
from induce.corpus.sentence import without_tree
from induce.preferences import Preferences
from induce.preferences.seen_text import SeenText
from induce.readers.treebanks import Treebank
from induce.trees.stored import fitted_arc_model, minimal_calibration

pytestmark = pytest.mark.slow
NAMES = ["hebrew", "thai", "danish", "dutch"]
"""One of each fold."""


def subjects_as_obliques(sentence):
    """A convention that no shipped weight has, and so only a new fit can know."""
    return replace(sentence, relations=[r.replace("nsubj", "obl") for r in sentence.relations])


@pytest.fixture(scope="module")
def gold(toy):
    return list(map(subjects_as_obliques, read_corpus(toy)))


@pytest.fixture(scope="module")
def folder(gold, tmp_path_factory):
    def treebank(name, data_dir):
        train = [replace(s, words=[word + name for word in s.words]) for s in gold]
        return Treebank(name, train, [], "ud")

    folder = tmp_path_factory.mktemp("weights")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(fit, "treebank_of", treebank)
        for group in "SIXTY", "TWENTY", "IN_UD2":
            patch.setattr(fit, group, NAMES)
        for rounds in "ROUNDS", "FOLD_ROUNDS":
            patch.setattr(fit, rounds, 1)
        for name, value in {"WIDTH": 32, "LAYERS": 2, "LANGUAGES": 6, "BATCH_ROWS": 4}.items():
            patch.setattr(f"fitting.network.fit.{name}", value)
        patch.setattr(preferences, "STEPS", 2)
        patch.setattr("sys.argv", ["fit", "--out", str(folder)])
        fit.main()
    return folder


def test_free_preferences_move_and_stated_ones_stay(folder):
    start, fitted = map(preferences.entries, (fit.START, Preferences.load(folder)))
    moved = {path for path in start if fitted[path] != pytest.approx(start[path], rel=0.01)}
    assert len(moved) > 10 and moved.isdisjoint(STATED)


def test_a_grammar_with_the_new_weights_follows_their_treebanks(folder, gold):
    grammar = induce_grammar(map(without_tree, gold), preferences=Preferences.load(folder))
    parses = list(grammar.parse(map(without_tree, gold)))
    assert accuracy(gold, [parse.heads for parse in parses])["all"] > 90
    assert parses[0].relations == ("obl", "root", "obj", "punct")


def test_the_minimal_prior_has_a_calibration_of_its_own(folder):
    assert (
        minimal_calibration(folder).heads
        != fitted_arc_model(folder, "neutral.npz").calibration.heads
    )


def test_the_index_recognises_each_treebank(folder, gold):
    text = [replace(s, words=[word + "thai" for word in s.words]) for s in gold]
    assert SeenText.load(folder).treebank(text) == "thai"
