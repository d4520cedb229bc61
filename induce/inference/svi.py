"""The training loop for natural-gradient SVI."""

import logging
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import jax
import numpy as np

from induce.hypotheses.grammar_space import GrammarSpace
from induce.hypotheses.training_set import EncodedCorpus
from induce.inference.checkpoint import Checkpoint
from induce.inference.counting import ChartCounter
from induce.inference.posterior import Posterior
from induce.inference.supervision import Supervision
from induce.maths import Cells, svi
from induce.settings import Settings

log = logging.getLogger("induce")

TOLERANCE = 1e-4
FULL_BATCH_WORDS = 120_000
MINIBATCH_WORDS = 30_000
ALPHA_PER_VERB = 0.5
"""The cap on verbs' alpha, per form. Each verb has its own frames, which expected counts blur."""
FORGETTING = 0.6
"""Step t of minibatch SVI has rate t ** -FORGETTING (Hoffman et al. 2013, equation 26)."""


class _Progress(NamedTuple):
    state: svi.State
    elbos: np.ndarray
    epoch: Cells
    """The counts of this pass over the corpus so far."""
    underivable: np.ndarray
    alphas: Cells


def fit_svi(
    space: GrammarSpace,
    corpus: EncodedCorpus,
    settings: Settings,
    prior: svi.Conjugate,
    start: Cells,
    supervision: Supervision,
    checkpoint: Checkpoint,
    progress: Callable[[int, int], None],
    learns_alphas: bool,
) -> tuple[GrammarSpace, Posterior]:
    """Fit the guide, and return the space with any alphas that were learned, and the posterior."""
    parts = 1 if corpus.words <= FULL_BATCH_WORDS else -(-corpus.words // MINIBATCH_WORDS)
    parts, warm = min(parts, len(corpus)), 1
    total = warm + parts * -(-settings.iterations // parts)
    taught = supervision.tokens(space)

    @lru_cache(1)
    def minibatch(epoch: int, part: int) -> tuple[ChartCounter, int]:
        order = np.random.default_rng([settings.seed, epoch]).permutation(len(corpus))
        chosen = np.sort(order[part::parts])
        # Every minibatch has its share of every tree.
        share = supervision.repeats * len(chosen) / len(corpus)
        repeats = [1.0] * len(chosen) + [share] * len(taught)
        return ChartCounter(space, corpus.select(chosen) + taught, repeats), len(chosen)

    empty = svi.empty_state(prior)
    alphas = {name: family.alpha for name, family in prior.structure.shared.items()}
    most = _most_alphas(space)
    if learns_alphas and parts == 1:
        alphas = jax.tree.map(np.minimum, alphas, most)
    state = svi.move(prior, empty, start)
    fresh = _Progress(state, np.zeros(total), empty.counts, np.zeros((), int), alphas)
    done, now = checkpoint.restore(fresh)
    while done < total and not (parts == 1 and has_converged(now.elbos[warm:done])):
        prior = svi.with_alphas(prior, now.alphas)
        stage = svi.TAGS if done < warm else svi.FULL
        epoch, part = divmod(max(done - warm, 0), parts)
        counter, size = minibatch(epoch if parts > 1 else 0, part)
        scale = len(corpus) / size
        counts, elbo = svi.estimate(prior, now.state, counter, stage, scale)
        summed = jax.tree.map(np.add, now.epoch, counts) if part else counts
        if done + 1 == total:
            # A decaying rate forgets early minibatches, so the last word goes to a whole pass.
            state = svi.move(prior, now.state, summed)
        else:
            rate = 1.0 if parts == 1 else (done + 1) ** -FORGETTING
            state = svi.move(
                prior, now.state, {name: scale * counts[name] for name in counts}, rate
            )
        elbos = np.where(np.arange(total) == done, elbo, now.elbos)
        underivable = (~counter.derivable[:size]).sum() + (now.underivable if part else 0)
        # Scaled up, the counts of one minibatch would look like strong habits of their words.
        is_whole = done >= warm and (parts == 1 or done + 1 == total)
        alphas = svi.best_alphas(prior, state, most) if learns_alphas and is_whole else now.alphas
        now = _Progress(state, elbos, summed, underivable, alphas)
        done += 1
        checkpoint.save(done, now)
        progress(done, total)
    checkpoint.save(done, now, last=True)
    progress(total, total)
    trace = now.elbos[warm:done]
    if not np.isfinite(trace).all():
        log.warning(
            "Some sentences became too unlikely to count, so the objective is -inf at %d of %d "
            "steps. Raise the prior's concentrations, or train on more text.",
            np.isneginf(trace).sum(),
            len(trace),
        )
    prior = svi.with_alphas(prior, now.alphas)
    parameters = svi.guide_parameters(prior, now.state)
    return replace(space, structure=prior.structure) if learns_alphas else space, Posterior(
        {name: parameters[name] for name in now.state.counts},
        now.state.counts,
        now.state.breaks,
        elbo=tuple(trace.tolist()),
        diagnostics={"underivable": int(now.underivable)},
    )


def _most_alphas(space: GrammarSpace) -> Cells:
    shared = space.structure.shared
    most = {name: np.full_like(family.alpha, 1e6) for name, family in shared.items()}
    for index, row in enumerate(space.word_rows if shared else ()):
        if row.terminal.word_class.startswith("VERB"):
            most["word"][index] = ALPHA_PER_VERB * len(row.words)
    return most


def has_converged(trace: np.ndarray) -> bool:
    """Whether the last step raised the objective by less than `TOLERANCE` of its size."""
    if len(trace) < 2 or not np.isfinite(trace[-2:]).all():
        return False
    return trace[-1] - trace[-2] < TOLERANCE * abs(trace[-1])
