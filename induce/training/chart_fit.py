"""Infer the posterior over the chart's grammars, which is the part of training that needs JAX."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from induce.corpus.sentence import Sentence
from induce.derivations.pieces import ChartParse
from induce.heads import SCHEMES
from induce.hypotheses.build import SpaceBuilder
from induce.hypotheses.grammar_space import GrammarSpace
from induce.inference.fit import fit
from induce.inference.posterior import Posterior
from induce.inference.supervision import Supervision
from induce.maths import Prior, hdp
from induce.runtime import hosts
from induce.settings import Settings
from induce.training.diagnosis import diagnose
from induce.training.jackknife import jackknife_means, jackknife_parses
from induce.training.tree_counts import tree_counts


class ChartFit(NamedTuple):
    space: GrammarSpace
    posterior: Posterior
    held_out_parses: Callable[[int, Sequence[Sentence]], list[ChartParse]]
    """Parses the trees' sentences, with so many samples, as if their trees had not been taught."""


def fit_chart(
    builder: SpaceBuilder,
    trees: Sequence[Sentence],
    settings: Settings,
    prior: Prior | None,
    checkpoint: Path | str | None,
    progress: Callable[[int, int], None] | None,
    will_parse: bool,
) -> ChartFit:
    """Fit it, on a cluster if there is one. It `will_parse` if the arc model is to read it."""
    supervision = Supervision.of(trees, builder, SCHEMES[settings.heads], settings.seed)
    with hosts.joined():
        space, posterior = fit(
            builder, supervision, settings, prior or hdp.prior, checkpoint, progress, will_parse
        )
        held_out = jackknife_means(space, posterior, supervision, len(trees)) if will_parse else []
        diagnostics = diagnose(builder, space, posterior)
        diagnostics["taught"] = tree_counts(trees, supervision, space)
    posterior = replace(posterior, diagnostics=diagnostics)
    return ChartFit(space, posterior, partial(jackknife_parses, space, held_out, settings))
