"""Corpora as people and other tools write them, through the command line."""

import io
import json
import re
import sys
import textwrap
import unicodedata
from dataclasses import replace
from pathlib import Path

import pytest

from induce import Grammar, Sentence, WordClasses, induce_classes, read_corpus
from induce.corpus.annotations import Annotations
from induce.corpus.relations import label_set
from induce.hypotheses.vocabulary import UNSEEN, Terminal, Vocabulary
from induce.readers.read import CorpusReader
from induce.run.inputs import read_to_train
from induce.training.tagged_text import TaggedText
from induce.trees.words import Words

CASES = Path(__file__).parents[2] / "fixtures" / "cases"
TRAIN = CASES / "letters-train.txt"
TRANSCRIPT = (CASES / "transcript.txt").read_text("utf-8")
STOPPED = TRANSCRIPT.replace("tama'\n", "tama'?\n").replace("si=na", "!nama")


def respelled(text):
    return unicodedata.normalize("NFD", text).replace("'", "’")


def texts(conllu):
    return re.findall(r"^# text = (.*)", conllu, re.M)


def rows(conllu):
    return [line.split("\t") for line in conllu.splitlines() if line[:1].isdigit()]


def column(conllu, index):
    return [row[index] for row in rows(conllu)]


@pytest.fixture(scope="module")
def run(induce, tmp_path_factory):
    folder = tmp_path_factory.mktemp("letters")
    induce("--train", TRAIN, "--out", folder)
    return folder


@pytest.fixture
def write(tmp_path):
    def write_file(name, text, encoding="utf-8"):
        (tmp_path / name).write_text(text, encoding)
        return tmp_path / name

    return write_file


@pytest.fixture(params=["file", "pipe"])
def source(request, write, monkeypatch):
    def provide(text):
        if request.param == "file":
            return write("text.txt", text)
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        return "-"

    return provide


@pytest.mark.parametrize("text", [TRANSCRIPT, STOPPED], ids=["bare", "some stops"])
def test_each_line_of_a_transcript_is_a_sentence(induce, run, source, text):
    assert texts(induce("parse", run, source(text)).out) == text.splitlines()
    assert sorted(texts(induce("suggest", run, source(text)).out)) == sorted(text.splitlines())


def test_training_takes_each_line_of_a_transcript_as_a_sentence(source):
    text = read_to_train(CorpusReader(), [TRAIN, Path(source(STOPPED))], [])
    sentences = list(TaggedText(text, Annotations()).sentences())[9:]
    assert ["".join(s.words) for s in sentences] == STOPPED.replace(" ", "").splitlines()
    assert sentences[2].tags == ("NOUN", "VERB", "NOUN", "PUNCT")


def test_wrapped_prose_is_joined(induce, run, source):
    sentences = [f"{line.capitalize()}." for line in TRANSCRIPT.splitlines()]
    assert (
        texts(induce("parse", run, source(textwrap.fill(" ".join(sentences), 45))).out) == sentences
    )


def test_tokenised_text_is_not_split_again(induce, run, source):
    text = (CASES / "letters-tokenised.txt").read_text("utf-8")
    parsed = induce("parse", run, source(text), "--input-format", "text").out
    assert column(parsed, 1) == text.split() and texts(parsed) == text.splitlines()


def test_unseen_marks_are_punctuation(induce, run):
    parsed = rows(induce("parse", run, CASES / "unseen-punctuation.txt").out)
    assert [row[1] for row in parsed if row[3] == "PUNCT"] == list(",«»()…")
    assert [row[1] for row in parsed if row[7] == "punct"] == list(",«»()…")


def test_invisible_characters_leave_the_text_as_typed(induce, run, source):
    text = (CASES / "invisible-spacing.txt").read_text(
        "utf-8"
    ) + "\u200fpé\u00adlo\u200bmiko.\u200f\n"
    parsed = induce("parse", run, source(text)).out
    assert texts(parsed) == text.splitlines()
    assert [row[1] for row in rows(parsed) if "Unseen" in row[9]] == ["tama", "ritu"]


def test_another_unicode_form_is_the_same_word_and_keeps_its_spelling(induce, run, write):
    text = (CASES / "nfd.conllu").read_text("utf-8")
    clean = write("clean.conllu", unicodedata.normalize("NFC", text).replace("’", "'"))
    parsed, expected = (induce("parse", run, file).out for file in (CASES / "nfd.conllu", clean))
    assert column(parsed, 1) == column(text, 1) != column(expected, 1)
    assert [row[2:] for row in rows(parsed)] == [row[2:] for row in rows(expected)]
    assert "Unseen" not in parsed
    for word in ("pélo", "tama'"):
        command = ("lexicon", run, "--by", "word", "--only")
        assert induce(*command, respelled(word)).out == induce(*command, word).out


def test_training_merges_spellings_and_shows_the_commonest(induce, run, write, tmp_path):
    lines = TRAIN.read_text("utf-8").splitlines(keepends=True)
    mixed = write("mixed.txt", "".join([*map(respelled, lines[:4]), *lines[4:]]))
    induce("--train", mixed, "--out", tmp_path / "run")
    lexicon, expected = (
        induce("lexicon", folder, "--by", "word", "--format", "csv").out
        for folder in (tmp_path / "run", run)
    )
    assert "tama’" in lexicon
    assert sorted(respelled(lexicon).splitlines()) == sorted(respelled(expected).splitlines())


def test_stored_words_in_any_form_are_found():
    noun = Terminal("NOUN", "NOUN")
    vocabulary = Vocabulary((noun,), ((respelled("pélo'"), "pélo'", UNSEEN),))
    assert vocabulary.row(noun, "pélo'") == vocabulary.row(noun, respelled("pélo'")) == 0


def test_word_classes_and_seed_words_know_one_spelling(tmp_path):
    sentences = list(read_corpus(TRAIN))
    others = [Sentence(list(map(respelled, s.words)), s.tags) for s in sentences]
    induce_classes([*others, *others, *sentences], 4).save(tmp_path / "classes.npz")
    classes = WordClasses.load(tmp_path / "classes.npz").seeded(["pélo", "tama'"], ["ritu'"])
    assert sorted(classes.words) == sorted({word for s in others for word in s.words})
    assert [classes.tag(s).tags for s in sentences] == [classes.tag(s).tags for s in others]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16"])
def test_side_files_beside_a_cp1252_corpus(induce, write, tmp_path, encoding):
    corpus = write("corpus.txt", TRAIN.read_text("utf-8").replace("VERB", "PRÉD"), "cp1252")
    tag_map = write("tags.csv", (CASES / "tag-map-cp1252.csv").read_text("cp1252"), encoding)
    order = write("order.txt", "object after verb  # vérifié\n", encoding)
    constraints = write("fixed.txt", "fix word pélo N\nfix word tama’ N\n", encoding)
    done = induce(
        *("--train", corpus, "--encoding", "cp1252", "--out", tmp_path / "run", "--json"),
        *("--tag-map", tag_map, "--word-order", order, "--constraints", constraints),
    )
    assert json.loads(done.out)["taught"]["facts"] == ["object after verb"]
    grammar = Grammar.load(tmp_path / "run")
    assert grammar.tags["PRÉD"] == "VERB"
    categories = {(word, str(category)) for word, category in grammar.category_given("word")}
    assert {pair for pair in categories if pair[0] in ("pélo", "tama'")} == {
        ("pélo", "N"),
        ("tama'", "N"),
    }


def test_trees_in_utf16_and_with_capitalised_labels(induce, write, tmp_path):
    text = (CASES / "trees-utf16.conllu").read_text("utf-16")
    more = write(
        "more.conllu",
        text.replace("nsubj", "Nsubj").replace("Ruka", "Suka").replace("Mila", "Nila"),
    )
    trees = (CASES / "trees-utf16.conllu", more, CASES / "all-zero.conllu")
    done = induce("--train", TRAIN, "--trees", *trees, "--out", tmp_path / "run", "--json")
    taught = json.loads(done.out)["taught"]
    assert taught["trees"] - taught["partial"] == 4
    labels = Grammar.load(tmp_path / "run")._parts.arcs.labeller.labels
    assert [label for label in labels if label.lower() == "nsubj"] == ["nsubj"]


def test_heads_that_are_not_annotated_are_filled_in_and_not_scored(induce, run, write):
    parsed = induce("parse", run, CASES / "all-zero.conllu", "--keep-heads").out
    assert column(parsed, 6) == ["2", "0", "2", "2", "2", "0", "2"]
    card = json.loads(
        induce("evaluate", CASES / "all-zero.conllu", write("parsed.conllu", parsed), "--json").out
    )
    assert (card["sentences"], card["accuracy"]["all"]) == (1, 100)
    assert sum(row["words"] for row in card["by_tag"].values()) == 2
    parsed = induce("parse", run, CASES / "minus-one.conllu", "--keep-heads").out
    assert column(parsed, 6) == ["2", "0", "2"]


def test_a_parser_s_unlabelled_roots_are_still_scored(induce, write):
    gold = (CASES / "minus-one.conllu").read_text("utf-8").replace("-1", "2")
    predicted = respelled(gold.replace("2\t_\t_\t_", "0\t_\t_\t_"))
    done = induce("evaluate", write("gold.conllu", gold), write("ours.conllu", predicted), "--json")
    assert json.loads(done.out)["accuracy"]["all"] == 66.67


def test_gold_trees_in_ud1_score_as_in_ud2(induce, toy, toy_run, write, tmp_path):
    text = toy.read_text("utf-8")
    older = write(
        "ud1.conllu", text.replace("\tobj\t", "\tdobj\t").replace("\tnsubj\t", "\tNsubjpass\t")
    )
    assert "dobj" in older.read_text("utf-8")
    assert induce("evaluate", older, toy_run).out == induce("evaluate", toy, toy_run).out
    assert (
        json.loads(induce("evaluate", toy, older, "--json").out)["labelled_accuracy"]["all"] == 100
    )

    induce("--train", toy, "--test", older, "--out", tmp_path / "run")
    found, expected = (
        (
            json.loads((folder / "metrics.json").read_text())["by_relation"],
            re.findall(r'"marks":"(.*?)"', (folder / "report.html").read_text("utf-8")),
        )
        for folder in (tmp_path / "run", toy_run)
    )
    assert found == expected and all(found)


def test_word_classes_see_the_marks_of_typed_text_and_keep_its_spacing(induce, tmp_path):
    seeds = ("--noun-words", respelled("pélo"), "--verb-words", "miko", "--classes", 2)
    induce("--train", TRAIN, *seeds, "--out", tmp_path)
    file = CASES / "unseen-punctuation.txt"
    text = file.read_text("utf-8").strip()
    for parsed in (induce("parse", tmp_path, *given).out for given in ([file], ["--text", text])):
        assert texts(parsed) == [text]
        assert [row[1] for row in rows(parsed) if row[3] == "PUNCT"] == list(",«»()…")


def test_a_labeller_of_ud1_says_nmod_where_ud2_says_obl(toy_grammar):
    arcs = toy_grammar._parts.arcs
    sentence = Sentence.from_text("she/PRON slept/VERB in/ADP the/DET garden/NOUN")
    words = Words.of_chart(toy_grammar._chart_parser([sentence]), str)
    older = replace(arcs, labeller=replace(arcs.labeller, labels=label_set(["dobj", "nmod"])))
    assert [model.trees(words)[0].relations[-1] for model in (arcs, older)] == ["obl", "nmod"]
