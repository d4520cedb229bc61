"""What a reader sees of a grammar, as plain data."""

from dataclasses import dataclass
from typing import NamedTuple

from induce.ccg.category import Category


@dataclass(frozen=True)
class LexicalEntry:
    """A word, under a tag, took `category` an expected `count` times in training."""

    word: str
    tag: str
    category: Category
    count: float
    from_chart: bool = False
    """Whether the chart's grammar stands in, for a word that no derived sentence has."""


@dataclass(frozen=True)
class Order:
    """One line of word order: the `dependent` comes before the `head` with this probability."""

    dependent: str
    head: str
    before: float
    count: float


class Sticks(NamedTuple):
    """A base distribution in stick order. The last weight is the mass left for the unseen."""

    name: str
    labels: tuple[str, ...]
    weights: tuple[float, ...]


@dataclass(frozen=True)
class Summary:
    entries: tuple[LexicalEntry, ...]
    word_order: tuple[Order, ...]
    sticks: tuple[Sticks, ...]
    type_changes: tuple[tuple[Category, Category, float], ...]
    """(from, to, expected count) for each type-changing rule in use."""
