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
    """A word, known by its position in the sentence, with the terms that depend on it."""

    position: int
    arguments: list[Term] = field(default_factory=list)
    """The Ns that a verb's category takes."""
    modifiers: list[Term] = field(default_factory=list)
    """Its other dependents, in the order in which the derivation attaches them."""

    def roles(self) -> tuple[Term | None, Term | None]:
        """Guess subject and object by place: a lone noun by its side, else the first and last."""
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
    """Find the root term. By the universal `tags`, content words are heads under any scheme."""
    positions = count()

    def combine(node: Derivation, children: list[Term]) -> Term:
        if len(children) < 2:
            return children[0] if children else Term(next(positions))
        side = node.head
        is_function_word = [tags[child.position] in _FUNCTION_TAGS for child in children]
        if is_function_word[side] and not is_function_word[1 - side]:
            side = 1 - side
        head, dependent = children[side], children[1 - side]
        takes_noun = node.rule in (">", "<") and node.children[1 - side].category.bare == N
        is_argument = takes_noun and tags[head.position] == "VERB"
        (head.arguments if is_argument else head.modifiers).append(dependent)
        return head

    return derivation.fold(combine)
