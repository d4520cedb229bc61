"""Natural-gradient SVI (Hoffman et al. 2013). With a full batch it is coordinate ascent.

The chart, which is the work, runs on JAX. The closed-form updates follow the vocabulary in shape,
and run on NumPy in double precision.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from jaxtyping import Float
from scipy.special import betaln, digamma, gammaln

from .counts import Counts
from .sticks import BREAKS, break_counts, stick_weights
from .structure import Cells, Flat, Structure, cell_counts, chart_weights, zero_cells
from .weights import Weights


class Conjugate(NamedTuple):
    """A prior with closed-form updates: see `conjugate.read_prior`."""

    structure: Structure
    """The model's structure, with the concentrations that this prior gives its families."""
    betas: Cells
    """The two shapes of each break."""


class State(NamedTuple):
    """The guide's state. Each of its Dirichlets is the prior given `breaks`, plus `counts`."""

    breaks: Cells
    counts: Cells


LEAST_LOG = -28.0
"""A floor on E[log theta]. What nothing has used would underflow, and could never be used again."""
LEAST_ALPHA, ALPHA_STEPS = 1.0, (1, 1 / 16, 1 / 4, 0.6, 0.85, 1.2, 2)
UNIFORM, TAGS, FULL = range(3)
"""The stages of a fit. To find a start, UNIFORM ignores all probabilities and TAGS the words'."""


def empty_state(prior: Conjugate) -> State:
    breaks = {site: taken / (taken + kept) for site, (taken, kept) in prior.betas.items()}
    return State(breaks, zero_cells(prior.structure))


def guide_parameters(prior: Conjugate, state: State) -> Cells:
    """Turn `state` into the parameters that `hdp.guide` takes as its `start`."""
    breaks, counts = state
    return breaks | {name: _before(prior, name, breaks) + counts[name] for name in counts}


def expected_logs(prior: Conjugate, state: State, stage: int = FULL) -> Cells:
    """E[log theta] under the guide, and 0 for what the `stage` ignores."""
    logs = {}
    for name, counts in state.counts.items():
        logs[name], rows = np.zeros(len(counts)), prior.structure.families[name].rows
        if stage >= (FULL if name == "word" else TAGS):
            after = _before(prior, name, state.breaks) + counts
            logs[name] = np.maximum(digamma(after) - digamma(rows.sum(after))[rows.row], LEAST_LOG)
    return logs


def estimate(
    prior: Conjugate,
    state: State,
    count: Callable[[Weights], Counts],
    stage: int = FULL,
    scale: float = 1.0,
) -> tuple[Cells, float]:
    """Estimate a batch's counts under `state`, and the ELBO of a corpus `scale` times as large.

    `count` runs the chart over the batch.
    """
    logs = expected_logs(prior, state, stage)
    total, uses = count(chart_weights(prior.structure, logs))
    elbo = scale * float(total) + sum(
        _log_evidence(prior, name, state.breaks, counts) - float((counts * logs[name]).sum())
        for name, counts in state.counts.items()
    )
    return cell_counts(prior.structure, uses), elbo


def move(prior: Conjugate, state: State, counts: Cells, rate: float = 1.0) -> State:
    """Go `rate` of the way to `counts`, and put each base at its mean given the expected tables."""
    moved = {name: (1 - rate) * old + rate * counts[name] for name, old in state.counts.items()}
    breaks = dict(state.breaks)
    for name, family in prior.structure.shared.items():
        site, uses, weight = name + BREAKS, moved[name], _before(prior, name, breaks)
        # The expected tables that the draws of a dish with this prior weight fill (Antoniak 1974).
        tables = weight * (digamma(weight + uses) - digamma(weight))
        taken, kept = prior.betas[site] + break_counts(family, tables)
        proposed = breaks | {site: taken / (taken + kept)}
        # This is a sure ascent only where counts are 0 or at least 1, so it is checked.
        if _log_evidence(prior, name, proposed, uses) >= _log_evidence(prior, name, breaks, uses):
            breaks = proposed
    return State(breaks, moved)


def best_alphas(prior: Conjugate, state: State, most: Cells) -> Cells:
    """Scale the alphas of the rows around each base by the step that makes their counts likeliest.

    None goes above `most`. The present alpha is among those tried, so the ELBO cannot fall.
    """
    alphas = {}
    for name, family in prior.structure.shared.items():
        counts, row, alpha = state.counts[name], family.rows.row, family.alpha.astype(float)
        base = family.sticks.row[family.piece[np.append([0], family.rows.last[:-1] + 1)]]
        used, totals = np.flatnonzero(counts > 1e-9), family.rows.sum(counts)
        shares = (_before(prior, name, state.breaks) / alpha[row])[used]
        tried = np.outer(ALPHA_STEPS, alpha).clip(np.minimum(LEAST_ALPHA, most[name]), most[name])
        densities: list[np.ndarray] = []
        for candidate in tried:
            weights = candidate[row[used]] * shares
            by_cell = gammaln(weights + counts[used]) - gammaln(weights)
            by_row = np.bincount(row[used], by_cell, len(alpha)) + gammaln(candidate)
            densities.append(np.bincount(base, by_row - gammaln(candidate + totals)))
        densities[0] = densities[0] + 1e-3  # Where the counts say nothing, alpha stays.
        best = np.argmax(densities, 0)[base]
        alphas[name] = tried[best, np.arange(len(alpha))].astype(np.float32)
    return alphas


def with_alphas(prior: Conjugate, alphas: Cells) -> Conjugate:
    structure = prior.structure
    shared = {name: old._replace(alpha=alphas[name]) for name, old in structure.shared.items()}
    return prior._replace(structure=structure._replace(families=structure.families | shared))


def _before(prior: Conjugate, name: str, breaks: Cells) -> Float[np.ndarray, " cell"]:
    """A family's concentrations before any count."""
    family = prior.structure.families[name]
    if isinstance(family, Flat):
        return family.concentration.astype(float)
    return family.around(stick_weights(breaks[name + BREAKS], family.sticks))


def _log_evidence(
    prior: Conjugate, name: str, breaks: Cells, counts: Float[np.ndarray, " cell"]
) -> float:
    """The density of a family's counts and breaks, with its Dirichlets summed out."""
    before, rows = _before(prior, name, breaks), prior.structure.families[name].rows
    after = before + counts
    density = (gammaln(after) - gammaln(before)).sum()
    density -= (gammaln(rows.sum(after)) - gammaln(rows.sum(before))).sum()
    if name + BREAKS in breaks:
        # In logit space, like `hdp.point_mass`.
        point, (taken, kept) = breaks[name + BREAKS], prior.betas[name + BREAKS]
        density += (taken * np.log(point) + kept * np.log1p(-point) - betaln(taken, kept)).sum()
    return float(density)
