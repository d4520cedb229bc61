"""How many trees were taught, and how many of them a derivation cannot follow."""

from collections.abc import Sequence
from itertools import compress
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
    """The counts for `metrics.json`. Only trees that the grammar learned from are `underivable`."""
    strict, pieces = Frames(space.symbols, against_span=0), supervision.pieces
    tokens = [piece.tokens._replace(evidence=strict(piece.tree)) for piece in pieces]
    arcs = (word_heads(tree.given_heads, space.tagset.read(tree).positions) for tree in trees)
    return {
        "trees": len(trees),
        "words": sum(map(len, trees)),
        "partial": sum(tree.heads is None for tree in trees),
        "non_projective": sum(bool(crossing(heads).any()) for heads in arcs),
        "underivable": len({piece.number for piece in compress(pieces, ~derivable(space, tokens))}),
    }
