"""Fit the arc model to the user's text and trees."""

from collections.abc import Callable, Sequence

from induce.corpus.relations import are_ud, label_set
from induce.corpus.sentence import Sentence, without_tree
from induce.derivations.pieces import ChartParse
from induce.preferences.constraints import Constraint
from induce.training.tagged_text import TaggedText
from induce.trees.learning import teach
from induce.trees.model import ArcModel
from induce.trees.words import Words

ENOUGH_HEADS, ENOUGH_HEADS_IN_DOUBT = 200, 600
"""From how many taught heads the chart adds next to nothing: with tags given, and predicted."""
MOSTLY_UNTAGGED = 0.25
"""The share of untagged words from which the parser is prepared for the tagger's errors."""


def needs_chart(
    text: TaggedText, trees: Sequence[Sentence], constraints: Sequence[Constraint]
) -> bool:
    """Whether the chart would still add to a network that has read these trees."""
    heads = sum(head is not None for tree in trees for head in tree.given_heads)
    labels = label_set([label for tree in trees for label in tree.given_relations])
    enough = ENOUGH_HEADS_IN_DOUBT if text.untagged_share > MOSTLY_UNTAGGED else ENOUGH_HEADS
    return heads < enough or bool(constraints) or not are_ud(labels, 0.5)


def adapted_arcs(
    untaught: ArcModel,
    text: TaggedText,
    trees: Sequence[Sentence],
    universal: Callable[[str], str],
    by_chart: Callable[[Sequence[Sentence]], list[ChartParse]] | None = None,
) -> ArcModel:
    """Let the model read the text, and teach it the trees, also as the tagger would tag them.

    `by_chart` parses the trees' sentences as a grammar would that had not seen their trees.
    """
    untaught = untaught.after_reading(text.tagged_start, universal, trees)
    if not trees:
        return untaught
    retagged = text.retagged_trees() if text.untagged_share > MOSTLY_UNTAGGED else []
    if by_chart:
        words = Words.of_chart(by_chart(trees) + by_chart(retagged), universal)
    else:
        words = Words(list(map(without_tree, [*trees, *retagged])), universal)
    return teach(untaught, words, trees)
