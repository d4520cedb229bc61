"""Whether chains have converged: split R-hat and effective size (Gelman et al. 2013, 11.4-5)."""

import logging
from typing import Any

import numpy as np
from jaxtyping import Float
from numpyro.diagnostics import effective_sample_size, split_gelman_rubin

from induce.inference.draws import CATEGORY, WATCHED, Draws

log = logging.getLogger("induce")

R_HAT_LIMIT = 1.1
ESS_LIMIT = 50
LEAST_COMPARED = 0.01
"""A probability with a lower mean has too heavy a tail for R-hat."""
MOST_NAMED = 5

Watched = Float[np.ndarray, "quantity chain draw"]


def _statistics(watched: Watched) -> tuple[np.ndarray, np.ndarray]:
    """The R-hat and the effective size of each quantity, which are NaN for a constant."""
    with np.errstate(all="ignore"):
        by_name = np.moveaxis(watched, 0, -1)
        r_hat, ess = split_gelman_rubin(by_name), effective_sample_size(by_name)
    # With very few draws, the estimate of the autocorrelation can make the size negative.
    return r_hat, np.where(ess < 0, np.nan, np.minimum(ess, watched[0].size))


def needs_more_sweeps(watched: Watched) -> bool:
    """Whether longer chains could do better. They cannot make few draws worth `ESS_LIMIT`."""
    r_hat, ess = _statistics(watched)
    return bool((r_hat > R_HAT_LIMIT).any() or (ess < min(ESS_LIMIT, watched[0].size / 2)).any())


def convergence(watched: Watched) -> dict[str, dict[str, float | None]]:
    """Report the R-hat and the effective size of each of `WATCHED`, and warn if they are poor."""
    r_hat, ess = _statistics(watched)
    names = [name.replace("_", " ") for name in WATCHED]
    if (r_hat > R_HAT_LIMIT).any():
        log.warning(
            "The chains disagree on the %s (R-hat %.2f, above %s), so they have not mixed and "
            "intervals are rough. Raise --extensions; if they stay apart they have found different "
            "grammars, and more --chains will average over more of those.",
            names[np.nanargmax(r_hat)],
            np.nanmax(r_hat),
            R_HAT_LIMIT,
        )
    elif (ess < ESS_LIMIT).any():
        log.warning(
            "The draws are worth only %.0f independent ones for the %s. Raise --draws.",
            np.nanmin(ess),
            names[np.nanargmin(ess)],
        )
    return {
        name: {"r_hat": _finite(r_hat[index]), "ess": _finite(ess[index])}
        for index, name in enumerate(WATCHED)
    }


def disagreements(draws: Draws) -> dict[str, Any]:
    """Count the single probabilities on which the chains differ, and name the worst categories.

    Two analyses may give the same arcs, so chains can agree on `WATCHED` and not on these.
    """
    r_hats = {}
    for name, labels in draws.labels.items():
        values = draws.values[name].astype(float)
        with np.errstate(all="ignore"):
            r_hat = split_gelman_rubin(values)
        is_compared = (values.mean((0, 1)) >= LEAST_COMPARED) & (np.ptp(values, (0, 1)) > 0)
        # Chains that each stand still, at different values, have no finite R-hat.
        r_hat = np.where(np.isnan(r_hat), np.inf, r_hat)
        r_hats[name] = [(r_hat[cell], labels[cell]) for cell in np.flatnonzero(is_compared)]
    every = [r_hat for pairs in r_hats.values() for r_hat, _ in pairs]
    worst = sorted(r_hats[CATEGORY], reverse=True)[:MOST_NAMED]
    return {
        "probabilities": len(every),
        "above_r_hat_limit": int(np.greater(every, R_HAT_LIMIT).sum()),
        "worst_categories": [label for r_hat, label in worst if r_hat > R_HAT_LIMIT],
    }


def _finite(value: float) -> float | None:
    return float(value) if np.isfinite(value) else None
