import io
import sys
from pathlib import Path

import pytest

from induce import InputError, read_corpus
from induce.corpus.annotations import Annotations
from induce.readers.read import CorpusReader
from induce.run.inputs import read_to_test, read_to_train

PROSE = "Tama' miko 'ulu. 'Ulu sa'e tama', del pélo.\n"
WORDS = ["Tama' miko 'ulu .", "'Ulu sa'e tama' , del pélo ."]
ROWS = ["1-2\tdel\t_\t_\t_\t_\t_", "1\tde\t_\tADP\t_\t_\t2", "2\tel\t_\tPRON\t_\t_\t0"]
TREE = "".join(row + "\t_\t_\t_\n" for row in ROWS)


def words(sentences):
    return [" ".join(sentence.words) for sentence in sentences]


@pytest.fixture
def write(tmp_path):
    def write_file(name, text):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return write_file


@pytest.mark.parametrize("kind", ["file", "folder", "pipe"])
def test_plain_text_alone_is_read_for_training(kind, write, monkeypatch):
    file = write("words.txt", PROSE)
    write("about.json", '{"speaker": 1}')
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(PROSE.encode())))
    path = {"file": file, "folder": file.parent, "pipe": Path("-")}[kind]
    sentences = read_to_train(CorpusReader(), [path], Annotations())
    assert words(sentences) == words(sentences) == WORDS
    assert {tag for sentence in sentences for tag in sentence.tags} == {"_"}


def test_all_the_files_are_evidence_for_each(write):
    files = [write("a.txt", "sulu' miko.\n"), write("b.txt", PROSE)]
    assert words(read_to_train(CorpusReader(), files, [])) == ["sulu' miko .", *WORDS]


def test_conllu_without_tags_keeps_its_words(write):
    file = write("bare.conllu", "1\tmiko.\t_\t_\t_\t_\t_\t_\t_\t_\n")
    assert words(read_to_train(CorpusReader(), [file], [])) == ["miko."]


def test_notes_beside_a_corpus_are_not_trained_on(write):
    write("a-note.txt", "These texts were recorded last May.\nAsk before use.\n")
    folder = write("corpus.txt", "tama/NOUN miko/VERB\n").parent
    assert words(read_to_train(CorpusReader(), [folder], [])) == ["tama miko"]


def test_trees_split_the_training_and_the_test_text(write):
    trees = Annotations(read_corpus(write("trees.conllu", TREE)))
    files = [write("words.txt", PROSE)]
    train = read_to_train(CorpusReader(), files, trees)
    assert words(train)[1] == "'Ulu sa'e tama' , de el pélo ."
    assert words(read_to_test(CorpusReader(), files, [*train, *trees])) == words(train)


def test_a_taught_sentence_keeps_whole_what_is_split_elsewhere(write):
    whole = "1\tdel\t_\tNOUN\t_\t_\t2\t_\t_\t_\n2\tmiko\t_\tVERB\t_\t_\t0\t_\t_\t_\n"
    fused = [f"{TREE}3\t{word}\t_\tNOUN\t_\t_\t2\t_\t_\t_\n" for word in ("ulu", "tama")]
    trees = Annotations(read_corpus(write("trees.conllu", "\n".join([whole, *fused]))))
    files = [write("words.txt", "del miko\ndel pélo\n")]
    assert words(read_to_train(CorpusReader(), files, trees)) == ["del miko", "de el pélo"]


@pytest.mark.parametrize("read", [read_to_train, read_to_test])
def test_named_letters_and_a_word_list_keep_marks_in_words(read, write):
    files = [write("words.txt", "sulu: miko be*.\n")]
    assert words(read(CorpusReader(), files, [])) == ["sulu : miko be * ."]
    assert words(read(CorpusReader(letters=":"), files, [], ["ka*"])) == ["sulu: miko be* ."]


def test_text_in_another_encoding_is_refused_by_its_line(tmp_path):
    (tmp_path / "words.txt").write_bytes(f"miko.\n{PROSE}".encode("cp1252"))
    with pytest.raises(InputError, match=r"line 2: .*--encoding"):
        read_to_train(CorpusReader(), [tmp_path / "words.txt"], [])
