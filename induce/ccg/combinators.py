"""The combinators, and the table of binary rules that they license for a lexicon."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple, Protocol

from induce.ccg.category import CONJ, Category, N, S

MAX_DEGREE = 3
TYPE_CHANGES = tuple(atom.taking(slash, atom) for atom in (N, S) for slash in "/\\")
"""What a phrase may turn into."""
GAPPED = tuple(S.taking(slash, N) for slash in "/\\")
"""A clause that lacks one noun: a verb phrase, or a relative clause."""


class Symbol(NamedTuple):
    """A label in the chart."""

    category: Category
    word_class: str = ""
    """Of the word that heads it, where the grammar tells classes apart."""
    primary: bool = False
    """About to be applied, so not made by composition in the same direction (Eisner 1996)."""

    @property
    def is_verbal(self) -> bool:
        r"""A verb's `S/S` or `(S\N)/(S\N)` takes a complement, where an adverb's modifies."""
        return self.word_class.startswith("VERB") and self.category.target == S

    @property
    def is_modifier(self) -> bool:
        return self.category.is_modifier and not self.is_verbal

    @property
    def takes_clause(self) -> bool:
        """Whether this is a verb with a clause or a verb phrase among its arguments."""
        return self.is_verbal and any(own.target == S for _, own in self.arguments)

    @property
    def core(self) -> Category:
        return S if self.is_verbal else self.category.core

    @property
    def arguments(self) -> tuple[tuple[str, Category], ...]:
        return self.category.all_arguments if self.is_verbal else self.category.arguments


class Rule(NamedTuple):
    """`head` passes its word class to `parent`. A head scheme says which child heads the arc."""

    parent: Symbol
    head: Symbol
    dependent: Symbol
    head_right: bool
    name: str
    """As in `Derivation.rule`."""
    changed: Category | None = None
    """What the dependent's category is type-changed or type-raised to first."""

    @property
    def role(self) -> str:
        """What the dependent is: `argument`, `modifier`, `changed`, `raised`, `conj`, `&`."""
        if self.name in ("conj", "&"):
            return self.name
        if self.changed:
            return "changed" if self.changed.is_modifier else "raised"
        return "modifier" if self.parent.category == self.head.category else "argument"

    @property
    def is_harmonic(self) -> bool:
        """A composition in the direction in which its result is applied."""
        return "B" in self.name and "x" not in self.name


class Weigher(Protocol):
    scoped: bool
    """Whether the order in which modifiers from the two sides compose is a reading of its own."""

    def root(self, symbol: Symbol) -> float: ...
    def rule(self, rule: Rule) -> float: ...


def build_rules(lexical: Iterable[Symbol], weigher: Weigher) -> list[Rule]:
    """Every rule of some positive weight that can be built from `lexical`, in normal form."""
    known = set(lexical)
    rules: set[Rule] = set()
    fresh = set(known)
    while fresh:
        pairs = [(a, b) for a in known for b in known if a in fresh or b in fresh]
        rules.update(rule for pair in pairs for rule in _combine(*pair) if weigher.rule(rule) > 0)
        fresh = {rule.parent for rule in rules} - known
        known |= fresh
    return list(_normal_form(rules, weigher.scoped))


def usable(
    rules: Iterable[Rule], lexical: Iterable[Symbol], weigher: Weigher
) -> tuple[list[Symbol], list[Rule]]:
    """The symbols and rules that can take part in a whole derivation, in a fixed order."""
    rules, known = list(rules), {s._replace(primary=own) for s in lexical for own in (False, True)}
    while fresh := {r.parent for r in rules if r.head in known and r.dependent in known} - known:
        known |= fresh
    expansions: dict[Symbol, list[Rule]] = {}
    for rule in rules:
        if rule.head in known and rule.dependent in known:
            expansions.setdefault(rule.parent, []).append(rule)
    pending = [symbol for symbol in known if weigher.root(symbol) > 0 and not symbol.primary]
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


def _normal_form(rules: set[Rule], scoped: bool) -> Iterator[Rule]:
    """Split each symbol that harmonic composition can make, so that none is applied next."""
    composed = {rule.parent for rule in rules if rule.is_harmonic}
    for rule in rules:
        if rule.role == "argument" and rule.head in composed:
            rule = rule._replace(head=rule.head._replace(primary=True))
        yield rule
        if rule.parent in composed and not rule.is_harmonic:
            primary = rule.parent._replace(primary=True)
            inherits = rule.head == rule.parent and not scoped
            yield rule._replace(parent=primary, head=primary if inherits else rule.head)


def _combine(head: Symbol, dependent: Symbol) -> Iterator[Rule]:
    own, other = head.category, dependent.category
    if own.conjunct or own == CONJ:
        return
    if head.arguments and own.argument == other and own.result:
        backward = own.slash == "\\"
        yield Rule(head._replace(category=own.result), head, dependent, backward, "><"[backward])
    elif other == CONJ and (head.core == S or not head.arguments):
        parent = head._replace(category=replace(own, conjunct=True))
        yield Rule(parent, head, dependent, True, "conj")
    if other == replace(own, conjunct=True):
        yield Rule(head, head, dependent, False, "&")
    elif dependent.is_modifier and not other.conjunct:
        yield from _modify(head, dependent, other)
    elif other in (S, N, *GAPPED):
        for modifier in TYPE_CHANGES:
            yield from (r._replace(changed=modifier) for r in _modify(head, dependent, modifier))
    if other == N:
        yield from _raise(head, dependent)


def _modify(head: Symbol, dependent: Symbol, modifier: Category) -> Iterator[Rule]:
    """Application to X, or composition into X with arguments, by the primary functor X|X."""
    modified, forward = head.category, modifier.slash == "/"
    for degree in range(min(len(head.arguments), MAX_DEGREE) + 1):
        if modified == modifier.argument:
            name = "<>"[forward]
            if degree:
                crossed = head.category.slash != modifier.slash
                name += f"B{degree if degree > 1 else ''}{'x' * crossed}"
            yield Rule(head, head, dependent, forward, name)
        modified = modified.result or modified


def _raise(head: Symbol, dependent: Symbol) -> Iterator[Rule]:
    r"""`N => S/(S\N)` composes with `(S\N)/N`, which leaves a gap for the object: `S/N`."""
    phrase, slash = head.category.result, head.category.slash
    if phrase in GAPPED and head.category.argument == N and phrase.slash != slash:
        forward = slash == "/"
        parent = head._replace(category=S.taking(slash, N))
        yield Rule(parent, head, dependent, forward, "<>"[forward] + "B", S.taking(slash, phrase))
