import csv
import json
import re
import subprocess
import sys
from importlib.metadata import version

import pytest

from entail import Pair, Settings, evaluate, read_pairs
from entail.defaults import RESULT_FILES
from entail.measures import MEASURES

PAIRS = """sings aria,performs music,T
performs music,sings aria,F
signs contract,writes document,T
writes document,signs contract,F
=1+1 aria,performs music,T
"""


@pytest.fixture
def on_space(space, space_folder):
    return "--space", space_folder, "--weighting", "log"


@pytest.fixture
def pairs(tmp_path):
    (tmp_path / "pairs.csv").write_text(PAIRS)
    return tmp_path / "pairs.csv"


def test_the_table_marks_cells_and_lists_skipped_pairs(entail, on_space, pairs):
    out = entail("--pairs", pairs, *on_space).out
    assert "4 pairs (vo), 1 skipped" in out
    assert "=1+1 aria / performs music: verb '=1+1'" in out
    grid = out.split("\n\n")[1]
    assert (grid.count("*"), grid.count("[")) == (0, 1)
    assert "No cell is starred" in out
    assert out.index("projective") < out.index("frequency baseline")


def test_json_and_the_out_folder(entail, on_space, pairs, tmp_path):
    out = tmp_path / "out"
    summary = json.loads(entail("--pairs", pairs, *on_space, "--json", "--out", out).out)
    assert (summary["pairs"], summary["skipped"], summary["frequency_baseline"]) == (4, 1, 1.0)
    assert list(summary["auc"][summary["default"]["model"]]) == list(MEASURES)
    assert summary["intervals"]["add"]["cosine"] == [0.5, 0.5]
    assert json.loads((out / "results.json").read_text()) == summary
    assert {path.name for path in out.iterdir()} == {*RESULT_FILES, ".hdp-ccg"}
    assert read_pairs(out / "pairs.csv") == read_pairs(pairs, shape="vo")[:4]
    rows = list(csv.DictReader((out / "scores.csv").read_text().splitlines()))
    assert [row["add/inclusion"] for row in rows] == ["1.0", "0.0", "1.0", "0.0"]
    assert "\n'=1+1 aria," in (out / "skipped.csv").read_text()
    assert all((out / f"{n}.png").read_bytes().startswith(b"\x89PNG") for n in ("auc", "roc"))

    (out / "scores.csv").write_text("my notes")
    entail("--pairs", pairs, *on_space, "--out", out)
    assert [path.read_text() for path in out.glob("*.kept-*")] == ["my notes"]


def test_a_built_in_task(entail, on_space, hypernyms, monkeypatch):
    monkeypatch.setattr("entail.pairs.tasks.wordnet_hypernyms", lambda: hypernyms)
    summary = json.loads(entail("--task", "VO", "--split", "all", *on_space, "--json").out)
    assert (summary["task"], summary["pairs"]) == ("vo", 8)


@pytest.mark.parametrize("options", [[], ["--split", "dev"], ["--split", "all"]])
def test_only_the_test_split_gets_a_star(entail, on_space, hypernyms, monkeypatch, options):
    monkeypatch.setattr("entail.pairs.tasks.wordnet_hypernyms", lambda: hypernyms)
    monkeypatch.setattr(
        "entail.pairs.tasks.split_of", lambda verb: "dev" if verb == "sings" else "test"
    )
    out = entail("--task", "vo", *options, *on_space).out
    assert out.split("\n\n")[1].count("*") == (0 if options else 1)
    assert ("picked on 2 development pairs" in out) == (not options)


def test_the_best_cell_is_picked_on_the_development_pairs_alone(entail, on_space, pairs, tmp_path):
    # With their labels turned round, these favour a cell that does badly on the scored pairs.
    turned = "plays jazz,performs music,F\nperforms music,plays jazz,T\n"
    (tmp_path / "dev.csv").write_text(turned + PAIRS)
    options = "--pairs", pairs, "--dev-pairs", tmp_path / "dev.csv", *on_space
    summary = json.loads(entail(*options, "--json").out)
    assert summary["development_pairs"] == 2
    assert summary["best"]["auc"] < summary["default"]["auc"] == 1
    (tmp_path / "dev.csv").write_text(PAIRS)
    assert "also scored do not count" in entail(*options, status=2).err


def test_word_pairs_need_no_model_and_get_a_rank_correlation(space):
    pairs = [Pair("aria", "music", True, 9), Pair("writes", "signs", False, 1)]
    summary = evaluate(space, pairs, Settings("log")).to_dict()
    assert (summary["shapes"], list(summary["auc"])) == (["n", "v"], ["word"])
    assert summary["spearman"]["word"]["weeds-prec"] == pytest.approx(1)


def test_score_explains_both_directions(entail, on_space):
    judgement = json.loads(
        entail("score", "Sings the aria.", "performs music", *on_space, "--json").out
    )
    assert judgement["forward"] > judgement["backward"]
    assert judgement["readings"] == ["sings/VERB aria/NOUN", "performs/VERB music/NOUN"]
    assert "soprano" in judgement["covered"]
    reverse = entail("score", "performs music", "sings aria", *on_space).out
    assert "drummer" in reverse.split("misses:")[1]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["score", "sings arria", "performs music"], "lacks the noun 'arria'.*Did you mean 'aria'"),
        (["score", "sings aria", "person performs music"], "different shapes"),
        (["score", "", ""], "has 0 words"),
        (["score", "sings aria", "performs music", "--model", "copy-object"], "cannot compose vo"),
        (["score", "aria", "music", "--measure", "best"], "--measure cannot be 'best'"),
        (["score", "aria", "music", "--paper"], "--paper sets"),
        (["--task", "ov"], "--task cannot be 'ov'"),
        (["--pairs", "x.csv", "--matched"], "--matched"),
        (["--pairs", "absent.csv"], "absent.csv: there is no such file"),
        (["--json", "score", "aria", "music"], "Put the options after 'score'"),
        ([], "Give --task"),
    ],
)
def test_bad_input_gets_a_message_and_status_2(entail, on_space, words, message):
    assert re.search(message, entail(*words, *on_space, status=2).err)


def test_pairs_that_are_all_unknown_or_of_two_shapes(entail, on_space, pairs):
    pairs.write_text("x,y,T\ny,x,F\n")
    assert "2 of 2 were left out" in entail("--pairs", pairs, *on_space, status=2).err
    pairs.write_text("aria,music,T\nperforms music,sings aria,F\n")
    assert "different shapes" in entail("--pairs", pairs, *on_space, status=2).err


def test_build(entail, corpus, tmp_path):
    out = entail("build", corpus, "--out", tmp_path / "space", "--dimensions", 7).out
    assert "7 dimensions" in out
    assert (tmp_path / "space" / "space.npz").is_file()
    (tmp_path / "empty.txt").write_text("\n\n")
    assert "empty" in entail("build", tmp_path / "empty.txt", "--out", tmp_path, status=2).err
    assert "--window" in entail("build", corpus, "--out", tmp_path, "--window", 0, status=2).err
    assert "is a file" in entail("build", corpus, "--out", corpus, status=2).err


def test_the_version_is_that_of_induce(entail, induce):
    assert entail("--version").out == induce("--version").out == f"hdp-ccg {version('hdp-ccg')}\n"


def test_help_needs_no_jax_and_ignores_a_models_file_beside_it(tmp_path):
    (tmp_path / "models.py").write_text("raise RuntimeError")
    command = [sys.executable, "-X", "importtime", "-m", "entail", "--help"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert "--matched" in done.stdout
    assert " jax\n" not in done.stderr


@pytest.mark.parametrize("name", RESULT_FILES)
def test_no_result_file_replaces_the_pairs(entail, on_space, tmp_path, name):
    (tmp_path / name).write_text(PAIRS)
    refusal = entail("--pairs", tmp_path / name, *on_space, "--out", tmp_path, status=2).err
    assert "is also an input" in refusal
    assert (tmp_path / name).read_text() == PAIRS


def test_a_space_never_replaces_its_corpus(entail, corpus, tmp_path):
    (tmp_path / "space.npz").write_text(corpus.read_text())
    refusal = entail("build", tmp_path / "space.npz", "--out", tmp_path, status=2).err
    assert "is also an input" in refusal
