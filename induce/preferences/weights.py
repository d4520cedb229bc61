"""What the learner is told in advance: fixed factors on the model's probabilities. 0 forbids."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import cache

from induce.ccg.category import CONJ, Category, N, S
from induce.ccg.combinators import Rule, Symbol
from induce.ccg.lexicon import Reach
from induce.preferences.span_bias import SpanBias

SEEDS = {"NOUN": N, "PROPN": N, "PRON": N, "VERB": S, "CCONJ": CONJ}
BANNED = tuple(atom.taking("/", atom).taking("\\", atom) for atom in (N, S))
r"""`(N/N)\N` and `(S/S)\S`, as in the authors' program. This favours a word order: head first."""
FIXED = "fixed"
"""Refines the class of a symbol whose category is there only because the user fixed it."""
LEAST_FOR_FIXED = 0.01
"""Such a symbol may take part in any rule of CCG, with at least this weight."""


class Knowledge(ABC):
    span_bias: SpanBias
    reach: Reach
    scoped: bool

    @abstractmethod
    def seeds(self, name: str) -> set[Category]:
        """The categories that words of the class `name` start with."""

    def given(self, name: str) -> Iterable[Category]:
        """Those that they have besides, in a text that has sentences with two verbs."""
        return ()

    @abstractmethod
    def symbol(self, category: Category, name: str) -> Symbol: ...

    @abstractmethod
    def category(self, category: Category, name: str) -> float: ...

    @abstractmethod
    def root(self, symbol: Symbol) -> float: ...

    @abstractmethod
    def rule(self, rule: Rule, punctuated: bool = False) -> float: ...


class Minimal(Knowledge):
    """The paper's setting: only which tags are nouns, verbs and coordinators."""

    span_bias = SpanBias(head_power=0.15)
    reach = Reach(rounds=2, arity=2, modifiers_of_modifiers=False)
    scoped = True

    def seeds(self, name: str) -> set[Category]:
        return {SEEDS[name]} if name else set()

    def symbol(self, category: Category, name: str) -> Symbol:
        return Symbol(category)

    def category(self, category: Category, name: str) -> float:
        if category in BANNED:
            return 0.0
        if name == "VERB":
            return 1.0 if category.core == S else 0.1
        return 0.5 if SEEDS.get(name) == N and category != N else 1.0

    def root(self, symbol: Symbol) -> float:
        return {S: 1.0, N: 1e-3}.get(symbol.category, 0.0)

    def rule(self, rule: Rule, punctuated: bool = False) -> float:
        return float(rule.changed is None)


@cache
def shape_of(category: Category) -> str:
    """With `|` for either slash."""
    return re.sub(r"[/\\]", "|", str(category))
