"""Negation and quantifiers are refused, and never dropped."""

import pytest

from entail import Pair, Settings, Space, build_space, evaluate, score
from induce import InputError

LOG = Settings("log")
ENGLISH = """few/ADJ sopranos/NOUN do/AUX not/PART sing/VERB two/NUM arias/NOUN
whichever/DET soprano/NOUN might/AUX never/ADV fail/VERB to/PART sing/VERB
a/DET soprano/NOUN sings/VERB without/ADP fake/ADJ music/NOUN
"""
GERMAN = """der DET PronType=Art\nHund NOUN _\nbellt VERB _\nnie ADV _\n
kein DET PronType=Neg\nTier NOUN _\nruft VERB _\n
manch DET _\nTier NOUN _\nbellt VERB _\nnicht PART _\n"""


@pytest.fixture(scope="module")
def english(corpus, tmp_path_factory):
    path = tmp_path_factory.mktemp("english") / "corpus.txt"
    path.write_text(corpus.read_text() + ENGLISH)
    return build_space(path, min_count=1)


@pytest.mark.parametrize("parsed", [False, True])
@pytest.mark.parametrize(
    ("phrase", "word"),
    [
        ("soprano does not sing", "not"),
        ("soprano doesn’t sing", "n't"),
        ("No soprano sings.", "no"),
        ("soprano (never) sings", "never"),
        ("not/PART soprano sings", "not"),
        ("few sopranos sing", "few"),
        ("most sopranos sing", "most"),
        ("some soprano sings", "some"),
        ("any soprano sings", "any"),
        ("whichever soprano sings", "whichever"),
        ("two sopranos sing", "two"),
        ("a lot of sopranos sing", "a lot of"),
        ("nobody sings", "nobody"),
        ("soprano sings without music", "without"),
    ],
)
def test_score_refuses_them_on_either_side(english, toy_grammar, phrase, word, parsed):
    for texts in ((phrase, "person performs"), ("person performs", phrase)):
        with pytest.raises(InputError, match=f"'{word}' is a negation or a quantifier.*judge"):
            score(english, *texts, LOG, grammar=toy_grammar if parsed else None)


@pytest.mark.parametrize(
    ("phrase", "word"), [("soprano might sing", "might"), ("fake soprano sings", "fake")]
)
def test_a_hedge_is_not_composed_away(english, toy_grammar, phrase, word):
    with pytest.raises(InputError, match=f"'{word}' is a word that does not assert"):
        score(english, phrase, "person performs", LOG, grammar=toy_grammar)


def test_articles_are_still_dropped(english):
    plain = score(english, "soprano sings", "person performs", LOG)
    dropped = score(english, "a soprano sings", "the person performs", LOG)
    assert (dropped.readings, dropped.backward) == (plain.readings, plain.backward)


def test_the_table_skips_and_lists_them(space):
    pairs = [
        Pair("sings aria", "performs music", True),
        Pair("writes letter", "signs letter", False),
    ]
    results = evaluate(space, [*pairs, Pair("sings nothing", "performs nothing", False)], LOG)
    assert len(results.pairs) == 2
    assert "sings nothing / performs nothing: negation or quantifier 'nothing'" in str(results)


def test_another_language_drops_only_what_is_known_to_be_an_article(tmp_path, toy_grammar):
    (tmp_path / "de.txt").write_text(GERMAN)
    (tmp_path / "de.toml").write_text('[words]\nnegation = ["nicht", "nie"]')

    def built(**options):
        build_space(tmp_path / "de.txt", tmp_path, min_count=1, columns="word,tag,feats", **options)
        return Space.load(tmp_path)

    space = built()
    assert score(space, "der Hund bellt", "Tier ruft", LOG).readings[0] == "hund/NOUN bellt/VERB"
    for phrase, grammar, message in [
        ("kein Hund bellt", None, "'kein' is a negation"),
        ("manch Hund bellt", None, "'manch' may be a negation.*--language"),
        ("Hund bellt nicht", None, "'nicht' may be a negation.*--language"),
        ("Hund bellt nie", toy_grammar, "'nie' may be a negation.*--language"),
    ]:
        with pytest.raises(InputError, match=message):
            score(space, phrase, "Tier ruft", LOG, grammar=grammar)
    with pytest.raises(InputError, match="'nie' is a negation"):
        score(space, "Hund bellt nie", "Tier ruft", LOG, language=tmp_path / "de.toml")
    with pytest.raises(InputError, match="'nie' is a negation"):
        score(built(language=tmp_path / "de.toml"), "Hund bellt nie", "Tier ruft", LOG)


def test_a_negation_is_not_lost_with_the_inflection(tmp_path):
    rows = (
        "pes pes NOUN _\nneštěká štěkat VERB Polarity=Neg\n\npes pes NOUN _\nštěká štěkat VERB _\n"
    )
    (tmp_path / "cs.txt").write_text(rows, "utf-8")
    space = build_space(tmp_path / "cs.txt", min_count=1, columns="word,lemma,tag,feats")
    with pytest.raises(InputError, match="'neštěká' is a negation"):
        score(space, "pes neštěká", "pes štěká", LOG)


def test_a_word_without_contexts_is_not_scored_zero(tmp_path):
    (tmp_path / "corpus.txt").write_text("owls/NOUN\nbirds/NOUN sing/VERB\n")
    with pytest.raises(InputError, match="No context of 'owls'"):
        score(build_space(tmp_path / "corpus.txt", min_count=1), "owls", "birds", LOG)
