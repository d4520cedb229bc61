"""From a space of grammars and its data to a posterior."""

import hashlib
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import jax
import numpy as np

from induce.fit import hosts
from induce.fit.checkpoint import Checkpoint
from induce.fit.counting import compile_counter
from induce.fit.diagnosis import diagnose
from induce.fit.svi import fit_svi
from induce.fit.warm_up import STAGES, warm_up
from induce.learned.posterior import Posterior
from induce.learned.repeats import repeat_variances
from induce.maths import Prior, hdp, read_prior
from induce.parsing.decode import compile_parser
from induce.settings import Settings
from induce.space.build import Blueprint
from induce.space.grammar_space import GrammarSpace
from induce.space.sizes import PRUNED, fits
from induce.system.programs import in_background
from induce.teaching.lessons import Lessons


def fit(
    blueprint: Blueprint,
    lessons: Lessons,
    settings: Settings,
    prior: Prior,
    checkpoint: Path | str | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> tuple[GrammarSpace, Posterior]:
    corpus, space, warm = blueprint.corpus, blueprint.whole_space(), len(STAGES)
    report = progress or (lambda *_: None)

    def advance(done: int, total: int) -> None:
        report(warm + done, warm + total)

    with hosts.joined():
        # A small space is never pruned, so warm-up itself compiles the counter.
        is_small = fits(space.structure.rules.room, PRUNED)
        in_background(
            *[compile_counter] * (not is_small), *[compile_parser] * (not hosts.only_trains())
        )
        conjugate = read_prior(space.structure, prior)
        taught = [own.tree for own in lessons.pieces]
        inputs = corpus.digest, settings, conjugate, space.span_bias, taught
        saved = Checkpoint(checkpoint, _fingerprint(*inputs))
        # Warm-up is quick, and gives the same again when a run resumes.
        pruned, start = warm_up(
            blueprint,
            space,
            conjugate,
            lessons,
            settings.seed,
            lambda done: report(done, warm + 1 + settings.iterations),
        )
        if pruned is not space:
            space, conjugate = pruned, read_prior(pruned.structure, prior)
        if settings.inference == "svi":
            # A tree counts many times over, which would pass for words' own strong habits.
            learns = prior is hdp.prior and settings.alpha is None and not lessons.pieces
            space, posterior = fit_svi(
                space, corpus, settings, conjugate, start, lessons, saved, advance, learns
            )
        else:
            from induce.fit.mcmc import fit_mcmc

            posterior = fit_mcmc(space, corpus, settings, prior, lessons, saved, advance)
        return space, replace(
            posterior,
            diagnostics=diagnose(blueprint, space, posterior),
            repeat_variances=_repeat_variances(lessons, len(space.vocabulary.entries)),
        )


def _repeat_variances(lessons: Lessons, entries: int) -> np.ndarray:
    uses = np.zeros(entries)
    for piece in lessons.pieces:
        np.add.at(uses, piece.tokens.words, 1)
    return repeat_variances(uses, lessons.repeats)


def _fingerprint(*parts: Any) -> str:
    digest = hashlib.sha256()
    for leaf in jax.tree.leaves(parts):
        digest.update(leaf.tobytes() if isinstance(leaf, np.ndarray) else repr(leaf).encode())
    return digest.hexdigest()
