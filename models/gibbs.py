"""Blocked Gibbs sampling as a NumPyro kernel.

The target is the posterior of `hdp.model`: the prior times each sentence's total weight. Fixed
factors (preferences, brackets) are part of that weight and are not renormalised. They do not
depend on the parameters, so given the derivations every conditional is still conjugate.
"""

from functools import partial
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
from jax import Array
from jax.sharding import Mesh
from jaxtyping import Float, Int
from numpyro.infer.mcmc import MCMCKernel
from numpyro.util import is_prng_key

from . import hdp
from .batch import Chunk
from .chart import inside, log_totals
from .conjugate import priors_given, read_prior
from .counts import sum_over_chunks
from .derivations import count_derivations, read_derivations
from .dirichlet import LogDirichlet, log_gamma
from .hdp import Prior
from .ragged import Ragged
from .rules import Rules
from .sticks import BREAKS, break_counts
from .structure import Cells, Structure, cell_counts, chart_weights, join, split, zero_cells
from .weights import Weights

LEAST_CONCENTRATION = 0.5
"""The floor on every Dirichlet's parameters in the first half of warm-up.

A cell with a far smaller one is almost never used again once its count is 0. Without the floor,
the luck of the first sweeps decides which categories of a tag a chain can keep.
"""


class GibbsState(NamedTuple):
    z: Cells
    """A value for each site of the prior."""
    counts: Cells
    """The uses of each cell in the derivations from which `z` was drawn."""
    concentrations: Cells
    """The parameters of the Dirichlets behind `z`, whose means best estimate the posterior mean."""
    log_likelihood: Float[Array, ""]
    """The log weight of the sentences under the previous `z`."""
    rng_key: Array
    floored_sweeps: Int[Array, ""]
    """How many more sweeps have `LEAST_CONCENTRATION`. All later ones are exact."""


class BlockedGibbs(MCMCKernel):
    """A kernel that draws derivations, table counts, sticks and Dirichlets in turn.

    `MCMC(BlockedGibbs(), ...).run(key, structure, batch)` takes the arguments of `hdp.model`, and
    a `prior` among them comes before the kernel's own. A chain starts from `init_params`, or
    without them from derivations drawn uniformly, up to the fixed factors. The first half of
    `num_warmup` keeps rare cells in use, and is not exact: see `LEAST_CONCENTRATION`.

    Under `chain_method="vectorized"`, NumPyro hands the kernel a key for each chain, and every
    array of the state then has a leading axis of chains.
    """

    sample_field = "z"
    default_fields = ("z", "log_likelihood")

    def __init__(self, prior: Prior = hdp.prior, mesh: Mesh | None = None) -> None:
        self.prior, self.mesh = prior, mesh

    def model(self, structure: Structure, batch: Chunk, prior: Prior | None = None) -> None:
        """The NumPyro model whose posterior this samples. ArviZ reads its sites."""
        hdp.model(*self._arguments(structure, batch, prior))

    def init(
        self, rng_key: Array, num_warmup: Any, init_params: Any, model_args: Any, model_kwargs: Any
    ) -> GibbsState:
        structure, _, prior = self._arguments(*model_args, **model_kwargs)
        if not any(isinstance(leaf, jax.core.Tracer) for leaf in jax.tree.leaves(structure)):
            read_prior(structure, prior)  # refuses a prior for which the sweep would be wrong
        zero, betas = zero_cells(structure, jnp), priors_given(structure, {}, prior).betas
        means = {site: jnp.asarray(taken / (taken + kept)) for site, (taken, kept) in betas.items()}

        def start(key: Array, given: Cells | None) -> GibbsState:
            z = zero | means if given is None else given
            return GibbsState(z, zero, zero, jnp.zeros(()), key, jnp.int32(num_warmup // 2))

        return (start if is_prng_key(rng_key) else jax.vmap(start))(rng_key, init_params)

    def sample(self, state: GibbsState, model_args: Any, model_kwargs: Any) -> GibbsState:
        arguments = self._arguments(*model_args, **model_kwargs)

        def advance(chain: GibbsState) -> GibbsState:
            return sweep(chain, *arguments, self.mesh)

        return (advance if is_prng_key(state.rng_key) else jax.vmap(advance))(state)

    def _arguments(
        self, structure: Structure, batch: Any = None, prior: Prior | None = None
    ) -> tuple[Structure, Any, Prior]:
        return structure, batch, prior or self.prior


@partial(jax.jit, static_argnames=("prior", "mesh"))
def sweep(
    state: GibbsState,
    structure: Structure,
    batch: Chunk,
    prior: Prior = hdp.prior,
    mesh: Mesh | None = None,
) -> GibbsState:
    key, for_trees, for_parameters = jax.random.split(state.rng_key, 3)

    def count(
        rules: Rules, weights: Weights, chunk: Chunk, uniforms: Array
    ) -> tuple[Array, Weights]:
        chart = inside(rules, weights, chunk)
        totals = log_totals(chart, weights, chunk)
        nodes = read_derivations(rules, weights, chunk, chart, uniforms)
        return totals, count_derivations(nodes, weights, chunk, totals)

    chunks, tokens = batch.words.shape
    uniforms = jax.random.uniform(for_trees, (chunks, 1, tokens, 2), jnp.float32)
    weights = chart_weights(structure, {name: state.z[name] for name in structure.families})
    total, uses = sum_over_chunks(count, structure.rules, weights, batch, uniforms, mesh)
    counts = cell_counts(structure, uses)
    breaks = {name: value for name, value in state.z.items() if name.endswith(BREAKS)}
    floor = jnp.where(state.floored_sweeps > 0, LEAST_CONCENTRATION, 0)
    z, concentrations = draw_parameters(
        for_parameters, structure, breaks, counts, chunks * tokens, prior, floor
    )
    return GibbsState(
        z, counts, concentrations, total, key, jnp.maximum(state.floored_sweeps - 1, 0)
    )


def draw_parameters(
    key: Array,
    structure: Structure,
    breaks: Cells,
    counts: Cells,
    most: int,
    prior: Prior,
    floor: Any = 0,
) -> tuple[Cells, Cells]:
    """Draw new sticks and then new Dirichlets. No family has more than `most` counts in all."""
    for_tables, for_breaks, for_rows = jax.random.split(key, 3)
    priors = priors_given(structure, breaks, prior)
    if breaks:
        shared = {name: counts[name] for name in structure.shared if name + BREAKS in breaks}
        weight = join({name: priors.dirichlets[name].concentration for name in shared})
        tables = draw_tables(for_tables, weight, join(shared), most * len(shared))
        shapes = dict(priors.betas)
        for name, opened in split(tables, shared).items():
            shapes[name + BREAKS] += break_counts(structure.shared[name], opened)
        taken, kept = log_gamma(for_breaks, join(shapes))
        breaks = split(jax.nn.sigmoid(taken - kept), breaks)
        priors = priors_given(structure, breaks, prior)
    # All families are drawn as one distribution, whose special functions then compile only once.
    dirichlets = priors.dirichlets
    posterior = join({name: dirichlets[name].concentration for name in dirichlets}) + join(counts)
    posterior = jnp.maximum(posterior, floor)
    rows = Ragged.joined([dirichlets[name].rows for name in sorted(dirichlets)])
    z = breaks | split(LogDirichlet(posterior, rows).sample(for_rows), counts)
    return z, split(posterior, counts)


@partial(jax.jit, static_argnames="most")
def draw_tables(
    key: Array, weight: Float[Array, " cell"], counts: Float[Array, " cell"], most: int
) -> Float[Array, " cell"]:
    """Draw Chinese restaurant tables: a dish's customer i opens one with chance c / (c + i)."""
    customers = jnp.round(counts).astype(jnp.int32)
    cell = jnp.repeat(jnp.arange(len(counts)), customers, total_repeat_length=most)
    earlier = jnp.arange(most) - (jnp.cumsum(customers) - customers)[cell]
    opens = jax.random.uniform(key, (most,)) * (weight[cell] + earlier) <= weight[cell]
    return jnp.zeros_like(counts).at[cell].add(opens & (earlier < customers[cell]))
