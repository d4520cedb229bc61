"""What the learner is told in advance: `minimal` seeds, or `universal` preferences."""

import re

from induce import preferences as table
from induce.category import CONJ, Category, N, S
from induce.rules import Rule, Symbol
from induce.spans import SpanBias
from induce.word_classes import universal_of, word_class

_SEEDS = {"NOUN": N, "PROPN": N, "PRON": N, "VERB": S, "CCONJ": CONJ}


class Minimal:
    """The paper's setting: only which tags are nouns, verbs and coordinators."""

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

    @property
    def span_bias(self):
        return SpanBias(*(table.OTHER[k] for k in SpanBias._fields))

    def word_class(self, universal: str, tag: str, features: str) -> str:
        return word_class(universal if universal in table.CATEGORIES else "X", tag, features)

    def seeds(self, name: str) -> set[Category]:
        shapes = _entry(table.CATEGORIES, name)
        atoms = {atom for atom in (N, CONJ) if str(atom) in shapes}
        return atoms | ({S} if {"S", "S|N"} & set(shapes) else set())

    def symbol(self, category: Category, name: str) -> Symbol:
        return Symbol(category, table.MERGED.get((name, _shape(category.core)), name))

    def category(self, category: Category, name: str) -> float:
        return _entry(table.CATEGORIES, name).get(_shape(category), 0.0)

    def root(self, symbol: Symbol) -> float:
        return _entry(table.PHRASES, symbol.word_class).get(f"root {symbol.category}", 0.0)

    def rule(self, rule: Rule, punctuated: bool = False) -> float:
        weight = self._rule(rule)
        if punctuated:
            return weight * table.ACROSS_PUNCTUATION.get(self._kind(rule), 1.0)
        return weight

    def _kind(self, rule: Rule) -> str:
        if rule.role == "argument":
            return "argument" if rule.head.category.core == S else "marker"
        if rule.changed:
            return f"{rule.dependent.category} => {_shape(rule.changed)}"
        if rule.role == "modifier":
            return _shape(rule.dependent.category)
        return rule.role

    def _rule(self, rule: Rule) -> float:
        head, other = rule.head, rule.dependent
        if rule.is_harmonic:
            return 0.0
        phrase = _entry(table.PHRASES, other.word_class)
        kind = self._kind(rule)
        if rule.role == "conj":
            return _entry(table.PHRASES, head.word_class).get(f"& {_shape(head.category)}", 0.0)
        if rule.role == "&":
            return (
                1.0
                if head.word_class == other.word_class
                else table.OTHER["like"]
                if universal_of(head.word_class) == universal_of(other.word_class)
                else table.OTHER["unlike"]
            )
        if rule.role == "argument":
            return phrase.get(f"{kind} {other.category}", 0.0)
        hosts = _entry(table.HOSTS, head.word_class).get(_shape(head.category.core), {})
        weight = hosts.get(
            other.word_class, hosts.get(universal_of(other.word_class), hosts.get("*", 0.0))
        )
        if head.category.core != S and head.category.arguments:
            return 0.0
        return weight * (phrase.get(kind, 0.0) if rule.changed else 1.0)


KNOWLEDGE = {"minimal": Minimal(), "universal": Universal()}


def _shape(category: Category) -> str:
    return re.sub(r"[/\\]", "|", str(category))


def _entry(rows: dict[str, dict], name: str) -> dict:
    """A refined class has its universal tag's row, with its own changes."""
    return rows.get(universal_of(name), {}) | rows.get(name, {})
