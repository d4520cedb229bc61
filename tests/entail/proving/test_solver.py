"""What the solver reports, and what it counts as a proof."""

from entail.proving.formulas import ACTUAL, implies, negated
from entail.proving.solver import refute
from entail.proving.theory import Statement, Theory


def problem():
    theory = Theory()
    return theory, *(theory.apply("fact", name, ACTUAL) for name in ("rain", "wet", "cold"))


def premise(formula):
    return Statement(formula, formula, "premise")


def conclusion(formula):
    return Statement(negated(formula), "", "conclusion")


def test_a_proof_names_only_what_it_needs():
    theory, rain, wet, cold = problem()
    rule, idle = Statement(implies(rain, wet), "", "inclusion", 0.9), Statement(cold, "", "exact")
    statements = [premise(rain), premise(cold), idle, rule, conclusion(wet)]
    assert refute(theory.declarations, statements) == ("proved", (statements[0], *statements[3:]))


def test_a_counterexample_leaves_the_question_open():
    theory, rain, wet, _ = problem()
    statements = [premise(implies(rain, wet)), premise(wet), conclusion(rain)]
    assert refute(theory.declarations, statements).status == "open"


def test_nothing_follows_from_a_text_that_contradicts_itself():
    theory, rain, wet, _ = problem()
    clashing = [premise(rain), premise(negated(rain)), conclusion(wet)]
    assert refute(theory.declarations, clashing).status == "inconsistent"
    idle = [premise(wet), conclusion(implies(rain, rain))]
    assert refute(theory.declarations, idle).status == "inconsistent"


def test_an_assumption_that_clashes_with_the_premises_is_given_up():
    theory, rain, wet, _ = problem()
    statements = [premise(rain), Statement(negated(rain), "", "exclusion", 0.8), conclusion(wet)]
    assert refute(theory.declarations, statements).status == "open"


def test_a_word_never_reaches_the_solver_as_code():
    theory = Theory()
    words = ["x) (assert false", "|", "x) (assert true", "ñ\n;"]
    facts = [theory.apply("fact", word, ACTUAL) for word in words]
    statements = [*map(premise, facts[:-1]), conclusion(facts[-1])]
    assert len(set(facts)) == len(words)
    assert refute(theory.declarations, statements).status == "open"
