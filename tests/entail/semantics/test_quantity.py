"""Quantities are read from their words, and compare as the sets of numbers that they allow."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from entail.semantics.quantity import quantity_at, quantity_of
from entail.text.language import Language, english

BOUNDS = {
    "at least": lambda count, number: count >= number,
    "more than": lambda count, number: count > number,
    "at most": lambda count, number: count <= number,
    "no more than": lambda count, number: count <= number,
    "fewer than": lambda count, number: count < number,
    "exactly": lambda count, number: count == number,
}
PHRASES = st.tuples(st.sampled_from(list(BOUNDS)), st.integers(1, 12))


def read(text):
    return quantity_of(text, english())


def allowed(bound, number):
    return {count for count in range(20) if BOUNDS[bound](count, number)}


@pytest.mark.parametrize(
    ("text", "kind", "low"),
    [
        ("12", "count", 12),
        ("Twelve", "count", 12),
        ("a dozen", "count", 12),
        ("twenty-one", "count", 21),
        ("two hundred and six", "count", 206),
        ("three thousand five hundred", "count", 3500),
        ("1,200", "count", 1200),
        ("2.5 million", "count", 2_500_000),
        ("three or more", "count", 3),
        ("half of the", "share", 0.5),
        ("three quarters of", "share", 0.75),
        ("75 %", "share", 0.75),
        ("two of the twelve", "count", 2),
    ],
)
def test_numbers_in_words_and_digits(text, kind, low):
    quantity = read(text)
    assert (quantity.kind, quantity.low, quantity.high) == (kind, low, math.inf)


@pytest.mark.parametrize("text", ["a third", "at least", "two three", "between two", "9" * 400])
def test_what_is_no_quantity(text):
    assert read(text) is None


def test_a_quantity_ends_before_its_noun():
    words = ["saw", "less", "than", "half", "of", "the", "dogs"]
    quantity, end = quantity_at(words, 1, english())
    assert (quantity.text, quantity.denied, words[end:]) == ("less than half", True, ["dogs"])


@settings(derandomize=True, deadline=None)
@given(PHRASES)
def test_a_bound_allows_just_its_counts(phrase):
    quantity = read("{} {}".format(*phrase))
    counts = {n for n in range(20) if (quantity.low <= n <= quantity.high) != quantity.denied}
    assert counts == allowed(*phrase)


@settings(derandomize=True, deadline=None)
@given(PHRASES, PHRASES)
def test_implication_is_inclusion_and_exclusion_is_disjointness(first, second):
    one, other = (read("{} {}".format(*phrase)) for phrase in (first, second))
    ones, others = (
        set(range(20)) - allowed(*phrase) if quantity.denied else allowed(*phrase)
        for phrase, quantity in ((first, one), (second, other))
    )
    assert one.implies(other) == (ones <= others)
    assert one.excludes(other) == ones.isdisjoint(others)


def test_the_words_come_from_the_language():
    basque = Language(words={"number": ["bat", "bi"]}, bounds={"at_least": ["gutxienez"]})
    assert quantity_of("gutxienez bi", basque) == read("at least two")
    assert quantity_of("at least two", basque) is None
