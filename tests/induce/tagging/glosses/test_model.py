"""p(tag given gloss), with the shipped weights."""

from random import Random

import numpy as np
import pytest

from induce.corpus.tagsets import UNIVERSAL
from induce.tagging.glosses import gloss_language, gloss_log_probabilities
from induce.tagging.glosses.lexicon import LANGUAGES
from induce.tagging.glosses.tables import odds, table


def best(glosses, language="en"):
    return [UNIVERSAL[tag] for tag in gloss_log_probabilities(glosses, language).argmax(1)]


@pytest.mark.parametrize(
    ("tag", "glosses"),
    [
        ("NOUN", "yam children older_brother hunt-AGT work-PL.DAT HOUSE-PL tree(big) blorp-ERG"),
        ("VERB", "eat said come_back be.big to.go fish-PST big-3SG.PST do;make blorp-FUT"),
        ("ADV", "in_the_bush quickly IDEO blorpily"),
        ("PRON", "3SG 1pl.acc he/she/it I you(PL)"),
        ("AUX", "PST 3SG.PST COP"),
        ("ADP", "LOC with in.front.of"),
        ("DET", "DEF.SG.M.ACC the"),
        ("PART", "FOC NEG question.particle"),
        ("PROPN", "Tavo Mary-ERG <place>"),
        ("NUM", "three 25 twenty-two"),
        ("INTJ", "INTJ yes ehh"),
        ("PUNCT", "PUNCT , ?"),
        ("X", "???"),
    ],
)
def test_english_glosses(tag, glosses):
    assert best(glosses.split()) == len(glosses.split()) * [tag]


@pytest.mark.parametrize(
    ("language", "glosses"),
    [
        ("en", "woman eat-PST with and"),
        ("fr", "femme manger-PST avec et"),
        ("es", "mujer comer-PST con y"),
        ("pt", "mulher falar-PST com ou"),
        ("de", "Frau gehen-PST mit und"),
        ("id", "perempuan makan-PST dengan dan"),
        ("ru", "женщина бежать с и"),
    ],
)
def test_each_gloss_language_is_recognised_and_read(language, glosses):
    assert gloss_language(glosses.split()) == language
    assert best(glosses.split(), language) == ["NOUN", "VERB", "ADP", "CCONJ"]


def test_the_language_settles_a_shared_word():
    assert best(["son", "a"], "en") == ["NOUN", "DET"]
    assert best(["son"], "fr") + best(["a"], "es") == ["DET", "ADP"]
    assert gloss_language(["3SG", "_"]) == "en"


def test_an_ambiguous_gloss_is_less_sure_and_a_missing_one_least():
    sureness = gloss_log_probabilities(["work-PST", "work", "_"]).max(1)
    assert list(sureness) == sorted(sureness, reverse=True)


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_row_is_a_distribution_that_depends_on_its_gloss_alone(language):
    draw, letters = Random(0), "aI1S'-.(/=$ Øя!<>_²٣İß字\u0301\u200b\ud800"
    glosses = ["".join(draw.choices(letters, k=size % 6)) for size in range(500)]
    scores = gloss_log_probabilities(glosses, language)
    assert scores.shape == (len(glosses), len(UNIVERSAL)) and np.isfinite(scores).all()
    assert np.allclose(np.exp(scores).sum(1), 1)
    assert np.allclose(scores[-1:], gloss_log_probabilities(glosses[-1:], language))


def test_the_tables_name_real_tags_and_list_nothing_twice():
    known, words = table("abbreviations"), table("words")
    kinds = known["kinds"].values()
    lists = [rows for language in LANGUAGES for rows in words[language].values()]
    texts = [*known["affixes"].values(), *words["phrases"].values()]
    texts += [kind["alone"] for kind in kinds] + [text for rows in lists for text in rows]
    assert {tag for text in texts for tag in odds(text)} - set(UNIVERSAL) == {
        *("other", "share", "first", "last")
    }
    assert {kind["affix"] for kind in kinds} == set(known["affixes"])
    spellings = [" ".join([kind.get("plain", ""), *kind.get("features", ())]) for kind in kinds]
    for entries in spellings, *(rows.values() for rows in lists):
        listed = " ".join(entries).replace("/", " ").split()
        assert [entry for entry in set(listed) if listed.count(entry) > 1] == []
