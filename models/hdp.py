"""HDP-CCG (Bisk and Hockenmaier 2013) as a NumPyro model, with its conjugate guide."""

from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
import numpyro
import numpyro.distributions as dist
from jaxtyping import Float

from .arrays import namespace
from .batch import Chunk
from .counts import log_likelihood
from .dirichlet import Breaks, ExpectedLogDirichlet, LogDirichlet
from .sticks import BREAKS, broken_pieces, stick_weights
from .structure import Cells, Flat, Shared, Structure, chart_weights

Prior = Callable[[Structure], Cells]
CELL = "_cell"
"""The suffix that turns a site's name into that of its dimension, as ArviZ shows it."""
# NumPyro also runs a model outside `jit`, where each call would compile the chart again.
_log_likelihood = jax.jit(log_likelihood)


def prior(structure: Structure) -> Cells:
    """Draw every probability of the grammar. All methods of inference read their priors here.

    A parent symbol P expands as a word, or as a head child beside another child Y. A family has a
    row for each value of what it is conditioned on, and each draw is of log-probabilities.
    """
    family = structure.families

    # beta_arg ~ GEM(gamma), over symbols;  theta(Y | P, side) ~ DP(alpha, beta_arg)
    beta_arg = gem("argument", family["argument"])
    argument = dirichlet_process("argument", family["argument"], beta_arg)

    # beta_tag ~ GEM(gamma), over tags;  theta(tag | P) ~ DP(alpha, beta_tag)
    beta_tag = gem("tag", family["tag"])
    tag = dirichlet_process("tag", family["tag"], beta_tag)

    # W0[tag] ~ GEM(gamma), over its words;  theta(word | category, tag) ~ DP(alpha, W0[tag])
    w0 = gem("word", family["word"])
    word = dirichlet_process("word", family["word"], w0)

    return {
        "root": draw("root", family["root"]),  # P at the top
        "expansion": draw("expansion", family["expansion"]),  # word, left or right | P
        "argument": argument,
        "combinator": draw("combinator", family["combinator"]),  # rule | P, side, Y
        "punctuation": draw("punctuation", family["punctuation"]),  # a mark between | Y, its role
        "tag": tag,
        "word": word,
    }


def gem(name: str, family: Flat | Shared) -> Float[Any, " piece"] | None:
    """Draw a family's bases by stick-breaking, V ~ Beta(1, gamma). A flat family has none."""
    if isinstance(family, Flat):
        return None
    xp = namespace(family)
    gamma = xp.asarray(family.gamma)[xp.asarray(family.sticks.row)[broken_pieces(family.sticks)]]
    breaks = _sample(name + BREAKS, Breaks(gamma).to_event(1))
    return stick_weights(breaks, family.sticks)


def dirichlet_process(
    name: str, family: Flat | Shared, base: Float[Any, " piece"] | None
) -> Float[Any, " cell"]:
    """Draw each row from DP(alpha, base), or without sharing from a Dirichlet of its own."""
    concentration = family.concentration if isinstance(family, Flat) else family.around(base)
    return _sample(name, LogDirichlet(concentration, family.rows))


def _sample(name: str, distribution: dist.Distribution) -> Any:
    return numpyro.sample(name, distribution, infer={"event_dims": [name + CELL]})


def draw(name: str, family: Flat | Shared) -> Float[Any, " cell"]:
    """Draw the log-probabilities of any one family, with its base if it has one."""
    return dirichlet_process(name, family, gem(name, family))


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
    """A point mass on `breaks`, taken in logit space, where the best break is never 0 or 1."""
    return dist.Delta(breaks, -(jnp.log(breaks) + jnp.log1p(-breaks)).sum(), event_dim=1)
