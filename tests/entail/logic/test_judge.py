"""The command, with a space and a grammar of the user's own."""

import csv
import json

import pytest

from entail import judge_pairs
from induce import InputError


@pytest.fixture
def options(space, space_folder, toy_run):
    return "--space", space_folder, "--grammar", toy_run, "--no-wordnet"


@pytest.fixture(autouse=True)
def no_english_data(monkeypatch):
    monkeypatch.setattr("entail.lexical.wordnet.wordnet", None)
    monkeypatch.setattr("entail.logic.reader.english_tagger", None)


def test_two_texts(entail, options):
    pair = "the young soprano sings", "the soprano sings"
    printed = entail("judge", *pair, *options, "--language", "english")
    assert printed.out.startswith("entails (0.9")
    assert "young is dropped" in printed.out
    verdict = json.loads(entail("judge", *reversed(pair), *options, "--json").out)
    assert (verdict["verdict"], verdict["reason"]) == ("neutral", "young is added")
    assert sum(verdict[f"p_{v}"] for v in ("entails", "contradicts", "neutral")) == pytest.approx(1)
    assert "Without --language" in entail("judge", *pair, *options).err


def test_a_file_gets_one_verdict_a_row_whatever_its_words(entail, options, tmp_path):
    rows = [("aria", "aria"), ("zorp", "blick"), ("=1+1", "..."), ("the", "not"), ("aria", "aria")]
    (tmp_path / "pairs.tsv").write_text("".join(f"{a}\t{b}\n" for a, b in rows))
    verdicts = json.loads(entail("judge", tmp_path / "pairs.tsv", *options, "--json").out)
    assert [(row["first"], row["second"]) for row in verdicts] == rows
    assert [row["verdict"] for row in verdicts[:2]] == ["entails", "neutral"]
    assert verdicts[1]["unknown"] == ["zorp", "blick"]
    lines = entail("judge", tmp_path / "pairs.tsv", *options).out.splitlines()
    assert [row["first"] for row in csv.DictReader(lines, delimiter="\t")][1:3] == ["zorp", "'=1+1"]


def test_labels_are_scored_on_standard_error(entail, options, tmp_path):
    (tmp_path / "pairs.csv").write_text("aria,aria,T\njazz,jazz,F\nzorp,blick,F\nzorp,wug,\n")
    printed = entail("judge", tmp_path / "pairs.csv", *options, "--json")
    assert len(json.loads(printed.out)) == 4
    assert "66.7% of 3 labelled pairs are right" in printed.err
    assert "entails 1 50.0% 100.0%" in " ".join(printed.err.split())


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["aria"], "no such file. Give a file of pairs, or two texts"),
        (["", "aria"], "has 0 words"),
        (["aria " * 61, "aria"], "has 61 words"),
        (["aria", "music", "--columns", "first,second"], "for a file of pairs"),
        (["aria", "music", "--language", "absent.toml"], "absent.toml: there is no such file"),
    ],
)
def test_bad_input(entail, options, words, message):
    assert message in entail("judge", *words, *options, status=2).err


def test_one_text_is_no_pair():
    with pytest.raises(InputError, match="is no pair"):
        judge_pairs(["dog", "animal"])
