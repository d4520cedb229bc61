"""The layout that text, LaTeX and SVG share: words on top, each step under the words it spans."""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from typing import Any, NamedTuple, Protocol, TypeVar

T = TypeVar("T")

PIECE_WORDS = 30
"""Text and LaTeX draw a longer derivation in pieces of at most this many words."""


class Node(Protocol):
    """The members of a `Derivation` that a drawing reads."""

    @property
    def category(self) -> object: ...
    @property
    def rule(self) -> str: ...
    @property
    def children(self) -> Sequence["Node"]: ...
    @property
    def word(self) -> str: ...
    @property
    def tag(self) -> str: ...
    def fold(self, combine: Callable[[Any, list[T]], T]) -> T: ...


class ProofStep(NamedTuple):
    """A node placed under words `start` to `end - 1`, `level` rows below the lexical row."""

    node: Node
    start: int
    end: int
    level: int

    @property
    def span(self) -> tuple[int, int]:
        return self.start, self.end

    @property
    def rule(self) -> str:
        return self.node.rule if self.node.children else ""


def steps(derivation: Node) -> list[ProofStep]:
    """Place each node of a derivation, children before their parent."""
    placed: list[ProofStep] = []

    def place(node: Node, below: list[ProofStep]) -> ProofStep:
        if below:
            step = ProofStep(node, below[0].start, below[-1].end, 1 + max(s.level for s in below))
        else:
            start = placed[-1].end if placed else 0
            step = ProofStep(node, start, start + 1, 0)
        placed.append(step)
        return step

    derivation.fold(place)
    return placed


def rows(all_steps: Iterable[ProofStep]) -> list[list[ProofStep]]:
    """Group the steps by level, each from left to right."""
    levels: dict[int, list[ProofStep]] = {}
    for step in all_steps:
        levels.setdefault(step.level, []).append(step)
    return [levels[level] for level in sorted(levels)]


def column_edges(all_steps: Sequence[ProofStep], width_of: Callable[[ProofStep], int]) -> list[int]:
    """Find the edges of the words' columns, such that every step has at least its width."""
    widths = [0] * all_steps[-1].end
    for step in all_steps:
        widths[step.end - 1] += max(0, width_of(step) - sum(widths[step.start : step.end]))
    return [0, *accumulate(widths)]


def arc_labels(heads: Sequence[int], relations: Sequence[str]) -> list[str]:
    """Write each word's arc as CoNLL-U does: `2:nsubj` for the subject of word 2."""
    return [f"{head}:{printable(name)}" for head, name in zip(heads, relations, strict=True)]


def pieces(derivation: Node) -> tuple[list[ProofStep], list[ProofStep]]:
    """Split a derivation into the largest parts that can be drawn, and the steps that join them."""
    parts: list[ProofStep] = []
    joins = []
    for step in steps(derivation):
        if step.end - step.start > PIECE_WORDS:
            joins.append(step)
            continue
        while parts and parts[-1].start >= step.start:
            parts.pop()
        parts.append(step)
    return parts, joins


def is_right_to_left(text: str) -> bool:
    """Whether most letters belong to a script such as Hebrew or Arabic."""
    if max(text, default="") < "\u0590":
        return False
    directions = [unicodedata.bidirectional(letter) for letter in text]
    return directions.count("R") + directions.count("AL") > directions.count("L")


def printable(text: str) -> str:
    """Replace the control characters of `text`, which a terminal, XML or TeX would act on."""
    return "".join("\ufffd" if unicodedata.category(c) in ("Cc", "Zl", "Zp") else c for c in text)
