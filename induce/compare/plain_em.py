"""The paper's baseline: the same grammars, fitted by maximum likelihood with no prior at all."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from induce.corpus.sentence import Sentence
from induce.grammar.grammar import Grammar
from induce.grammar.parts import Parts
from induce.grammar.untaught import untaught_arcs
from induce.hypotheses.prepare import prepare
from induce.inference.counting import ChartCounter
from induce.inference.posterior import Posterior
from induce.maths import cell_counts, chart_weights
from induce.preferences import Preferences
from induce.settings import Settings

FLOOR = 1e-9
"""The share of a row's total added to each cell, so an unseen word is alike in every category."""


def plain_em(
    sentences: Sequence[Sentence],
    settings: Settings,
    tags: Mapping[str, str],
    preferences: Preferences,
) -> Grammar:
    """Fit a grammar by EM, starting as HDP-CCG does from the counts of uniform derivations."""
    settings = replace(settings, sharing=False)
    builder = prepare(sentences, settings, tags, preferences=preferences)
    space, corpus = builder.whole_space(), builder.corpus
    structure, count = space.structure, ChartCounter(space, corpus.select(range(len(corpus))))
    rows = {name: family.rows for name, family in structure.families.items()}
    logs = {name: np.zeros(len(ragged.row)) for name, ragged in rows.items()}
    for _ in range(1 + settings.iterations):
        counts = cell_counts(structure, count(chart_weights(structure, logs)).counts)
        floored = {
            name: cells + FLOOR * (rows[name].sum(cells)[rows[name].row] + FLOOR)
            for name, cells in counts.items()
        }
        posterior = Posterior(floored, counts, {})
        logs = {name: np.log(mean) for name, mean in posterior.means(structure).items()}
    arcs = untaught_arcs(settings, space, posterior, preferences)
    return Grammar(
        settings, space, posterior, Parts(arcs.after_reading(sentences, space.tagset.universal))
    )
