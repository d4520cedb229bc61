"""Fit the arc model to the user's text and trees."""

from collections.abc import Sequence

from induce.corpus.sentence import Sentence
from induce.hypotheses.grammar_space import GrammarSpace
from induce.maths import Cells
from induce.settings import Settings
from induce.training.jackknife import jackknife_parses
from induce.training.tagged_text import TaggedText
from induce.trees.learning import teach
from induce.trees.model import ArcModel

MOSTLY_UNTAGGED = 0.25
"""The share of untagged words from which the parser is prepared for the tagger's errors."""


def adapted_arcs(
    untaught: ArcModel,
    text: TaggedText,
    trees: Sequence[Sentence],
    space: GrammarSpace,
    held_out: Sequence[Cells],
    settings: Settings,
) -> ArcModel:
    """Let the model read the text, and teach it the trees, also as the tagger would tag them."""
    untaught = untaught.after_reading(text.tagged_start, space.tagset.universal)
    if not trees:
        return untaught
    retagged = text.retagged_trees() if text.untagged_share > MOSTLY_UNTAGGED else []
    parses, as_predicted = (
        jackknife_parses(space, held_out, settings, part, untaught.samples)
        for part in (trees, retagged)
    )
    return teach(untaught, parses, trees, space.tagset.universal, as_predicted)
