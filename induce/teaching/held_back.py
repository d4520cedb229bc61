"""Drafts of the taught sentences, as the grammar would make them had it not seen their trees.

The arc model must learn how far to trust the grammar on new text. Counts add up, so a fold's trees
can be taken out of the posterior again, with no second training.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from induce.corpus.sentence import Sentence, without_tree
from induce.fit.counting import ChartCounter
from induce.learned.posterior import Posterior
from induce.maths import cell_counts, chart_weights
from induce.parsing.pieces import Draft
from induce.parsing.stream import Drafter, blocks
from induce.settings import Settings
from induce.space.grammar_space import GrammarSpace
from induce.teaching.lessons import Lessons

FOLDS = 4


def held_back_drafts(
    space: GrammarSpace,
    posterior: Posterior,
    settings: Settings,
    lessons: Lessons,
    trees: Sequence[Sentence],
) -> list[Draft]:
    structure = space.structure
    drafts: dict[int, Draft] = {}
    weights = chart_weights(structure, posterior.expected_logs(structure))
    for fold in range(min(FOLDS, len(trees))):
        own = Lessons([piece for piece in lessons.pieces if piece.number % FOLDS == fold])
        taught = cell_counts(structure, ChartCounter(space, own.tokens(space)).run(weights)[1])
        rest = {
            name: np.maximum(
                total - np.minimum(lessons.repeats * taught[name], posterior.counts[name]),
                1e-6 * total,
            )
            for name, total in posterior.concentrations.items()
        }
        drafter = Drafter(space, replace(posterior, concentrations=rest).means(structure), settings)
        made = (
            one for block in blocks(map(without_tree, trees[fold::FOLDS])) for one in drafter(block)
        )
        drafts.update(zip(range(fold, len(trees), FOLDS), made, strict=True))
    return [drafts[number] for number in range(len(trees))]
