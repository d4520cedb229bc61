from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from induce.corpus.conllu_lines import FORM, rows_of, token_rows
from induce.readers.interlinear.record import Morpheme, Record, Word, segmented
from induce.readers.interlinear.sentences import read_records
from induce.readers.interlinear.source import InterlinearFile
from induce.readers.source import CorpusFile


def sentences(*records, letters=""):
    file = InterlinearFile(Path("a"), CorpusFile("a", "utf-8", False), iter(()), {}, letters)
    return list(read_records(iter(records), file))


def record(line, morphemes="", glosses="", **more):
    words = list(map(Word, line.split()))
    glosses = glosses.split() or [""] * len(words)
    for word, parts, gloss in zip(words, morphemes.split(), glosses, strict=False):
        word.morphemes = segmented(parts, gloss)
    return Record(1, words, **more)


@pytest.mark.parametrize(
    ("text", "morphemes", "letters", "words"),
    [
        ('"Kata, (ni) miru?"', "", "", '" Kata , ( ni ) miru ? "'),
        ("sulu' 'ana !ko be:ru ka(n) [laughs]", "", "", "sulu' 'ana !ko be:ru ka(n) [laughs]"),
        ("ma?a ta? ni.", "", "", "ma?a ta? ni ."),
        ("ma?a ta?", "ma?-a ta", "", "ma?a ta ?"),
        ("be: ru: ni?", "be: ru ni?", "", "be: ru : ni ?"),
        ("ni ta?.", "ni ta?", "", "ni ta? ."),
        ("ko! ni ta!", "ko! ni ta!", "", "ko! ni ta!"),
        ("ko? ni ta?", "ko? ni ta", "", "ko? ni ta ?"),
        ("ta? ni!", "", "?", "ta? ni !"),
        ("'Kata miru' t' a", "kata mir-u ti a", "", "' Kata miru ' t' a"),
        ("‘Kata miru.’", "", "", "‘ Kata miru . ’"),
        ("ni... ko।", "", "", "ni ... ko ।"),
        ("kata=na", "kata=na", "", "kata na"),
        ("kata=na", "kata=na", "=", "kata=na"),
        ("Katna", "kata=na", "", "kata na"),
    ],
)
def test_only_marks_that_are_no_letters_are_split_off(text, morphemes, letters, words):
    (sentence,) = sentences(record(text, morphemes), letters=letters)
    assert " ".join(sentence.words) == words
    assert f"# text = {text}" in sentence.source


def test_marks_that_only_the_text_has_are_restored():
    (sentence,) = sentences(record("kata miru", "kata mir-u", "cat see-PRS", text="kata, miru!"))
    assert sentence.glosses == ("cat", "_", "see-PRS", "_")


def test_a_form_with_spaces_and_marks_gives_no_empty_word():
    (sentence,) = sentences(Record(1, [Word("[ ?"), Word(" ti mo , ")]))
    assert sentence.words == ("[", "?", "ti mo", ",")


def test_a_text_with_other_words_is_kept_apart():
    (sentence,) = sentences(record("kata miru", text="kata miri."))
    assert sentence.source[:2] == ("# text = kata miru", "# transcription = kata miri.")


def test_a_clitic_stays_on_its_host_if_the_gloss_cannot_be_shared_out():
    word = Word("katana", "the.cat", morphemes=segmented("kata=na", "the.cat"))
    (sentence,) = sentences(Record(1, [word]))
    assert (sentence.words, sentence.glosses) == (("katana",), ("the.cat",))


def test_a_hyphen_in_a_gloss_does_not_shift_the_morphemes_glosses():
    word = Word("miru", morphemes=[Morpheme("mir", "look-at"), Morpheme("-u", "PRS")])
    (sentence,) = sentences(Record(1, [word]))
    assert (sentence.glosses, sentence.morpheme_glosses) == (("look-at-PRS",), ("look.at-PRS",))


def test_the_stem_gives_the_tag():
    word = Word("nakamiru", morphemes=segmented("naka-mi-ru", "1SG-see-PRS", "agr-vt-tam"))
    assert sentences(Record(1, [word]))[0].fine_tags == ("vt",)


@pytest.mark.parametrize(
    ("text", "lengths"),
    [("a " * 1500, [1000, 500]), (("a " * 599 + "a. ") * 2, [601, 601])],
    ids=["anywhere", "at stops"],
)
def test_a_record_too_long_for_a_sentence_is_cut(text, lengths):
    parts = sentences(record(text, reference="r"))
    assert list(map(len, parts)) == lengths
    assert [part.sent_id for part in parts] == ["r-1", "r-2"]


def test_a_tier_cannot_pose_as_a_comment_or_an_item_with_a_meaning():
    word = Word("a", notes=[("Gloss", "x")])
    (sentence,) = sentences(Record(1, [word], reference="r", notes=[("sent_id", "x")]))
    assert (sentence.sent_id, sentence.glosses) == ("r", None)


CELLS = st.text("ab-= \t\n|#_.?'\"([]\x85\u2028", max_size=5)


@settings(max_examples=60, deadline=None)
@given(st.lists(st.tuples(CELLS, CELLS, CELLS), max_size=4), CELLS, st.booleans())
def test_any_values_give_whole_rows_that_spell_the_words(cells, text, is_tokenised):
    words = [
        Word(form, gloss, gloss, gloss, segmented(parts, gloss)) for form, gloss, parts in cells
    ]
    typed = "".join("".join(word.form for word in words).split())
    corpus = sentences(
        Record(1, words, text, text, notes=[(text, text)], is_tokenised=is_tokenised)
    )
    rows = [row for sentence in corpus for row in token_rows(rows_of(sentence))]
    assert "".join(row[FORM] for row in rows).replace(" ", "") == typed
    assert all(len(row) == 10 and all(row) for row in rows)
