"""Run a query over a text, and group what it finds."""

from collections.abc import Callable, Iterable, Sequence

from induce.query.grouping import grouped, read_key
from induce.query.hints import hints
from induce.query.matching import QueryMatch, find_matches
from induce.query.terms import read_query
from induce.query.tree import TextTree


class Matches(list[QueryMatch]):
    """The matches of a query, in the order of the text."""

    def __init__(self, matches: Iterable[QueryMatch]) -> None:
        super().__init__(matches)
        self.groups: dict[tuple[str, ...], list[QueryMatch]] = {}
        """The matches by the values of the keys to group by, with the largest group first."""
        self.hints: list[str] = []
        """What the query asks for that no word of the text has."""


def run_query(
    query: str, keys: Sequence[str], text: Callable[[set[str]], Sequence[TextTree]]
) -> Matches:
    """`text` is given the features that are needed, and only once the query has been read."""
    request = read_query(query)
    readers = [read_key(key, request) for key in keys]
    trees = text(request.features)
    matches = Matches(find_matches(request, trees))
    matches.groups = grouped(matches, readers) if keys else {}
    matches.hints = list(dict.fromkeys(hints(request, trees, bool(matches))))
    if request.loose_word and not matches and "=" in query:
        matches.hints.append("That was read as plain words. For a feature, write X [Case=Erg].")
    return matches
