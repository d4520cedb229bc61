"""Follow each argument of each lexical category through a derivation, to the word that fills it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple, Protocol

from induce.ccg.category import PUNCT, Category, N, S
from induce.corpus.enhanced.graph import COMPLEMENTS
from induce.corpus.enhanced.tree import BasicTree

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


@dataclass(slots=True)
class _Open:
    """An argument that a phrase still lacks. Conjuncts and auxiliaries share theirs."""

    owners: list[Position]
    raised: tuple[int, list[_Open]] | None = None
    """For the argument of a type-raised phrase: its word, and the slots of its result."""


class _Constituent(NamedTuple):
    category: Category
    word: int
    lacks: list[_Open]
    """One for each of the category's arguments. The last is taken first."""


class Linking:
    """Which word fills which slot in the derivation of a tree, worked out when first asked."""

    def __init__(
        self,
        tree: BasicTree,
        categories: Sequence[Category],
        nodes: Callable[[], Iterable[RuleUse]],
    ) -> None:
        """`nodes` lists the steps of the derivation, children before their parent."""
        self.tree, self.categories, self._nodes = tree, categories, nodes

    @cached_property
    def supplied(self) -> dict[Position, int]:
        """The head word of what each slot takes. A controlled or a silent argument has none."""
        return _supplied(self._nodes(), self.tree.depths)

    def is_relative(self, word: int) -> bool:
        category = self.categories[word - 1]
        if not (category.result and category.argument):
            return False
        return _modifies_noun(category.result) and category.argument.target.atom == S.atom

    def has_gap(self, verb: int) -> bool:
        return any(filler in (0, self.tree.heads[verb]) for filler in self._fillers(verb))

    def fills(self, word: int, predicate: int) -> bool:
        is_subject = self.tree.kinds[word] not in COMPLEMENTS
        if not (is_subject or len(arguments(self.categories[predicate - 1])) > 1):
            return False
        return any(word in self._fillers(carrier) for carrier in self.carriers(predicate))

    def carriers(self, predicate: int) -> list[int]:
        """List the predicate, and the function words whose categories take its arguments."""
        kinds, children = self.tree.kinds, self.tree.children[predicate]
        return [predicate, *(word for word in children if kinds[word] in ("aux", "cop", "mark"))]

    def _fillers(self, word: int) -> list[int]:
        numbers = range(1, len(arguments(self.categories[word - 1])) + 1)
        return [self.supplied.get((word, number), 0) for number in numbers]


def _supplied(nodes: Iterable[RuleUse], depths: Sequence[int]) -> dict[Position, int]:
    """Follow the rules from the words up. Of two words, the higher in the tree is the head."""
    fillers: dict[Position, int] = {}
    stack: list[_Constituent] = []
    word = 0
    for node in nodes:
        category = node.category
        if not node.children:
            word += 1
            numbers = () if category.atom else range(1, len(arguments(category)) + 1)
            lacks = [_Open([(word, number)]) for number in numbers]
            stack.append(_Constituent(category, word, lacks))
        elif len(node.children) == 1:
            stack[-1] = _Constituent(category, stack[-1].word, _after_change(node, stack[-1]))
        else:
            right, left = stack.pop(), stack.pop()
            lower = depths[left.word] - depths[right.word]
            head = right if lower > 0 or (lower == 0 and node.head) else left
            lacks = _after_rule(node, left, right, head, fillers)
            stack.append(_Constituent(category, head.word, _fitted(lacks, category)))
    return fillers


@lru_cache(1 << 12)
def arguments(category: Category) -> tuple[Category, ...]:
    return tuple(argument for _, argument in category.all_arguments)


def _after_change(node: RuleUse, child: _Constituent) -> list[_Open]:
    category = node.category
    if node.rule in (">T", "<T") and category.result is not None:
        is_host = category.result.bare == child.category.bare
        result = child.lacks if is_host else _fitted([], category.result)
        return [*result, _Open([], (child.word, result))]
    if len(child.lacks) == 1 and child.category.target.atom == S.atom and _modifies_noun(category):
        return child.lacks  # the noun fills the gap
    is_same_kind = category.target.atom == child.category.target.atom and not category.is_modifier
    if category.conjunct or is_same_kind or category.bare == child.category.bare:
        return _fitted(child.lacks, category)
    return _fitted([], category)


def _after_rule(
    node: RuleUse,
    left: _Constituent,
    right: _Constituent,
    head: _Constituent,
    fillers: dict[Position, int],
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


def _modifies_noun(category: Category) -> bool:
    return category.is_modifier and category.result == N


def _share(slots: list[_Open], others: list[_Open]) -> None:
    for slot, other in zip(slots, others, strict=False):
        slot.owners += other.owners


def _fitted(slots: list[_Open], category: Category) -> list[_Open]:
    """Drop the outermost slots, or add some that belong to no word, to match `category`."""
    count = 0 if category.atom else len(arguments(category))
    if count == len(slots):
        return slots
    return slots[:count] + [_Open([]) for _ in range(count - len(slots))]
