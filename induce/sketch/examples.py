"""Choose the examples of a claim: checked or sure, glossed, short, and not used before."""

import heapq
from collections import Counter
from collections.abc import Sequence

from induce.query.features import column
from induce.query.matching import QueryMatch
from induce.query.tree import TextTree

SHORTEST, COMFORTABLE, LONG = 3, 8, 20
"""A sentence of fewer words than the first is a fragment. Beyond the second each word costs a
little, and beyond the third as much as being unchecked does."""


class ExampleChooser:
    def __init__(self) -> None:
        self._uses: Counter[TextTree] = Counter()

    def choose(self, matches: Sequence[QueryMatch], count: int) -> list[QueryMatch]:
        """Each example is from another sentence."""
        chosen: dict[tuple[str | None, ...], QueryMatch] = {}
        for match in heapq.nsmallest(5 * count, matches, key=self._cost):
            chosen.setdefault(tuple(column(match.tree, "form")), match)
        examples = list(chosen.values())[:count]
        self._uses.update(match.tree for match in examples)
        return examples

    def _cost(self, match: QueryMatch) -> float:
        tree = match.tree
        doubt = 0 if tree.is_checked else 2 - match.confidence
        length = max(len(tree) - COMFORTABLE, 0) / (LONG - COMFORTABLE) + (len(tree) < SHORTEST)
        return doubt + length + (not any(column(tree, "gloss"))) + self._uses[tree] / 4
