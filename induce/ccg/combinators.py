"""The combinators, and the table of binary rules that they license for a lexicon."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, Protocol

from induce.ccg.category import CONJ, Category, N, S

MAX_DEGREE = 3
TYPE_CHANGES = tuple(atom.taking(slash, atom) for atom in (N, S) for slash in "/\\")
"""The modifiers that a type-changing rule may turn a phrase into."""
GAPPED = tuple(S.taking(slash, N) for slash in "/\\")
"""The categories of a clause that lacks one noun: a verb phrase, or a relative clause."""


class Symbol(NamedTuple):
    """A nonterminal of the chart: a category, refined by word class and for the normal form."""

    category: Category
    word_class: str = ""
    """The class of the head word, or empty if the grammar does not tell classes apart."""
    primary: bool = False
    """Whether it is applied next, which bars harmonic composition from making it (Eisner 1996)."""

    @property
    def is_verbal(self) -> bool:
        """Whether a verb heads it, so that `S/S` takes a complement and does not modify."""
        return self.word_class.startswith("VERB") and self.category.target == S

    @property
    def is_modifier(self) -> bool:
        return self.category.is_modifier and not self.is_verbal

    @property
    def takes_clause(self) -> bool:
        """Whether this is a verb with a clause or a verb phrase among its arguments."""
        return self.is_verbal and any(argument.target == S for _, argument in self.arguments)

    @property
    def core(self) -> Category:
        return S if self.is_verbal else self.category.core

    @property
    def arguments(self) -> tuple[tuple[str, Category], ...]:
        return self.category.all_arguments if self.is_verbal else self.category.arguments


class Rule(NamedTuple):
    """A binary rule, in which `head` passes its word class to `parent`.

    A head scheme says which child heads the dependency arc.
    """

    parent: Symbol
    head: Symbol
    dependent: Symbol
    head_right: bool
    name: str
    """The combinator's symbol, such as `>B`, as in `Derivation.rule`."""
    changed: Category | None = None
    """The category that the dependent is first type-changed or type-raised to, if any."""

    @property
    def role(self) -> str:
        """The dependent's role: `argument`, `modifier`, `changed`, `raised`, `conj` or `&`."""
        if self.name in ("conj", "&"):
            return self.name
        if self.changed:
            return "changed" if self.changed.is_modifier else "raised"
        return "modifier" if self.parent.category == self.head.category else "argument"

    @property
    def is_harmonic(self) -> bool:
        """Whether this is a composition that is not crossed."""
        return "B" in self.name and "x" not in self.name


class RuleWeights(Protocol):
    scoped: bool
    """Whether each order of attaching left and right modifiers counts as a different reading."""

    def root(self, symbol: Symbol) -> float: ...
    def rule(self, rule: Rule) -> float: ...


def combinator_name(slash: str, degree: int, other_slash: str) -> str:
    """Name the rule by which a functor with `slash` takes a category with `degree` slots left."""
    name = ">" if slash == "/" else "<"
    if not degree:
        return name
    return f"{name}B{degree if degree > 1 else ''}{'x' if other_slash != slash else ''}"


def build_rules(lexical: Iterable[Symbol], weights: RuleWeights) -> list[Rule]:
    """Build every rule of positive weight that `lexical` gives rise to, in normal form."""
    known = set(lexical)
    rules: set[Rule] = set()
    fresh = set(known)
    while fresh:
        pairs = [(a, b) for a in known for b in known if a in fresh or b in fresh]
        rules.update(rule for pair in pairs for rule in _combine(*pair) if weights.rule(rule) > 0)
        fresh = {rule.parent for rule in rules} - known
        known |= fresh
    return list(_normal_form(rules, weights.scoped))


def usable_rules(
    rules: Sequence[Rule], lexical: Iterable[Symbol], weights: RuleWeights
) -> tuple[list[Symbol], list[Rule]]:
    """Select the symbols and rules that can take part in a whole derivation, in a fixed order."""
    known = {symbol._replace(primary=primary) for symbol in lexical for primary in (False, True)}
    while fresh := {r.parent for r in rules if r.head in known and r.dependent in known} - known:
        known |= fresh
    expansions: dict[Symbol, list[Rule]] = {}
    for rule in rules:
        if rule.head in known and rule.dependent in known:
            expansions.setdefault(rule.parent, []).append(rule)
    pending = [symbol for symbol in known if weights.root(symbol) > 0 and not symbol.primary]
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
    """Yield every rule that combines the two symbols, on either side of each other."""
    category, other = head.category, dependent.category
    if category.conjunct or category == CONJ:
        return
    if head.arguments and category.argument == other and category.result:
        parent, backward = head._replace(category=category.result), category.slash == "\\"
        yield Rule(parent, head, dependent, backward, "<" if backward else ">")
    elif other == CONJ and (head.core == S or not head.arguments):
        parent = head._replace(category=replace(category, conjunct=True))
        yield Rule(parent, head, dependent, True, "conj")
    if other == replace(category, conjunct=True):
        yield Rule(head, head, dependent, False, "&")
    elif dependent.is_modifier and not other.conjunct:
        yield from _modify(head, dependent, other)
    elif other in (S, N, *GAPPED):
        for modifier in TYPE_CHANGES:
            yield from (r._replace(changed=modifier) for r in _modify(head, dependent, modifier))
    if other == N:
        yield from _raise(head, dependent)


def _modify(head: Symbol, dependent: Symbol, modifier: Category) -> Iterator[Rule]:
    """Yield the rules in which a modifier X|X applies to X, or composes with X's functor."""
    modified, forward = head.category, modifier.slash == "/"
    for degree in range(min(len(head.arguments), MAX_DEGREE) + 1):
        if modified == modifier.argument:
            name = combinator_name(modifier.slash, degree, head.category.slash)
            yield Rule(head, head, dependent, forward, name)
        modified = modified.result or modified


def _raise(head: Symbol, dependent: Symbol) -> Iterator[Rule]:
    r"""Yield the rule that raises N to `S/(S\N)` and composes it with `(S\N)/N` into `S/N`."""
    phrase, slash = head.category.result, head.category.slash
    if phrase in GAPPED and head.category.argument == N and phrase.slash != slash:
        parent, forward = head._replace(category=S.taking(slash, N)), slash == "/"
        name = ">B" if forward else "<B"
        yield Rule(parent, head, dependent, forward, name, S.taking(slash, phrase))
