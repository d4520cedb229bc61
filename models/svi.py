"""Natural-gradient SVI (Hoffman et al. 2013). With a full batch it is coordinate ascent.

A step is several small compiled functions, each working on all families at once. One large
function would compile the same special functions again for every family and every use.
"""

from functools import partial
from typing import NamedTuple

import jax
import jax.numpy as jnp
from jax import Array
from jax.scipy.special import betaln, digamma
from jax.sharding import Mesh
from jaxtyping import Float

from . import hdp
from .batch import Chunk
from .chart import Weights
from .counts import tuned_counts
from .dirichlet import LogDirichlet
from .hdp import BREAKS, Prior, Priors, mean_breaks, priors_given
from .sticks import break_counts
from .structure import Cells, Structure, cell_counts, chart_weights, join, split, zero_cells


class State(NamedTuple):
    """Each Dirichlet of the guide is its prior given `breaks`, plus `counts`."""

    breaks: Cells
    counts: Cells


UNIFORM, TAGS, FULL = range(3)


class Step(NamedTuple):
    """How to use a batch."""

    scale: float = 1.0
    """Sentences in the corpus per sentence in the batch."""
    rate: float = 1.0
    """How far to move towards the batch's optimum."""
    stage: int = FULL
    """UNIFORM and TAGS, which ignore all probabilities or those of words, find a starting point."""


@partial(jax.jit, static_argnames="prior")
def empty_state(structure: Structure, prior: Prior = hdp.prior) -> State:
    return State(mean_breaks(structure, prior), zero_cells(structure))


def guide_parameters(structure: Structure, state: State, prior: Prior = hdp.prior) -> Cells:
    """`state` as the `start` of `hdp.guide`."""
    dirichlets = priors_given(structure, state.breaks, prior).dirichlets
    return state.breaks | _add({n: d.concentration for n, d in dirichlets.items()}, state.counts)


def update(
    structure: Structure,
    state: State,
    batch: Chunk,
    step: Step = Step(),  # noqa: B008
    prior: Prior = hdp.prior,
    mesh: Mesh | None = None,
) -> tuple[State, Float[Array, ""]]:
    """The next state, and the ELBO of the one given. Sums of log-gammas need `jax.enable_x64`."""
    priors = priors_given(structure, state.breaks, prior)
    weights, used = _expect(structure, state.counts, priors, step.stage)
    total, found = tuned_counts(structure.rules, weights, batch, mesh)
    proposed = _propose(structure, state.counts, priors, found, step)
    # Moving the breaks is a sure ascent only where counts are 0 or at least 1, so it is checked.
    stayed = State(state.breaks, proposed.counts)
    gains = (
        _log_evidence(proposed, priors_given(structure, proposed.breaks, prior)),
        _log_evidence(stayed, priors),
    )
    elbo = _elbo(step.scale, total, used, _log_evidence(state, priors))
    return _choose(proposed, stayed, *gains), elbo


@jax.jit
def _add(first: Cells, second: Cells) -> Cells:
    return jax.tree.map(jnp.add, first, second)


@jax.jit
def _expect(
    structure: Structure, counts: Cells, priors: Priors, stage: int
) -> tuple[Weights, Float[Array, ""]]:
    """The chart's weights under the guide, and the expected log-probability of `counts`."""
    logs = priors.joined().given(join(counts)).mean
    staged = {
        name: jnp.where(stage >= (FULL if name == "word" else TAGS), value, 0)
        for name, value in split(logs, counts).items()
    }
    return chart_weights(structure, staged), join(counts) @ logs


@jax.jit
def _propose(
    structure: Structure, counts: Cells, priors: Priors, found: Weights, step: Step
) -> State:
    """New counts, and each base at its posterior mean given the expected numbers of tables."""
    new = step.scale * join(cell_counts(structure, found))
    moved = (1 - step.rate) * join(counts) + step.rate * new
    # Antoniak (1974): n draws of a dish with prior weight c fill this many tables.
    weight = priors.joined().concentration
    tables = split(weight * (digamma(weight + moved) - digamma(weight)), counts)
    breaks = {}
    for site, shapes in priors.betas.items():
        name = site.removesuffix(BREAKS)
        taken, kept = shapes + break_counts(structure.shared[name], tables[name])
        breaks[site] = taken / (taken + kept)
    return State(breaks, split(moved, counts))


@jax.jit
def _log_evidence(state: State, priors: Priors) -> Cells:
    """For each family, the density of its counts and breaks with the Dirichlets summed out."""
    before: LogDirichlet = priors.joined()
    by_row = before.given(join(state.counts)).log_normalisers - before.log_normalisers
    rows = {name: dirichlet.rows.last for name, dirichlet in priors.dirichlets.items()}
    evidence = {name: own.sum() for name, own in split(by_row, rows).items()}
    if state.breaks:
        # In logit space, like `hdp.point_mass`.
        point, (taken, kept) = join(state.breaks), join(priors.betas)
        density = taken * jnp.log(point) + kept * jnp.log1p(-point) - betaln(taken, kept)
        for site, own in split(density, state.breaks).items():
            evidence[site.removesuffix(BREAKS)] += own.sum()
    return evidence


@jax.jit
def _elbo(scale: float, total: Array, used: Array, evidence: Cells) -> Float[Array, ""]:
    return scale * total - used + sum(evidence.values())


@jax.jit
def _choose(first: State, second: State, for_first: Cells, for_second: Cells) -> State:
    better = {name + BREAKS: for_first[name] >= for_second[name] for name in for_first}
    breaks = {n: jnp.where(better[n], first.breaks[n], second.breaks[n]) for n in first.breaks}
    return State(breaks, first.counts)
