"""How many trees were taught, and how many of them a derivation cannot follow."""

from collections.abc import Sequence
from typing import Any

from induce.corpus.sentence import Sentence
from induce.corpus.trees import crossing, word_heads
from induce.fit.counting import derivable
from induce.space.grammar_space import GrammarSpace
from induce.teaching.evidence import Frames
from induce.teaching.lessons import Lessons


def tree_counts(trees: Sequence[Sentence], lessons: Lessons, space: GrammarSpace) -> dict[str, Any]:
    """`underivable` counts among the trees that the grammar learned from."""
    strict = Frames(space.symbols, against_span=0)
    tokens = [own.tokens._replace(evidence=strict(own.tree)) for own in lessons.pieces]
    found = derivable(space, tokens)
    arcs = (word_heads(own.given_heads, space.reader.read(own).positions) for own in trees)
    return {
        "trees": len(trees),
        "words": sum(map(len, trees)),
        "partial": sum(own.heads is None for own in trees),
        "non_projective": sum(bool(crossing(own).any()) for own in arcs),
        "underivable": len(
            {own.number for own, ok in zip(lessons.pieces, found, strict=True) if not ok}
        ),
    }
