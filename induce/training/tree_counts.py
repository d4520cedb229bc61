"""How many trees were taught, and how many of them a derivation cannot follow."""

from collections.abc import Sequence
from typing import Any

from induce.corpus.sentence import Sentence
from induce.corpus.trees import crossing, word_heads
from induce.derivations.evidence import Frames
from induce.hypotheses.grammar_space import GrammarSpace
from induce.inference.counting import derivable
from induce.inference.supervision import Supervision


def tree_counts(
    trees: Sequence[Sentence], supervision: Supervision, space: GrammarSpace
) -> dict[str, Any]:
    """`underivable` counts among the trees that the grammar learned from."""
    strict = Frames(space.symbols, against_span=0)
    tokens = [own.tokens._replace(evidence=strict(own.tree)) for own in supervision.pieces]
    found = derivable(space, tokens)
    arcs = (word_heads(own.given_heads, space.tagset.read(own).positions) for own in trees)
    return {
        "trees": len(trees),
        "words": sum(map(len, trees)),
        "partial": sum(own.heads is None for own in trees),
        "non_projective": sum(bool(crossing(own).any()) for own in arcs),
        "underivable": len(
            {own.number for own, ok in zip(supervision.pieces, found, strict=True) if not ok}
        ),
    }
