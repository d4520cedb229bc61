"""The posterior of `hdp.prior` given derivations that are known, and so given fixed counts.

Only the bases are then in doubt: given them, each Dirichlet is its prior plus its counts.
"""

import numpy as np

from . import svi
from .sticks import BREAKS, break_counts
from .structure import Cells


def ascend(
    prior: svi.Conjugate, counts: Cells, steps: int, learns_alphas: bool
) -> tuple[svi.Conjugate, svi.State]:
    """SVI at a full batch, with no chart to run. The prior comes back with any learned alphas."""
    state = svi.empty_state(prior)
    most = {name: np.full_like(f.alpha, 1e6) for name, f in prior.structure.shared.items()}
    for _ in range(steps):
        state = svi.move(prior, state, counts)
        if learns_alphas:
            prior = svi.with_alphas(prior, svi.best_alphas(prior, state, most))
    return prior, state


def sweep(rng: np.random.Generator, prior: svi.Conjugate, state: svi.State) -> svi.State:
    """One sweep of `gibbs` with the derivations held: draw the tables, and then the breaks."""
    before = svi.guide_parameters(prior, state)
    breaks = {}
    for name, family in prior.structure.shared.items():
        customers = np.rint(state.counts[name]).astype(int)
        cell = np.repeat(np.arange(len(customers)), customers)
        earlier = np.arange(len(cell)) - (customers.cumsum() - customers)[cell]
        weight = np.maximum(before[name] - state.counts[name], 1e-300)[cell]
        opens = rng.random(len(cell)) * (weight + earlier) <= weight
        tables = np.bincount(cell, opens, len(customers))
        breaks[name + BREAKS] = rng.beta(*prior.betas[name + BREAKS] + break_counts(family, tables))
    return svi.State(breaks, state.counts)
