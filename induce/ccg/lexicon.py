"""Induce categories by spreading seeds to neighbouring tags (Bisk and Hockenmaier 2013)."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import NamedTuple, TypeVar

from induce.ccg.category import CONJ, Category, N, S

Tag = TypeVar("Tag", bound=Hashable)


class InductionLimits(NamedTuple):
    """Limits on the rounds of induction, and on the categories that they may build."""

    rounds: int = 3
    arity: int = 3
    modifiers_of_modifiers: bool = True


def induce_lexicon(
    seeds: Mapping[Tag, Iterable[Category]],
    neighbours: Iterable[tuple[Tag, Tag]],
    limits: InductionLimits = InductionLimits(),  # noqa: B008
) -> dict[Tag, set[Category]]:
    """Induce each tag's categories from the (left, right) pairs of tags that occur side by side."""
    lexicon = {tag: set(categories) for tag, categories in seeds.items()}
    pairs = set(neighbours)
    for _ in range(limits.rounds):
        beside: dict[tuple[Tag, str], set[Category]] = {}
        for left, right in pairs:
            beside.setdefault((left, "/"), set()).update(lexicon[right])
            beside.setdefault((right, "\\"), set()).update(lexicon[left])
        grown = {tag: set(categories) for tag, categories in lexicon.items()}
        for (tag, slash), others in beside.items():
            grown[tag].update(_proposals(lexicon[tag], slash, others, limits))
        lexicon = grown
    return lexicon


def _proposals(
    categories: set[Category], slash: str, others: set[Category], limits: InductionLimits
) -> Iterator[Category]:
    """Yield the new categories of a tag that has `others` beside it, on the side of `slash`."""
    if CONJ in categories:
        if slash == "/":  # a coordinator with no first conjunct, as in "And so it ends"
            yield S.taking(slash, S)
        return
    functors = [category for category in categories if _can_take(category, slash, limits.arity)]
    for other in others:
        if other in (S, N) or (limits.modifiers_of_modifiers and _is_simple_modifier(other)):
            yield other.taking(slash, other)
        if other in (S, N):
            yield from (functor.taking(slash, other) for functor in functors)


def _is_simple_modifier(category: Category) -> bool:
    return category.is_modifier and category.argument in (S, N)


def _can_take(category: Category, slash: str, arity: int) -> bool:
    if category.core != S:
        return _is_simple_modifier(category)
    # (S/N)\N would only repeat (S\N)/N.
    is_redundant = slash == "\\" and category.slash == "/"
    return len(category.arguments) < arity and not is_redundant


def clausal_categories(shape: str) -> list[Category]:
    """List the categories of a `shape`, with `|` for either slash, that takes a clause.

    No single tag has the category of a whole clause, so induction from neighbours cannot find
    these. They are given to a class of words outright.
    """
    return [Category.parse(text) for text in _CLAUSAL.get(shape, "").split()]


_CLAUSAL = {
    "S|S": r"S/S S\S",
    "(S|N)|S": r"(S\N)/S (S\N)\S (S/N)/S",
    "(S|S)|N": r"(S\S)/N (S\S)\N (S/S)/N",
    "(S|N)|(S|N)": r"(S\N)/(S\N) (S\N)\(S\N) (S/N)/(S/N)",
    # A relative pronoun stands between the noun and the clause.
    "(N|N)|(S|N)": r"(N\N)/(S\N) (N\N)/(S/N) (N/N)\(S\N) (N/N)\(S/N)",
}
