"""How training went, in words."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

_ONLY_FOR = {
    "svi": ("iterations",),
    "mcmc": ("chains", "warmup", "draws", "thinning", "extensions"),
}


class Convergence(NamedTuple):
    converged: bool | None
    """Whether training converged, or None if the run cannot tell."""
    reason: str


def settings_used(settings: Mapping[str, Any]) -> dict[str, Any]:
    unused = {n for way, names in _ONLY_FOR.items() if way != settings["inference"] for n in names}
    unused.add("smoothing" if settings["sharing"] else "alpha")
    return {
        name.replace("_", "-"): {True: "on", False: "off"}[value] if type(value) is bool else value
        for name, value in settings.items()
        if name not in unused and value is not None
    }


def convergence(metrics: Mapping[str, Any]) -> Convergence:
    """Judge whether a run converged, by the tests that training itself applies."""
    if metrics["settings"]["inference"] == "mcmc":
        converged, reason = _of_chains(metrics["diagnostics"]["mcmc"])
        chains = metrics["diagnostics"].get("chains")
        return Convergence(converged, f"{reason} {_of_probabilities(chains)}" if chains else reason)
    from induce.inference.svi import FULL_BATCH_WORDS, has_converged

    trace = np.array(metrics["elbo"], float)
    if not np.isfinite(trace).all():
        return Convergence(
            False,
            "Some sentences became too unlikely to count, so the objective was not finite. "
            "Raise the prior's concentrations, or train on more text.",
        )
    if metrics["diagnostics"]["training"]["words"] > FULL_BATCH_WORDS:
        return Convergence(
            None,
            f"Training took its {len(trace):,} steps on minibatches, whose objectives are too "
            "noisy to test. If the curve still climbs, raise --iterations.",
        )
    if len(trace) < 2:
        return Convergence(False, "Training stopped after one pass. Raise --iterations.")
    if has_converged(trace):
        return Convergence(True, f"The objective stopped rising after {len(trace):,} passes.")
    gain = 100 * (trace[-1] - trace[-2]) / abs(trace[-1])
    return Convergence(
        False,
        f"Training stopped at its limit of {len(trace):,} passes, and the last still raised the "
        f"objective by {gain:.2g}%. Raise --iterations to go on.",
    )


def _of_chains(checks: Mapping[str, Mapping[str, float | None]]) -> Convergence:
    from induce.inference.diagnostics import ESS_LIMIT, R_HAT_LIMIT

    r_hats, sizes = (
        [(value, name.replace("_", " ")) for name, row in checks.items() if (value := row[key])]
        for key in ("r_hat", "ess")
    )
    if r_hats and max(r_hats)[0] > R_HAT_LIMIT:
        r_hat, name = max(r_hats)
        return Convergence(
            False,
            f"The chains disagree on the {name} (R-hat {r_hat:.2f}, above {R_HAT_LIMIT}), so "
            "intervals are rough. Raise --extensions, or average over more --chains.",
        )
    if not r_hats or not sizes:
        return Convergence(None, "The draws are too few, or too alike, to test. Raise --draws.")
    size, name = min(sizes)
    if size < ESS_LIMIT:
        return Convergence(
            False,
            f"The draws are worth only {size:.0f} independent ones for the {name}. Raise --draws.",
        )
    return Convergence(
        True,
        "The chains agree on the likelihood and on the shares of arcs (R-hat at most "
        f"{max(r_hats)[0]:.2f}), and the draws are worth at least {size:.0f} independent ones.",
    )


def _of_probabilities(chains: Mapping[str, Any]) -> str:
    from induce.inference.diagnostics import R_HAT_LIMIT

    worst = "; ".join(chains["worst_categories"])
    return (
        f"After {chains['sweeps']:,} sweeps each, {chains['above_r_hat_limit']:,} of "
        f"{chains['probabilities']:,} single probabilities have an R-hat above {R_HAT_LIMIT}."
    ) + (f" The categories on which the chains differ most are {worst}." if worst else "")
