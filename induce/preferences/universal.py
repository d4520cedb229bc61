"""`--knowledge universal`: each weight is a product of entries in the tables of `Preferences`."""

from collections.abc import Iterable, Iterator, Mapping
from functools import reduce
from operator import getitem
from typing import Any

from induce.ccg.category import CONJ, Category, N, S
from induce.ccg.combinators import GAPPED, Rule, Symbol
from induce.ccg.lexicon import InductionLimits, clausal_categories
from induce.corpus.morphology import generalisations, universal_of
from induce.preferences import Preferences
from induce.preferences.cues import Cues
from induce.preferences.weights import FIXED, LEAST_FOR_FIXED, Knowledge, shape_of

Term = tuple[tuple[str, ...] | None, float]
"""The path to an entry of the tables, or None if one is missing, and the power to take it to."""

ACTS_AS: dict[str, dict[str, str]] = {
    "NOUN": {"N|N": "NOUN"},
    "PROPN": {"N|N": "NOUN"},
    "PROPN:gen": {"N": "NOUN:gen"},
    "PROPN:obl": {"N": "NOUN:obl"},
    "PRON": {"N": "PRON", "N|N": "DET", "(N|N)|(S|N)": "SCONJ"},
    "PRON:relative": {"(N|N)|S": "SCONJ"},
    "VERB:nonfinite": dict.fromkeys(("S|S", "(S|N)|S", "(S|S)|N", "(S|N)|(S|N)"), "VERB"),
    "DET": {"N": "PRON", "(N|N)|(N|N)": "ADV"},
    "NUM": {"N": "X", "(N|N)|(N|N)": "ADV"},
    "ADJ": {"N": "X", "S|S": "ADV"},
    "ADV": {"N": "X"},
    "PART": {
        "S|S": "ADV",
        "N|N": "ADV",
        "(N|N)|N": "ADP",
        "(S|S)|S": "SCONJ",
        "(N|N)|(S|N)": "SCONJ",
    },
    "ADP": {"(S|S)|S": "SCONJ", "(N|N)|S": "SCONJ", "N|N": "ADV", "S|S": "ADV"},
    "SCONJ": {"N|N": "ADV"},
    "CCONJ": {"S|S": "ADV", "(S|S)|S": "SCONJ"},
    "INTJ": {"N": "X", "S|S": "ADV"},
    "X": {"N|N": "ADV"},
    "?": {
        "N|N": "DET",
        "S|S": "ADV",
        "(N|N)|N": "ADP",
        "(S|S)|N": "ADP",
        "(S|S)|S": "SCONJ",
        "(N|N)|S": "SCONJ",
        "N": "X",
    },
}
"""Under these categories a word counts as one of another class, which keeps the chart small."""


class Universal(Knowledge):
    limits = InductionLimits()
    scoped = False

    def __init__(self, preferences: Preferences, cues: Cues) -> None:
        self.span_bias, self._tables, self._cues = preferences.spans, vars(preferences), cues

    def seeds(self, name: str) -> set[Category]:
        shapes = _row(self._tables["categories"], name)
        atoms = {atom for atom in (N, CONJ) if str(atom) in shapes}
        if CONJ in atoms:
            # Some tag sets have one tag for coordinators and subordinators.
            return atoms | {S.taking(slash, S).taking("/", S) for slash in "/\\"}
        return atoms | ({S} if {"S", "S|N"} & set(shapes) else set())

    def clausal(self, name: str) -> Iterable[Category]:
        for shape in _row(self._tables["categories"], name):
            if universal_of(name) == "VERB" or shape == "(N|N)|(S|N)":
                yield from clausal_categories(shape)

    def symbol(self, category: Category, name: str) -> Symbol:
        if not self.category(category, name):
            return Symbol(category, f"{name}:{FIXED}")
        return Symbol(category, _row(ACTS_AS, name).get(shape_of(category), name))

    def category(self, category: Category, name: str) -> float:
        if universal_of(name) == "VERB" and category.target != S:
            return 0.0
        return self._weigh(self.category_terms(category, name))

    def root(self, symbol: Symbol) -> float:
        least = LEAST_FOR_FIXED if symbol.category in (S, N) and _is_fixed(symbol) else 0.0
        return self._weigh(self.root_terms(symbol)) or least

    def rule(self, rule: Rule, punctuated: bool = False) -> float:
        weight = self._weigh(self.rule_terms(rule, punctuated))
        if weight or not (_is_fixed(rule.head) or _is_fixed(rule.dependent)):
            return weight
        return 0.0 if rule.changed or rule.is_harmonic else LEAST_FOR_FIXED

    def category_terms(self, category: Category, name: str) -> Iterator[Term]:
        yield self._find("categories", name, shape_of(category)), 1

    def root_terms(self, symbol: Symbol) -> Iterator[Term]:
        yield self._find("phrases", symbol.word_class, f"root {symbol.category}"), 1

    def rule_terms(self, rule: Rule, punctuated: bool) -> Iterator[Term]:
        head, other, use = rule.head, rule.dependent, _use(rule)
        tag = universal_of(other.word_class)
        if rule.role == "conj":
            yield self._find("phrases", head.word_class, f"conjunct {shape_of(head.category)}"), 1
        elif rule.role == "&":
            if head.word_class != other.word_class:
                pair = " ".join(sorted([universal_of(head.word_class), tag]))
                kind = "same tag" if universal_of(head.word_class) == tag else "other tag"
                yield ("conjuncts", pair if pair in self._tables["conjuncts"] else kind), 1
        elif rule.role in ("argument", "raised"):
            yield self._find("phrases", other.word_class, use), 1
            if head.core.is_modifier:
                side = "outside" if head.core.slash == head.category.slash else "between"
                place = f"{shape_of(head.category)} {side}"
                yield from self._if_listed("places", universal_of(head.word_class), place)
        else:
            core = shape_of(head.core)
            # Only a clause with a gap never gets its last argument, and so needs this composition.
            if (head.core != S and head.arguments) or (
                rule.is_harmonic and not (head.is_verbal and head.category in GAPPED)
            ):
                yield None, 1
            host = self._find("hosts", head.word_class, core, tag)
            yield host or self._find("hosts", head.word_class, core, "*"), 1
            if rule.changed:
                yield self._find("phrases", other.word_class, use), 1
            if head.arguments and not rule.is_harmonic:
                place = "inside one" if len(head.arguments) == 1 else "inside more"
                yield from self._if_listed("places", tag, place)
            if punctuated:
                yield from self._if_listed("places", tag, f"set off from {core}")
        if punctuated:
            kind = f"list {head.category}" if _continues_list(rule) else use
            yield from self._if_listed("across_punctuation", kind)
        for kind in _order_kinds(rule):
            for cue, value in self._cues.of(rule).items():
                for path, _ in self._if_listed("orders", kind, cue):
                    yield path, value if rule.head_right else -value

    def _weigh(self, terms: Iterable[Term]) -> float:
        weight = 1.0
        for path, power in terms:
            entry: Any = reduce(getitem, path, self._tables) if path else 0.0
            if not entry:
                return 0.0
            weight *= entry**power
        return weight

    def _find(self, table: str, name: str, *keys: str) -> tuple[str, ...] | None:
        """Find the path to an entry, in the most refined class that lists the first of `keys`."""
        for general in reversed(generalisations(name)):
            if keys[0] in self._tables[table].get(general, {}):
                return next(self._if_listed(table, general, *keys), (None,))[0]
        return None

    def _if_listed(self, *path: str) -> Iterator[Term]:
        table: Any = self._tables
        for key in path:
            if key not in table:
                return
            table = table[key]
        yield path, 1


def _use(rule: Rule) -> str:
    """Name what the rule does with its dependent, as the tables spell it."""
    shape = shape_of(rule.dependent.category)
    if rule.role == "argument":
        return f"{'argument' if rule.head.core == S else 'marked'} {shape}"
    if rule.role == "changed" and rule.changed:
        return f"{shape} => {shape_of(rule.changed)}"
    return shape if rule.role == "modifier" else rule.role


def _order_kinds(rule: Rule) -> Iterator[str]:
    """The rows of `Preferences.orders` that bear on which side the dependent stands."""
    if rule.role == "argument":
        is_first = len(rule.head.arguments) > 1 and rule.dependent.category == N
        yield f"{_use(rule)} first" if is_first else _use(rule)
    elif rule.role in ("modifier", "changed"):
        for name in generalisations(rule.dependent.word_class):
            yield f"{name} on {shape_of(rule.head.core)}"


def _continues_list(rule: Rule) -> bool:
    """Whether a phrase follows one of its category, as in a list with only commas between."""
    alike = rule.head.category == rule.dependent.category
    return alike and rule.changed is not None and not rule.head_right


def _is_fixed(symbol: Symbol) -> bool:
    return symbol.word_class.endswith(FIXED)


def _row(rows: Mapping[str, dict], name: str) -> dict:
    """Merge the rows of a class and its generalisations. The more refined class wins."""
    return {key: value for n in generalisations(name) for key, value in rows.get(n, {}).items()}
