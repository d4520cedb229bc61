"""What the learner is told in advance: `minimal` seeds, or `universal` preferences."""

import re
from functools import cache

from induce import preferences as table
from induce.ccg.category import CONJ, Category, N, S
from induce.ccg.combinators import Rule, Symbol
from induce.corpus.morphology import generalisations, universal_of, word_class
from induce.knowledge.span_bias import SpanBias

_SEEDS = {"NOUN": N, "PROPN": N, "PRON": N, "VERB": S, "CCONJ": CONJ}


class Minimal:
    """The paper's setting: only which tags are nouns, verbs and coordinators.

    Every weight is a fixed factor on the model's probability, and 0 forbids.
    """

    span_bias = SpanBias()

    def word_class(self, universal: str, tag: str, features: str) -> str:
        return universal if universal in _SEEDS else ""

    def seeds(self, name: str) -> set[Category]:
        return {_SEEDS[name]} if name else set()

    def symbol(self, category: Category, name: str) -> Symbol:
        return Symbol(category)

    def category(self, category: Category, name: str) -> float:
        return 1.0

    def root(self, symbol: Symbol) -> float:
        return {S: 1.0, N: 1e-3}.get(symbol.category, 0.0)

    def rule(self, rule: Rule, punctuated: bool = False) -> float:
        return float(rule.changed is None)


class Universal(Minimal):
    """Weights from the tables in `induce.preferences`, which say nothing of word order."""

    span_bias = table.SPANS

    def word_class(self, universal: str, tag: str, features: str) -> str:
        return word_class(universal if universal in table.CATEGORIES else "X", tag, features)

    def seeds(self, name: str) -> set[Category]:
        shapes = _entry(table.CATEGORIES, name)
        atoms = {atom for atom in (N, CONJ) if str(atom) in shapes}
        if CONJ in atoms:
            # Some tag sets have one tag for coordinators and subordinators.
            return atoms | {S.taking(slash, S).taking("/", S) for slash in "/\\"}
        return atoms | ({S} if {"S", "S|N"} & set(shapes) else set())

    def symbol(self, category: Category, name: str) -> Symbol:
        shape = _shape(category)
        return Symbol(category, _entry(table.ACTS_AS, name).get(shape, name))

    def category(self, category: Category, name: str) -> float:
        return _entry(table.CATEGORIES, name).get(_shape(category), 0.0)

    def root(self, symbol: Symbol) -> float:
        return _entry(table.PHRASES, symbol.word_class).get(f"root {symbol.category}", 0.0)

    def rule(self, rule: Rule, punctuated: bool = False) -> float:
        if rule.is_harmonic:
            return 0.0
        if not punctuated:
            return _weight(rule)
        use = f"list {rule.head.category}" if _continues_list(rule) else _use(rule)
        return _weight(rule) * table.ACROSS_PUNCTUATION.get(use, 1)


KNOWLEDGE = {"minimal": Minimal(), "universal": Universal()}


def _use(rule: Rule) -> str:
    """What the rule does with its dependent, as the tables spell it."""
    shape = _shape(rule.dependent.category)
    if rule.role == "argument":
        return f"{'argument' if rule.head.category.core == S else 'marked'} {shape}"
    if rule.changed:
        return f"{shape} => {_shape(rule.changed)}"
    return shape if rule.role == "modifier" else rule.role


def _continues_list(rule: Rule) -> bool:
    """Like follows like, as in a coordination that has punctuation for its coordinator."""
    alike = rule.head.category == rule.dependent.category
    return alike and rule.changed is not None and not rule.head_right


def _weight(rule: Rule) -> float:
    head, other = rule.head, rule.dependent
    if rule.role == "conj":
        return _entry(table.PHRASES, head.word_class).get(f"conjunct {_shape(head.category)}", 0.0)
    if rule.role == "&":
        if head.word_class == other.word_class:
            return 1.0
        if universal_of(head.word_class) == universal_of(other.word_class):
            return table.CONJUNCTS["same tag"]
        return table.CONJUNCTS["other tag"]
    phrase = _entry(table.PHRASES, other.word_class).get(_use(rule), 0.0)
    if rule.role == "argument":
        return phrase
    if head.category.core != S and head.category.arguments:
        return 0.0
    hosts = _entry(table.HOSTS, head.word_class).get(_shape(head.category.core), {})
    host = hosts.get(universal_of(other.word_class), hosts.get("*", 0.0))
    return host * phrase if rule.changed else host


@cache
def _shape(category: Category) -> str:
    return re.sub(r"[/\\]", "|", str(category))


def _entry(rows: dict[str, dict], name: str) -> dict:
    """A refined class has its universal tag's row, with its own changes."""
    return {key: value for n in generalisations(name) for key, value in rows.get(n, {}).items()}
