"""When each word's phrase combines with its head in a CCG derivation, and as what."""

from typing import NamedTuple

from induce import Derivation, Parse


class Combination(NamedTuple):
    rank: int
    """The number of the step. What combines later has the wider scope."""
    modifies_backward: bool
    """Whether the phrase is then a modifier of what precedes it, such as `S\\S` or `N\\N`."""


def combinations(parse: Parse) -> dict[int, Combination]:
    """Follow the derivation up from the words. The root combines with nothing, and is left out."""
    found: dict[int, Combination] = {}
    counts = {"words": 0, "steps": 0}

    def combine(node: Derivation, parts: list[range]) -> range:
        counts["steps"] += 1
        if not parts:
            counts["words"] += 1
            return range(counts["words"] - 1, counts["words"])
        for child, span, other in zip(node.children, parts, parts[::-1], strict=True):
            is_backward = child.category.is_modifier and child.category.slash == "\\"
            for word in span:
                if word not in found and parse.heads[word] - 1 in other:
                    found[word] = Combination(counts["steps"], is_backward)
        return range(parts[0].start, parts[-1].stop)

    parse.derivation.fold(combine)
    return found
