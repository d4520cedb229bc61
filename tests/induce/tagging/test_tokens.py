import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from induce import InputError
from induce.corpus.conllu_lines import FORM, misc_items, rows_of, token_rows
from induce.tagging import tokens
from induce.tagging.tokeniser import Tokeniser


def sentences(text, known):
    """Split as a corpus with the `known` forms does, or by the rules of English if it is None."""
    if known is None:
        return tokens.sentences(text)
    split = Tokeniser.of_forms(known).split(text)
    return [[tokens.visible(word) for word in sentence.words] for sentence in split]


def split(text, known=None):
    return " | ".join(map(" ".join, sentences(text, known and known.split())))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Mr. Li didn’t pay $3.50. Why?", "Mr. Li did n't pay $ 3.50 . | Why ?"),
        (
            '"Go." The U.S. team\'s well-fed dog ran.',
            '" Go . " | The U.S. team \'s well-fed dog ran .',
        ),
        (
            '<doc id="1">\nA wrapped\r\nline.\r\nNext\n\nLast\n</doc>',
            "A wrapped line . | Next | Last",
        ),
        ("", ""),
    ],
)
def test_english(text, expected):
    assert split(text) == expected


@pytest.mark.parametrize("known", [None, "x"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("నేను అన్నం తిన్నాను. నువ్వు?", "నేను అన్నం తిన్నాను . | నువ్వు ?"),
        ("मैं घर गया। वह आई।", "मैं घर गया । | वह आई ।"),
        ("\u200fكَتَبَ الوَلَدُ، ثُمَّ نَامَ؟ نَعَمْ.", "كَتَبَ الوَلَدُ ، ثُمَّ نَامَ ؟ | نَعَمْ ."),
        ("می\u200cروم۔ تم", "می\u200cروم ۔ | تم"),
        ("\ufeffcafe\u0301 𑄌𑄋𑄴𑄟𑄳𑄦!", "cafe\u0301 𑄌𑄋𑄴𑄟𑄳𑄦 !"),
        ("« Va ! » Il part. « Non. »", "« Va ! » | Il part . | « Non . »"),
        ("„Geh!“ Er geht.", "„ Geh ! “ | Er geht ."),
        ("我 喜欢 猫。你 呢？", "我 喜欢 猫 。 | 你 呢 ？"),
        ("ฉัน ชอบ แมว", "ฉัน ชอบ แมว"),
        ("It is called 中华人民共和国 in Chinese.", "It is called 中华人民共和国 in Chinese ."),
    ],
)
def test_any_spaced_script(text, expected, known):
    assert split(text, known) == expected


@pytest.mark.parametrize(
    ("text", "known", "expected"),
    [
        ("I don't.", "do n't", "I do n't ."),
        ("I don't.", "don't", "I don't ."),
        ("I shan't.", "isn't", "I shan't ."),
        ("It's Jo’s.", "it it's 's", "It 's Jo ’s ."),
        ("L’ours dort aujourd'hui.", "l' d'", "L’ ours dort aujourd'hui ."),
        ("L'ours dort.", "l'eau", "L'ours dort ."),
        ("Dort-il ?", "-il", "Dort -il ?"),
        ("a well-fed cat", "-", "a well - fed cat"),
        ("a well-fed cat", "- red-hot", "a well-fed cat"),
        ("The U.S. and U.K. won.", "U.S.", "The U.S. and U.K. won ."),
        ("The U.S. Won", "U S .", "The U . S . | Won"),
        ("See no. 3. I said no.", "no. no", "See no. 3 . | I said no ."),
        ("Ask J. Li at 3.5.1 now.", "3.5", "Ask J. Li at 3.5.1 now ."),
        ("Han kom 3. mai.", "17.", "Han kom 3. mai ."),
        ("Han kom 3. mai.", "17", "Han kom 3 . mai ."),
        ("one line\nanother line", "x", "one line | another line"),
        ("A " + "word " * 12 + "\nwrapped.", "x", "A " + "word " * 12 + "wrapped ."),
        ("word " * 12 + "\nanother.", "x", "word " * 12 + "| another ."),
        ("图书馆", "图书馆", "图书馆"),
    ],
)
def test_text_is_split_as_the_corpus_is(text, known, expected):
    assert split(text, known) == expected


def test_a_known_word_may_hold_a_space():
    assert list(sentences("Học  sinh đọc.", {"học sinh"})) == [["Học sinh", "đọc", "."]]


@pytest.mark.parametrize("known", [None, {"我", "猫"}])
@pytest.mark.parametrize("text", ["我喜欢猫。", "猫が好きです。", "ฉันชอบแมวมาก แต่เขาชอบสุนัขมากกว่า"])
def test_unsegmented_text_is_refused(text, known):
    with pytest.raises(InputError, match="Put a space between the words"):
        sentences(text, known)


@pytest.mark.parametrize("known", [None, {"a"}])
def test_endless_text_is_cut(known):
    assert list(map(len, sentences("a " * 2500, known))) == [1000, 1000, 500]


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.text("abn't.-U1 \n\"«»!\u0301", max_size=30), st.sets(st.text("abn't.-", max_size=3)))
def test_no_character_is_lost(text, known):
    for forms in (None, known):
        words = [word for sentence in sentences(text, forms) for word in sentence]
        assert all(words)
        assert "".join(words) == "".join(text.split())


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.text("ab., \n\xa0\u00ad\u200b\u200f\u2060", max_size=20))
def test_words_are_respelled_as_typed(text):
    split = Tokeniser.of_forms({"a b"}).split(text)
    rows = [row for sentence in split for row in token_rows(rows_of(sentence))]
    typed = "".join(row[FORM] + ("" if misc_items(row) else " ") for row in rows)
    visible = [
        [run for run in spaced.split() if set(run) & set("ab.,")] for spaced in (typed, text)
    ]
    assert visible[0] == visible[1]
