"""Infer the posterior over a space of grammars."""

import hashlib
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import jax
import numpy as np

from induce.derivations.decode import compile_parser
from induce.derivations.pieces import FEW_SAMPLES, SAMPLES
from induce.hypotheses.build import SpaceBuilder
from induce.hypotheses.grammar_space import GrammarSpace
from induce.hypotheses.sizes import PRUNED, fits
from induce.inference.checkpoint import Checkpoint
from induce.inference.counting import compile_counter
from induce.inference.posterior import Posterior
from induce.inference.repeats import repeat_variances
from induce.inference.supervision import Supervision
from induce.inference.svi import fit_svi
from induce.inference.warm_up import BRIEF, THOROUGH, warm_up
from induce.maths import Prior, hdp, read_prior
from induce.runtime import hosts
from induce.runtime.programs import in_background
from induce.settings import Settings


def fit(
    builder: SpaceBuilder,
    supervision: Supervision,
    settings: Settings,
    prior: Prior,
    checkpoint: Path | str | None = None,
    progress: Callable[[int, int], None] | None = None,
    will_parse: bool = True,
) -> tuple[GrammarSpace, Posterior]:
    """Warm up, prune the space, and run SVI or MCMC in what is left of it.

    Unless the chart `will_parse` the text, it has trees enough for a shorter warm-up.
    """
    effort = THOROUGH if will_parse else BRIEF
    corpus, space, warm = builder.corpus, builder.whole_space(), len(effort.stages)
    report = progress or (lambda *_: None)

    def advance(done: int, total: int) -> None:
        report(warm + done, warm + total)

    # A small space is never pruned, so warm-up itself compiles the counter.
    is_small = fits(space.structure.rules.capacity, PRUNED)
    compilations: list[Callable[[], None]] = [] if is_small else [compile_counter]
    if will_parse and not hosts.only_trains():
        samples = FEW_SAMPLES if settings.has_network else SAMPLES
        compilations.append(lambda: compile_parser(samples))
    in_background(*compilations)
    conjugate = read_prior(space.structure, prior)
    taught = [piece.tree for piece in supervision.pieces]
    inputs = corpus.digest, settings, conjugate, space.span_bias, taught
    saved = Checkpoint(checkpoint, _fingerprint(*inputs))
    # Warm-up is quick, and gives the same again when a run resumes.
    pruned, start = warm_up(
        builder,
        space,
        conjugate,
        supervision,
        settings.seed,
        lambda done: report(done, warm + 1 + settings.iterations),
        effort,
    )
    if pruned is not space:
        space, conjugate = pruned, read_prior(pruned.structure, prior)
    if settings.inference == "svi":
        # A tree counts many times over, which would pass for words' own strong habits.
        learns = prior is hdp.prior and settings.alpha is None and not supervision.pieces
        space, posterior = fit_svi(
            space, corpus, settings, conjugate, start, supervision, saved, advance, learns
        )
    else:
        from induce.inference.mcmc import fit_mcmc

        posterior = fit_mcmc(space, corpus, settings, prior, supervision, saved, advance)
    variances = _repeat_variances(supervision, len(space.vocabulary.entries))
    return space, replace(posterior, repeat_variances=variances)


def _repeat_variances(supervision: Supervision, entries: int) -> np.ndarray:
    uses = np.zeros(entries)
    for piece in supervision.pieces:
        np.add.at(uses, piece.tokens.words, 1)
    return repeat_variances(uses, supervision.repeats)


def _fingerprint(*parts: Any) -> str:
    digest = hashlib.sha256()
    for leaf in jax.tree.leaves(parts):
        digest.update(leaf.tobytes() if isinstance(leaf, np.ndarray) else repr(leaf).encode())
    return digest.hexdigest()
