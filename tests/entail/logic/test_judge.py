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
    monkeypatch.setattr("entail.text.english_grammar.sentence_tagger", None)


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
        (["aria " * 201, "aria"], "has 201 words"),
        (["aria," * 401, "aria"], "has 401 punctuation marks"),
        (["aria", "music", "--columns", "first,second"], "for a file of pairs"),
        (["aria", "music", "--language", "absent.toml"], "absent.toml: there is no such file"),
    ],
)
def test_bad_input(entail, options, words, message):
    assert message in entail("judge", *words, *options, status=2).err


def test_one_text_is_no_pair():
    with pytest.raises(InputError, match="is no pair"):
        judge_pairs(["dog", "animal"])


def test_a_bad_row_gets_an_error_in_its_place(entail, options, tmp_path):
    rows = [
        "first\tsecond\tlabel",
        "aria\taria\tT",
        f"{'aria ' * 201}\taria\tT",
        "jazz\tjazz\tmaybe",
    ]
    rows += [
        f"{'aria ' * 200}\taria\tT",
        "狗在跑步和唱歌还有很多别的事情 aria\taria\tT",
        "jazz\tjazz\tT",
    ]
    (tmp_path / "pairs.tsv").write_text("\n".join(rows), "utf-8")
    printed = entail("judge", tmp_path / "pairs.tsv", *options, "--json")
    verdicts = json.loads(printed.out, parse_constant=pytest.fail)
    assert [row["verdict"] == "error" for row in verdicts] == [
        False,
        True,
        True,
        False,
        True,
        False,
    ]
    assert "pairs.tsv, line 3" in verdicts[1]["reason"]
    assert "Give 1 to 200 words" in verdicts[1]["reason"]
    assert verdicts[1].keys() == verdicts[0].keys()
    assert verdicts[1]["probability"] is None
    assert "in 3 rows" in printed.err
    assert "of 3 labelled pairs" in printed.err
    lines = entail("judge", tmp_path / "pairs.tsv", *options).out.splitlines()
    assert [line.split("\t")[:3] for line in lines[2:4]] == [["error", "", ""]] * 2
    kept = entail("judge", tmp_path / "pairs.tsv", *options, "--skip-bad").out.splitlines()
    assert len(kept) == len(lines) - 2


def test_a_file_of_no_pairs_is_refused(entail, options, tmp_path):
    (tmp_path / "pairs.tsv").write_text("first\tsecond\naria\t\njazz\t\naria\taria\n")
    assert "line 2" in entail("judge", tmp_path / "pairs.tsv", *options, status=2).err


def test_python_gives_a_long_pair_an_error_too(space, toy_grammar):
    pairs = [("aria " * 201, "aria"), ("aria", "aria")]
    long, short = judge_pairs(pairs, space=space, grammar=toy_grammar, wordnet=False)
    assert (long.verdict, short.verdict) == ("error", "entails")
    assert str(long).startswith("error: 'aria aria")


def test_several_sentences_are_several_premises(entail, options):
    first = "every soprano sings . the poet signs the letter ."
    arguments = first, "the poet signs the letter", *options, "--language", "english", "--json"
    verdict = json.loads(entail("judge", *arguments).out)
    assert verdict["verdict"] == "entails"
    assert verdict["steps"][0]["change"] == "premise 2: the poet signs the letter"
