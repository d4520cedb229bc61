import pytest

from induce.corpus.tag_names import UNKNOWN, is_no_tag, meanings_of_name, universal_of_name
from induce.corpus.tagsets import UNIVERSAL

NAMES = {
    "NOUN": "n|n  (ei) |n:(Class)|n5|boundn|nloan|v>n|verbal noun|Nouns|сущ.|sust|nom commun"
    "|kata benda|普通名词|Ncmsn|n-p---fa-|mass n|n.rel|n.poss",
    "PROPN": "nprop|n.prop|n_Npr_toponyme|Proper Noun|имя собственное|nom propre|Eigenname",
    "PRON": "pro|pers|pro-form|relpro|s.pron|interrog|мест|Personalpronomen|pronombre personal",
    "VERB": "v.pst|v:TAM|vt|vi|v.tr|v:(Subj)|vitr|v2|Transitive verb|гл|verbo"
    "|kata kerja transitif|及物动词",
    "AUX": "cop|VAux|v.aux|modal verb|Hilfsverb|verbe auxiliaire|助动词",
    "ADJ": "adj|adjloan|v>adj|прил|adjectif|ordnum|kata sifat|形容词",
    "ADV": "adv|adj>adv|ideo|pronominal adverb|нареч|advérbio",
    "ADP": "adp|post|pp|prep|предл|Präposition|preposição",
    "DET": "dem|quant|art|adjectif possessif|déterminant",
    "NUM": "cardnum|num|числ|Cardinal numeral",
    "CCONJ": "conn|coordconn|conj|союз|conjonction de coordination",
    "SCONJ": "subordconn|conj.sub|Subordinating connective|подчинительный союз|comp",
    "PART": "prt|neg|question particle|частица|partícula",
    "INTJ": "interj|itj|межд|interjección",
    UNKNOWN: "P|PN|S|A|-sfx|n.suf|mrph-|zq|Afp-n|zq.v|<Not Sure>|+",
}


@pytest.mark.parametrize("universal", NAMES)
def test_names_in_either_case(universal):
    names = NAMES[universal].split("|")
    names += [name.upper() for name in names]
    assert {name: universal_of_name(name) for name in names} == dict.fromkeys(names, universal)


def test_a_universal_tag_means_itself():
    assert tuple(map(universal_of_name, UNIVERSAL)) == UNIVERSAL


def test_an_ambiguous_name_keeps_its_meanings():
    assert meanings_of_name("conj") == ("CCONJ", "SCONJ")
    assert meanings_of_name("PN") == (UNKNOWN, "PRON", "PROPN")
    assert meanings_of_name("coordconn") == ("CCONJ",)


def test_marks_for_no_tag():
    assert all(map(is_no_tag, ["<Not Sure>", "***", "****", "?", "???", "UNK", "_", "", "<p:>"]))
    assert not any(map(is_no_tag, ["n", "n?", "X", ".", ":", "-NONE-x", "Na"]))
