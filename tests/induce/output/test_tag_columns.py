"""UPOS is universal in every parse, and the file means the same when it comes back."""

import io
from dataclasses import replace

import pytest
from handmade import cookies
from udtools.validator import Validator

from induce import Sentence, read_corpus
from induce.corpus.annotations import Annotations
from induce.corpus.retagging import in_tagset
from induce.corpus.review import is_unchecked
from induce.corpus.tagsets import universal_tags
from induce.output.conllu import annotations_conllu, conllu

TAG_MAP = {"ZQ": "PRON", "VT": "VERB", "N": "NOUN", "N PROP": "PROPN", "X-3": "?", "ADI": "VERB"}
FIELD = "_:zq _:vt _:n"


def block(tags, misc="_"):
    cells = zip(("I", "ate", "cookies"), (pair.split(":") for pair in tags.split()), strict=True)
    return "".join(
        f"{n}\t{word}\t_\t{upos}\t{xpos}\t_\t_\t_\t_\t{misc}\n".replace("+", " ")
        for n, (word, (upos, xpos)) in enumerate(cells, 1)
    )


def columns(text):
    return " ".join(":".join(line.split("\t")[3:5]) for line in text.splitlines() if "\t" in line)


def written(sentence):
    parse = cookies(sentence=sentence, tag_map=TAG_MAP, relations=("nsubj", "root", "obj"))
    return "".join(conllu([parse], to_check=True))


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "in.conllu").write_text(text)
        return list(read_corpus(tmp_path / "in.conllu", untagged=True))[-1]

    return read


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (FIELD, "PRON:zq VERB:vt NOUN:n"),
        ("PRP:_ VBD:_ NNS:_", "PRON:PRP VERB:VBD NOUN:NNS"),
        ("X-3:_ VERB-1:_ NOUN-3:_", "X:X-3 VERB:VERB-1 NOUN:NOUN-3"),
        ("IOR:IOR_PER ADI:ADI_SIN LOT:LOT_LOK", "PRON:IOR_PER VERB:ADI_SIN ADV:LOT_LOK"),
        ("_:pron vt:_ n+prop:_", "PRON:pron VERB:vt PROPN:n_prop"),
        ("CONJ:c VERB:v NOUN:_", "CCONJ:c VERB:v NOUN:_"),
        ("PRON:PRP VERB:VERB NOUN:_", "PRON:PRP VERB:VERB NOUN:_"),
    ],
)
def test_an_untouched_parse_comes_back_as_it_went(read, tmp_path, given, expected):
    sentence = read(block(given))
    again = read(text := written(sentence))
    assert columns(text) == expected
    assert again.tags == sentence.tags and is_unchecked(again) and written(again) == text
    validator = Validator(lang="ud", level=2, output=io.StringIO())
    assert validator.validate_files([str(tmp_path / "in.conllu")]).passed()


def test_both_tags_of_basque_are_kept_and_universal_ones_get_no_note(read):
    assert "CoarseTag=LOT|" in written(read(block("IOR:IOR_PER ADI:ADI_SIN LOT:LOT_LOK")))
    assert "Mapped" not in written(read(block("PRON:PRP VERB:VBD NOUN:_")))


@pytest.mark.parametrize(
    ("cells", "tag", "shown"),
    [
        ("ADJ\tn", "ADJ", "ADJ:n"),
        ("NOUN\tvt", "VT", "VERB:vt"),
        ("VERB\tvt", "VT", "VERB:vt"),
        ("ADJ\tvt", "ADJ", "ADJ:vt"),
        ("vt\tn", "VT", "VERB:vt"),
        ("_\tvt", "VT", "VERB:vt"),
        ("NOUN\t_", "NOUN", "NOUN:_"),
        ("NOUN\tn_prop", "N PROP", "PROPN:n_prop"),
    ],
)
def test_a_correction_in_either_column_counts(read, cells, tag, shown):
    text = read(block(FIELD))
    corrected = in_tagset(read(written(text).replace("NOUN\tn", cells)), TAG_MAP)
    assert corrected.tags == ("ZQ", "VT", tag) and not is_unchecked(corrected)
    annotations = Annotations([read("".join(annotations_conllu(Annotations([corrected]))))])
    assert read(written(corrected)).tags == corrected.tags
    # A blank cell of an annotation leaves the text's own.
    taught = read(written(in_tagset(annotations.applied(text), TAG_MAP)))
    assert taught.tags == ("ZQ", "VT", "N" if shown == "NOUN:_" else tag)
    assert columns(written(corrected)) == f"PRON:zq VERB:vt {shown}"


def test_a_blanked_upos_teaches_no_tag(read):
    corrected = read(written(read(block(FIELD))).replace("NOUN\tn", "_\tn"))
    assert read("".join(annotations_conllu(Annotations([corrected])))).tags == ("ZQ", "VT", "_")


def test_a_fine_tag_that_is_corrected_names_its_coarse_one(read):
    text = written(read(block("IOR:IOR_PER ADI:ADI_SIN IZE:IZE_ARR")))
    assert in_tagset(read(text.replace("IZE_ARR\t", "ADI_SIN\t")), TAG_MAP).tags[2] == "ADI"


def test_a_parse_that_has_lost_its_misc(read):
    lines = written(read(block(FIELD))).splitlines()
    text = "\n".join(line.rpartition("\t")[0] + "\t_" if "\t" in line else line for line in lines)
    sentence = in_tagset(read(text), TAG_MAP)
    assert sentence.tags == ("ZQ", "VT", "N") and is_unchecked(sentence)


def test_a_predicted_tag_is_spelled_as_the_user_does_and_teaches_nothing(read):
    sentence = read(block("_:n _:vt _:***"))
    assert sentence.tags == ("N", "VT", "_")
    sentence = replace(sentence, tags=("N", "VT", "N"), guessed_tags=("_", "_", "N"))
    parse = cookies(sentence=sentence, tag_map=TAG_MAP, given_heads=(0,))
    assert columns(text := "".join(conllu([parse]))) == "NOUN:n VERB:vt NOUN:n"
    assert read("".join(annotations_conllu(Annotations([read(text)])))).tags == ("N", "VT", "_")


def test_training_on_a_parse_keeps_its_map(read):
    assert universal_tags([read(written(read(block(FIELD))))])["ZQ"] == "PRON"


def test_an_old_parse_with_other_tags_in_upos_is_still_unchecked(read):
    text = block("PRP:_ VBD:_ NNS:_", "PredictedTag=Yes").replace("Yes", "Yes|Proposal=01a55013", 1)
    assert is_unchecked(read(text)) and read(text).predicted_tags


def test_a_glossed_sentence_keeps_its_tags_beside_sentences_with_upos(read):
    tree = block("PRON:zq VERB:vt NOUN:n") + "\n"
    assert read(tree + block(FIELD, "Gloss=a")).tags == ("ZQ", "VT", "N")
    assert read(tree + block(FIELD)).tags == ("_", "_", "_")


def test_a_sentence_without_source_lines():
    text = written(Sentence.from_text("I/zq ate/VERB cookies/zz"))
    assert columns(text) == "PRON:ZQ VERB:_ X:ZZ"
