"""The generator of inference pairs from templates."""

from collections import Counter
from importlib import import_module
from pathlib import Path

import pytest


@pytest.fixture
def templates(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "fitting")
    return import_module("entail_templates")


def test_a_seed_fixes_the_pairs_and_each_kind_has_each_label_equally_often(templates):
    pairs = templates.template_pairs(42, 0)
    assert pairs == templates.template_pairs(42, 0) != templates.template_pairs(42, 1)
    assert list(Counter(pair[2:] for pair in pairs).values()) == [2] * 21
    assert all(text[0].isupper() and "#" not in text for pair in pairs for text in pair[:2])


def test_conditionals_are_judged_by_their_worlds(templates):
    p, q = templates.variables(2)

    def label(fact, second, *assumptions):
        claims = [("rule", ~p | q), ("fact", fact), ("second", second)]
        return templates.decided(claims, *assumptions)[2]

    assert label(p, q) == "entailment"
    assert label(~q, p) == "contradiction"
    assert label(q, p) == label(~p, ~q) == "neutral"
    assert label(q, p, p | ~q) is None  # The two readings disagree.


@pytest.mark.parametrize(
    ("of_dogs", "of_poodles", "label"),
    [
        ("every", "every", "entailment"),
        ("at most 3", "at most 4", "entailment"),
        ("no", "some", "contradiction"),
        ("some", "some", "neutral"),
        ("most", "most", "neutral"),
        ("few", "few", None),
        ("every", "some", None),
    ],
)
def test_quantifiers_are_judged_from_a_class_to_a_part_of_it(templates, of_dogs, of_poodles, label):
    dog, curly = templates.variables(2)
    members, doers = templates.together(dog, dog & curly), templates.together(dog, dog)
    readings = [
        templates.outcomes(of_dogs, of_poodles, members, doers, loose) for loose in (False, True)
    ]
    assert templates.verdict(*readings) == label
