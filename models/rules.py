"""A sparse binary grammar, arranged for the chart.

Rules that share a parent, a head child and a side form a *group*, and differ only in their
dependent.
"""

from typing import Any, NamedTuple

import numpy as np
from jaxtyping import Int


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
    """-1 where there is no such rule."""


class Rules(NamedTuple):
    parent: Int[Any, " rule"]
    head: Int[Any, " rule"]
    dependent: Int[Any, " rule"]
    head_side: Int[Any, " rule"]
    """0 if the head is on the left, and 1 if on the right."""
    sides: tuple[Groups, Groups]
    members: Int[Any, "member group"]
    """The rules of each group, padded with -1. The groups of the left side come first."""

    @staticmethod
    def build(table: Int[np.ndarray, "rule 4"], symbols: int) -> "Rules":
        """From distinct rows of (parent, head, dependent, head side)."""
        table = np.asarray(table, np.int32).reshape(-1, 4)
        parent, head, dependent, side = table.T
        sides = _group(table, 0, symbols), _group(table, 1, symbols)
        own = [row[row >= 0] for groups in sides for row in groups.rule_at]
        members = np.full((max(1, *map(len, own)), len(own)), -1, np.int32)
        for group, rules in enumerate(own):
            members[: len(rules), group] = rules
        return Rules(parent, head, dependent, side, sides, members)


def _group(table: np.ndarray, side: int, symbols: int) -> Groups:
    own = np.flatnonzero(table[:, 3] == side)
    keys, group = np.unique(table[own, :2], axis=0, return_inverse=True)
    dependents = np.unique(table[own, 2]) if len(own) else np.zeros(1, np.int32)
    place = np.full(symbols, -1, np.int32)
    place[dependents] = np.arange(len(dependents))
    rule_at = np.full((1 + len(keys), len(dependents)), -1, np.int32)
    rule_at[1 + group.ravel(), place[table[own, 2]]] = own
    parent, head = np.pad(keys, [(1, 0), (0, 0)]).T
    by_parent, by_head = (_groups_by(labels, symbols) for labels in keys.T)
    return Groups(parent, head, by_parent, by_head, dependents, place, rule_at)


def _groups_by(labels: np.ndarray, symbols: int) -> Int[np.ndarray, "choice symbol"]:
    found = np.zeros((np.bincount(labels).max(initial=1), symbols), np.int32)
    for symbol in range(symbols):
        own = np.flatnonzero(labels == symbol)
        found[: len(own), symbol] = 1 + own
    return found
