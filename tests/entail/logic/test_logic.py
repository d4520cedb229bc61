"""Steps between two trees: monotonicity, negation and roles."""

import numpy as np
import pytest
from given_trees import clause, tree

from entail.lexical.evidence import CorpusEvidence
from entail.logic.comparing import compare
from entail.logic.knowledge import WordKnowledge
from entail.logic.weighing import verdict_probabilities
from entail.semantics.reader import ParsedClause
from entail.text.language import Language, english


@pytest.mark.parametrize(
    ("quantifier", "noun", "verb"),
    [
        ("a", 1, 1),
        ("some", 1, 1),
        ("every", -1, 1),
        ("no", -1, -1),
        ("few", -1, -1),
        ("most", 0, 1),
    ],
)
def test_each_quantifier_has_its_monotonicity(verdict, quantifier, noun, verb):
    def direction(narrow, broad):
        verdicts = [verdict(*pair).verdict for pair in ((narrow, broad), (broad, narrow))]
        assert "contradicts" not in verdicts
        return [("neutral",) * 2, ("entails", "neutral"), ("neutral", "entails")].index(
            tuple(verdicts)
        )

    person = f"{quantifier} person"
    assert direction(clause(f"{quantifier} soprano"), clause(person)) == noun % 3
    assert direction(clause(f"{quantifier} tall person"), clause(person)) == noun % 3
    assert direction(clause(person), clause(person, "perform")) == verb % 3
    assert direction(clause(person, obj="a slow aria"), clause(person, obj="a music")) == verb % 3


SINGS, SILENT = (
    clause("the soprano", obj="an aria"),
    clause("the soprano", "sing", "an aria", "not"),
)
PASSIVE = "{}/NOUN/3/nsubj be=was/AUX/3/aux see=seen/VERB/0/root by/ADP/5/case {}/NOUN/3/obl"
GOVERNED = "soprano/NOUN/2/nsubj {}/VERB/0/root to/PART/4/mark sing/VERB/2/xcomp"
JOINED = "poet/NOUN/4/nsubj {}/CCONJ/3/cc soprano/NOUN/1/conj sing/VERB/0/root"
EXISTS = "there/PRON/2/expl be=is/AUX/0/root no/DET/4/det person/NOUN/2/nsubj sing/VERB/4/acl"
WITH = "poet/NOUN/4/nsubj {}/ADP/3/case letter/NOUN/1/nmod sing/VERB/0/root"


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        (SINGS, SILENT, "contradicts"),
        (SILENT, SINGS, "contradicts"),
        (SILENT, clause("the soprano", obj="no aria"), "entails"),
        (SINGS, clause("the soprano", "sing", "any music", "never"), "contradicts"),
        (clause("the soprano", obj="some music"), SILENT, "neutral"),
        (clause("some soprano"), clause("some soprano", negation="not"), "neutral"),
        (clause("a soprano", negation="not"), clause("no soprano"), "neutral"),
        (clause("every soprano"), clause("some person"), "entails"),
        (clause("some soprano"), clause("every soprano"), "neutral"),
        (EXISTS, clause("a soprano"), "contradicts"),
        (EXISTS, clause("no soprano"), "entails"),
        (clause("poet", "see", "lawyer"), clause("lawyer", "see", "poet"), "neutral"),
        (clause("poet", "see=saw", "lawyer"), PASSIVE.format("lawyer", "poet"), "entails"),
        (clause("poet", "see=saw", "lawyer"), PASSIVE.format("poet", "lawyer"), "neutral"),
        (clause("price", "rise"), clause("price", "fall"), "contradicts"),
        (clause("price", "rise"), clause("wage", "fall"), "neutral"),
        (clause("no price", "rise"), clause("no price", "fall"), "neutral"),
        (clause("a fake soprano"), clause("a soprano"), "neutral"),
        (GOVERNED.format("try"), clause("soprano"), "neutral"),
        (GOVERNED.format("refuse"), clause("soprano"), "contradicts"),
        (JOINED.format("and"), clause("soprano"), "entails"),
        (JOINED.format("or"), clause("soprano"), "neutral"),
        (clause("soprano"), JOINED.format("or"), "entails"),
        (WITH.format("without"), clause("poet"), "entails"),
        (WITH.format("without"), WITH.format("with"), "contradicts"),
    ],
)
def test_negation_roles_and_scope(verdict, first, second, expected):
    assert verdict(first, second).verdict == expected


def test_the_explanation_has_the_alignment_and_the_step_that_decided(verdict):
    explained = verdict(clause("no tall person"), clause("no soprano"))
    assert explained.reason == "tall is dropped, in a downward context"
    assert explained.alignment[:2] == (
        ("tall", None, "modifier", "downward"),
        ("person", "soprano", "agent", "downward"),
    )
    assert "WordNet: hypernym" in explained.steps[1].evidence
    assert str(explained).startswith(f"neutral ({explained.p_neutral:.2f}): {explained.reason}")


def test_an_unknown_word_lowers_the_confidence(verdict):
    known, unknown = (verdict(clause(f"a tall {w}"), clause(f"a {w}")) for w in ("poet", "zorp"))
    assert (known.unknown, unknown.unknown) == ((), ("zorp",))
    assert 0.5 < unknown.p_entails < known.p_entails - 0.05


def test_closed_class_words_come_from_the_language(verdict):
    pair = clause("poet"), clause("poet", negation="ez")
    assert verdict(*pair, Language(words={"negation": ["ez"]})).verdict == "contradicts"
    assert verdict(*pair, Language()).verdict == "neutral"
    assert verdict(clause("no poet"), clause("poet"), Language()).verdict == "neutral"


def test_probabilities_are_those_of_enumerating_the_outcomes():
    forward, backward = np.array([[0.7, 0.2], [0.5, 0.4]]), np.array([[0.1, 0.1]])
    shares = np.concatenate([forward, backward])
    logits = np.log(shares / (1 - shares.sum(axis=1, keepdims=True)))
    computed = verdict_probabilities(logits, lambda values: np.bincount([0, 0, 1], values)[None])
    entails, contradicts = 0.7 * 0.5, 0.2 * 0.5 + 0.7 * 0.4
    np.testing.assert_allclose(computed, [[entails, contradicts, 1 - entails - contradicts]])


def test_each_replacement_names_the_corpus_once(space):
    sides = [[ParsedClause(tree(clause(subject)))] for subject in ("a soprano", "a person")]
    (compared,) = compare([sides], WordKnowledge(CorpusEvidence(space), None), english())
    for changes in compared.directions:
        assert [len(change.sources) for change in changes if change.words] == [1]
