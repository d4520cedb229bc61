"""The combinators, and the table of binary rules that they license for a lexicon."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple, Protocol

from induce.ccg.category import CONJ, Category, N, S

MAX_DEGREE = 3
TYPE_CHANGES = tuple(atom.taking(slash, atom) for atom in (N, S) for slash in "/\\")
"""What a whole N or S may turn into."""


class Symbol(NamedTuple):
    """A label in the chart."""

    category: Category
    word_class: str = ""
    """Of the word that heads it, where the grammar tells classes apart."""
    primary: bool = False
    """About to be applied, so not made by composition in the same direction (Eisner 1996)."""


class Rule(NamedTuple):
    """`head` passes its word class to `parent`. A head scheme says which child heads the arc."""

    parent: Symbol
    head: Symbol
    dependent: Symbol
    head_right: bool
    name: str
    """As in `Derivation.rule`."""
    changed: Category | None = None
    """What the dependent's category is type-changed to first."""

    @property
    def role(self) -> str:
        """What the dependent is: `argument`, `modifier`, `changed`, `conj` or `&`."""
        if self.name in ("conj", "&"):
            return self.name
        if self.changed:
            return "changed"
        return "modifier" if self.parent.category == self.head.category else "argument"

    @property
    def is_harmonic(self) -> bool:
        """A composition in the direction in which its result is applied."""
        return "B" in self.name and "x" not in self.name


class Weigher(Protocol):
    def root(self, symbol: Symbol) -> float: ...
    def rule(self, rule: Rule) -> float: ...


def build_rules(lexical: Iterable[Symbol], weigher: Weigher) -> tuple[list[Symbol], list[Rule]]:
    """Every symbol and rule that can take part in a derivation of some positive weight."""
    known = set(lexical)
    rules: set[Rule] = set()
    fresh = set(known)
    while fresh:
        pairs = [(a, b) for a in known for b in known if a in fresh or b in fresh]
        rules.update(rule for pair in pairs for rule in _combine(*pair) if weigher.rule(rule) > 0)
        fresh = {rule.parent for rule in rules} - known
        known |= fresh

    expansions: dict[Symbol, list[Rule]] = {}
    for rule in _normal_form(rules):
        expansions.setdefault(rule.parent, []).append(rule)
    pending = [symbol for symbol in known if weigher.root(symbol) > 0]
    reached, kept = set(pending), []
    while pending:
        for rule in expansions.get(pending.pop(), []):
            kept.append(rule)
            pending += {rule.head, rule.dependent} - reached
            reached |= {rule.head, rule.dependent}
    symbols = sorted(reached, key=str)
    index = {symbol: number for number, symbol in enumerate(symbols)}
    kept.sort(
        key=lambda r: (index[r.parent], r.head_right, index[r.dependent], r.name, str(r.changed))
    )
    return symbols, kept


def _normal_form(rules: set[Rule]) -> Iterator[Rule]:
    """Split each symbol that harmonic composition can make, so that none is applied next."""
    composed = {rule.parent for rule in rules if rule.is_harmonic}
    for rule in rules:
        if rule.role == "argument" and rule.head in composed:
            rule = rule._replace(head=rule.head._replace(primary=True))
        yield rule
        if rule.parent in composed and not rule.is_harmonic:
            yield rule._replace(parent=rule.parent._replace(primary=True))


def _combine(head: Symbol, dependent: Symbol) -> Iterator[Rule]:
    own, other = head.category, dependent.category
    if own.conjunct or own == CONJ:
        return
    if other == CONJ:
        if own.core == S or not own.arguments:
            parent = head._replace(category=replace(own, conjunct=True))
            yield Rule(parent, head, dependent, True, "conj")
    elif other.conjunct:
        if other == replace(own, conjunct=True):
            yield Rule(head, head, dependent, False, "&")
    elif other.is_modifier:
        yield from _modify(head, dependent, other)
    elif other in (S, N):
        if own.arguments and own.argument == other and own.result:
            backward = own.slash == "\\"
            yield Rule(
                head._replace(category=own.result), head, dependent, backward, "><"[backward]
            )
        for modifier in TYPE_CHANGES:
            yield from (r._replace(changed=modifier) for r in _modify(head, dependent, modifier))


def _modify(head: Symbol, dependent: Symbol, modifier: Category) -> Iterator[Rule]:
    """Application to X, or composition into X with arguments, by the primary functor X|X."""
    category, forward = head.category, modifier.slash == "/"
    degree = len(category.arguments)
    if category.core == modifier.argument and degree <= MAX_DEGREE:
        name = "<>"[forward]
        if degree:
            name += f"B{degree if degree > 1 else ''}{'x' * (category.slash != modifier.slash)}"
        yield Rule(head, head, dependent, forward, name)
