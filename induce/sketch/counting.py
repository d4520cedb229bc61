"""Count a text's shares by running their queries, with checked trees apart from parses."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from induce.corpus.conllu_lines import MISC
from induce.corpus.relations import ud_name
from induce.corpus.review import PREDICTED_TAG
from induce.query.features import column, feature_items, feature_name, features_of
from induce.query.grouping import NO_VALUE, read_key
from induce.query.matching import QueryMatch, find_matches
from induce.query.request import Request
from induce.query.syntax import read_request
from induce.query.tree import TextTree
from induce.sketch.question import Share
from induce.trees.order_share import Parsed, Sides

_RELATIONS = re.compile(r'"(?:\\.|[^"\\])*"|-\[1=([a-z|]+)')


class Cases(NamedTuple):
    """The matches that a share counts, and the others."""

    supporting: list[QueryMatch]
    others: list[QueryMatch]
    checked: Sides
    parsed: Parsed

    @property
    def total(self) -> int:
        return len(self.supporting) + len(self.others)


class TextCounts:
    """Queries are written with UD's labels. `spelled` adds the text's own names for them."""

    def __init__(self, trees: Sequence[TextTree]) -> None:
        self.trees = trees
        self.labels = self.values("1")
        self.checked = sum(tree.is_checked for tree in trees)
        guessed = sum(PREDICTED_TAG in row[MISC] for tree in trees for row in tree.words)
        self.has_guessed_tags = 2 * guessed > sum(map(len, trees))
        self._matches: dict[str, tuple[Request, list[QueryMatch]]] = {}
        self._trusts: dict[str, list[float]] = {}
        cells = {cell for tree in trees for cell in features_of(tree)}
        self._features = {name for cell in cells for name in feature_items(cell)}

    def has(self, feature: str) -> bool:
        return feature_name(feature) in self._features

    def values(self, feature: str) -> Counter[str]:
        counts = Counter(value for tree in self.trees for value in column(tree, feature))
        return Counter({value: count for value, count in counts.items() if value})

    def spelled(self, query: str) -> str:
        def spell(found: re.Match[str]) -> str:
            if not found[1]:
                return found[0]
            names = found[1].split("|")
            others = [n for n in self.labels if ud_name(n) in names and n.lower() not in names]
            return "-[1=" + "|".join([*names, *sorted(filter(str.isalnum, others))])

        return _RELATIONS.sub(spell, query)

    def matches(self, among: str) -> list[QueryMatch]:
        return self._found(among)[1]

    def tally(self, among: str, key: str) -> Counter[str]:
        """How many matches have each value of a key, such as `X.flag`."""
        request, matches = self._found(among)
        counts = Counter(map(read_key(key, request), matches))
        del counts[NO_VALUE]
        return counts

    def cases(self, share: Share) -> Cases:
        request, matches = self._found(share.among)
        holds = read_key(f"{{ {self.spelled(share.having)} }}", request)
        if share.among not in self._trusts:
            self._trusts[share.among] = [match.confidence for match in matches]
        sides: tuple[list[QueryMatch], list[QueryMatch]] = [], []
        trusts: tuple[list[float], list[float]] = [], []
        for match, trust in zip(matches, self._trusts[share.among], strict=True):
            side = (holds(match) == "yes") != share.wanted
            sides[side].append(match)
            if not match.tree.is_checked:
                trusts[side].append(trust)
        checked = Sides(*(len(sides[side]) - len(trusts[side]) for side in (0, 1)))
        return Cases(*sides, checked, Parsed(Sides(*map(len, trusts)), Sides(*map(sum, trusts))))

    def _found(self, among: str) -> tuple[Request, list[QueryMatch]]:
        if among not in self._matches:
            request = read_request(self.spelled(among))
            self._matches[among] = request, find_matches(request, self.trees, is_limited=False)
        return self._matches[among]
