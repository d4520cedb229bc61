"""From words or glosses to trees on the command line, and the next step that a run names."""

import json
import re
import shlex
import shutil
from contextlib import chdir
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from induce import Grammar, read_corpus
from induce.corpus.sentence import without_tags
from induce.corpus.tagsets import UNIVERSAL
from induce.output.conllu import annotations_conllu
from induce.readers.word_lists import read_word_list

ROOT = Path(__file__).parents[3]
TOY = ROOT / "tests" / "fixtures" / "toy.conllu"
GOLD = list(read_corpus(TOY))
WARNING = "little better than guessing"


def rows(conllu):
    return [line.split("\t") for line in conllu.splitlines() if line[:1].isdigit()]


def metrics():
    return json.loads(Path("run/metrics.json").read_text())


def tags_of(word):
    return {row[3] for row in rows(Path("run/predictions.conllu").read_text()) if row[1] == word}


def listed():
    return {entry.form: entry.tag for entry in read_word_list(Path("run/taught-words.tsv"))}


def commands(err):
    return [shlex.split(line) for line in re.findall(r"^  induce (.*)", err, re.M)]


@pytest.fixture(scope="module")
def first_run(induce, tmp_path_factory):
    """The folder of a run on words alone, and what it printed."""
    with chdir(folder := tmp_path_factory.mktemp("words")):
        Path("my words.txt").write_text("".join(" ".join(s.words) + "\n" for s in GOLD))
        return folder, induce("--train", "my words.txt", "--out", "run")


@pytest.fixture
def done(first_run, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(first_run[0], tmp_path / "copy"))
    return first_run[1]


def test_words_alone_get_universal_tags_and_a_warning(done):
    assert {row[3] for row in rows(Path("run/predictions.conllu").read_text())} <= set(UNIVERSAL)
    tagging = metrics()["tagging"]
    assert (tagging["predicted"], tagging["given"], metrics()["tag_accuracy"]) == (290, 0, None)
    for text in (done.out, Path("run/report.html").read_text()):
        text = " ".join(text.split())
        assert f"the words alone: about {tagging['estimated_accuracy']:.0f}% right" in text
        assert WARNING in text


def test_a_run_from_given_tags_gives_no_warning(toy_run):
    page = (toy_run / "report.html").read_text()
    assert WARNING not in page and "predicted from" not in page


def test_the_commands_that_a_run_names_work_and_teach_the_corrected_words(induce, done):
    suggest, train = commands(done.err)
    induce(*suggest)
    gold = {word.lower(): tag for s in GOLD for word, tag in zip(s.words, s.tags, strict=True)}
    header, *lines = Path(suggest[-1]).read_text().splitlines()
    words = [line.split("\t") for line in lines]
    assert {word.lower() for word, *_ in words} == gold.keys() - set(".,!")
    assert all(row[1] in UNIVERSAL and f"[{row[0]}]" in row[-1] for row in words)
    corrected = ("\t".join([word, gold[word.lower()], *rest]) for word, _, *rest in words)
    Path(suggest[-1]).write_text(edited := "\n".join([header, *corrected]))

    assert "Give it to --word-list first" in induce(*suggest, status=2).err
    assert Path(suggest[-1]).read_text() == edited
    induce(*train)
    found = rows(Path("run/predictions.conllu").read_text())
    assert [row[3] for row in found] == [gold[row[1].lower()] for row in found]
    assert "has been tagged or listed" in induce(*suggest, status=2).err
    assert Path(suggest[-1]).read_text() == edited


@pytest.mark.slow
def test_the_commands_repeat_the_options_and_spare_another_run(induce, done):
    Path("latin.txt").write_text(Path("my words.txt").read_text().replace("dog", "dög"), "cp1252")
    Path("list.tsv").write_text("dög\tNOUN\n", "cp1252")
    options = "--encoding", "cp1252", "--word-list", "list.tsv", "--max-length", "19"
    before = Path("run/grammar.npz").read_bytes()
    for command in commands(induce("--train", "latin.txt", *options).err):
        induce(*command)
    grammar = Grammar.load("run-2")
    assert grammar.settings.max_length == 19 and grammar.tagger.lexicon.listed["dög"] == ["NOUN"]
    assert len(grammar.tagger.lexicon.listed) > 50
    assert Path("run/grammar.npz").read_bytes() == before


@pytest.mark.slow
def test_a_run_inside_its_training_folder_never_reads_its_own_files_as_text(induce, done):
    err = induce("--train", ".", "--out", "run").err
    for command in [*commands(err), ["--train", ".", "--out", "run"]]:
        induce(*command)
    assert metrics()["sentences"] == len(GOLD) and metrics()["tagging"]["listed"] > 50


def test_parsing_our_own_parses_again_keeps_the_taggers_doubt(induce, done):
    first = Path("run/predictions.conllu").read_text()
    again = induce("parse", "run", "run/predictions.conllu").out
    assert re.findall("TagConfidence=[0-9.]+", again) == re.findall("TagConfidence=[0-9.]+", first)
    Path("sure.conllu").write_text(re.sub("TagConfidence=[0-9.]+", "TagConfidence=1.00", first))
    before, after, sure = (
        np.array(re.findall("HeadConfidence=([0-9.]+)", text), float)
        for text in (first, again, induce("parse", "run", "sure.conllu").out)
    )
    assert np.array_equal(after, before) and (sure - before).mean() > 0.05
    Path("checked.conllu").write_text(first.replace("Proposal=", "Checked=Yes|Proposal="))
    assert "TagConfidence" not in induce("parse", "run", "checked.conllu").out


@pytest.mark.slow
def test_word_lists_are_merged_across_rounds_until_they_are_forgotten(induce, done):
    train = "--train", "my words.txt", "--out", "run"
    Path("first.tsv").write_text("dog\tNOUN\ncake\tADV\nate\tVERB\n")
    Path("second.tsv").write_text("Cake\tNOUN\nthe\tDET\n")
    induce(*train, "--word-list", "first.tsv")
    assert "2 listed words" in induce(*train, "--word-list", "second.tsv").err
    assert listed() == {"dog": "NOUN", "ate": "VERB", "Cake": "NOUN", "the": "DET"}
    assert tags_of("cake") == tags_of("dog") == {"NOUN"}

    file = Path("run/taught-words.tsv")
    file.write_text(edited := file.read_text().replace("dog\tNOUN", "dog\tPROPN"))
    induce(*train)
    assert tags_of("dog") == {"PROPN"} and metrics()["tagging"]["listed"] == 4
    assert WARNING in " ".join(induce(*train, "--forget").out.split())
    assert metrics()["tagging"]["listed"] == 0 and not file.exists()
    assert edited in [copy.read_text() for copy in Path("run").glob("taught-words.kept-*.tsv")]


@pytest.mark.slow
def test_the_map_of_the_users_tags_is_saved_and_an_edit_of_it_counts(induce, done):
    train = "--train", "my words.txt", "--out", "run"
    Path("list.tsv").write_text("dog\tсущ\nate\tvt\nthe\tart\n")
    assert re.search("vt +VERB", induce(*train, "--word-list", "list.tsv").err, re.I)
    file = Path("run/tag-map.tsv")
    found = {
        row[1]: (row[3], row[4].lower()) for row in rows(Path("run/predictions.conllu").read_text())
    }
    assert (found["dog"], found["ate"]) == (("NOUN", "сущ"), ("VERB", "vt"))
    file.write_text(edited := file.read_text().replace("\tDET\t", "\tADJ\t"))
    for options in ([], ["--tag-map", file], []):
        induce(*train, *options)
        assert tags_of("the") == {"ADJ"} and file.read_text() == edited


@pytest.mark.slow
def test_a_map_that_was_given_is_kept_until_it_is_forgotten(induce, done):
    train = "--train", "my words.txt", "--word-list", "list.tsv", "--out", "run"
    Path("list.tsv").write_text("dog\tn\nate\tv\nthe\tart\n")
    Path("map.txt").write_text("art ADJ\n")
    for options, tag in (["--tag-map", "map.txt"], "ADJ"), ([], "ADJ"), (["--forget"], "DET"):
        induce(*train, *options)
        assert tags_of("the") == {tag}


@pytest.mark.slow
def test_tags_are_scored_only_where_the_tagger_never_saw_them(induce, tmp_path):
    def accuracy(*options):
        return json.loads(induce(*options, "--json").out)["tag_accuracy"]

    def save(name, sentences):
        (tmp_path / name).write_text("".join(annotations_conllu(sentences)))
        return tmp_path / name

    bare = save("bare.conllu", map(without_tags, GOLD))
    wrong = [replace(s, tags=["SYM"] * len(s), words=(*s.words[:-1], "!")) for s in GOLD[:4]]
    assert accuracy("--train", TOY) is None
    assert accuracy("--train", TOY, "--test", bare) is None
    assert accuracy("--train", TOY, "--test", TOY) is None
    assert accuracy("--train", bare, "--trees", TOY, "--test", TOY) is None
    assert accuracy("--train", TOY, "--test", TOY, save("wrong.conllu", wrong)) == 0
    seeds = "--noun-words", "dog", "--verb-words", "ate"
    seeded = json.loads(induce("--train", TOY, *seeds, "--json").out)
    assert 20 < seeded["tag_accuracy"] < 90
    assert seeded["tagging"] == json.loads(induce("--train", bare, *seeds, "--json").out)["tagging"]


@pytest.mark.slow
def test_glosses_alone_give_tags_features_and_trees(induce, tmp_path):
    done = induce("--train", ROOT / "examples" / "velmuri.txt", "--out", tmp_path)
    assert "predicted from glosses" in done.out and WARNING not in " ".join(done.out.split())
    found = rows((tmp_path / "predictions.conllu").read_text())
    subject, verb = found[3], found[5]
    assert (subject[1], subject[3], subject[5], subject[7]) == (
        "Melaku",
        "NOUN",
        "Case=Erg",
        "nsubj",
    )
    assert (verb[3], verb[5], verb[7]) == ("VERB", "Number=Sing|Person=3|Tense=Past", "root")
    assert "Gloss=woman-ERG" in subject[9] and "MSeg=mela-ku" in subject[9]
