"""The symbols of one problem, and what its sentences presuppose or leave to be assumed."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from entail.proving.formulas import SORTS, Formula, Setting, Term, applied, declared
from entail.semantics.words import ContentWord

_MOST_SYMBOLS = 20_000
_SORTS = SORTS | {"b": "Bool", "i": "Int", "r": "Real"}
_SIGNATURES = {
    "thing": ">x",
    "world": ">w",
    "switch": ">b",
    "number": ">r",
    "is": "wx>b",
    "degree": "wx>r",
    "relation": "wxx>b",
    "event": "we>b",
    "manner": "e>b",
    "role": "ex>b",
    "content": "e>w",
    "about": "x>w",
    "shift": "w>w",
    "access": "ww>b",
    "time": "w>r",
    "fact": "w>b",
}
"""The sorts of each kind of symbol: those of its arguments, and that of its value."""


class TooLarge(Exception):
    """The formula of a sentence has grown past what a proof could use."""


class Statement(NamedTuple):
    """Something that a proof may use, with its wording."""

    formula: Formula
    text: str
    kind: str
    """`premise`, `conclusion`, `logic`, or the kind of an assumption that may be wrong."""
    probability: float = 1
    evidence: tuple[str, ...] = ()

    @property
    def is_assumption(self) -> bool:
        return self.kind not in ("premise", "conclusion", "logic")


class CountedSet(NamedTuple):
    """The things of which a formula holds, for given values of its other variables."""

    member: str
    size: str
    sorts: str


@dataclass(eq=False)
class Theory:
    symbols: dict[tuple[str, ...], str] = field(default_factory=dict)
    declarations: list[str] = field(default_factory=list)
    background: list[Statement] = field(default_factory=list)
    sets: list[CountedSet] = field(default_factory=list)
    names: dict[Term, ContentWord] = field(default_factory=dict)
    """The constant of each name, with a word that has it."""
    doubts: dict[str, str] = field(default_factory=dict)
    """The readings that the translation chose where the text allows others: each with its kind."""
    _numbers: count[int] = field(default_factory=count)

    def apply(self, kind: str, key: str | tuple[str, ...], *arguments: Term) -> Formula:
        """Apply the symbol of this kind and key, and declare it if it is new."""
        entry = (kind, key) if isinstance(key, str) else (kind, *key)
        if entry not in self.symbols:
            # The text of a word never reaches the solver, but for a few plain letters.
            hint = re.sub("[^a-z]+", "_", " ".join(entry[1:]))[:20]
            name = self.symbols[entry] = f"{kind}.{hint}.{len(self.symbols)}"
            taken, value = _SIGNATURES[kind].split(">")
            self._declare(name, taken, value)
        return applied(self.symbols[entry], *arguments)

    def keys(self, kind: str) -> list[tuple[str, ...]]:
        return [entry[1:] for entry in self.symbols if entry[0] == kind]

    def variable(self, sort: str) -> Term:
        if (number := next(self._numbers)) > _MOST_SYMBOLS:
            raise TooLarge
        return f"{sort}{number}"

    def new_thing(self, hint: str) -> Term:
        return self.apply("thing", (hint, self.variable("x")))

    def size(self, variable: Term, formula: Formula, setting: Setting) -> Term:
        """Count the values of `variable` that make `formula` true."""
        others, number = setting.free_in(formula), len(self.sets)
        counted = CountedSet(f"member.{number}", f"size.{number}", "".join(v[0] for v in others))
        parameters = declared([*others, variable])
        self.declarations.append(f"(define-fun {counted.member} {parameters} Bool {formula})")
        self._declare(counted.size, counted.sorts, "i")
        self.sets.append(counted)
        return applied(counted.size, *others)

    def assumed(self, kind: str, text: str) -> Formula:
        """Make a switch that a proof may turn on, at the price of an assumption."""
        is_new = ("switch", text) not in self.symbols
        switch = self.apply("switch", text)
        if is_new:
            self.background.append(Statement(switch, text, kind))
        return switch

    def _declare(self, name: str, taken: str, value: str) -> None:
        sorts = " ".join(_SORTS[letter] for letter in taken)
        self.declarations.append(f"(declare-fun {name} ({sorts}) {_SORTS[value]})")
