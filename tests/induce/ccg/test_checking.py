import pytest
from handmade import every_rule, leaf, node

from induce.ccg.checking import heads_of, is_valid


def step(text):
    *children, rule, category = text.split()
    return node(category, rule, *(leaf("w", child) for child in children))


@pytest.mark.parametrize(
    "text",
    [
        r"N[erg] S\N[erg] < S",
        r"N/N N[erg] > N[erg]",
        r"S/S (S[inf]\N)/N >B2 (S[inf]\N)/N",
        r"N >T S/(S\N)",
        r"(S\N)/S S\N[acc] >Bx (S\N)\N[acc]",
    ],
)
def test_a_step_of_ccg_is_valid(text):
    assert is_valid(step(text))


@pytest.mark.parametrize(
    "text",
    [
        r"N[abs] S\N[erg] < S",
        r"N S\N[erg] < S",
        r"N/N N[erg] > N",
        r"S\N N > S",
        r"S/S S\N >B S\N",
        r"S/S S\N >B2x S\N",
        r"N >T S/(S/N)",
        r"N S[conj] & N",
        r"N N join N",
    ],
)
def test_any_other_is_not(text):
    assert not is_valid(step(text))


def test_heads_are_read_off_every_rule():
    parse = every_rule()
    assert all(map(is_valid, parse.derivation.nodes()))
    assert heads_of(parse.derivation) == parse.heads
