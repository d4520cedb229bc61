import numpy as np
import pytest

from induce import InputError, Sentence
from induce.corpus.tag_evidence import SAMPLED_WORDS
from induce.corpus.tagsets import (
    UNIVERSAL,
    UNKNOWN,
    guess_universal,
    map_tags,
    require_noun_and_verb,
    universal_tags,
)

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
    tags = universal_tags([Sentence.from_text("the/DET old/ADJ cat/NOUN ran/VERB off/ZZ")])
    assert (tags["ZZ"], tags["DET"]) == (UNKNOWN, "DET")
    assert "ZZ" in caplog.text


def test_another_set_is_mapped_by_its_names(caplog):
    assert universal_tags(FINNISH) == FINNISH_MAP | {"A": UNKNOWN}
    assert "No universal tag is known for A," in caplog.text


def test_a_field_tag_is_not_read_as_penn():
    corpus = [Sentence.from_text("a/n b/vt c/in d/to e/prt f/adj g/PRON ./PUNCT")]
    assert list(universal_tags(corpus).items()) == [
        *(("ADJ", "ADJ"), ("IN", UNKNOWN), ("N", "NOUN"), ("PRON", "PRON")),
        *(("PRT", "PART"), ("PUNCT", "PUNCT"), ("TO", UNKNOWN), ("VT", "VERB")),
    ]


def test_a_known_set_may_be_mixed_with_universal_tags():
    tags = universal_tags([Sentence.from_text("cats/NOUN sit/VERB in/IN boxes/NNS ./PUNCT")])
    assert (tags["IN"], tags["NOUN"]) == ("ADP", "NOUN")


def by_word(sentences):
    """Guess that a word is what it spells with p 0.9, and an adverb otherwise."""
    tags = np.array(UNIVERSAL)
    return [
        np.array([0.9 * (tags == word) + 0.1 * (tags == "ADV") for word in sentence.words])
        for sentence in sentences
    ]


def test_words_decide_where_a_name_does_not():
    text = "PRON/P NOUN/S SCONJ/conj VERB/X12 VERB/n NOUN/pp VERB/zq PUNCT/zz"
    mapped = map_tags([Sentence.from_text(text)], {"zq": "ADJ"}, guess=by_word)
    assert {tag: (row.universal, row.decided) for tag, row in mapped.items()} == {
        "P": ("PRON", "name and words"),
        "S": ("NOUN", "name and words"),
        "CONJ": ("SCONJ", "name and words"),
        "X12": ("VERB", "name and words"),
        "N": ("NOUN", "name"),
        "PP": ("ADP", "name"),
        "ZQ": ("ADJ", "given"),
        "ZZ": ("ADV", "words"),
    }


def test_the_guess_sees_a_bounded_sample_that_has_the_rare_tags():
    sizes = []

    def guess(sentences):
        sizes.append(sum(map(len, sentences)))
        return by_word(sentences)

    common = (Sentence(["NOUN"] * 500, [f"z{n % 3}"] * 500) for n in range(300))
    assert universal_tags([*common, Sentence(["VERB"], ["zq"])], guess=guess)["ZQ"] == "VERB"
    assert sum(sizes) <= SAMPLED_WORDS


def test_a_corpus_without_tags_has_an_empty_map():
    assert universal_tags([Sentence(["a"], ["_"])], guess=by_word) == {}
    with pytest.raises(InputError, match="no sentences"):
        universal_tags([])


def test_naming_three_tags_is_enough(caplog):
    tags = universal_tags(FINNISH, nouns=["subst"], verbs=["V"], coordinators=["KONJ"])
    assert tags == FINNISH_MAP | {"A": UNKNOWN}
    assert not caplog.text


def test_a_map_names_the_tags_of_an_unknown_set():
    tag_map = {"subst": "noun", "KONJ": "CONJ", "V": "VERB", "A": "adverb"}
    assert universal_tags(FINNISH, tag_map=tag_map) == FINNISH_MAP


@pytest.mark.parametrize(
    ("tag_map", "message"),
    [({"SUBST": "NOUN"}, "no verb tag"), ({"V": "VERB"}, "no noun tag"), ({}, "No word")],
)
def test_a_map_needs_a_noun_and_a_verb(tag_map, message):
    require_noun_and_verb(FINNISH_MAP)
    with pytest.raises(InputError, match=message):
        require_noun_and_verb(tag_map)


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
