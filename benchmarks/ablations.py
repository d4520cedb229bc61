"""Variants of the default model, each with one thing taken away and nothing fitted again."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace
from typing import Any

from induce.preferences import Preferences
from models import hdp

Variant = Callable[[Preferences], dict[str, Any]]
"""A function from the default weights to arguments of `induce_grammar`."""


def without(table: str, *keys: str, classes: str = "") -> Callable[[Preferences], Preferences]:
    def change(preferences: Preferences) -> Preferences:
        rows = deepcopy(getattr(preferences, table))
        for name, row in rows.items():
            for key in keys if name.startswith(classes) else ():
                row.pop(key, None)
        return replace(preferences, **{table: rows})

    return change


def no_gaps(preferences: Preferences) -> Preferences:
    changed = without("phrases", "raised", "S|N => N|N")(preferences)
    changed = without("categories", "(N|N)|(S|N)")(changed)
    changed.categories["PRON:relative"]["(N|N)|S"] = 1.0
    return changed


def spans(**changes: float) -> Callable[[Preferences], Preferences]:
    return lambda weights: replace(weights, spans=replace(weights.spans, **changes))


_WEIGHTS: dict[str, Callable[[Preferences], Preferences]] = {
    "default": lambda weights: weights,
    "no-clausal-arguments": without(
        "categories", "S|S", "(S|N)|S", "(S|S)|N", "(S|N)|(S|N)", classes="VERB"
    ),
    "no-gaps": no_gaps,
    "no-order-cues": lambda weights: replace(weights, orders={}),
    "no-places": lambda weights: replace(weights, places={}),
    "any-conjuncts": lambda weights: replace(
        weights, conjuncts=dict.fromkeys(weights.conjuncts, 1.0)
    ),
    "no-short-bias": spans(head_power=0.0, dependent_power=0.0),
    "no-brackets": spans(head_crossing=1.0, dependent_crossing=1.0),
    "no-type-changing": without(
        "phrases", "N => N|N", "N => S|S", "S => S|S", "S => N|N", "S|N => N|N"
    ),
}
VARIANTS: dict[str, Variant] = {
    **{
        name: lambda weights, change=change: {"preferences": change(weights)}
        for name, change in _WEIGHTS.items()
    },
    # Alphas are learned under the default prior alone.
    "fixed-alphas": lambda weights: {
        "preferences": weights,
        "prior": lambda structure: hdp.prior(structure),
    },
}
