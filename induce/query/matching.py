"""Find every way in which a request fits a sentence."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from induce.corpus.conllu_lines import FORM
from induce.query import constraints
from induce.query.request import Binding, Clauses, MatchCondition, Request, WordTest
from induce.query.tree import TextTree
from induce.system.errors import InputError

TRIES, TRIES_PER_WORD = 500_000, 60
"""A search may try so many words in all, and so many more for each word that it has reached."""


class QueryMatch(NamedTuple):
    tree: TextTree
    words: Binding
    """The number of the word, from 1, that each name of the pattern stands for."""

    @property
    def forms(self) -> dict[str, str]:
        rows = self.tree.words
        return {name: rows[word - 1][FORM] for name, word in self.words.items() if word}

    @property
    def confidence(self) -> float:
        """p(the arcs between its words are right), or for a lone word, the arcs that touch it."""
        tree, words = self.tree, set(self.words.values())
        arcs = [word for word in words if tree.heads[word] in words]
        if arcs or not words:
            return math.prod((tree.confidences[word] for word in arcs), start=1.0)
        around = [*words, *(child for word in words for child in tree.children[word])]
        return sum(tree.confidences[word] for word in around) / len(around)


class _Step(NamedTuple):
    """One word to place: under `head`, over `dependent`, or else anywhere."""

    name: str
    tests: list[WordTest]
    head: str | None
    dependent: str | None
    first: int
    """Only the head of an arc may stand at 0, above the root."""
    constraints: list[MatchCondition]


class ClauseMatcher:
    """Places the words of some clauses one by one, around those that are `bound` already."""

    def __init__(self, clauses: Clauses, bound: Sequence[str] = ()) -> None:
        self.tries = 0
        self.most_tries = float("inf")
        self._bound_tests = [(n, clauses.words[n]) for n in bound if clauses.words.get(n)]
        placed, arcs, waiting = set(bound), list(clauses.arcs), list(clauses.constraints)

        def ready() -> list[MatchCondition]:
            waiting.extend(constraints.arc(*arc) for arc in arcs if placed.issuperset(arc))
            arcs[:] = [arc for arc in arcs if not placed.issuperset(arc)]
            now = [each for each in waiting if placed.issuperset(each.names)]
            waiting[:] = [each for each in waiting if each not in now]
            return now

        self._constraints, self._steps = ready(), []
        while left := [name for name in clauses.words if name not in placed]:
            head = dependent = None
            if arc := next((arc for arc in arcs if placed.intersection(arc)), None):
                arcs.remove(arc)
                name = arc[arc[0] in placed]
                head, dependent = (arc[0], None) if arc[0] in placed else (None, arc[1])
            else:
                name = max(left, key=lambda name: len(clauses.words[name]))  # the likeliest to fail
            placed.add(name)
            first = int(all(name != above for above, _ in clauses.arcs))
            self._steps.append(_Step(name, clauses.words[name], head, dependent, first, ready()))

    def bindings(self, tree: TextTree, words: Binding) -> Iterator[Binding]:
        for name, tests in self._bound_tests:
            if not _passing(tree, tests, (words[name],)):
                return iter(())
        if not all(holds(tree, words) for _, holds in self._constraints):
            return iter(())
        return self._placed(tree, words, 0) if self._steps else iter([words])

    def fits(self, tree: TextTree, words: Binding) -> bool:
        return next(self.bindings(tree, words), None) is not None

    def _placed(self, tree: TextTree, words: Binding, depth: int) -> Iterator[Binding]:
        name, tests, head, dependent, first, checks = self._steps[depth]
        places: Sequence[int]
        if head:
            places = tree.children[words[head]]
        elif dependent:
            places = () if (above := tree.heads[words[dependent]]) is None else (above,)
        else:
            places = range(first, len(tree.words) + 1)
        self.tries += len(places)
        if self.tries > self.most_tries:
            raise InputError(
                "The query's words can be combined in too many ways. Join them by arcs, as in "
                "X -> Y, or give each a feature."
            )
        if not (places := _passing(tree, tests, places)):
            return
        # As in Grew, two names stand for two words, unless one of them ends in $.
        taken = () if name[-1] == "$" else [w for n, w in words.items() if n[-1] != "$"]
        for word in places:
            if word not in taken:
                more = {**words, name: word}
                if checks and not all(holds(tree, more) for _, holds in checks):
                    continue
                if depth + 1 == len(self._steps):
                    yield more
                else:
                    yield from self._placed(tree, more, depth + 1)


def find_matches(
    request: Request, trees: Sequence[TextTree], is_limited: bool = True
) -> list[QueryMatch]:
    """The matches in the order of the text, each with its names in the order of the pattern."""
    names = list(request.pattern.words)
    pattern = ClauseMatcher(request.pattern)
    filters = [(ClauseMatcher(clauses, names), wanted) for clauses, wanted in request.filters]
    matches: list[QueryMatch] = []
    allowed = TRIES if is_limited else float("inf")
    for tree in trees:
        allowed += TRIES_PER_WORD * len(tree)
        for matcher in (pattern, *(matcher for matcher, _ in filters)):
            matcher.most_tries = allowed
        found = list(pattern.bindings(tree, {}))
        for matcher, wanted in filters:
            found = [words for words in found if matcher.fits(tree, words) == wanted]
        if found and list(found[0]) != names:
            found = [{name: words[name] for name in names} for words in found]
        if found and request.loose_word:
            found = request.loose_word(tree)
        if found:
            found.sort(key=lambda words: list(words.values()))
            matches += [QueryMatch(tree, words) for words in found]
    return matches


def _passing(tree: TextTree, tests: Sequence[WordTest], words: Sequence[int]) -> Sequence[int]:
    for alternatives in tests:
        if len(alternatives) == 1:
            words = constraints.passing(tree, alternatives[0], words)
        else:
            passed = (constraints.passing(tree, each, words) for each in alternatives)
            words = sorted(set[int]().union(*passed))
    return words
