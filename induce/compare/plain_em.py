"""The paper's baseline: the same grammars, fitted by maximum likelihood with no prior at all."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from induce.corpus.sentence import Sentence
from induce.grammar.grammar import Grammar
from induce.grammar.parts import Parts, untaught_arcs
from induce.hypotheses.prepare import prepare
from induce.inference.counting import ChartCounter
from induce.inference.posterior import Posterior
from induce.maths import cell_counts, chart_weights
from induce.preferences import Preferences
from induce.settings import Settings

FLOOR = 1e-9
"""Of each row's total, for what was never used. An unseen word is then alike in every category."""


def plain_em(
    sentences: Sequence[Sentence],
    settings: Settings,
    tags: Mapping[str, str],
    preferences: Preferences,
) -> Grammar:
    """It starts, as HDP-CCG does, from the counts of derivations drawn uniformly."""
    settings = replace(settings, sharing=False)
    builder = prepare(sentences, settings, tags, preferences=preferences)
    space, corpus = builder.whole_space(), builder.corpus
    structure, count = space.structure, ChartCounter(space, corpus.select(range(len(corpus))))
    rows = {name: family.rows for name, family in structure.families.items()}
    logs = {name: np.zeros(len(own.row)) for name, own in rows.items()}
    for _ in range(1 + settings.iterations):
        counts = cell_counts(structure, count(chart_weights(structure, logs)).counts)
        floored = {
            n: own + FLOOR * (rows[n].sum(own)[rows[n].row] + FLOOR) for n, own in counts.items()
        }
        posterior = Posterior(floored, counts, {})
        logs = {name: np.log(mean) for name, mean in posterior.means(structure).items()}
    arcs = untaught_arcs(settings, space, posterior, preferences)
    return Grammar(settings, space, posterior, Parts(arcs))
