"""A sparse binary grammar, arranged for the chart.

Rules that share a parent, a head child and a side form a *group*, and differ only in their
dependent.
"""

from typing import Any, NamedTuple

import numpy as np
from jaxtyping import Int


class Capacity(NamedTuple):
    """The sizes that a chart is compiled for. Those of groups are for each side."""

    symbols: int = 0
    rules: int = 0
    groups: int = 0
    dependents: int = 0
    by_parent: int = 1
    """The most groups with one parent."""
    by_head: int = 1
    members: int = 1
    """The most rules in one group."""


TIGHT = Capacity()


class Groups(NamedTuple):
    """The groups that have their head on one side. Group 0 has no rules, and serves as padding."""

    parent: Int[Any, " _group"]
    head: Int[Any, " _group"]
    by_parent: Int[Any, "_choice symbol"]
    by_head: Int[Any, "_choice symbol"]
    dependents: Int[Any, " _dependent"]
    """The symbols that some group takes."""
    place: Int[Any, " symbol"]
    """Each symbol's index in `dependents`, or -1."""
    rule_at: Int[Any, "_group _dependent"]
    """The rule of each group with each dependent, or -1 where there is none."""


class Rules(NamedTuple):
    parent: Int[Any, " rule"]
    head: Int[Any, " rule"]
    dependent: Int[Any, " rule"]
    head_side: Int[Any, " rule"]
    """The side of each rule's head child: 0 for left, and 1 for right."""
    sides: tuple[Groups, Groups]
    members: Int[Any, "member group"]
    """The rules of each group, padded with -1. The groups of the left side come first."""

    @staticmethod
    def build(table: Int[np.ndarray, "_rule 4"], symbols: int, least: Capacity = TIGHT) -> "Rules":
        """Arrange distinct rows of (parent, head, dependent, head side), padded to `least`."""
        table, symbols = np.asarray(table, np.int32).reshape(-1, 4), max(symbols, least.symbols)
        parent, head, dependent, side = _pad(table, least.rules, 4).T.copy()
        sides = _group(table, 0, symbols, least), _group(table, 1, symbols, least)
        by_group = [row[row >= 0] for groups in sides for row in groups.rule_at]
        members = np.full((max(least.members, *map(len, by_group)), len(by_group)), -1, np.int32)
        for group, rules in enumerate(by_group):
            members[: len(rules), group] = rules
        return Rules(parent, head, dependent, side, sides, members)

    @property
    def capacity(self) -> Capacity:
        sizes = (
            (*side.rule_at.shape, len(side.by_parent), len(side.by_head)) for side in self.sides
        )
        most = map(max, *sizes)
        return Capacity(len(self.sides[0].place), len(self.parent), *most, len(self.members))  # type: ignore[call-arg]

    def padded(self, capacity: Capacity) -> "Rules":
        """Pad the rules to `capacity`. Grammars of one capacity share their compiled code."""
        return Rules.build(np.stack(self[:4], 1), self.capacity.symbols, capacity)


def _pad(table: np.ndarray, *shape: int) -> np.ndarray:
    extra = [(0, max(size - old, 0)) for size, old in zip(shape, table.shape, strict=True)]
    return np.pad(table, extra)


def _group(table: np.ndarray, side: int, symbols: int, capacity: Capacity) -> Groups:
    rules = np.flatnonzero(table[:, 3] == side)
    keys, group = np.unique(table[rules, :2], axis=0, return_inverse=True)
    dependents = np.unique(table[rules, 2]) if len(rules) else np.zeros(1, np.int32)
    place = np.full(symbols, -1, np.int32)
    place[dependents] = np.arange(len(dependents))
    dependents = _pad(dependents, capacity.dependents)
    parent, head = _pad(np.pad(keys, [(1, 0), (0, 0)]), capacity.groups, 2).T.copy()
    rule_at = np.full((len(parent), len(dependents)), -1, np.int32)
    rule_at[1 + group.ravel(), place[table[rules, 2]]] = rules
    by_parent = _groups_by(keys[:, 0], symbols, capacity.by_parent)
    by_head = _groups_by(keys[:, 1], symbols, capacity.by_head)
    return Groups(parent, head, by_parent, by_head, dependents, place, rule_at)


def _groups_by(labels: np.ndarray, symbols: int, least: int) -> Int[np.ndarray, "choice symbol"]:
    by_symbol = np.zeros((np.bincount(labels).max(initial=least), symbols), np.int32)
    for symbol in range(symbols):
        groups = 1 + np.flatnonzero(labels == symbol)
        by_symbol[: len(groups), symbol] = groups
    return by_symbol
