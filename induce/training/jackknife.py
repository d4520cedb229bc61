"""Parse the taught sentences as the grammar would have, had it not seen their trees.

The arc model must learn how far to trust the grammar on new text. Counts add up, so a fold's trees
can be taken out of the posterior again, with no second training.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from induce.corpus.sentence import Sentence, blocks, without_tree
from induce.derivations.parser import ChartParser
from induce.derivations.pieces import ChartParse
from induce.hypotheses.grammar_space import GrammarSpace
from induce.inference.counting import ChartCounter
from induce.inference.posterior import Posterior
from induce.inference.supervision import Supervision
from induce.maths import Cells, cell_counts, chart_weights
from induce.settings import Settings
from induce.trees.learning import FOLDS


def jackknife_means(
    space: GrammarSpace, posterior: Posterior, supervision: Supervision, trees: int
) -> list[Cells]:
    """For each fold, the posterior mean without its trees. All processes of a cluster count."""
    structure, means = space.structure, []
    weights = chart_weights(structure, posterior.expected_logs(structure))
    for fold in range(min(FOLDS, trees)):
        held_out = Supervision([p for p in supervision.pieces if p.number % FOLDS == fold])
        taught = cell_counts(structure, ChartCounter(space, held_out.tokens(space)).run(weights)[1])
        remaining = {}
        for name, total in posterior.concentrations.items():
            removed = np.minimum(supervision.repeats * taught[name], posterior.counts[name])
            remaining[name] = np.maximum(total - removed, 1e-6 * total)
        means.append(replace(posterior, concentrations=remaining).means(structure))
    return means


def jackknife_parses(
    space: GrammarSpace,
    by_fold: Sequence[Cells],
    settings: Settings,
    samples: int,
    trees: Sequence[Sentence],
) -> list[ChartParse]:
    """Parse each of `trees` with the means that left its fold out."""
    parses: dict[int, ChartParse] = {}
    for fold, means in enumerate(by_fold[: len(trees)]):
        parser = ChartParser(space, means, settings, samples)
        parsed = chain.from_iterable(map(parser, blocks(map(without_tree, trees[fold::FOLDS]))))
        parses.update(zip(range(fold, len(trees), FOLDS), parsed, strict=True))
    return [parses[number] for number in range(len(trees))]
