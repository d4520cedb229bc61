"""Abbreviations as the features of Universal Dependencies."""

import re
from random import Random

import pytest

from induce.corpus.morphology import word_class
from induce.tagging.glosses import ud_features
from induce.tagging.glosses.tables import abbreviations

FEATURE = re.compile(r"[A-Z][A-Za-z0-9]*(\[[a-z]+\])?=[A-Z0-9][A-Za-z0-9]*(,[A-Z0-9][A-Za-z0-9]*)*")


@pytest.mark.parametrize(
    ("gloss", "features"),
    [
        ("dog-ERG.PL", "Case=Erg|Number=Plur"),
        ("3SG.PST", "Number=Sing|Person=3|Tense=Past"),
        ("1Plur.Perf", "Aspect=Perf|Number=Plur|Person=1"),
        ("NOM.PL.3", "Case=Nom|Number=Plur|Person=3"),
        ("go-PTCP", "VerbForm=Part"),
        ("REL", "PronType=Rel"),
        ("3SG.POSS", "Number=Sing|Person=3|Poss=Yes"),
        ("house-3SG.POSS", "Number[psor]=Sing|Person[psor]=3"),
        ("house-POSS-3SG", "Number[psor]=Sing|Person[psor]=3"),
        ("1SG.GEN-house-LOC", "Case=Loc|Number[psor]=Sing|Person[psor]=1"),
        ("child.PL.POSS.1SG", "Number=Plur|Number[psor]=Sing|Person[psor]=1"),
        ("1SG>3PL-see", "Number=Sing|Number[obj]=Plur|Person=1|Person[obj]=3"),
        ("3PL.OBJ-see-1SG.ERG", "Number=Sing|Number[obj]=Plur|Person=1|Person[obj]=3"),
        ("go-2/3SG", "Number=Sing|Person=2,3"),
        ("man-GEN-DAT", "Case=Dat"),
        ("sing", "_"),
        ("eat-ZORP", "_"),
        ("_", "_"),
    ],
)
def test_features(gloss, features):
    assert ud_features(gloss) == features


def test_a_possessed_noun_is_no_genitive_to_the_grammar():
    assert word_class("NOUN", "NOUN", ud_features("house-3SG.POSS")) == "NOUN"
    assert word_class("NOUN", "NOUN", ud_features("house-GEN")) == "NOUN:gen"


def test_any_gloss_gives_a_well_formed_cell():
    draw, parts = Random(0), [*abbreviations(), *60 * [*"-.=/>123|²٣", "go", "POSS", "SG"]]
    for _ in range(3000):
        cell = ud_features("".join(draw.choices(parts, k=8)))
        features = [] if cell == "_" else cell.split("|")
        names = [feature.partition("=")[0].lower() for feature in features]
        assert all(map(FEATURE.fullmatch, features)), cell
        assert names == sorted(set(names))
