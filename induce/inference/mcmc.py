"""The training loop for MCMC: chains of blocked Gibbs, in stretches that can be checkpointed."""

import logging
from collections.abc import Callable
from functools import partial
from itertools import compress
from typing import Any, NamedTuple

import jax
import numpy as np
from jax.sharding import Mesh
from numpyro.diagnostics import effective_sample_size, split_gelman_rubin
from numpyro.infer import MCMC

from induce.hypotheses.grammar_space import GrammarSpace
from induce.hypotheses.training_set import EncodedCorpus
from induce.inference.checkpoint import Checkpoint
from induce.inference.counting import derivable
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
R_HAT_LIMIT = 1.1
ESS_LIMIT = 20
WATCHED = ("log_likelihood", "share_of_dependents_before_head", "share_of_arguments")
"""Quantities that mean the same in every chain, whichever categories it has settled on."""


class _Sums(NamedTuple):
    """Sums over the kept draws, from which the posterior's moments come."""

    means: Cells
    counts: Cells
    squared_counts: Cells
    totals: Cells
    """For each cell, the total concentration of its Dirichlet."""
    breaks: Cells


@partial(stored_jit, static_argnames=["prior"])
def _start(key: jax.Array, structure: Structure, prior: Prior) -> GibbsState:
    return BlockedGibbs(prior).init(key, 0, None, (structure,), {})


@partial(stored_jit, static_argnames=["prior", "mesh"])
def _advance(
    state: GibbsState, structure: Structure, batch: Chunk, prior: Prior, mesh: Mesh
) -> tuple[GibbsState, dict[str, Any]]:
    mcmc = MCMC(
        BlockedGibbs(prior, mesh), num_warmup=0, num_samples=SWEEPS_AT_ONCE, progress_bar=False
    )
    mcmc.post_warmup_state = state
    mcmc.run(state.rng_key, structure, batch, extra_fields=("counts", "concentrations"))
    breaks = {name: value for name, value in mcmc.get_samples().items() if name.endswith(BREAKS)}
    return mcmc.last_state, mcmc.get_extra_fields() | {"breaks": breaks}


def fit_mcmc(
    space: GrammarSpace,
    corpus: EncodedCorpus,
    settings: Settings,
    prior: Prior,
    supervision: Supervision,
    checkpoint: Checkpoint,
    progress: Callable[[int, int], None],
) -> Posterior:
    """Run the chains one after another, and average their draws into a posterior."""
    sentences, taught = corpus.select(range(len(corpus))), supervision.tokens(space)
    usable = list(compress(sentences, derivable(space, sentences)))
    # Each copy of a tree has a derivation of its own, so the sweep stays exact.
    taught = list(compress(taught, derivable(space, taught))) * supervision.repeats
    longest = max([settings.max_length, *(len(tokens.words) for tokens in taught)])
    mesh, layout = all_devices(), Layout.for_length(longest)
    batch = deal(make_batch(usable + taught, layout, space.span_bias, mesh.size), mesh)
    structure = replicate(space.structure, mesh)
    sweeps = settings.warmup + settings.draws * settings.thinning
    stretches = -(-sweeps // SWEEPS_AT_ONCE)

    def start(chain: int) -> GibbsState:
        key = np.random.SeedSequence([settings.seed, chain]).generate_state(2)
        return _start(key, space.structure, prior)

    state = start(0)
    breaks = {name: value for name, value in state.z.items() if name.endswith(BREAKS)}
    like = _Sums(state.counts, state.counts, state.counts, state.counts, breaks)
    zero = jax.tree.map(lambda cells: np.zeros(cells.shape), like)
    watched = np.zeros((len(WATCHED), settings.chains, settings.draws))
    done, (state, sums, watched) = checkpoint.restore((state, zero, watched))
    watched = np.array(watched)
    for step in range(done, settings.chains * stretches):
        chain, stretch = divmod(step, stretches)
        state = replicate(state if stretch else start(chain), mesh)
        state, drawn = jax.device_get(_advance(state, structure, batch, prior, mesh))
        for offset in range(SWEEPS_AT_ONCE):
            past_warmup = stretch * SWEEPS_AT_ONCE + offset - settings.warmup
            kept, skipped = divmod(past_warmup, settings.thinning)
            if 0 <= kept < settings.draws and skipped == settings.thinning - 1:
                draw = jax.tree.map(partial(np.take, indices=offset, axis=0), drawn)
                sums = jax.tree.map(np.add, sums, _terms(space.structure, draw))
                watched[:, chain, kept] = _watch(space, draw)
        checkpoint.save(step + 1, (state, sums, watched), step + 1 == settings.chains * stretches)
        progress((step + 1) * SWEEPS_AT_ONCE, settings.chains * stretches * SWEEPS_AT_ONCE)

    mean = jax.tree.map(lambda total: total / (settings.chains * settings.draws), sums)
    return Posterior(
        concentrations=jax.tree.map(np.multiply, mean.means, mean.totals),
        counts=mean.counts,
        breaks=mean.breaks,
        count_variances=jax.tree.map(
            lambda square, count: np.maximum(square - count**2, 0), mean.squared_counts, mean.counts
        ),
        diagnostics={"mcmc": convergence(watched), "underivable": len(sentences) - len(usable)},
    )


def _terms(structure: Structure, draw: dict[str, Any]) -> _Sums:
    totals = {}
    for name, concentration in draw["concentrations"].items():
        row = structure.families[name].rows.row
        totals[name] = np.bincount(row, concentration)[row]
    means = jax.tree.map(np.divide, draw["concentrations"], totals)
    squares = jax.tree.map(lambda counts: counts.astype(float) ** 2, draw["counts"])
    return _Sums(means, draw["counts"], squares, totals, draw["breaks"])


def _watch(space: GrammarSpace, draw: dict[str, Any]) -> list[float]:
    counts = draw["counts"]["combinator"][space.structure.binary.cells["combinator"][:, 0]]
    kinds = np.array([(rule.head_right, rule.role == "argument") for rule in space.rules])
    return [draw["log_likelihood"], *counts @ kinds / max(counts.sum(), 1)]


def convergence(watched: np.ndarray) -> dict[str, dict[str, float | None]]:
    """Report split R-hat and effective size from [quantity, chain, draw]; None for a constant."""
    with np.errstate(all="ignore"):
        by_name = np.moveaxis(watched, 0, -1)
        r_hat, ess = split_gelman_rubin(by_name), effective_sample_size(by_name)
    # With very few draws, the estimate of the autocorrelation can make the size negative.
    ess = np.where(ess < 0, np.nan, np.minimum(ess, watched[0].size))
    names = [name.replace("_", " ") for name in WATCHED]
    if (r_hat > R_HAT_LIMIT).any():
        log.warning(
            "The chains disagree on the %s (R-hat %.2f, above %s), so they have not mixed and "
            "intervals are rough. Raise --warmup; if they stay apart they have found different "
            "grammars, and more --chains will average over more of those.",
            names[np.nanargmax(r_hat)],
            np.nanmax(r_hat),
            R_HAT_LIMIT,
        )
    elif (ess < ESS_LIMIT).any():
        log.warning(
            "The draws are worth only %.0f independent ones for the %s. Raise --draws.",
            np.nanmin(ess),
            names[np.nanargmin(ess)],
        )
    return {
        name: {"r_hat": _finite(r_hat[index]), "ess": _finite(ess[index])}
        for index, name in enumerate(WATCHED)
    }


def _finite(value: float) -> float | None:
    return float(value) if np.isfinite(value) else None
