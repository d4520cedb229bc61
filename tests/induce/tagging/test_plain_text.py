from pathlib import Path

import pytest

from induce import Grammar, InputError, read_corpus

OLD = Path(__file__).parents[2] / "fixtures" / "release-1" / "grammar.npz"
TEXT = "The dog chased the cat."


def test_a_typed_sentence_is_split_tagged_and_parsed(toy_grammar):
    (parse,) = toy_grammar.parse(TEXT)
    assert parse.sentence.tags == ("DET", "NOUN", "VERB", "DET", "NOUN", "PUNCT")
    assert parse.sentence.predicted_tags and parse.heads == (2, 3, 0, 5, 3, 3)
    assert parse.relations == ("det", "nsubj", "root", "det", "obj", "punct")


def test_a_file_of_prose_gives_what_typing_it_gives(induce, toy_run, tmp_path):
    typed = induce("parse", toy_run, "--text", f"{TEXT} She slept.").out
    assert f"# text = {TEXT}\n" in typed and typed.count("PredictedTag=Yes") == 9
    (tmp_path / "prose.txt").write_bytes(f"\ufeff{TEXT}\r\n\r\nShe slept.\r\n".encode())
    assert induce("parse", toy_run, tmp_path / "prose.txt").out == typed


def test_conllu_without_tags_keeps_its_words_and_gets_tags(induce, toy_run, tmp_path):
    rows = (f"{n}\t{word}" + "\t_" * 8 + "\n" for n, word in enumerate(["she", "slept"], 1))
    (tmp_path / "bare.conllu").write_text("".join(rows))
    induce("parse", toy_run, tmp_path / "bare.conllu", "--out", tmp_path / "out.conllu")
    (sentence,) = read_corpus(tmp_path / "out.conllu")
    assert (sentence.tags, sentence.heads) == (("PRON", "VERB"), (2, 0))


@pytest.mark.slow
def test_plain_text_beside_trees_is_tagged_and_trained_on(induce, toy, tmp_path):
    (tmp_path / "prose.txt").write_text(f"{TEXT} She saw the old bird.\n" * 5)
    run = induce("--train", tmp_path / "prose.txt", "--trees", toy)
    assert "Taught 48 trees" in run.err and "Trained on the 10 sentences" in run.err


@pytest.mark.parametrize(
    ("text", "message"), [("  ", "no words"), ("我们今天在学校里学习中文和历史。", "segment")]
)
def test_text_that_cannot_be_split_is_refused(toy_grammar, text, message):
    with pytest.raises(InputError, match=message):
        toy_grammar.parse(text)


def test_an_old_grammar_says_that_it_has_no_tagger_and_still_labels():
    old = Grammar.load(OLD)
    with pytest.raises(InputError, match="no tagger"):
        old.parse(TEXT)
    assert next(old.parse("she/PRON slept/VERB")).relations == ("nsubj", "root")
