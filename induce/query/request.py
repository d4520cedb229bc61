"""A query once it is read: the words that it names, and what must hold of them."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from induce.ccg.category import Category
from induce.corpus.orthography import composed, spelling
from induce.query.features import category_of
from induce.query.tree import TextTree

Binding = dict[str, int]
"""The number of the word that each name stands for."""
Accepts = Callable[[str | None], bool]

_CASE_SENSITIVE = ("form", "lemma", "flag", "Gloss")
_BOUNDARIES = re.compile(r"[-=~.:_<>\\\s]+|(?<=\d)(?=\D)")


class FeatureTest(NamedTuple):
    name: str
    accepts: Accepts
    wanted: tuple[str, ...] = ()
    """The values that it asks for, if it lists any."""


WordTest = Sequence[Sequence[FeatureTest]]
"""A word passes if it passes all the tests of any one alternative."""


class MatchCondition(NamedTuple):
    """What must hold of some words together, or with no names, of the sentence."""

    names: tuple[str, ...]
    holds: Callable[[TextTree, Binding], bool]


class Operand(NamedTuple):
    """A value that a match has, such as `X.lemma` or `length(X,Y)`."""

    names: tuple[str, ...]
    read: Callable[[TextTree, Binding], str | None]
    feature: str = ""


@dataclass
class Clauses:
    """What stands between one pair of braces."""

    words: dict[str, list[WordTest]] = field(default_factory=dict)
    arcs: list[tuple[str, str]] = field(default_factory=list)
    """Each head and its dependent. The label is one of the dependent's tests."""
    constraints: list[MatchCondition] = field(default_factory=list)


@dataclass
class Request:
    pattern: Clauses = field(default_factory=Clauses)
    filters: list[tuple[Clauses, bool]] = field(default_factory=list)
    """Each `with`, paired with True, and each `without`, with False."""
    arc_names: Mapping[str, str] = field(default_factory=dict)
    """The dependent of each arc that the pattern names."""
    features: set[str] = field(default_factory=set)
    """Every feature that it reads."""
    loose_word: Callable[[TextTree], list[Binding]] | None = None
    """What finds the matches of plain words, in a query that has no pattern."""


def one_of(name: str, values: Sequence[str]) -> Callable[[str], bool]:
    """How a feature compares with what was typed. Only forms, lemmas and flags mind letter case."""
    if name in _CASE_SENSITIVE:
        wanted = set(map(composed, values))
        return lambda value: composed(value) in wanted
    if name == "category":
        categories = list(map(Category.parse, values))
        return lambda value: bool(
            (found := category_of(value)) and any(c.subsumes(found) for c in categories)
        )
    if name in ("gloss", "morphemes", "values"):
        pieces = list(map(_pieces, values))
        return lambda value: any(piece in _pieces(value) for piece in pieces)
    wanted = set(map(spelling, values))
    return lambda value: spelling(value) in wanted


def defined_and(test: Callable[[str], bool], wanted: bool = True) -> Accepts:
    """As in Grew, a word that lacks a feature neither equals a value nor differs from it."""
    return cache(lambda value: value is not None and test(value) == wanted)


def _pieces(gloss: str) -> str:
    """Set a gloss's parts between spaces, so that `PL` is found in `go-3PL` but not in `plum`."""
    return f" {' '.join(_BOUNDARIES.split(spelling(gloss))).strip() or gloss} "
