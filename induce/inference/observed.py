"""Infer the posterior of a grammar whose derivations are known."""

from collections.abc import Iterator
from itertools import islice

import jax
import numpy as np

from induce.inference.posterior import Posterior
from induce.maths import Cells, Prior, Structure, hdp, observed, read_prior, svi
from induce.settings import Settings

STEPS = 10
"""The steps of SVI. The counts never change, so the bases and alphas have settled by then."""
WARMUP, DRAWS = 20, 100
"""The sweeps of each chain. With the derivations held, it forgets its start within a few."""


def fit_observed(
    structure: Structure, counts: Cells, settings: Settings, prior: Prior | None
) -> Posterior:
    """Fit the model by the method of `settings`. MCMC keeps the alphas that SVI learned."""
    prior = prior or hdp.prior
    learns = prior is hdp.prior and settings.alpha is None
    conjugate, state = observed.ascend(read_prior(structure, prior), counts, STEPS, learns)
    parameters = svi.guide_parameters(conjugate, state)
    if settings.inference == "mcmc":
        total = jax.tree.map(np.zeros_like, parameters)
        for chain in range(settings.chains):
            states = _chain(np.random.default_rng([settings.seed, chain]), conjugate, state)
            for drawn in islice(states, WARMUP, WARMUP + DRAWS):
                total = jax.tree.map(np.add, total, svi.guide_parameters(conjugate, drawn))
        parameters = {name: value / (settings.chains * DRAWS) for name, value in total.items()}
    return Posterior(
        {name: parameters[name] for name in counts},
        counts,
        {name: parameters[name] for name in state.breaks},
    )


def _chain(
    rng: np.random.Generator, prior: "svi.Conjugate", state: "svi.State"
) -> Iterator["svi.State"]:
    while True:
        yield (state := observed.sweep(rng, prior, state))
