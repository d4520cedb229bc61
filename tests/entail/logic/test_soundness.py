"""A step keeps the truth only where the language file gives a reason."""

import pytest
from given_trees import clause

from entail.text.language import Language, english

SANG = "the/DET/2/det poet/NOUN/3/nsubj sing=sang/VERB/0/root"
SINGS = SANG.replace("sing=sang", "sing=sings")


def governed(verb, is_denied=False, is_finite=True):
    """Write "the lawyer VERB that the poet sang", or "the poet VERB to sing"."""
    root = 5 if is_denied else 3
    words = ["the/DET/2/det", f"{'lawyer' if is_finite else 'poet'}/NOUN/{root}/nsubj"]
    words += [f"do=did/AUX/{root}/aux", f"not/PART/{root}/advmod"] * is_denied
    words.append(f"{verb}/VERB/0/root" if is_denied else f"{verb}={verb}ed/VERB/0/root")
    if not is_finite:
        return " ".join([*words, f"to/PART/{root + 2}/mark", f"sing/VERB/{root}/xcomp"])
    words += [f"that/SCONJ/{root + 4}/mark", f"the/DET/{root + 3}/det"]
    return " ".join([*words, f"poet/NOUN/{root + 4}/nsubj", f"sing=sang/VERB/{root}/ccomp"])


def with_operators(*words):
    """Put auxiliaries and adverbs between "the poet" and "sing"."""
    root = len(words) + 3
    middle = [f"{word}/{root}/{'aux' if word.endswith('AUX') else 'advmod'}" for word in words]
    return " ".join(["the/DET/2/det", f"poet/NOUN/{root}/nsubj", *middle, "sing/VERB/0/root"])


@pytest.mark.parametrize(
    ("verb", "is_finite", "affirmed", "denied"),
    [
        ("know", True, "entails", "entails"),
        ("prove", True, "entails", "neutral"),
        ("pretend", True, "contradicts", "contradicts"),
        ("believe", True, "neutral", "neutral"),
        ("doubt", True, "neutral", "neutral"),
        ("gainsay", True, "neutral", "neutral"),
        ("manage", False, "entails", "contradicts"),
        ("remember", False, "entails", "contradicts"),
        ("fail", False, "contradicts", "entails"),
        ("forget", False, "contradicts", "entails"),
        ("refuse", False, "contradicts", "neutral"),
        ("hope", False, "neutral", "neutral"),
    ],
)
def test_each_class_of_verb_has_its_signature(verdict, verb, is_finite, affirmed, denied):
    found = [verdict(governed(verb, no, is_finite), SANG).verdict for no in (False, True)]
    assert found == [affirmed, denied]


def test_an_unknown_verb_lowers_the_confidence_and_says_so(verdict):
    unknown, listed = (verdict(governed(verb), SANG) for verb in ("gainsay", "believe"))
    assert unknown.probability < min(listed.probability, 0.8)
    assert "it is not known whether it asserts 'sang'" in unknown.reason


def test_the_classes_come_from_the_language_file(verdict):
    words = english().words
    for kind, expected in (("factive", "entails"), ("counterfactive", "contradicts")):
        language = Language(words=words, embedding={kind: ["gainsay"]})
        assert verdict(governed("gainsay"), SANG, language).verdict == expected


def test_it_is_false_that(verdict):
    first = (
        "it/PRON/3/expl be=is/AUX/3/cop false/ADJ/0/root that/SCONJ/7/mark the/DET/6/det "
        "poet/NOUN/7/nsubj sing=sang/VERB/3/ccomp"
    )
    assert verdict(first, SANG).verdict == verdict(SANG, first).verdict == "contradicts"


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("may/AUX", "", "neutral"),
        ("must/AUX", "", "neutral"),
        ("", "may/AUX", "entails"),
        ("must/AUX", "allowed_to/AUX", "entails"),
        ("must/AUX not/PART", "allowed_to/AUX", "contradicts"),
        ("may/AUX not/PART", "may/AUX", "neutral"),
        ("can/AUX not/PART", "", "contradicts"),
        ("will/AUX", "", "neutral"),
        ("used_to/AUX", "", "neutral"),
        ("always/ADV", "sometimes/ADV", "entails"),
        ("sometimes/ADV", "often/ADV", "neutral"),
        ("rarely/ADV", "never/ADV", "neutral"),
        ("rarely/ADV", "always/ADV", "contradicts"),
        ("allegedly/ADV", "", "neutral"),
        ("almost/ADV", "", "contradicts"),
    ],
)
def test_modals_tense_and_frequency(verdict, first, second, expected):
    found = verdict(*(with_operators(*side.split()) for side in (first, second)))
    assert found.verdict == expected, str(found)


def test_what_has_stopped_was_so_and_is_not(verdict):
    stopped = "the/DET/2/det poet/NOUN/3/nsubj stop=stopped/VERB/0/root sing=singing/VERB/3/xcomp"
    assert [verdict(stopped, text).verdict for text in (SANG, SINGS)] == ["entails", "contradicts"]


def test_a_modifier_is_dropped_less_surely_the_less_is_known_of_it(verdict):
    known, rare, like_a_hedge, hedge = (
        verdict(clause(f"a {adjective} poet"), clause("a poet"))
        for adjective in ("tall", "wistful", "ersatz", "former")
    )
    assert known.p_entails > rare.p_entails > like_a_hedge.p_entails
    assert [known.verdict, like_a_hedge.verdict, hedge.verdict] == ["entails", "neutral", "neutral"]


def listed(word):
    tag, relation = ("CCONJ", "cc") if word in ("and", "or") else ("ADP", "case")
    last = "3/conj" if relation == "cc" else "2/obl"
    start = "poet/NOUN/2/nsubj sing/VERB/0/root jazz/NOUN/2/obj"
    return f"{start} {word}/{tag}/5/{relation} aria/NOUN/{last}"


def test_connectives(verdict):
    aria = "poet/NOUN/2/nsubj sing/VERB/0/root aria/NOUN/2/obj"
    assert verdict(listed("and"), listed("or")).verdict == "entails"
    assert verdict(listed("or"), listed("and")).verdict == "neutral"
    assert verdict(listed("instead_of"), aria).verdict == "contradicts"
    assert verdict(listed("instead_of"), aria.replace("aria", "jazz")).verdict == "entails"


def ordered(first, marker, second):
    return (
        f"{first}/PROPN/2/nsubj sing=sang/VERB/0/root {marker}/SCONJ/5/mark "
        f"{second}/PROPN/5/nsubj sing=sang/VERB/2/advcl"
    )


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("Ana before Bo", "Bo before Ana", "contradicts"),
        ("Ana before Bo", "Bo after Ana", "entails"),
        ("Ana because Bo", "Bo because Ana", "neutral"),
        ("Ana after Bo", "Ana because Bo", "neutral"),
        ("Ana if Bo", "Bo if Ana", "neutral"),
    ],
)
def test_the_order_of_clauses(verdict, first, second, expected):
    assert verdict(ordered(*first.split()), ordered(*second.split())).verdict == expected


def test_the_plain_lists_serve_a_language_with_another_order(verdict):
    words = {"negation": ["ez"], "hedge": ["faltsu", "omen", "uste"], "condition": ["baldin"]}
    basque, plain = Language(words=words), "poet/NOUN/2/nsubj sing/VERB/0/root"
    hedged = [
        "poet/NOUN/3/nsubj faltsu/ADJ/1/amod sing/VERB/0/root",
        "poet/NOUN/2/nsubj sing/VERB/0/root omen/AUX/2/aux",
        "poet/NOUN/2/nsubj sing/VERB/4/ccomp lawyer/NOUN/4/nsubj uste/VERB/0/root",
        "baldin/ADV/3/advmod lawyer/NOUN/3/nsubj sing/VERB/5/advcl "
        "poet/NOUN/5/nsubj sing/VERB/0/root",
    ]
    assert [verdict(text, plain, basque).verdict for text in hedged] == ["neutral"] * 4
    assert verdict(hedged[0].replace("faltsu", "tall"), plain, basque).verdict == "entails"
