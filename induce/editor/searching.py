"""Search a project in the editor, as `induce search` does."""

from collections.abc import Mapping
from typing import Any

from induce.output.matches import group_rows, summary
from induce.query.results import Matches, run_query
from induce.query.tree import TextTree

GROUPS = 50
"""The most groups that the page lists."""


class ProjectSearch:
    """`by` is a key to group by, and `group` the one value of it whose matches are wanted."""

    def __init__(
        self, trees: Mapping[int, TextTree], query: str, by: str, group: str | None
    ) -> None:
        self._trees = trees
        self._all: Matches = run_query(query, [by] if by else [], lambda _: list(trees.values()))
        is_all = group is None or not by
        self.matches = list(self._all) if is_all else self._all.groups.get((group or "",), [])

    def marked_words(self) -> dict[int, list[int]]:
        """The words that matched, counted from 0, by the keys of their sentences."""
        keys = {tree: key for key, tree in self._trees.items()}
        marked: dict[int, set[int]] = {}
        for tree, words in self.matches:
            marked.setdefault(keys[tree], set()).update(word - 1 for word in words.values() if word)
        return {key: sorted(words) for key, words in marked.items()}

    def counts(self) -> dict[str, Any]:
        rows = group_rows(self._all.groups)
        return {
            "summary": " ".join([summary(self.matches), *self._all.hints]),
            "unparsed": sum(not tree.is_parsed for tree in self._trees.values()),
            "groups": [[values[0], *counts] for values, *counts in rows[:GROUPS]],
            "more_groups": max(len(rows) - GROUPS, 0),
        }
