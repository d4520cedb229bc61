"""Categories spread from seeds to neighbouring tags (Bisk and Hockenmaier 2013)."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import TypeVar

from induce.ccg.category import CONJ, Category, N, S

Tag = TypeVar("Tag", bound=Hashable)

ROUNDS = 3
MAX_ARITY = 3


def induce_lexicon(
    seeds: Mapping[Tag, Iterable[Category]], neighbours: Iterable[tuple[Tag, Tag]]
) -> dict[Tag, set[Category]]:
    """Each tag's categories, given the (left, right) pairs of tags that occur side by side."""
    lexicon = {tag: set(categories) for tag, categories in seeds.items()}
    pairs = set(neighbours)
    for _ in range(ROUNDS):
        beside: dict[tuple[Tag, str], set[Category]] = {}
        for left, right in pairs:
            beside.setdefault((left, "/"), set()).update(lexicon[right])
            beside.setdefault((right, "\\"), set()).update(lexicon[left])
        grown = {tag: set(categories) for tag, categories in lexicon.items()}
        for (tag, slash), others in beside.items():
            grown[tag].update(_proposals(lexicon[tag], slash, others))
        lexicon = grown
    return lexicon


def _proposals(own: set[Category], slash: str, others: set[Category]) -> Iterator[Category]:
    if CONJ in own:
        # A coordinator with no first conjunct, as in "And so it ends".
        yield from [S.taking(slash, S)] if slash == "/" else []
        return
    for other in others:
        if other in (S, N) or _is_simple_modifier(other):
            yield other.taking(slash, other)
        if other in (S, N):
            yield from (cat.taking(slash, other) for cat in own if _can_take(cat, slash))


def _is_simple_modifier(category: Category) -> bool:
    return category.is_modifier and category.argument in (S, N)


def _can_take(category: Category, slash: str) -> bool:
    if category.core != S:
        return _is_simple_modifier(category)
    # (S/N)\N would only repeat (S\N)/N.
    twin = slash == "\\" and category.slash == "/"
    return len(category.arguments) < MAX_ARITY and not twin
