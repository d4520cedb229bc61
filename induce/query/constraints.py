"""The values that a query compares, and what it can ask of several words together."""

from collections.abc import Callable, Sequence
from itertools import combinations

from induce.query.features import column
from induce.query.request import Accepts, Binding, FeatureTest, MatchCondition, Operand
from induce.query.tree import TextTree


def feature(name: str, feature_name: str) -> Operand:
    return Operand(
        (name,), lambda tree, words: column(tree, feature_name)[words[name]], feature_name
    )


def metadata(name: str) -> Operand:
    return Operand((), lambda tree, _: tree.metadata.get(name.lower()))


def distance(first: str, second: str, is_signed: bool) -> Operand:
    measure: Callable[[int], int] = int if is_signed else abs
    return Operand((first, second), lambda _, words: str(measure(words[second] - words[first])))


def value_is(operand: Operand, accepts: Accepts) -> MatchCondition:
    return MatchCondition(operand.names, lambda tree, words: accepts(operand.read(tree, words)))


def same(left: Operand, right: Operand, wanted: bool) -> MatchCondition:
    """Both values must be there, whether they are to be the same or to differ."""

    def holds(tree: TextTree, words: Binding) -> bool:
        first, second = left.read(tree, words), right.read(tree, words)
        return first is not None and second is not None and (first == second) == wanted

    return MatchCondition(left.names + right.names, holds)


def bounded(
    operand: Operand, compare: Callable[[float, float], bool], bound: float
) -> MatchCondition:
    def accepts(value: str | None) -> bool:
        try:
            return compare(float(value or ""), bound)
        except ValueError:
            return False

    return value_is(operand, accepts)


def order(first: str, second: str, compare: Callable[[int, int], bool]) -> MatchCondition:
    return MatchCondition((first, second), lambda _, words: compare(words[first], words[second]))


def arc(head: str, dependent: str) -> MatchCondition:
    return MatchCondition(
        (head, dependent), lambda tree, words: tree.heads[words[dependent]] == words[head]
    )


def has_head(name: str) -> MatchCondition:
    return MatchCondition((name,), lambda tree, words: tree.heads[words[name]] is not None)


def has_dependent(name: str, tests: Sequence[FeatureTest]) -> MatchCondition:
    def holds(tree: TextTree, words: Binding) -> bool:
        return bool(passing(tree, tests, tree.children[words[name]]))

    return MatchCondition((name,), holds)


def dominance(above: str, below: str) -> MatchCondition:
    def holds(tree: TextTree, words: Binding) -> bool:
        word = tree.heads[words[below]]
        for _ in tree.words:  # A file may have heads that run in a circle.
            if not word or word == words[above]:
                break
            word = tree.heads[word]
        return word == words[above]

    return MatchCondition((above, below), holds)


def projectivity(wanted: bool) -> MatchCondition:
    def holds(tree: TextTree, _: Binding) -> bool:
        spans = sorted(sorted(pair) for pair in enumerate(tree.heads) if pair[1] is not None)  # type: ignore[type-var]
        return any(a < c < b < d for (a, b), (c, d) in combinations(spans, 2)) != wanted  # type: ignore[operator]

    return MatchCondition((), holds)


def passing(tree: TextTree, tests: Sequence[FeatureTest], words: Sequence[int]) -> Sequence[int]:
    """Those of `words` that pass all the tests."""
    for name, accepts, _ in tests:
        if not words:
            break
        values = column(tree, name)
        words = [word for word in words if accepts(values[word])]
    return words
