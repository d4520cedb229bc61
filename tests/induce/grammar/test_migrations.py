"""Grammars and word classes of every older format open whole, and save in the newest."""

import json
import shutil
from pathlib import Path

import pytest

from induce import Grammar, InputError, Sentence, WordClasses, induce_grammar, read_corpus
from induce.ccg.checking import heads_of
from induce.grammar.migrations import MIGRATIONS
from induce.grammar.storage import KIND, VERSION
from induce.system.archive import load_arrays, save_arrays

FIXTURES = Path(__file__).parents[2] / "fixtures"
FOLDERS = ("release-1", "release-2", "format-3", "format-4", "format-5", "format-6")
FORMATS = {number: FIXTURES / name for number, name in enumerate(FOLDERS, 1)}
TYPED = """The dog slept. She ate the old cake, and I drank juice!
"Did the cats see Zorblat's well-known garden?" He asked (twice).
We saw 3.5 cookies in 1999; they don't sleep...
"""


def records(folder):
    return [json.loads(line) for line in (folder / "parses.jsonl").read_text().splitlines()]


def assert_same_categories(grammar, sentences, stored):
    """The chart's grammar is what was stored. The printed derivations now follow the trees."""
    for of_chart, record in zip(grammar._chart_parser(sentences, samples=32), stored, strict=True):
        if not record.get("taught"):
            assert " ".join(map(str, of_chart.categories)) == record["categories"]
    for parse in grammar.parse(sentences):
        assert heads_of(parse.derivation) == parse.heads


def loaded_and_saved_again(folder, tmp_path):
    Grammar.load(folder).save(tmp_path / "grammar.npz")
    load_arrays(tmp_path / "grammar.npz", KIND, VERSION)  # with no migration to help it
    return Grammar.load(folder), Grammar.load(tmp_path)


def test_every_older_format_has_a_migration_and_a_stored_file():
    assert list(MIGRATIONS) == list(FORMATS) == list(range(1, VERSION))


def test_format_1_keeps_its_categories_and_trees_and_gains_labels(tmp_path):
    stored = records(FORMATS[1])
    sentences = [Sentence.from_text(record["text"]) for record in stored]
    for grammar in loaded_and_saved_again(FORMATS[1], tmp_path):
        parses = grammar._chart_parser(sentences, samples=32)  # as when they were stored
        of_chart = [parse.heads.tolist() for parse in parses]
        assert of_chart == [record["heads"] for record in stored]
        assert_same_categories(grammar, sentences, stored)
        assert next(grammar.parse(sentences)).relations == ("nsubj", "root", "obj", "punct")


def test_format_2_keeps_its_parses_and_what_it_was_taught(tmp_path):
    stored = records(FORMATS[2])
    sentences = [Sentence.from_text(record["text"]) for record in stored]
    for grammar in loaded_and_saved_again(FORMATS[2], tmp_path):
        for parse, record in zip(grammar.parse(sentences), stored, strict=True):
            assert list(parse.heads) == record["heads"]
            assert " ".join(parse.relations) == record["relations"]
            assert grammar.was_taught(parse.sentence) == record["taught"]
        assert_same_categories(grammar, sentences, stored)
        assert grammar.diagnostics["taught"]["facts"] == ["adjective before noun"]
        assert grammar.tag("The dog slept.")[0].tags == ("DET", "NOUN", "VERB", "PUNCT")


@pytest.mark.parametrize("version", [4, 5, 6])
def test_later_formats_keep_their_parses_and_their_annotations(version, tmp_path):
    stored = records(FORMATS[version])
    sentences = [Sentence.from_text(record["text"]) for record in stored]
    for grammar in loaded_and_saved_again(FORMATS[version], tmp_path):
        for parse, record in zip(grammar.parse(sentences), stored, strict=True):
            assert (list(parse.heads), parse.taught) == (record["heads"], record["taught"])
            assert " ".join(parse.relations) == record["relations"]
        assert_same_categories(grammar, sentences, stored)
        assert len(grammar.annotations) == 11 and grammar.arcs.reads_chart


@pytest.mark.parametrize(
    "name", ["release-2", "release-2/seeded", "format-3/seeded", *FOLDERS[3:], "format-4/seeded"]
)
def test_typed_text_is_tagged_as_the_code_that_wrote_the_grammar_did(name, tmp_path):
    # Format 2's code took an unseen mark for a word.
    stored = (FIXTURES / name / "typed.txt").read_text().replace(")/NOUN", ")/PUNCT").splitlines()
    for grammar in loaded_and_saved_again(FIXTURES / name, tmp_path):
        found = [(s.words, s.tags) for s in grammar.tag(TYPED)]
        assert found == [(s.words, s.tags) for s in map(Sentence.from_text, stored)]


@pytest.mark.parametrize("version", [1, 2, 4, 5, 6])
def test_the_word_order_is_kept(version, tmp_path):
    for grammar in loaded_and_saved_again(FORMATS[version], tmp_path):
        before = {order.dependent: order.before for order in grammar.summary().word_order}
        assert before["subject"] > 0.9 and before["object"] < 0.1


@pytest.mark.parametrize("version", [1, 2, 3, 4])
def test_word_classes_move_into_their_grammar(version, induce, tmp_path):
    folder, text = FORMATS[version] / "seeded", tmp_path / "text.txt"
    stored = records(folder)
    text.write_text("".join(record["words"] + "\n" for record in stored))
    older, saved_again = loaded_and_saved_again(folder, tmp_path)
    classes = older.tagger if version == 4 else WordClasses.load(folder / "classes.npz")
    assert older.tagger.members() == saved_again.tagger.members() == classes.members()
    for place in (folder, tmp_path):
        parses = json.loads(induce("parse", place, text, "--format", "json").out)
        assert [" ".join(parse["tags"]) for parse in parses] == [r["tags"] for r in stored]
        trees = [parse["heads"] for parse in parses]
        if version == 1:  # It had no arc model, so its trees were the chart's.
            tagged = [Sentence(r["words"].split(), r["tags"].split()) for r in stored]
            trees = [parse.heads.tolist() for parse in Grammar.load(place)._chart_parser(tagged)]
        assert trees == [r["heads"] for r in stored]


@pytest.mark.parametrize("beside", [None, "classes.npz", "parses.jsonl"])
def test_a_grammar_opens_without_the_classes_of_its_run(beside, tmp_path, caplog):
    shutil.copy(FORMATS[2] / "seeded" / "grammar.npz", tmp_path)
    if beside:
        shutil.copy(FORMATS[1] / beside, tmp_path / "classes.npz")
    assert not isinstance(Grammar.load(tmp_path).tagger, WordClasses)
    assert f"Copy those of its run to {tmp_path / 'classes.npz'}" in caplog.text


def test_a_damaged_old_file_is_refused_by_name(tmp_path):
    meta, arrays = load_arrays(FORMATS[1] / "grammar.npz", KIND, 1)
    del meta["rules"]
    save_arrays(tmp_path / "grammar.npz", KIND, 1, meta, arrays)
    with pytest.raises(InputError, match=r"grammar\.npz is a damaged grammar file of format 1"):
        Grammar.load(tmp_path)


def test_an_old_checkpoint_is_reported_and_not_resumed(toy, toy_grammar, tmp_path, caplog):
    checkpoint = shutil.copy(FORMATS[1] / "checkpoint.npz", tmp_path)
    grammar = induce_grammar(read_corpus(toy), checkpoint=checkpoint)
    assert "training starts afresh" in caplog.text
    assert grammar.elbo == pytest.approx(toy_grammar.elbo, rel=1e-4)
