"""Glosses split into a stem and abbreviations, in the conventions that projects use."""

import pytest

from induce.tagging.glosses import Gloss, read_gloss


@pytest.mark.parametrize(
    ("gloss", "stem", "abbreviations"),
    [
        ("dog-ERG.PL", "dog", "ERG PL"),
        ("go.PAST=3sg", "go", "PST 3 SG"),
        ("2Plur.PerfNeg", "", "2 PL PRF NEG"),
        ("$real-swim-$3d", "swim", "REAL 3 DU"),
        ("1s.nfut-want", "want", "1 SG NFUT"),
        ("3MSG.NOM", "", "3 M SG NOM"),
        ("1PL.IN", "", "1 PL INCL"),
        ("1PE", "", "1 PL EXCL"),
        ("DEM2.SG", "", "DEM SG"),
        ("A1SG-dormir", "dormir", "A 1 SG"),
        ("1SG>3PL:see", "see", "1 SG 3 PL"),
        ("<PST>buy~RED", "buy", "PST RED"),
        ("woman\\PL", "woman", "PL"),
        ("собака-МН.ДАТ", "собака", "PL DAT"),
        ("Older_Brother(M)", "older brother", "M"),
        ("s’asseoir", "s'asseoir", ""),
        ("tree.top", "tree top", ""),
        ("sing-3SG", "sing", "3 SG"),
        ("Ben-DAT", "ben", "DAT"),
        ("I-DAT", "i", "DAT"),
        ("I-go", "go", "I"),
        ("7-thing", "thing", "NC"),
        ("Ø-go", "go", ""),
        ("k.o.tree", "tree", ""),
        ("be2", "be", ""),
        ("1990", "1990", ""),
        ("1,000", "1000", ""),
        ("[come.PST]", "come", "PST"),
        ("[go in]", "go in", ""),
        ("past tense marker", "", "PST TAM"),
        ("eat-ZORP", "eat", "ZORP"),
        ("_", "", ""),
        ("", "", ""),
    ],
)
def test_a_gloss_is_split(gloss, stem, abbreviations):
    assert read_gloss(gloss) == Gloss(stem, tuple(abbreviations.split()))


def test_only_the_start_of_a_huge_gloss_is_read():
    assert read_gloss("dog" + "-PL" * 100_000).abbreviations[:65] == ("PL",) * 65
    assert len(read_gloss("dog" + "-PL" * 100_000).abbreviations) < 100
