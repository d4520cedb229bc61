"""Drafts of the taught sentences, as the grammar would make them had it not seen their trees.

The arc model must learn how far to trust the grammar on new text. Counts add up, so a fold's trees
can be taken out of the posterior again, with no second training.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from induce.corpus.sentence import Sentence, blocks, without_tree
from induce.derivations.parser import ChartParser
from induce.derivations.pieces import ChartParse
from induce.hypotheses.grammar_space import GrammarSpace
from induce.inference.counting import ChartCounter
from induce.inference.posterior import Posterior
from induce.inference.supervision import Supervision
from induce.maths import cell_counts, chart_weights
from induce.settings import Settings
from induce.trees.learning import FOLDS


def held_back_drafts(
    space: GrammarSpace,
    posterior: Posterior,
    settings: Settings,
    supervision: Supervision,
    trees: Sequence[Sentence],
) -> list[ChartParse]:
    structure = space.structure
    drafts: dict[int, ChartParse] = {}
    weights = chart_weights(structure, posterior.expected_logs(structure))
    for fold in range(min(FOLDS, len(trees))):
        own = Supervision([piece for piece in supervision.pieces if piece.number % FOLDS == fold])
        taught = cell_counts(structure, ChartCounter(space, own.tokens(space)).run(weights)[1])
        rest = {
            name: np.maximum(
                total - np.minimum(supervision.repeats * taught[name], posterior.counts[name]),
                1e-6 * total,
            )
            for name, total in posterior.concentrations.items()
        }
        chart_parser = ChartParser(
            space, replace(posterior, concentrations=rest).means(structure), settings
        )
        made = (
            one
            for block in blocks(map(without_tree, trees[fold::FOLDS]))
            for one in chart_parser(block)
        )
        drafts.update(zip(range(fold, len(trees), FOLDS), made, strict=True))
    return [drafts[number] for number in range(len(trees))]
