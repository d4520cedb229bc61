"""Formulas of many-sorted first-order logic, as SMT-LIB text.

There are things, events and worlds. A variable's first letter, `x`, `e` or `w`, gives its sort.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from entail.semantics.words import ContentWord

Formula = str
Term = str
TRUE, ACTUAL = "true", "actual"
SORTS = {"x": "Thing", "e": "Event", "w": "World"}
_VARIABLE = re.compile(r"(?<![\w.])[xew]\d+\b")


class Setting(NamedTuple):
    """The place in a formula at which a phrase is translated."""

    world: Term = ACTUAL
    terms: Mapping[ContentWord, Term] = {}
    """What each noun whose scope this is stands for."""
    variables: tuple[Term, ...] = ()
    is_asserted: bool = True
    """Whether what is said here is said outright: under no negation, choice or variable."""
    lifted: tuple[ContentWord, ...] = ()
    """Indefinites that are bound from outside, as in "if a farmer sings, he smiles"."""

    def naming(self, noun: ContentWord, term: Term) -> Setting:
        return self._replace(terms={**self.terms, noun: term})

    def lifting(self, nouns: Mapping[ContentWord, Term]) -> Setting:
        variables = (*self.variables, *nouns.values())
        return self._replace(
            terms={**self.terms, **nouns}, variables=variables, lifted=(*self.lifted, *nouns)
        )

    def binding(self, variable: Term) -> Setting:
        return self._replace(variables=(*self.variables, variable), is_asserted=False)

    def embedded(self, world: Term | None = None) -> Setting:
        return self._replace(world=world or self.world, is_asserted=False)

    def free_in(self, formula: Formula) -> list[Term]:
        used = set(_VARIABLE.findall(formula))
        return [variable for variable in self.variables if variable in used]


def applied(function: str, *arguments: Term) -> Formula:
    return f"({function} {' '.join(arguments)})" if arguments else function


def all_of(formulas: Iterable[Formula]) -> Formula:
    kept = [formula for formula in dict.fromkeys(formulas) if formula != TRUE]
    return applied("and", *kept) if len(kept) > 1 else next(iter(kept), TRUE)


def any_of(formulas: Iterable[Formula]) -> Formula:
    kept = list(formulas)
    return applied("or", *kept) if len(kept) > 1 else next(iter(kept), "false")


def negated(formula: Formula) -> Formula:
    return applied("not", formula)


def implies(condition: Formula, consequence: Formula) -> Formula:
    return applied("=>", condition, consequence)


def exists(variable: Term, *formulas: Formula) -> Formula:
    return f"(exists {declared([variable])} {all_of(formulas)})"


def for_all(variables: Iterable[Term], formula: Formula) -> Formula:
    variables = list(variables)
    return f"(forall {declared(variables)} {formula})" if variables else formula


def declared(variables: Iterable[Term]) -> str:
    return f"({' '.join(f'({variable} {SORTS[variable[0]]})' for variable in variables)})"
