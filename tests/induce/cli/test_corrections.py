"""Whole rounds of correcting on the command line, in which no correction is lost."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from induce import Grammar, Sentence, read_corpus
from induce.output.conllu import annotations_conllu
from induce.run.folder import EarlierRun
from induce.system.outputs import claimed_folder

FIXTURES = Path(__file__).parents[2] / "fixtures"
GOLD = list(read_corpus(FIXTURES / "toy.conllu"))
# Trees that no parser would choose, with a tag and labels of the user's own.
ODD = [
    replace(
        sentence,
        tags=("X", *sentence.tags[1:]),
        heads=(len(sentence), *range(1, len(sentence) - 1), 0),
        relations=("odd", *["dep"] * (len(sentence) - 2), "root"),
    )
    for sentence in GOLD[10:16]
]


def save(path, sentences):
    Path(path).write_text("".join(annotations_conllu(sentences)))
    return path


def cells(sentences):
    return [(s.words, s.tags, s.heads, s.relations) for s in sentences]


def metrics(folder):
    return json.loads((Path(folder) / "metrics.json").read_text())


@pytest.fixture(scope="module")
def taught_run(induce, toy, tmp_path_factory):
    folder = tmp_path_factory.mktemp("taught")
    (folder / "order.txt").write_text("adjective before noun\n")
    (folder / "constraints.txt").write_text("fix tag DET N/N\n")
    knowledge = "--word-order", folder / "order.txt", "--constraints", folder / "constraints.txt"
    trees = save(folder / "odd.conllu", ODD)
    induce("--train", toy, "--trees", trees, *knowledge, "--out", folder / "run")
    return folder / "run"


@pytest.fixture
def run(taught_run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Path(shutil.copytree(taught_run, "run"))


def test_what_was_taught_comes_back_in_every_output(induce, toy, run):
    assert cells(read_corpus(run / "predictions.conllu"))[10:16] == cells(ODD)
    assert cells(read_corpus(run / "taught.conllu")) == cells(ODD)
    Path("typed.txt").write_text("".join(" ".join(s.words) + "\n" for s in ODD))
    for options in ([], ["--viterbi"], ["--k-best", 2], ["--keep-heads"]):
        parses = json.loads(induce("parse", run, "typed.txt", "--format", "json", *options).out)
        found = [[tuple(p[key]) for key in ("words", "tags", "heads", "relations")] for p in parses]
        assert list(map(tuple, found)) == cells(ODD)
        assert all(p["taught"] and set(p["relation_confidence"]) == {1} for p in parses)


def test_taught_sentences_count_in_no_score(induce, toy, run):
    rest = save("rest.conllu", GOLD[:10] + GOLD[16:])
    induce("parse", run, rest, "--out", "parsed.conllu")
    expected = json.loads(induce("evaluate", rest, "parsed.conllu", "--json").out)
    assert json.loads(induce("evaluate", toy, run, "--json").out) == expected
    found = metrics(run)
    assert (found["scored_sentences"], found["taught"]["not_scored"]) == (42, 6)
    assert all(found[key] == expected[key] for key in ("accuracy", "by_relation", "baselines"))

    grammar = Grammar.load(run)
    parses = grammar.parse(read_corpus(rest))
    words = (pair for p in parses for pair in zip(p.head_confidence, p.sentence.tags, strict=True))
    estimate = grammar.estimated_accuracy([chance for chance, tag in words if tag != "PUNCT"])
    assert found["estimated_accuracy"] == estimate
    assert grammar.held_out(GOLD) == grammar.held_out(read_corpus(rest))


def test_a_text_that_was_all_taught_gets_no_score(induce, toy, run):
    assert "No accuracy" in induce("--train", toy, "--trees", toy, "--out", run).out
    assert metrics(run)["accuracy"] is None and metrics(run)["estimated_accuracy"] is None
    assert "No sentence is left to score" in induce("evaluate", toy, run, status=2).err


@pytest.mark.parametrize("lost", [None, "taught.conllu", "grammar.npz"])
def test_a_run_without_the_files_keeps_what_it_was_taught(induce, toy, taught_run, run, lost):
    if lost:
        (run / lost).unlink()
    assert "6 annotated sentences" in induce("--train", toy, "--out", run).err
    assert cells(Grammar.load(run).annotations) == cells(ODD)
    if lost != "grammar.npz":
        assert (run / "grammar.npz").read_bytes() == (taught_run / "grammar.npz").read_bytes()


def test_forgetting_is_asked_for_and_leaves_a_copy(induce, toy, toy_run, run):
    induce("--train", toy, "--out", run, "--forget")
    assert (run / "grammar.npz").read_bytes() == (toy_run / "grammar.npz").read_bytes()
    assert cells(read_corpus(run / "taught.kept-1.conllu")) == cells(ODD)
    assert not (run / "taught.conllu").exists()


def test_a_file_that_only_has_the_records_name_is_not_taught(tmp_path):
    save(tmp_path / "taught.conllu", ODD)
    assert not EarlierRun.read(tmp_path).annotations


@pytest.mark.slow
def test_words_that_the_user_split_anew_come_back_so(induce, toy, run):
    words = ("I", "ate", "cook", "ies", ".")
    split = Sentence(words, ("PRON", "VERB", "NOUN", "X", "PUNCT"), heads=(2, 0, 2, 3, 2))
    induce("--train", toy, "--trees", save("split.conllu", [split]), "--out", run)
    (parse,) = json.loads(induce("parse", run, "--text", "I ate cookies.", "--format", "json").out)
    assert (tuple(parse["words"]), tuple(parse["heads"])) == (words, split.heads)
    # In Python, a parse always fits the sentence that was passed.
    assert len(next(Grammar.load(run).parse([Sentence(GOLD[0].words, GOLD[0].tags)])).heads) == 4


def test_an_edited_record_counts_and_edited_predictions_are_kept_and_taught(induce, toy, run):
    save(run / "taught.conllu", ODD[:1])
    predictions = run / "predictions.conllu"
    blocks = predictions.read_text().split("\n\n")[:10]
    edited = "\n\n".join(blocks).replace("\tobj\t", "\tmine\t", 1) + "\n"
    predictions.write_text(edited)
    done = induce("--train", toy, "--trees", predictions, "--out", run)
    assert "9 sentences that the parser proposed" in done.err and "Checked=Yes" in done.err
    assert (run / "predictions.kept-1.conllu").read_text() == edited
    assert [tree.words for tree in Grammar.load(run).annotations] == [ODD[0].words, GOLD[0].words]
    assert "mine" in next(read_corpus(predictions)).relations


@pytest.mark.slow
def test_the_loop_can_be_repeated_with_one_file_name(induce, toy, run):
    todo, suggest = Path("todo.conllu"), ("suggest", run, toy, "--count", 3, "--out", "todo.conllu")
    induce(*suggest)
    induce(*suggest)
    todo.write_text(checked := todo.read_text().replace("checked = no", "checked = yes", 1))
    assert "Give it to --trees first" in induce(*suggest, status=2).err
    assert todo.read_text() == checked
    induce("--train", toy, "--trees", todo, "--out", run)
    assert (metrics(run)["taught"]["trees"], metrics(run)["taught"]["unchecked"]) == (7, 2)
    induce(*suggest)
    assert Path("todo.kept-1.conllu").read_text() == checked != todo.read_text()


def test_unread_suggestions_are_neither_taught_nor_gold(induce, toy, toy_run, tmp_path):
    todo = tmp_path / "todo.conllu"
    induce("suggest", toy_run, toy, "--out", todo)
    induce("--train", toy, "--trees", todo, "--test", todo, "--out", tmp_path)
    assert (tmp_path / "grammar.npz").read_bytes() == (toy_run / "grammar.npz").read_bytes()
    assert metrics(tmp_path)["accuracy"] is None
    assert "the parser's own" in induce("evaluate", todo, tmp_path, status=2).err


@pytest.mark.parametrize("command", ["parse run typed.txt", "lexicon run", "sample run"])
def test_no_command_replaces_a_users_file(induce, run, command):
    Path("typed.txt").write_text("The dog slept.\n")
    Path("notes.txt").write_text("mine")
    assert "kept as notes.kept-1.txt" in induce(*command.split(), "--out", "notes.txt").err
    assert Path("notes.kept-1.txt").read_text() == "mine"


def test_a_second_run_on_one_folder_is_refused(induce, toy, run):
    with claimed_folder(run):
        assert "Another run is writing" in induce("--train", toy, "--out", run, status=2).err


def test_trees_are_not_carried_over_to_another_language(induce, run):
    Path("other.txt").write_text("tama/NOUN miko/VERB ulu/NOUN\n" * 3)
    assert "--forget" in induce("--train", "other.txt", "--out", run, status=2).err


def test_a_grammar_of_format_2_is_replaced_only_once_its_trees_are_given(induce, toy, tmp_path):
    shutil.copy(FIXTURES / "release-2" / "grammar.npz", tmp_path)
    assert "11 trees" in induce("--train", toy, "--out", tmp_path, status=2).err
    induce("--train", toy, "--trees", save(tmp_path / "t.conllu", GOLD[4::4]), "--out", tmp_path)
    found = metrics(tmp_path)
    assert found["taught"]["trees"] == 11 and found["taught"]["facts"] == ["adjective before noun"]
    assert len(found["diagnostics"]["constraints"]) == 1


@pytest.mark.slow
def test_missing_tags_are_filled_and_given_ones_stay(induce, toy, tmp_path):
    bare = [replace(sentence, tags=["_"] * len(sentence)) for sentence in GOLD[:4]]
    bare[0] = replace(bare[0], tags=("_", "_", "PROPN", "_"))
    text = save(tmp_path / "bare.conllu", bare)
    induce(
        "--train",
        text,
        "--test",
        text,
        "--trees",
        save(tmp_path / "t", GOLD[4:]),
        "--out",
        tmp_path,
    )
    found = list(read_corpus(tmp_path / "predictions.conllu"))
    assert found[0].given_tags == ("_", "_", "PROPN", "_")
    assert [sentence.tags[:2] for sentence in found] == [("PRON", "VERB")] * 4
    assert metrics(tmp_path)["scored_sentences"] == 4


def test_tags_alone_teach_a_run_from_seed_words(induce, tmp_path):
    text = tmp_path / "text.txt"
    text.write_text("".join(" ".join(sentence.words) + "\n" for sentence in GOLD))
    tagged = [replace(sentence, heads=None, relations=None) for sentence in GOLD[::2]]
    seeds = "--noun-words", "dog", "cake", "--verb-words", "ate", "drank"
    induce("--train", text, *seeds, "--trees", save(tmp_path / "t", tagged), "--out", tmp_path)
    assert [s.tags for s in read_corpus(tmp_path / "predictions.conllu")][::2] == [
        sentence.tags for sentence in tagged
    ]
    typed = induce("parse", tmp_path, "--text", "she saw the old dog.", "--format", "json").out
    assert json.loads(typed)[0]["tags"] == ["PRON", "VERB", "DET", "ADJ", "NOUN", "PUNCT"]
    assert metrics(tmp_path)["taught"]["tagged_only"] == 24
