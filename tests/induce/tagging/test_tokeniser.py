import textwrap
import unicodedata
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from induce import Sentence, read_corpus
from induce.corpus.conllu_lines import FORM, ID, comments_of, misc_items, rows_of, token_rows
from induce.tagging.tokeniser import Tokeniser

CASES = Path(__file__).parents[2] / "fixtures" / "cases"
TRAIN = list(read_corpus(CASES / "letters-train.txt"))
PROSE = "\n".join(" ".join(sentence.words[:-1]) + "." for sentence in TRAIN)


def case(name):
    return (CASES / name).read_text("utf-8")


def split(tokeniser, text):
    return " ‖ ".join(" ".join(sentence.words) for sentence in tokeniser.split(text))


def tree(text, **columns):
    """A sentence in which `del>de+el` is a range, and `_` joins two tokens without a space."""
    words, source = [], [f"# text = {text}"]
    for chunk in text.split():
        tokens = chunk.split("_")
        for number, token in enumerate(tokens, 1):
            form, _, parts = token.partition(">")
            cells = "\t_" * 7 + ("\t_" if number == len(tokens) else "\tSpaceAfter=No")
            if parts:
                source.append(
                    f"{len(words) + 1}-{len(words) + 1 + parts.count('+')}\t{form}{cells}"
                )
            for word in (parts or form).split("+"):
                words.append(word)
                source.append(f"{len(words)}\t{word}" + ("\t_" * 8 if parts else cells))
    return Sentence(words, ["_"] * len(words), source=tuple(source), **columns)


def learned(*texts):
    return Tokeniser.learn(map(tree, texts))


@pytest.mark.parametrize(
    "tokeniser",
    [
        Tokeniser.learn(TRAIN),
        Tokeniser.of_forms({word for sentence in TRAIN for word in sentence.words}),
        Tokeniser.learn([], forms=["tama'", "'ulu", "ka:lu", "si=na", "!nama", "-ka", "miko pélo"]),
        Tokeniser.learn([], text=PROSE),
        Tokeniser.learn(Tokeniser.learn([], text=PROSE).split(PROSE)),
        Tokeniser().with_letters("':=!"),
    ],
    ids=["sentences", "forms", "word list", "plain text", "plain text once split", "named"],
)
def test_marks_are_letters_of_unseen_words(tokeniser):
    expected = "sulu' miko 'ima . ‖ be:ru ta'o ke=mi . ‖ !gubo miko pélo ."
    assert split(tokeniser, case("letters-unseen.txt")) == expected
    assert split(tokeniser, "‘ima, “sulu’”.") == "‘ima , “ sulu’ ” ."
    assert Tokeniser.from_json(tokeniser.to_json()) == tokeniser


@pytest.mark.parametrize("mark", "':=!?7·^~|/#@*+`ʼ꞉˥")
def test_plain_text_alone_shows_that_a_mark_is_a_letter(mark):
    tokeniser = Tokeniser.learn([], text=PROSE.replace("'", mark))
    expected = "sulu' miko 'ima , ta'o kebo' . ‖ 'ubo miko .".replace("'", mark)
    assert (
        split(tokeniser, expected.replace(" .", ".").replace(" ,", ",").replace("‖ ", ""))
        == expected
    )


def test_plain_text_alone_shows_that_a_mark_is_punctuation():
    text = "He said: 'go home' twice. Go home? He said so. I don't go. 'Home,' he said. Go twice!"
    assert split(Tokeniser.learn([], text=text), "Jo said: 'come back' now? Don't!") == (
        "Jo said : ' come back ' now ? ‖ Don't !"
    )


def test_a_mark_is_a_letter_in_one_position_and_punctuation_in_another():
    tokeniser = learned("!nama miko_!", "!ko ka:lu_: pélo_!")
    assert split(tokeniser, "!gubo be:ru: sulu! !ima!") == "!gubo be:ru : sulu ! ‖ !ima !"


def test_a_mark_that_is_both_follows_the_words_that_are_known():
    tokeniser = learned("tama? miko kelu?_.", "nopa? ritu? pélo_?")
    assert split(tokeniser, "sulu? miko tama?\nsulu? miko?") == "sulu? miko tama? ‖ sulu? miko ?"


def test_named_letters_overrule_what_was_learned():
    tokeniser = learned("miko_: pélo_? 'tama l'_ulu")
    assert split(tokeniser, "be: l'ima sulu?") == "be : l' ima sulu ?"
    assert split(tokeniser.with_letters(":?’"), "be: l'ima sulu?") == "be: l'ima sulu?"


def test_tokenised_text_keeps_its_words():
    text = case("letters-tokenised.txt") + "sulu? ima' and/or etc. 5% ?//\n"
    sentences = learned("miko_? '_pélo_' a_/_b").split(text)
    assert [sentence.words for sentence in sentences] == [
        tuple(line.split()) for line in text.splitlines()
    ]


def test_a_long_transcript_without_stops_is_tokenised():
    line = "(ka)lu miko [pélo] sulu* tama"
    assert split(Tokeniser(), f"{line}\n" * 40) == " ‖ ".join([line] * 40)
    assert split(Tokeniser(), "miko (pélo)") == "miko ( pélo )"


def test_one_form_does_not_make_a_letter_of_a_common_mark():
    forms = list(map("".join, product("bdfgklmnpst", "aeiou", "bdfgklmnpst")))
    assert split(Tokeniser.of_forms([*forms, "־", "ka־lu"]), "ka־lu su־lu") == "ka־lu su ־ lu"


def test_abbreviations_are_learned_from_plain_text():
    text = "Then Mr. Li came. Later Mr. Wu went. Both took pens etc. and left. Cats etc. ran."
    assert split(Tokeniser.learn([], text=text), "Ask Mr. Xu etc. today. He came. Go.") == (
        "Ask Mr. Xu etc. today . ‖ He came . ‖ Go ."
    )


@pytest.mark.parametrize(
    ("text", "count"),
    [
        (case("typed-stops.txt"), 8),
        (case("quotative.txt"), 2),
        ("ልጁ፡መጣ፡፡እሷ፡ሄደች::", 2),
        ("राम आया || वह गया ||", 2),
        ("আমি যাই৷ সে আসে৷", 2),
        ("ཁོ ཡོང་། ང འགྲོ།", 2),
        ("Արամը եկավ 10:30: Նա գնաց:", 2),
        ("He came: She left; We stayed | All of us.", 1),
        ("— Где он? — спросил я. Он ушёл.", 2),
        ("«Ποιος;» ρώτησε. Ναι.", 2),
        ('"Pélo miko?" Tama miko.', 2),
        ('"ልጁ መጣ።" አለች። "እሷ ሄደች።" ልጁ ወደ ቤት ትናንት መጣ።', 3),
        ("He came (really?) and left.", 1),
        ("Well... maybe… No.", 2),
        ("1. Take it. 2. Leave it.", 2),
        ("miko ta7. pélo ma3. ulu.", 3),
    ],
)
def test_sentence_ends(text, count):
    assert len(Tokeniser.learn(TRAIN).split(text)) == count


def test_a_name_may_say_a_quotation():
    text = "“Is he here?” Ruka asked. “No!” He left."
    assert len(learned("I saw Ruka and he left").split(text)) == 3


def test_a_corpus_has_stops_of_its_own():
    text = "miko pélo // tama < ulu //"
    assert len(Tokeniser().split(text)) == 1
    assert len(learned(*["tama < miko //"] * 3).split(text)) == 2
    assert len(Tokeniser.learn([], text="tama < miko //\n" * 5).split(text)) == 2


def test_wrapped_text_with_typed_stops_is_joined():
    sentences = ["Արամը եկավ տուն շատ ուշ երեկոյան:", "Նա գնաց:", "Մենք մնացինք այնտեղ:"] * 6
    found = Tokeniser().split(textwrap.fill(" ".join(sentences), 46))
    assert [comments_of(s) for s in found] == [[f"# text = {text}"] for text in sentences]


def test_fused_words_become_ranges_in_the_case_that_was_typed():
    (sentence,) = learned("casa del>de+el mar_.").split("Del sol, DEL.")
    assert sentence.words == ("De", "el", "sol", ",", "DE", "EL", ".")
    assert [(row[ID], row[FORM], misc_items(row)) for row in token_rows(rows_of(sentence))] == [
        ("1-2", "Del", []),
        ("3", "sol", ["SpaceAfter=No"]),
        ("4", ",", []),
        ("5-6", "DEL", ["SpaceAfter=No"]),
        ("7", ".", []),
    ]


def test_a_form_is_split_only_if_it_is_more_often_split():
    assert split(learned("des>de+les des des"), "des") == "des"
    assert split(learned("des>de+les des>de+les des"), "des") == "de les"


def test_a_clitic_leaves_unseen_hosts_if_it_nearly_always_does():
    hosts = "tamaque>tama+que uluque>ulu+que mikoque>miko+que zi_pelo zi_ritu zi_nopa"
    typed = unicodedata.normalize("NFD", "Súluque ziKébo")
    assert split(learned(hosts), typed) == unicodedata.normalize("NFD", "Súlu que zi Kébo")
    assert split(learned(hosts, "baque beque dique foque guque"), "sulaque") == "sulaque"
    assert split(learned("tamaque>tama+que"), "suluque") == "suluque"


def test_plain_text_shows_which_hosts_are_words():
    trees = [tree("tamaque>tama+que baroque")]
    tokeniser = Tokeniser.learn(trees, text="tama sulu.")
    assert split(tokeniser, "suluque kebaque") == "sulu que kebaque"


def test_joined_words_are_split_and_written_as_a_range():
    (sentence,) = learned("l'_eau dort_-il").split("L’ours mange-t-il")
    assert sentence.words == ("L’", "ours", "mange-t", "-il")
    assert [row[ID] for row in token_rows(rows_of(sentence))] == ["1-2", "3-4"]


def test_a_morpheme_tier_splits_at_its_clitics_unless_the_trees_do_not():
    morphemes = ("hund-ar=na", "katt-er=na", "ko-Ø=na", "spring-er")
    glossed = tree("hundarna katterna korna springer", morphemes=morphemes)
    text = "Korna hästarna springer"
    assert split(Tokeniser.learn([glossed]), text) == "Kor na hästar na springer"
    whole = tree("hundarna", morphemes=morphemes[:1], heads=(0,))
    assert split(Tokeniser.learn([glossed, whole]), text) == text


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(*[st.text("abA7'’:=!?.,-()\"|/ \xa0\n\u0301", max_size=30)] * 2, st.text("':.", max_size=2))
def test_text_comes_out_as_it_was_typed(training, text, letters):
    first = Tokeniser.learn([tree("aba>ab+a bba>bb+a a'_b")], letters, text=training)
    for tokeniser in (first, Tokeniser.learn(first.split(training))):
        sentences = tokeniser.split(text)
        tokens = ["".join(row[FORM] for row in token_rows(rows_of(s))) for s in sentences]
        texts = [comments_of(s)[0].removeprefix("# text = ") for s in sentences]
        assert "".join("".join(tokens).split()) == "".join(text.split())
        assert ["".join(t.split()) for t in texts] == ["".join(t.split()) for t in tokens]
        assert all(word.strip() == word != "" for s in sentences for word in s.words)
