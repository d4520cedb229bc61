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
"""Caps the alpha of verbs. Their frames are their own, which expected counts blur."""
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
    """The space comes back with the alphas that were learned."""
    parts = 1 if corpus.words <= FULL_BATCH_WORDS else -(-corpus.words // MINIBATCH_WORDS)
    parts, warm = min(parts, len(corpus)), 1
    total = warm + parts * -(-settings.iterations // parts)

    taught = supervision.tokens(space)

    @lru_cache(1)
    def minibatch(epoch: int, part: int) -> tuple[ChartCounter, int]:
        order = np.random.default_rng([settings.seed, epoch]).permutation(len(corpus))
        chosen = np.sort(order[part::parts])
        # Every minibatch has its share of every tree.
        repeats = [1.0] * len(chosen) + [supervision.repeats * len(chosen) / len(corpus)] * len(
            taught
        )
        return ChartCounter(space, corpus.select(chosen) + taught, repeats), len(chosen)

    empty = svi.empty_state(prior)
    alphas = {name: own.alpha for name, own in prior.structure.shared.items()}
    most = _most_alphas(space)
    if learns_alphas and parts == 1:
        alphas = jax.tree.map(np.minimum, alphas, most)
    done, now = checkpoint.restore(
        _Progress(
            svi.move(prior, empty, start), np.zeros(total), empty.counts, np.zeros((), int), alphas
        )
    )
    while done < total and not (parts == 1 and is_flat(now.elbos[warm:done])):
        prior = svi.with_alphas(prior, now.alphas)
        stage = svi.TAGS if done < warm else svi.FULL
        epoch, part = divmod(max(done - warm, 0), parts)
        counter, size = minibatch(epoch * (parts > 1), part)
        scale = len(corpus) / size
        counts, elbo = svi.estimate(prior, now.state, counter, stage, scale)
        summed = jax.tree.map(np.add, now.epoch, counts) if part else counts
        if done + 1 == total:
            # A decaying rate forgets early minibatches, so the last word goes to a whole pass.
            state = svi.move(prior, now.state, summed)
        else:
            rate = 1.0 if parts == 1 else (done + 1) ** -FORGETTING
            state = svi.move(prior, now.state, {n: scale * own for n, own in counts.items()}, rate)
        elbos = np.where(np.arange(total) == done, elbo, now.elbos)
        underivable = now.underivable * bool(part) + (~counter.derivable[:size]).sum()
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
    most = {name: np.full_like(own.alpha, 1e6) for name, own in space.structure.shared.items()}
    for at, row in enumerate(space.word_rows if most else ()):
        if row.terminal.word_class.startswith("VERB"):
            most["word"][at] = ALPHA_PER_VERB * len(row.words)
    return most


def is_flat(trace: np.ndarray) -> bool:
    last = trace[-2:]
    return (
        len(last) > 1 and np.isfinite(last).all() and last[1] - last[0] < TOLERANCE * abs(last[1])
    )
