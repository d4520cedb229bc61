"""The training loop for MCMC: chains of blocked Gibbs, in stretches that can be checkpointed."""

import logging
from collections.abc import Callable
from functools import partial
from itertools import compress
from typing import Any, NamedTuple

import jax
import numpy as np
from jax.sharding import Mesh
from numpyro.infer import MCMC

from induce.hypotheses.grammar_space import GrammarSpace
from induce.hypotheses.training_set import EncodedCorpus
from induce.inference.checkpoint import Checkpoint
from induce.inference.counting import derivable
from induce.inference.diagnostics import convergence, disagreements, needs_more_sweeps
from induce.inference.draws import WATCHED, Draws, Recorder
from induce.inference.posterior import Posterior
from induce.inference.supervision import Supervision
from induce.maths import (
    BREAKS,
    BlockedGibbs,
    Cells,
    Chunk,
    GibbsState,
    Layout,
    Prior,
    Structure,
    all_devices,
    deal,
    make_batch,
    replicate,
)
from induce.runtime.programs import stored_jit
from induce.settings import Settings

log = logging.getLogger("induce")

SWEEPS_AT_ONCE = 5


class _Sums(NamedTuple):
    """Sums over the kept draws, from which the posterior's moments come."""

    means: Cells
    counts: Cells
    squared_counts: Cells
    totals: Cells
    """For each cell, the total concentration of its Dirichlet."""
    breaks: Cells


@partial(stored_jit, static_argnames=["prior"])
def _start(key: jax.Array, warmup: Any, structure: Structure, prior: Prior) -> GibbsState:
    return BlockedGibbs(prior).init(key, warmup, None, (structure,), {})


@partial(stored_jit, static_argnames=["prior", "mesh"])
def _advance(
    state: GibbsState, structure: Structure, batch: Chunk, prior: Prior, mesh: Mesh
) -> tuple[GibbsState, dict[str, Any]]:
    mcmc = MCMC(
        BlockedGibbs(prior, mesh), num_warmup=0, num_samples=SWEEPS_AT_ONCE, progress_bar=False
    )
    mcmc.post_warmup_state = state
    mcmc.run(state.rng_key, structure, batch, extra_fields=("counts", "concentrations"))
    return mcmc.last_state, mcmc.get_extra_fields() | {"z": mcmc.get_samples()}


def fit_mcmc(
    space: GrammarSpace,
    corpus: EncodedCorpus,
    settings: Settings,
    prior: Prior,
    supervision: Supervision,
    checkpoint: Checkpoint,
    progress: Callable[[int, int], None],
) -> Posterior:
    """Run the chains one after another, and average their draws into a posterior.

    Until they have converged, they are extended: each draws afresh, with twice the thinning.
    """
    sentences, taught = corpus.select(range(len(corpus))), supervision.tokens(space)
    usable = list(compress(sentences, derivable(space, sentences)))
    # Each copy of a tree has a derivation of its own, so the sweep stays exact.
    taught = list(compress(taught, derivable(space, taught))) * supervision.repeats
    longest = max([settings.max_length, *(len(tokens.words) for tokens in taught)])
    mesh, layout = all_devices(), Layout.for_length(longest)
    batch = deal(make_batch(usable + taught, layout, space.span_bias, mesh.size), mesh)
    structure = replicate(space.structure, mesh)

    def start(chain: int) -> GibbsState:
        key = np.random.SeedSequence([settings.seed, chain]).generate_state(2)
        return _start(key, np.int32(settings.warmup), space.structure, prior)

    states = jax.device_get(list(map(start, range(settings.chains))))
    cells, recorder = states[0].counts, Recorder(space, _breaks(states[0].z))
    like = _Sums(cells, cells, cells, cells, _breaks(states[0].z))
    zero = jax.tree.map(lambda array: np.zeros(array.shape), like)
    blank = recorder.blank(settings.chains, settings.draws)
    done, (states, sums, kept) = checkpoint.restore((states, zero, blank))
    kept, last = jax.tree.map(np.array, kept), 0
    for extension in range(settings.extensions + 1):
        # To an extension, all the sweeps before it are warm-up.
        warmup, thinning = 0 if extension else settings.warmup, settings.thinning * 2**extension
        stretches = -(-(warmup + settings.draws * thinning) // SWEEPS_AT_ONCE)
        first, last = last, last + settings.chains * stretches
        if done <= first:
            sums = zero
        for step in range(max(done, first), last):
            chain, stretch = divmod(step - first, stretches)
            state = replicate(states[chain], mesh)
            states[chain], drawn = jax.device_get(_advance(state, structure, batch, prior, mesh))
            for offset in range(SWEEPS_AT_ONCE):
                draw, skipped = divmod(stretch * SWEEPS_AT_ONCE + offset - warmup, thinning)
                if 0 <= draw < settings.draws and skipped == thinning - 1:
                    sweep = jax.tree.map(partial(np.take, indices=offset, axis=0), drawn)
                    sums = jax.tree.map(np.add, sums, _terms(space.structure, sweep))
                    for name, value in recorder(sweep).items():
                        kept[name][chain, draw] = value
            checkpoint.save(step + 1, (states, sums, kept), step + 1 == last)
            progress((step + 1) * SWEEPS_AT_ONCE, last * SWEEPS_AT_ONCE)
        watched = np.stack([kept[name] for name in WATCHED])
        sweeps = last // settings.chains * SWEEPS_AT_ONCE
        if done > last:
            continue  # the checkpoint is from a later extension
        if extension == settings.extensions or not needs_more_sweeps(watched):
            break
        log.info("The chains have not converged after %d sweeps each, so they go on.", sweeps)

    draws = Draws(kept, recorder.labels)
    mean = jax.tree.map(lambda total: total / (settings.chains * settings.draws), sums)
    return Posterior(
        concentrations=jax.tree.map(np.multiply, mean.means, mean.totals),
        counts=mean.counts,
        breaks=mean.breaks,
        count_variances=jax.tree.map(
            lambda square, count: np.maximum(square - count**2, 0), mean.squared_counts, mean.counts
        ),
        diagnostics={
            "mcmc": convergence(watched),
            "chains": {"sweeps": sweeps, "thinning": thinning, **disagreements(draws)},
            "underivable": len(sentences) - len(usable),
        },
        draws=draws,
    )


def _terms(structure: Structure, draw: dict[str, Any]) -> _Sums:
    totals = {}
    for name, concentration in draw["concentrations"].items():
        row = structure.families[name].rows.row
        totals[name] = np.bincount(row, concentration)[row]
    means = jax.tree.map(np.divide, draw["concentrations"], totals)
    squares = jax.tree.map(lambda counts: counts.astype(float) ** 2, draw["counts"])
    return _Sums(means, draw["counts"], squares, totals, _breaks(draw["z"]))


def _breaks(z: Cells) -> Cells:
    return {name: value for name, value in z.items() if name.endswith(BREAKS)}
