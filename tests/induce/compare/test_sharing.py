import json
import shutil
from types import SimpleNamespace

import pytest
from matplotlib.image import imread

from induce import Sentence, Settings, read_corpus
from induce.compare import sharing
from induce.preferences import Preferences
from induce.readers.treebanks import Treebank
from induce.system.outputs import claimed_folder


@pytest.fixture(scope="module")
def command(toy, tmp_path_factory):
    """`induce compare` on the toy treebank, which stands in for UD English."""
    folder = tmp_path_factory.mktemp("treebank")
    for part in ("train", "test"):
        shutil.copy(toy, folder / f"en_ewt-ud-{part}.conllu")
    place = "--lang", "english-ud", "--data-dir", folder, "--out", folder / "out"
    return "compare", *place, "--knowledge", "universal", "--fractions", 1, "--smoothing", "0.1,10"


@pytest.fixture(scope="module")
def result(induce, command):
    (only,) = json.loads(induce(*command, "--json").out)
    return only


def test_sharing_scores_as_a_plain_run_does(induce, command, result):
    metrics = json.loads(induce(*command[1 : command.index("--out")], "--json").out)
    assert "english-ud" in result["weights_left_out"] == metrics["weights_left_out"]
    accuracy, likelihood = result["accuracy"], result["log_likelihood_per_word"]
    assert accuracy["sharing"]["value"] == metrics["accuracy"]["10"]
    assert accuracy["attach_right"] == metrics["baselines"]["attach_right"]["10"]
    plain = metrics["held_out"]["log_likelihood_per_word"]
    assert likelihood["sharing"] == pytest.approx(plain)
    assert likelihood["sharing_with_unlicensed_mass"] < plain


def test_the_rival_gets_its_best_smoothing(result):
    accuracy, likelihood = result["accuracy"], result["log_likelihood_per_word"]
    assert accuracy["no_sharing"]["value"] == max(accuracy["by_smoothing"].values())
    # The test set is the training set here, so the less smoothing the better.
    assert likelihood["no_sharing"] == likelihood["by_smoothing"]["0.1"]
    assert likelihood["no_sharing"] > likelihood["by_smoothing"]["10"]
    gain = likelihood["gain"]
    assert gain["low"] < likelihood["sharing"] - likelihood["no_sharing"] < gain["high"]
    counted = sum(band["words"] for band in result["gain_by_frequency"])
    assert likelihood["words"] / 2 < counted <= likelihood["words"]


def test_no_sentence_is_scored_with_a_smoothing_that_it_helped_to_choose():
    """Each rival is right on one half only, so a choice made on the other half is always wrong."""
    test = [Sentence(["a", "b"], ["NOUN", "VERB"], heads=[2, 0])] * 4
    right, wrong = (SimpleNamespace(heads=heads) for heads in [(2, 0), (0, 1)])
    shared, *rivals = (
        sharing._Run(smoothing, None, None, parses * 2)
        for smoothing, parses in [(1, [right, right]), (1, [right, wrong]), (10, [wrong, right])]
    )
    scores = sharing._accuracies(test, shared, rivals, shared.trees, seed=0)
    assert scores["by_smoothing"] == {"1": 50, "10": 50}
    assert (scores["no_sharing"]["value"], scores["smoothing_by_half"]) == (0, [10, 1])


def test_a_second_run_reads_the_first_and_draws_it(induce, command, result):
    again, out = induce(*command), command[command.index("--out") + 1]
    assert "Delete it to train again" in again.err
    assert f"{result['log_likelihood_per_word']['sharing']:.3f}" in again.out
    assert json.loads((out / "compare.json").read_text()) == [result]
    assert [row["category"] for row in result["verbs"]["categories"]][:2] == ["(S\\N)/N", "S\\N"]
    for name in ("training-size.png", "verbs.png"):
        assert imread(out / name).std() > 0.05


@pytest.mark.parametrize("name", ["compare.json", "verbs.png", "runs/english-ud-universal-1.json"])
@pytest.mark.slow
def test_a_file_that_the_user_changed_is_kept(induce, command, result, name):
    path = command[command.index("--out") + 1] / name
    path.write_text("my notes")
    induce(*command)
    assert path.with_name(f"{path.stem}.kept-1{path.suffix}").read_text() == "my notes"
    assert path.read_bytes() != b"my notes"


def test_a_folder_takes_one_comparison_at_a_time(induce, command, result):
    with claimed_folder(command[command.index("--out") + 1]):
        assert "Another run is writing" in induce(*command, status=2).err


@pytest.mark.slow
def test_other_settings_are_not_read_from_the_first_run(induce, command, result):
    (other,) = json.loads(induce(*command[:-1], "3", "--json").out)
    assert list(other["accuracy"]["by_smoothing"]) == ["3"]


def test_a_result_from_other_weights_is_not_read(toy, tmp_path, monkeypatch):
    """A stored result is keyed by the weights, so one made with all languages is not reused."""
    monkeypatch.setattr(
        sharing, "_measure", lambda _, __, weights, *___: {"by": weights.folder.name}
    )
    sentences = list(read_corpus(toy))
    arguments = Treebank("hebrew", sentences, sentences, "ud"), Settings(), [1.0], 1.0, tmp_path
    with monkeypatch.context() as patch:
        patch.setattr(Preferences, "without", lambda _: Preferences())
        assert sharing.compare(*arguments)["by"] == "fitted"
    assert sharing.compare(*arguments)["by"] == "0"


@pytest.mark.parametrize(
    ("words", "named"),
    [
        (["--lang", "basqe"], "Did you mean basque"),
        (["--fractions", "0,2"], "--fractions"),
        (["--smoothing", "much"], "--smoothing"),
        (["--smoothing", "nan"], "--smoothing"),
        (["--knowledge", "all"], "--knowledge"),
    ],
)
def test_bad_options_are_named(induce, words, named):
    assert named in induce("compare", *words, status=2).err
