"""Conclusions that take several premises, counting or comparison."""

from itertools import product

import pytest

from entail.proving import solver


def sang(name, is_denied=False):
    if is_denied:
        return f"{name}/PROPN/4/nsubj do=did/AUX/4/aux not/PART/4/advmod sing/VERB/0/root"
    return f"{name}/PROPN/2/nsubj sing=sang/VERB/0/root"


def counted(quantity):
    tag, relation = ("NUM", "nummod") if quantity[-1].isdigit() else ("DET", "det")
    return f"{quantity}/{tag}/2/{relation} poet=poets/NOUN/3/nsubj sing=sang/VERB/0/root"


def than(text):
    one, adjective, other = text.split()
    return (
        f"{one}/PROPN/3/nsubj be=is/AUX/3/cop {adjective}={adjective}er/ADJ/0/root "
        f"than/ADP/5/case {other}/PROPN/3/obl"
    )


IS_POET = "Ana/PROPN/4/nsubj be=is/AUX/4/cop a/DET/4/det poet/NOUN/0/root"
IF_ANA_THEN_BO = (
    "if/SCONJ/3/mark Ana/PROPN/3/nsubj sing=sang/VERB/5/advcl "
    "Bo/PROPN/5/nsubj sing=sang/VERB/0/root"
)
VISITED = (
    "Ana/PROPN/3/nsubj {}/ADV/3/advmod visit=visited/VERB/0/root Peru/PROPN/3/obj "
    "and/CCONJ/6/cc Chad/PROPN/4/conj"
)
PLACES = "Ana/PROPN/2/nsubj visit=visited/VERB/0/root {}/NUM/4/nummod place=places/NOUN/2/obj"


@pytest.mark.parametrize(
    ("premises", "conclusion", "expected"),
    [
        ([counted("all"), IS_POET], sang("Ana"), "entails"),
        ([counted("no"), IS_POET], sang("Ana"), "contradicts"),
        ([counted("most"), IS_POET], sang("Ana"), "neutral"),
        ([counted("all"), sang("Ana")], IS_POET, "neutral"),
        ([IF_ANA_THEN_BO, sang("Ana")], sang("Bo"), "entails"),
        ([IF_ANA_THEN_BO, sang("Bo", True)], sang("Ana"), "contradicts"),
        ([IF_ANA_THEN_BO, sang("Bo")], sang("Ana"), "neutral"),
        ([IF_ANA_THEN_BO, sang("Ana", True)], sang("Bo", True), "neutral"),
        ([than("Ana tall Bo"), than("Cy short Bo")], than("Ana tall Cy"), "entails"),
        ([than("Ana tall Bo"), than("Bo tall Cy")], than("Cy tall Ana"), "contradicts"),
        ([than("Ana tall Bo"), than("Cy tall Bo")], than("Ana tall Cy"), "neutral"),
        ([VISITED.format("also")], PLACES.format("at_least_2"), "entails"),
        ([VISITED.format("also")], PLACES.format("more_than_2"), "neutral"),
        ([VISITED.format("only")], PLACES.format("more_than_2"), "contradicts"),
        ([counted("most")], counted("less_than_half"), "contradicts"),
    ],
)
def test_what_follows(verdict, premises, conclusion, expected):
    assert verdict(" | ".join(premises), conclusion).verdict == expected


def test_bounds_agree_with_arithmetic(verdict):
    tests = {"at_least": int.__ge__, "more_than": int.__gt__, "at_most": int.__le__}
    tests |= {"fewer_than": int.__lt__, "exactly": int.__eq__}
    allowed = {
        f"{bound}_{number}": {count for count in range(9) if test(count, number)}
        for (bound, test), number in product(tests.items(), (3, 4))
    }
    for first, second in product(allowed, allowed):
        one, other = allowed[first], allowed[second]
        expected = "entails" if one <= other else "neutral" if one & other else "contradicts"
        assert verdict(counted(first), counted(second)).verdict == expected, (first, second)


def test_a_proof_lists_the_premises_that_it_needs(verdict):
    found = verdict(" | ".join([counted("all"), sang("Bo"), IS_POET]), sang("Ana"))
    assert [step.change for step in found.steps] == [
        "premise 1: all poets sang",
        "premise 3: Ana is a poet",
        "so the second text cannot be false",
    ]
    assert found.reason == "it follows from 'all poets sang' and 'Ana is a poet'"


def test_running_out_of_time_is_not_knowing(verdict, monkeypatch):
    monkeypatch.setattr(solver, "EFFORT", 1)
    found = verdict(f"{counted('all')} | {IS_POET}", sang("Ana"))
    assert (found.verdict, found.probability < 0.7) == ("neutral", True)
    assert found.reason.startswith("not known: the search for a proof ran out of time")


def test_finding_no_proof_is_not_being_sure(verdict):
    found = verdict(f"{counted('most')} | {IS_POET}", sang("Ana"))
    assert found.reason.startswith("no proof was found")
    assert found.p_neutral == found.probability < 0.9
    assert found.p_entails + found.p_contradicts + found.p_neutral == pytest.approx(1)
