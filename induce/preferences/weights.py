"""Prior knowledge, as fixed factors on the model's probabilities. A factor of 0 forbids."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import cache

from induce.ccg.category import CONJ, Category, N, S
from induce.ccg.combinators import Rule, Symbol
from induce.ccg.lexicon import InductionLimits
from induce.preferences.span_bias import SpanBias

SEEDS = {"NOUN": N, "PROPN": N, "PRON": N, "NUM": N, "VERB": S, "CCONJ": CONJ}
BANNED = tuple(atom.taking("/", atom).taking("\\", atom) for atom in (N, S))
r"""The authors' program bans `(N/N)\N` and `(S/S)\S`, which favours head-first word order."""
PER_VERB_ARGUMENT, CLAUSAL_ARGUMENT = 1.4, 0.6
VERB_AS_MODIFIER, NOUN_AS_ADJECTIVE, NOUN_AS_ADVERB = 0.1, 0.5, 0.05
"""The factors of `Minimal` on lexical categories, which `benchmarks/minimal.py` compares."""
FIXED = "fixed"
"""The suffix on the class of a symbol whose category exists only because the user fixed it."""
LEAST_FOR_FIXED = 0.01
"""The weight of a rule that the tables forbid, when such a symbol takes part in it."""


class Knowledge(ABC):
    span_bias: SpanBias
    limits: InductionLimits
    scoped: bool

    @abstractmethod
    def seeds(self, name: str) -> set[Category]:
        """The categories that words of the class `name` start with."""

    def clausal(self, name: str) -> Iterable[Category]:
        """The categories with clausal arguments that they gain if some sentence has two verbs."""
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
    """The paper's setting: only which tags are nouns, verbs and coordinators.

    No weight tells one of the other tags from another, or favours a slash.
    """

    span_bias = SpanBias(dependent_crossing=0.2, head_crossing=0.5, head_power=0.15)
    limits = InductionLimits(rounds=2, arity=2, modifiers_of_modifiers=False)
    scoped = True

    def seeds(self, name: str) -> set[Category]:
        return {SEEDS[name]} if name else set()

    def symbol(self, category: Category, name: str) -> Symbol:
        return Symbol(category)

    def category(self, category: Category, name: str) -> float:
        if category in BANNED:
            return 0.0
        weight = CLAUSAL_ARGUMENT if any(taken == S for _, taken in category.arguments) else 1.0
        if name == "VERB":
            is_verbal = category.core == S
            weight *= (
                PER_VERB_ARGUMENT ** len(category.arguments) if is_verbal else VERB_AS_MODIFIER
            )
        elif SEEDS.get(name) == N and category != N:
            weight *= NOUN_AS_ADVERB if category.target == S else NOUN_AS_ADJECTIVE
        return weight

    def root(self, symbol: Symbol) -> float:
        return {S: 1.0, N: 1e-3}.get(symbol.category, 0.0)

    def rule(self, rule: Rule, punctuated: bool = False) -> float:
        return 0.0 if rule.changed else 1.0


@cache
def shape_of(category: Category) -> str:
    """Spell a category with `|` for either slash."""
    return re.sub(r"[/\\]", "|", str(category))
