"""The posterior over a space of grammars, from SVI or MCMC."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

import numpy as np
import scipy
from jaxtyping import Float

from induce import maths
from induce.maths import REST, Cells, Structure

if TYPE_CHECKING:  # Parsing need not wait for NumPyro.
    from induce.inference.draws import Draws


@dataclass(frozen=True)
class Posterior:
    concentrations: Cells
    """The parameters of the guide's Dirichlets or, after MCMC, of ones with the same mean."""
    counts: Cells
    """Expected uses of each cell in training."""
    breaks: Cells
    count_variances: Cells = field(default_factory=dict)
    """The variance of each count over MCMC's draws."""
    elbo: tuple[float, ...] = ()
    diagnostics: dict[str, Any] = field(default_factory=dict)
    repeat_variances: Float[np.ndarray, "#entry"] = field(default_factory=lambda: np.zeros(1))
    """For each word of the vocabulary, what repeating its trees adds to its count's variance."""
    draws: Draws | None = None
    """The draws of MCMC, which a grammar's file does not hold."""

    def means(self, structure: Structure) -> Cells:
        """The posterior mean of every probability."""
        means = {}
        for name, concentration in self.concentrations.items():
            row = structure.families[name].rows.row
            means[name] = concentration / np.bincount(row, concentration)[row]
        return means

    def expected_logs(self, structure: Structure) -> Cells:
        """E[log p] of every probability, which is what SVI counts with."""
        logs = {}
        for name, concentration in self.concentrations.items():
            row = structure.families[name].rows.row
            of_rows = scipy.special.digamma(np.bincount(row, concentration))
            expected = scipy.special.digamma(concentration) - of_rows[row]
            logs[name] = np.maximum(expected, maths.svi.LEAST_LOG)
        return logs

    def licensed(self, structure: Structure) -> "Posterior":
        """The posterior, given that every draw is one that the grammar licenses.

        A row around a base keeps some mass for outcomes that no rule or word can use. A flat row
        keeps none, so likelihoods with and without sharing compare only once this is taken away.
        """
        restricted = {
            name: np.where(family.piece == REST, 1e-30, self.concentrations[name])
            for name, family in structure.shared.items()
        }
        return replace(self, concentrations=self.concentrations | restricted)
