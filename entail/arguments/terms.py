"""What a CCG derivation says about meaning: each word with its arguments and modifiers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count

from induce.ccg.category import N
from induce.ccg.derivation import Derivation

_FUNCTION_TAGS = frozenset(["ADP", "AUX", "CCONJ", "CONJ", "PART", "PUNCT", "SCONJ"])


@dataclass
class Term:
    position: int
    """Of its word in the sentence."""
    arguments: list[Term] = field(default_factory=list)
    """The Ns that a verb's category takes."""
    modifiers: list[Term] = field(default_factory=list)
    """Its other dependents, in the order in which the derivation attaches them."""

    def roles(self) -> tuple[Term | None, Term | None]:
        """Its nouns by place alone: the one before it and the one after, or the first and last."""
        ordered = sorted(self.arguments, key=lambda term: term.position)
        if len(ordered) == 1:
            return (ordered[0], None) if ordered[0].position < self.position else (None, ordered[0])
        return (ordered[0], ordered[-1]) if ordered else (None, None)

    def walk(self) -> Iterator[Term]:
        pending = [self]
        while pending:
            yield (term := pending.pop())
            pending += term.arguments + term.modifiers


def term_of(derivation: Derivation, tags: Sequence[str]) -> Term:
    """`tags` are universal. Content words are heads, whatever the grammar's head scheme."""
    positions = count()

    def combine(node: Derivation, children: list[Term]) -> Term:
        if len(children) < 2:
            return children[0] if children else Term(next(positions))
        side = node.head
        if tags[children[side].position] in _FUNCTION_TAGS:
            side ^= tags[children[1 - side].position] not in _FUNCTION_TAGS
        head, dependent = children[side], children[1 - side]
        takes_noun = node.rule in (">", "<") and node.children[1 - side].category == N
        is_argument = takes_noun and tags[head.position] == "VERB"
        (head.arguments if is_argument else head.modifiers).append(dependent)
        return head

    return derivation.fold(combine)
