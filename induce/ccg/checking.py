"""Check a derivation against the combinators, knowing nothing of how it was made."""

import re
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from induce.ccg.category import CONJ, PUNCT, Category
from induce.ccg.derivation import Derivation

_COMBINATOR = re.compile(r"([<>])(B(\d*)(x?))?")


def is_valid(node: Derivation) -> bool:
    """Whether the node's rule gives its category from its children's. `join` is no rule."""
    category, parts = node.category, [child.category for child in node.children]
    if node.rule in ("lex", "TC"):
        return len(parts) == (node.rule == "TC") and not any(part.conjunct for part in parts)
    if node.rule in (">T", "<T") and len(parts) == 1 and category.result:
        outer, inner = "/\\" if node.rule == ">T" else "\\/"
        return category == category.result.taking(outer, category.result.taking(inner, parts[0]))
    if len(parts) != 2:
        return False
    if node.rule == "punct":
        return parts[1 - node.head] == PUNCT and parts[node.head] == category
    if node.rule == "conj":
        return parts[0] == CONJ and category == replace(parts[1], conjunct=True)
    if node.rule == "&":
        return parts == [category, replace(category, conjunct=True)]
    return _combined(node.rule, *parts) == category


def _degree(rule: str) -> int:
    match = _COMBINATOR.fullmatch(rule)
    return int(match[3] or 1) if match and match[2] else 0


def _combined(rule: str, left: Category, right: Category) -> Category | None:
    if not (match := _COMBINATOR.fullmatch(rule)) or left.conjunct or right.conjunct:
        return None
    functor, other, slash = (left, right, "/") if match[1] == ">" else (right, left, "\\")
    if functor.slash != slash or not (functor.result and functor.argument):
        return None
    if match[2] and bool(match[4]) != (other.slash != slash):
        return None
    passed = []
    for _ in range(_degree(rule)):
        if not (other.result and other.argument):
            return None
        passed.append((other.slash, other.argument))
        other = other.result
    if not functor.argument.subsumes(other):
        return None
    result = other if functor.is_modifier else functor.result
    for side, argument in reversed(passed):
        result = result.taking(side, argument)
    return result


class _Headed(NamedTuple):
    word: int
    owners: list[int]
    """For each argument that the category still takes, the word whose slot it is."""


def heads_of(derivation: Derivation) -> tuple[int, ...]:
    """Read the tree off the derivation, numbered as in CoNLL, before any repair of a head scheme.

    An argument depends on the word whose slot it fills, which composition may have handed up.
    """
    heads, positions = [0] * len(derivation.leaves()), count()

    def read(node: Derivation, children: list[_Headed]) -> _Headed:
        arity = len(node.category.all_arguments)
        if not children:
            word = next(positions)
            return _Headed(word, [word] * arity)
        head = children[node.head]
        owners, governor = head.owners, head.word
        if node.rule in (">T", "<T") and node.category.argument:
            owners = [*owners, head.word]
        elif len(children) == 2:
            degree, dependent = _degree(node.rule), children[1 - node.head]
            if node.rule[0] == "><"[node.head]:  # the head is the functor
                governor = owners[-1]
                owners = owners[:-1] + (dependent.owners[-degree:] if degree else [])
            elif node.children[1 - node.head].rule in (">T", "<T"):
                governor = owners[-degree - 1]
                owners = owners[: -degree - 1] + owners[len(owners) - degree :]
            heads[dependent.word] = governor + 1
        return _Headed(head.word, ([head.word] * arity + owners)[len(owners) :])

    derivation.fold(read)
    return tuple(heads)
