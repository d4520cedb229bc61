import pytest

from induce import InputError, Sentence
from induce.corpus.tagsets import UNKNOWN, guess_universal, universal_tags

OWN = [Sentence.from_text("koira/SUBST ja/KONJ kissa/SUBST nukkuvat/V hyvin/A ./Z")]
OWN_MAP = {"SUBST": "NOUN", "KONJ": "CCONJ", "V": "VERB", "A": "ADV", "Z": "PUNCT"}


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
        universal_tags(OWN)


def test_naming_three_tags_is_enough(caplog):
    tags = universal_tags(OWN, nouns=["subst"], verbs=["V"], coordinators=["KONJ"])
    assert tags == OWN_MAP | {"A": UNKNOWN}
    assert not caplog.text


@pytest.mark.parametrize(
    "text",
    [
        "SUBST NOUN\nKONJ CCONJ\nV VERB\nA ADV\n",
        "\ufeffMy tags;\r\n;\r\ntag;universal\r\nsubst;noun\r\nkonj;conj\r\nv;verb\r\na;adverb",
        '# mine\n"SUBST","NOUN"\nKONJ -> CCONJ\nV: VERB  # finite\n\nA\tADV\t\n',
        'UPOS,Remarks,My tag\nNOUN,"a, b",SUBST\nCCONJ,,KONJ\n\n# mine\nVERB,,V\nADV,rare,A\n',
    ],
)
def test_a_map_file_as_people_write_it(tmp_path, text):
    (tmp_path / "map").write_bytes(text.encode())
    assert universal_tags(OWN, tag_map=tmp_path / "map") == OWN_MAP


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("SUBST NOUN\nV VREB\n", "line 2: 'VREB' is not a universal tag"),
        ("SUBST NOUN\nV\n", "line 2: 'V' is not a pair"),
        ("SUBST NOUN\nSUBST VERB\n", "line 2: SUBST is mapped to NOUN and to VERB"),
        ("SUBST NOUN\n", "no verb tag"),
        ("V VERB\n", "no noun tag"),
    ],
)
def test_faulty_maps(tmp_path, text, message):
    (tmp_path / "map").write_text(text)
    with pytest.raises(InputError, match=message):
        universal_tags(OWN, tag_map=tmp_path / "map")


def test_a_map_amends_a_known_set():
    corpus = [Sentence.from_text("cats/NNS want/VBP to/TO run/VB")]
    tags = universal_tags(corpus, tag_map={"to": "part"})
    assert tags == {"NNS": "NOUN", "TO": "PART", "VB": "VERB", "VBP": "VERB"}


def test_a_named_tag_must_occur():
    with pytest.raises(InputError, match="has no tag SBST"):
        universal_tags(OWN, nouns=["SBST"], verbs=["V"])


def test_guesses_for_tags_first_met_in_parsing():
    guesses = [guess_universal(tag) for tag in ("jjr", "INTJ", "!", "ZZZ", "_")]
    assert guesses == ["ADJ", "INTJ", "PUNCT", UNKNOWN, UNKNOWN]
