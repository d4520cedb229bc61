"""HDP-CCG (Bisk and Hockenmaier 2013) as a NumPyro model, with its conjugate guide."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpyro
import numpyro.distributions as dist
from jax import Array
from jaxtyping import Float
from numpyro import handlers

from .batch import Chunk
from .counts import log_likelihood
from .dirichlet import ExpectedLogDirichlet, LogDirichlet
from .sticks import broken_pieces, stick_weights
from .structure import Cells, Flat, Shared, Structure, chart_weights, zero_cells

Prior = Callable[[Structure], Cells]
BREAKS = "_breaks"
# NumPyro also runs a model outside `jit`, where each call would compile the chart again.
_log_likelihood = jax.jit(log_likelihood)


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
    numpyro.factor("sentences", _log_likelihood(structure.rules, weights, batch))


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


class Priors(NamedTuple):
    """What a prior says at each of its sites, given the breaks."""

    dirichlets: dict[str, LogDirichlet]
    betas: dict[str, Float[Array, "2 _cut"]]
    """The two shapes of each break."""

    def joined(self) -> LogDirichlet:
        """Over the cells of `structure.join`."""
        return LogDirichlet.joined(self.dirichlets[name] for name in sorted(self.dirichlets))


@partial(jax.jit, static_argnames="prior")
def priors_given(structure: Structure, breaks: Cells, prior: Prior = prior) -> Priors:
    """Read `prior` for the conjugate methods. Sticks that `breaks` lacks take their mean."""
    zero, found = zero_cells(structure), Priors({}, {})

    def read(site: dict[str, Any]) -> Any:
        name, distribution = site["name"], site["fn"]
        beta = distribution
        while isinstance(beta, dist.Independent | dist.ExpandedDistribution):
            beta = beta.base_dist
        if name in zero and isinstance(distribution, LogDirichlet):
            found.dirichlets[name] = distribution
            return zero[name]
        if name.endswith(BREAKS) and isinstance(beta, dist.Beta):
            shapes = beta.concentration1, beta.concentration0
            found.betas[name] = jnp.stack(
                [jnp.full(distribution.shape(), s, float) for s in shapes]
            )
            return breaks.get(name, distribution.mean)
        if site["type"] == "sample":
            raise ValueError(
                f"The site '{name}' is not a family's LogDirichlet or the Beta of its breaks, so "
                "it has no closed-form update. Fit this prior with numpyro.infer.SVI or NUTS."
            )
        return None

    with handlers.block():
        handlers.substitute(prior, substitute_fn=read)(structure)
    return found


def mean_breaks(structure: Structure, prior: Prior = prior) -> Cells:
    betas = priors_given(structure, {}, prior).betas
    return {site: taken / (taken + kept) for site, (taken, kept) in betas.items()}
