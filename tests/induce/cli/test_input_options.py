"""`--input-format` and `--columns` in each command that reads a corpus."""

import json
import re

import pytest
import typer.core

from induce import read_corpus

COLUMNS = "head,_,tag,word"


@pytest.fixture
def odd(toy, tmp_path):
    """The toy treebank in columns that nothing could infer."""
    with (tmp_path / "odd.txt").open("w") as file:
        for s in read_corpus(toy):
            for head, tag, word in zip(s.heads, s.tags, s.words, strict=True):
                print(head, "NOUN", tag, word, sep="\t", file=file)
            print(file=file)
    return tmp_path / "odd.txt"


def arcs(text):
    return re.findall(r"^\d+\t(\S+)\t\S+\t(\S+)\t\S+\t\S+\t(\d+)", text, re.M)


def test_training_reads_the_named_columns_and_conllu_beside_them(induce, odd, toy, toy_run):
    done = induce("--train", odd, "--columns", COLUMNS, "--test", toy, "--json")
    expected = json.loads((toy_run / "metrics.json").read_text())
    assert json.loads(done.out)["accuracy"] == expected["accuracy"]
    counts = re.findall(r"Read \S+ as (\w+).*: (\d+ sentences, \d+ words)", done.err)
    assert [format for format, _ in counts] == ["columns", "conllu"]
    assert counts[0][1] == counts[1][1]


def test_parse_and_lexicon(induce, odd, toy, toy_run):
    ours = induce("parse", toy_run, odd, "--columns", COLUMNS, "--input-format", "TSV").out
    assert arcs(ours) == arcs((toy_run / "predictions.conllu").read_text()) != []
    command = ("lexicon", toy_run, "--format", "nltk", "--corpus")
    assert induce(*command, odd, "--columns", COLUMNS).out == induce(*command, toy).out


def test_classes(induce, odd, toy):
    command = ("classes", "--classes", 4)
    assert induce(*command, odd, "--columns", COLUMNS).out == induce(*command, toy).out


def test_evaluate(induce, odd, toy, toy_run):
    expected = json.loads(induce("evaluate", toy, toy_run, "--json").out)
    found = json.loads(induce("evaluate", odd, toy_run, "--columns", COLUMNS, "--json").out)
    assert found == expected | {"labelled_accuracy": None, "by_relation": None}, "it has no labels"
    perfect = induce("evaluate", toy, odd, "--predicted-columns", COLUMNS, "--json").out
    assert json.loads(perfect)["accuracy"]["all"] == 100


def test_evaluate_scores_the_first_of_k_best(induce, toy, toy_run, tmp_path):
    text = (toy_run / "predictions.conllu").read_text()
    ranked = (f"# ccg_rank = {n}\n{s}\n\n" for s in text.strip().split("\n\n") for n in (1, 2))
    (tmp_path / "k").write_text("".join(ranked))
    assert induce("evaluate", toy, tmp_path / "k").out == induce("evaluate", toy, toy_run).out


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--input-format xml", "cannot be 'xml'. Choose from conllu"),
        ("--columns word,colour", "cannot have 'colour'"),
        ("--columns tag,head", "where the word is"),
        ("--columns word,tag,pos", "names the tag twice"),
    ],
)
def test_a_wrong_name_is_refused(induce, toy, options, message):
    assert message in induce("--train", toy, *options.split(), status=2).err


def test_the_arguments_are_left_to_typer_which_expands_wildcards_on_windows(induce, monkeypatch):
    given, proper = [], typer.core.TyperGroup.main

    def main(self, args=None, **more):
        given.append(args)
        return proper(self, args, **more)

    monkeypatch.setattr(typer.core.TyperGroup, "main", main)
    assert "b: there is no such" in induce("--train", __file__, "b", status=2).err
    assert given == [None]
