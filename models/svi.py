"""Natural-gradient SVI (Hoffman et al. 2013). With a full batch it is coordinate ascent."""

from functools import partial
from typing import NamedTuple

import jax
import jax.numpy as jnp
from jax import Array
from jax.scipy.special import digamma
from jax.sharding import Mesh
from jaxtyping import Float

from models import hdp
from models.batch import Chunk
from models.counts import expected_counts
from models.dirichlet import LogDirichlet
from models.hdp import BREAKS, Prior, point_mass, priors_given
from models.sticks import break_counts
from models.structure import Cells, Shared, Structure, cell_counts, chart_weights, zero_cells


class State(NamedTuple):
    """Each Dirichlet of the guide is its prior given `breaks`, plus `counts`."""

    breaks: Cells
    counts: Cells


class Step(NamedTuple):
    """How to use a batch."""

    scale: float = 1.0
    """Sentences in the corpus per sentence in the batch."""
    rate: float = 1.0
    """How far to move towards the batch's optimum."""
    stage: int = 2
    """UNIFORM, TAGS or FULL. The first two only find a starting point."""


UNIFORM, TAGS, FULL = range(3)


@partial(jax.jit, static_argnames="prior")
def empty_state(structure: Structure, prior: Prior = hdp.prior) -> State:
    priors = priors_given(structure, {}, prior)
    breaks = {
        name: site.mean.astype(float) for name, site in priors.items() if name.endswith(BREAKS)
    }
    return State(breaks, zero_cells(structure))


def posteriors(
    structure: Structure, state: State, prior: Prior = hdp.prior
) -> dict[str, LogDirichlet]:
    priors = priors_given(structure, state.breaks, prior)
    return {
        name: LogDirichlet(priors[name].concentration + counts, priors[name].rows)
        for name, counts in state.counts.items()
    }


@partial(jax.jit, static_argnames="prior")
def guide_parameters(structure: Structure, state: State, prior: Prior = hdp.prior) -> Cells:
    """`state` as the `start` of `hdp.guide`."""
    guides = posteriors(structure, state, prior)
    return state.breaks | {name: guide.concentration for name, guide in guides.items()}


@partial(jax.jit, static_argnames=("prior", "mesh"))
def update(
    structure: Structure,
    state: State,
    batch: Chunk,
    step: Step = Step(),  # noqa: B008
    prior: Prior = hdp.prior,
    mesh: Mesh | None = None,
) -> tuple[State, Float[Array, ""]]:
    """The next state, and the ELBO of the one given."""
    priors, guides = (
        priors_given(structure, state.breaks, prior),
        posteriors(structure, state, prior),
    )
    logs = {name: guide.mean for name, guide in guides.items()}
    used = {
        name: jnp.where(step.stage >= (FULL if name == "word" else TAGS), value, 0)
        for name, value in logs.items()
    }
    total, found = expected_counts(structure.rules, chart_weights(structure, used), batch, mesh)

    elbo = step.scale * total
    for name, value in logs.items():
        elbo += priors[name].log_prob(value) - guides[name].log_prob(value)
    for name, point in state.breaks.items():
        elbo += priors[name].log_prob(point) - point_mass(point).log_density

    counts = jax.tree.map(
        lambda old, new: (1 - step.rate) * old + step.rate * step.scale * new,
        state.counts,
        cell_counts(structure, found),
    )
    return State(_update_breaks(structure, State(state.breaks, counts), prior), counts), elbo


def _update_breaks(structure: Structure, state: State, prior: Prior) -> Cells:
    """Move each base to the mean of its posterior given the expected numbers of tables."""
    priors, proposed = priors_given(structure, state.breaks, prior), {}
    for name, family in structure.families.items():
        if isinstance(family, Shared):
            # Antoniak (1974): n draws of a dish with prior weight c fill this many tables.
            weight, beta = priors[name].concentration, priors[name + BREAKS].base_dist
            tables = weight * (digamma(weight + state.counts[name]) - digamma(weight))
            own, later = break_counts(family.per_piece(tables), family.sticks)
            taken = beta.concentration1 + own
            proposed[name + BREAKS] = taken / (taken + beta.concentration0 + later)

    def evidence(breaks: Cells, site: str) -> Array:
        priors, name = priors_given(structure, breaks, prior), site.removesuffix(BREAKS)
        posterior = LogDirichlet(priors[name].concentration + state.counts[name], priors[name].rows)
        density = priors[site].log_prob(breaks[site]) - point_mass(breaks[site]).log_density
        return posterior.log_normaliser - priors[name].log_normaliser + density

    # The step is a sure ascent only where counts are 0 or at least 1, so it is checked.
    return {
        site: jnp.where(
            evidence(proposed, site) >= evidence(state.breaks, site), new, state.breaks[site]
        )
        for site, new in proposed.items()
    }
