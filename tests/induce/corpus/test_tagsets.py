import pytest

from induce import InputError, Sentence
from induce.corpus.tagsets import UNKNOWN, guess_universal, universal_tags

FINNISH = [Sentence.from_text("koira/SUBST ja/KONJ kissa/SUBST nukkuvat/V hyvin/A ./Z")]
FINNISH_MAP = {"SUBST": "NOUN", "KONJ": "CCONJ", "V": "VERB", "A": "ADV", "Z": "PUNCT"}


@pytest.mark.parametrize(
    "text",
    [
        "cats/NOUN and/CCONJ dogs/NOUN ran/VERB ./PUNCT",
        "cats/NOUN and/CONJ dogs/NOUN ran/VERB ./.",
        "cats/nns and/cc dogs/nn ran/vbd $/$",
        "katuak/IZE eta/LOT txakurrak/IZE dabiltza/ADT PUNT_PUNT/PUNT",
    ],
)
def test_known_sets(text):
    sentence = Sentence.from_text(text)
    tags = universal_tags([sentence])
    assert [tags[tag] for tag in sentence.tags] == ["NOUN", "CCONJ", "NOUN", "VERB", "PUNCT"]


def test_a_stray_tag_is_unknown_with_a_warning(caplog):
    tags = universal_tags([Sentence.from_text("the/DET old/ADJ cat/NOUN ran/VERB off/ADVV")])
    assert (tags["ADVV"], tags["DET"]) == (UNKNOWN, "DET")
    assert "ADVV" in caplog.text


def test_the_error_for_an_unknown_set_shows_how():
    with pytest.raises(InputError, match=r"it has SUBST, .*--nouns.*--tag-map"):
        universal_tags(FINNISH)


def test_naming_three_tags_is_enough(caplog):
    tags = universal_tags(FINNISH, nouns=["subst"], verbs=["V"], coordinators=["KONJ"])
    assert tags == FINNISH_MAP | {"A": UNKNOWN}
    assert not caplog.text


def test_a_map_names_the_tags_of_an_unknown_set():
    tag_map = {"subst": "noun", "KONJ": "CONJ", "V": "VERB", "A": "adverb"}
    assert universal_tags(FINNISH, tag_map=tag_map) == FINNISH_MAP


@pytest.mark.parametrize(
    ("tag_map", "message"), [({"SUBST": "NOUN"}, "no verb tag"), ({"V": "VERB"}, "no noun tag")]
)
def test_a_map_needs_a_noun_and_a_verb(tag_map, message):
    with pytest.raises(InputError, match=message):
        universal_tags(FINNISH, tag_map=tag_map)


def test_a_map_amends_a_known_set():
    corpus = [Sentence.from_text("cats/NNS want/VBP to/TO run/VB")]
    tags = universal_tags(corpus, tag_map={"to": "part"})
    assert tags == {"NNS": "NOUN", "TO": "PART", "VB": "VERB", "VBP": "VERB"}


def test_a_named_tag_must_occur():
    with pytest.raises(InputError, match="has no tag SBST"):
        universal_tags(FINNISH, nouns=["SBST"], verbs=["V"])


def test_guesses_for_tags_first_met_in_parsing():
    guesses = [guess_universal(tag) for tag in ("jjr", "INTJ", "!", "ZZZ", "_")]
    assert guesses == ["ADJ", "INTJ", "PUNCT", UNKNOWN, UNKNOWN]
