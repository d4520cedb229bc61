"""HDP-CCG (Bisk and Hockenmaier 2013) as a NumPyro model, with its conjugate guide."""

from collections.abc import Callable
from typing import Any

import jax.numpy as jnp
import numpyro
import numpyro.distributions as dist
from numpyro import handlers

from models.batch import Chunk
from models.counts import log_likelihood
from models.dirichlet import ExpectedLogDirichlet, LogDirichlet
from models.sticks import broken_pieces, stick_weights
from models.structure import Cells, Flat, Shared, Structure, chart_weights, zero_cells

Prior = Callable[[Structure], Cells]
BREAKS = "_breaks"


def prior(structure: Structure) -> Cells:
    """Draw every probability of the grammar. All methods of inference read their priors here."""
    return {
        name: draw(name, structure.families[name])
        for name in (
            "root",  # p(symbol at the root)
            "expansion",  # p(word, head left or head right given the parent)
            "argument",  # p(other child given the parent and side), around beta_arg
            "combinator",  # p(combinator given the parent, side and other child)
            "punctuation",  # p(punctuation between the children given the other child and rule)
            "tag",  # p(tag given the symbol), around beta_tag
            "word",  # p(word given the category and tag), around W0[tag]
        )
    }


def draw(name: str, family: Flat | Shared) -> Any:
    """The log-probabilities of a family: DP(alpha, base) with base ~ GEM(gamma), or flat."""
    if isinstance(family, Flat):
        return numpyro.sample(name, LogDirichlet(family.concentration, family.rows))
    gamma = jnp.asarray(family.gamma)[jnp.asarray(family.sticks.row)[broken_pieces(family.sticks)]]
    breaks = numpyro.sample(name + BREAKS, dist.Beta(1.0, gamma).to_event(1))
    base = stick_weights(jnp.asarray(breaks), family.sticks)
    return numpyro.sample(name, LogDirichlet(family.around(base), family.rows))


def model(structure: Structure, batch: Chunk, prior: Prior = prior) -> None:
    """The prior, times the weight of the sentences with their derivations summed out."""
    weights = chart_weights(structure, prior(structure))
    numpyro.factor("sentences", log_likelihood(structure.rules, weights, batch))


def guide(
    structure: Structure,
    batch: Chunk,
    prior: Prior = prior,
    *,
    start: Cells,
    expected: bool = False,
) -> None:
    """A Dirichlet for each row and a point for each break, from the parameters in `start`.

    With `expected`, each Dirichlet gives E[log theta] in place of a draw. `Trace_ELBO` is then
    exactly the mean-field bound that `models.svi` climbs.
    """
    factor = ExpectedLogDirichlet if expected else LogDirichlet
    for name, value in start.items():
        if name.endswith(BREAKS):
            point = numpyro.param(f"q_{name}", value, constraint=dist.constraints.unit_interval)
            numpyro.sample(name, point_mass(point))
        else:
            concentration = numpyro.param(f"q_{name}", value, constraint=dist.constraints.positive)
            numpyro.sample(name, factor(concentration, structure.families[name].rows))


def point_mass(breaks: Any) -> dist.Delta:
    """A point in logit space, where the best break is never 0 or 1."""
    return dist.Delta(breaks, -(jnp.log(breaks) + jnp.log1p(-breaks)).sum(), event_dim=1)


def priors_given(structure: Structure, breaks: Cells, prior: Prior = prior) -> dict[str, Any]:
    """The distribution at each site of `prior`, given the breaks. Missing ones take their mean."""
    cells = zero_cells(structure)

    def value(site: dict[str, Any]) -> Any:
        name = site["name"]
        return cells[name] if name in cells else breaks[name] if breaks else site["fn"].mean

    with handlers.block():
        sites = handlers.trace(handlers.substitute(prior, substitute_fn=value)).get_trace(structure)
    return {name: site["fn"] for name, site in sites.items()}
