"""Categories spread from seeds to neighbouring tags (Bisk and Hockenmaier 2013)."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import NamedTuple, TypeVar

from induce.ccg.category import CONJ, Category, N, S

Tag = TypeVar("Tag", bound=Hashable)


class Reach(NamedTuple):
    """How far categories spread."""

    rounds: int = 3
    arity: int = 3
    modifiers_of_modifiers: bool = True


def induce_lexicon(
    seeds: Mapping[Tag, Iterable[Category]],
    neighbours: Iterable[tuple[Tag, Tag]],
    reach: Reach = Reach(),  # noqa: B008
) -> dict[Tag, set[Category]]:
    """Each tag's categories, given the (left, right) pairs of tags that occur side by side."""
    lexicon = {tag: set(categories) for tag, categories in seeds.items()}
    pairs = set(neighbours)
    for _ in range(reach.rounds):
        beside: dict[tuple[Tag, str], set[Category]] = {}
        for left, right in pairs:
            beside.setdefault((left, "/"), set()).update(lexicon[right])
            beside.setdefault((right, "\\"), set()).update(lexicon[left])
        grown = {tag: set(categories) for tag, categories in lexicon.items()}
        for (tag, slash), others in beside.items():
            grown[tag].update(_proposals(lexicon[tag], slash, others, reach))
        lexicon = grown
    return lexicon


def _proposals(
    own: set[Category], slash: str, others: set[Category], reach: Reach
) -> Iterator[Category]:
    if CONJ in own:
        # A coordinator with no first conjunct, as in "And so it ends".
        yield from [S.taking(slash, S)] if slash == "/" else []
        return
    for other in others:
        if other in (S, N) or (reach.modifiers_of_modifiers and _is_simple_modifier(other)):
            yield other.taking(slash, other)
        if other in (S, N):
            yield from (
                cat.taking(slash, other) for cat in own if _can_take(cat, slash, reach.arity)
            )


def _is_simple_modifier(category: Category) -> bool:
    return category.is_modifier and category.argument in (S, N)


def _can_take(category: Category, slash: str, arity: int) -> bool:
    if category.core != S:
        return _is_simple_modifier(category)
    # (S/N)\N would only repeat (S\N)/N.
    twin = slash == "\\" and category.slash == "/"
    return len(category.arguments) < arity and not twin


def clausal(shape: str) -> list[Category]:
    """The categories of a `shape`, with `|` for either slash, that has a clause as an argument.

    A clause is no neighbouring tag's category until its own arguments are found, so these do not
    spread: a class of words has them or not.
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
