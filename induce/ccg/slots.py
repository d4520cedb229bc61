"""Follow each argument of each lexical category through a derivation, to the word that fills it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, Protocol

from induce.ccg.category import PUNCT, Category

Position = tuple[int, int]
"""A word, counted from 1, and one argument of its category. Argument 1 is taken last."""


class RuleUse(Protocol):
    """The members of a `Derivation` that say what a step does."""

    @property
    def category(self) -> Category: ...
    @property
    def rule(self) -> str: ...
    @property
    def head(self) -> int: ...
    @property
    def children(self) -> Sequence[RuleUse]: ...


@dataclass
class _Open:
    """An argument that a phrase still lacks. Conjuncts and auxiliaries share theirs."""

    owners: list[Position]
    raised: tuple[int, list[_Open]] | None = None
    """For the argument of a type-raised phrase: its word, and the slots of its result."""


class _Phrase(NamedTuple):
    category: Category
    word: int
    lacks: list[_Open]
    """One for each of the category's arguments. The last is taken first."""


def filled_slots(nodes: Iterable[RuleUse], depths: Sequence[int]) -> dict[Position, int]:
    """Map each argument that a rule supplies to the head word of the phrase that it takes.

    `nodes` come before their parents. Of two words, that with the smaller of `depths` is the head.
    A gap, a controlled subject and an argument that type-changing drops are not supplied.
    """
    fillers: dict[Position, int] = {}
    stack: list[_Phrase] = []
    word = 0
    for node in nodes:
        category = node.category
        if not node.children:
            word += 1
            lacks = [_Open([(word, n)]) for n in range(1, len(arguments(category)) + 1)]
            stack.append(_Phrase(category, word, lacks))
        elif len(node.children) == 1:
            stack[-1] = _Phrase(category, stack[-1].word, _after_change(node, stack[-1]))
        else:
            right, left = stack.pop(), stack.pop()
            lower = depths[left.word] - depths[right.word]
            head = right if lower > 0 or (lower == 0 and node.head) else left
            lacks = _after_rule(node, left, right, head, fillers)
            stack.append(_Phrase(category, head.word, _fitted(lacks, category)))
    return fillers


@lru_cache(1 << 12)
def arguments(category: Category) -> tuple[Category, ...]:
    return tuple(argument for _, argument in category.all_arguments)


def _after_change(node: RuleUse, child: _Phrase) -> list[_Open]:
    category = node.category
    if node.rule in (">T", "<T") and category.result is not None:
        is_host = category.result.bare == child.category.bare
        result = child.lacks if is_host else _fitted([], category.result)
        return [*result, _Open([], (child.word, result))]
    is_same_kind = category.target.atom == child.category.target.atom and not category.is_modifier
    if category.conjunct or is_same_kind or category.bare == child.category.bare:
        return _fitted(child.lacks, category)
    return _fitted([], category)


def _after_rule(
    node: RuleUse, left: _Phrase, right: _Phrase, head: _Phrase, fillers: dict[Position, int]
) -> list[_Open]:
    rule = node.rule
    if rule == "&":
        _share(left.lacks, right.lacks)
        return left.lacks
    if rule in ("conj", "punct"):
        return right.lacks if rule == "conj" or left.category == PUNCT else left.lacks
    functor, argument = (left, right) if rule[0] == ">" else (right, left)
    if rule == "join" or not functor.lacks:
        return head.lacks
    *rest, slot = functor.lacks
    kept = max(len(argument.lacks) - _degree(rule), 0)
    inner, passed = argument.lacks[:kept], argument.lacks[kept:]
    for owner in slot.owners:
        fillers[owner] = argument.word
    if slot.raised and inner:
        word, result = slot.raised
        fillers.update(dict.fromkeys(inner[-1].owners, word))
        _share(result, inner[:-1])
    elif inner and head is argument and _passes_arguments(functor.category):
        _share(inner, rest)
        rest = inner
    return rest + passed


@lru_cache(64)
def _degree(rule: str) -> int:
    """How many of its arguments the secondary functor of `rule` hands on."""
    return int(rule[2:].removesuffix("x") or 1) if "B" in rule else 0


def _passes_arguments(category: Category) -> bool:
    r"""Whether the functor gives what it takes, features aside, as `(S\N)/(S[part]\N)` does."""
    return category.bare.is_modifier


def _share(slots: list[_Open], others: list[_Open]) -> None:
    for slot, other in zip(slots, others, strict=False):
        slot.owners += other.owners


def _fitted(slots: list[_Open], category: Category) -> list[_Open]:
    """Drop the outermost slots, or add some that belong to no word, to match `category`."""
    count = len(arguments(category))
    if count == len(slots):
        return slots
    return slots[:count] + [_Open([]) for _ in range(count - len(slots))]
