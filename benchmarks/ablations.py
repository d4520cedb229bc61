"""Variants of the default model, each with one thing taken away and nothing fitted again."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace
from typing import Any

from induce.preferences import Preferences
from models import hdp

Variant = Callable[[Preferences], dict[str, Any]]
"""From the default weights to arguments of `induce_grammar`."""


def without(table: str, *keys: str, classes: str = "") -> Callable[[Preferences], Preferences]:
    def change(preferences: Preferences) -> Preferences:
        rows = deepcopy(getattr(preferences, table))
        for name, row in rows.items():
            for key in keys if name.startswith(classes) else ():
                row.pop(key, None)
        return replace(preferences, **{table: rows})

    return change


def no_gaps(preferences: Preferences) -> Preferences:
    own = without("phrases", "raised", "S|N => N|N")(preferences)
    own = without("categories", "(N|N)|(S|N)")(own)
    own.categories["PRON:relative"]["(N|N)|S"] = 1.0
    return own


def spans(**changes: float) -> Callable[[Preferences], Preferences]:
    return lambda own: replace(own, spans=replace(own.spans, **changes))


_WEIGHTS: dict[str, Callable[[Preferences], Preferences]] = {
    "default": lambda own: own,
    "no-clausal-arguments": without(
        "categories", "S|S", "(S|N)|S", "(S|S)|N", "(S|N)|(S|N)", classes="VERB"
    ),
    "no-gaps": no_gaps,
    "no-order-cues": lambda own: replace(own, orders={}),
    "no-places": lambda own: replace(own, places={}),
    "any-conjuncts": lambda own: replace(own, conjuncts=dict.fromkeys(own.conjuncts, 1.0)),
    "no-short-bias": spans(head_power=0.0, dependent_power=0.0),
    "no-brackets": spans(head_crossing=1.0, dependent_crossing=1.0),
    "no-type-changing": without(
        "phrases", "N => N|N", "N => S|S", "S => S|S", "S => N|N", "S|N => N|N"
    ),
}
VARIANTS: dict[str, Variant] = {
    **{name: lambda own, f=f: {"preferences": f(own)} for name, f in _WEIGHTS.items()},
    # Alphas are learned under the default prior alone.
    "fixed-alphas": lambda own: {
        "preferences": own,
        "prior": lambda structure: hdp.prior(structure),
    },
}
