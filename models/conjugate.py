"""Read a NumPyro prior for the methods whose updates have a closed form, or refuse it by name."""

from contextlib import nullcontext
from functools import partial
from typing import Any, NamedTuple

import jax
import numpy as np
import numpyro
import numpyro.distributions as dist
from jaxtyping import Float
from numpyro import handlers

from . import hdp
from .arrays import namespace
from .dirichlet import Breaks, LogDirichlet
from .sticks import BREAKS, stick_weights
from .structure import Cells, Flat, Shared, Structure, zero_cells
from .svi import Conjugate


class NotConjugate(ValueError):
    def __init__(self, site: str, cause: str) -> None:
        super().__init__(
            f"The site '{site}' {cause}, so it has no closed-form update. Fit this prior with "
            "numpyro.infer.SVI or NUTS, by way of induce.Problem."
        )


class Priors(NamedTuple):
    """What a prior says at each of its sites, given the values of the others."""

    dirichlets: dict[str, LogDirichlet]
    betas: dict[str, Float[Any, "2 _cut"]]
    """The two shapes of each break."""


def priors_given(structure: Structure, values: Cells, prior: hdp.Prior = hdp.prior) -> Priors:
    """Run `prior` with `values` at its sites. Breaks that `values` lacks take their mean."""
    priors, given, xp = Priors({}, {}), {}, namespace(structure, values)

    def read(site: dict[str, Any]) -> Any:
        if site["type"] not in ("sample", "param"):
            return None
        name, distribution = site["name"], site["fn"]
        if site.get("is_observed") or site.get("scale") is not None:
            raise NotConjugate(name, "is observed or scaled")
        beta = distribution
        while isinstance(beta, dist.Independent | dist.ExpandedDistribution):
            beta = beta.base_dist
        if name in structure.families and isinstance(distribution, LogDirichlet):
            priors.dirichlets[name] = distribution
            given[name] = values.get(name, xp.zeros(distribution.shape()))
            return given[name]
        if name.removesuffix(BREAKS) in structure.shared and isinstance(beta, dist.Beta | Breaks):
            shapes = (
                (1.0, beta.gamma)
                if isinstance(beta, Breaks)
                else (beta.concentration1, beta.concentration0)
            )
            taken, kept = (xp.broadcast_to(xp.asarray(s), distribution.shape()) for s in shapes)
            priors.betas[name] = xp.stack([taken, kept]).astype(float)
            return values.get(name, taken / (taken + kept))
        raise NotConjugate(name, "is not a family's LogDirichlet or the Beta of its breaks")

    with handlers.block():
        returned = handlers.substitute(prior, substitute_fn=read)(structure)
    for name in structure.families:
        if name not in given:
            raise NotConjugate(name, "is never drawn")
        if (returned or {}).get(name) is not given[name]:
            raise NotConjugate(name, "is not returned as it was drawn")
    return priors


def read_prior(structure: Structure, prior: hdp.Prior = hdp.prior) -> Conjugate:
    """Turn a prior into plain arrays. It is read at two points, to see what depends on what.

    The updates of the sticks count Chinese restaurant tables, which is right only if each row's
    concentrations are one number times the base.
    """
    structure, random = jax.device_get(structure), np.random.default_rng(0)

    def read_somewhere() -> tuple[Cells, Priors]:
        values = {name: -random.random(len(zeros)) for name, zeros in zero_cells(structure).items()}
        for name, (*_, sticks, _) in structure.shared.items():
            # Breaks this small leave every piece a weight that rounding cannot touch.
            pieces = np.delete(np.bincount(sticks.row)[sticks.row], sticks.last)
            values[name + BREAKS] = random.uniform(0.5, 1, len(pieces)) / pieces
        # Each check of a distribution's arguments is compiled afresh, and ours need none.
        checks = nullcontext() if prior is not hdp.prior else numpyro.validation_enabled(False)
        with jax.enable_x64(True), jax.ensure_compile_time_eval(), checks:
            return values, priors_given(structure, values, prior)

    (first, priors), (second, others) = read_somewhere(), read_somewhere()
    same = partial(np.allclose, rtol=1e-4, atol=0)
    families: dict[str, Flat | Shared] = {}
    for name, family in structure.families.items():
        site, rows = name + BREAKS, family.rows
        here, there = (np.asarray(p.dirichlets[name].concentration) for p in (priors, others))
        if not np.array_equal(priors.dirichlets[name].rows.row, rows.row):
            raise NotConjugate(name, "has other rows than its family")
        if not isinstance(family, Shared) or site not in priors.betas:
            if not same(here, there):
                raise NotConjugate(name, "has concentrations that depend on another site")
            families[name] = Flat(rows, here.astype(np.float32))
            continue
        if not same(priors.betas[site], others.betas[site]):
            raise NotConjugate(site, "has shapes that depend on another site")
        families[name] = family = family._replace(alpha=rows.sum(here).astype(np.float32))
        for values, concentration in (first, here), (second, there):
            if not same(concentration, family.around(stick_weights(values[site], family.sticks))):
                raise NotConjugate(name, "has concentrations that are not alpha times its base")
    return Conjugate(structure._replace(families=families), priors.betas)
