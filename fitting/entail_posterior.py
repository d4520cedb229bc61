"""What the two entailment fits share: a Laplace posterior, and the file that holds it."""

import json
import re
from collections.abc import Callable
from typing import Any

import jax
import numpy as np
from numpyro import handlers
from numpyro.infer.util import log_density
from scipy.optimize import minimize

from entail.weights import FOLDER
from induce.system.atomic import atomic_write


def laplace(model: Callable[..., None], *data: Any) -> tuple[np.ndarray, np.ndarray]:
    """Find the mode and covariance of a NumPyro model's one latent vector, `weights`."""
    with jax.enable_x64(True):
        prior = handlers.trace(handlers.seed(model, 0)).get_trace(*data)["weights"]["fn"]

        def energy(weights: jax.Array, *observed: Any) -> jax.Array:
            return -log_density(model, observed, {}, {"weights": weights})[0]

        gradient = jax.jit(jax.value_and_grad(energy))
        data = jax.device_put(data)
        options = {"maxiter": 5000, "ftol": 1e-12}
        # Not from zero, where the gradient of the Bernoulli log-density has a kink.
        start = np.array(prior.mean, float) + 0.001
        fit = minimize(gradient, start, data, "L-BFGS-B", jac=True, options=options)
        if not fit.success:
            raise RuntimeError(f"The fit did not converge: {fit.message}")
        slope = jax.grad(energy)
        column = jax.jit(
            lambda mode, step, data: jax.jvp(lambda w: slope(w, *data), [mode], [step])[1]
        )
        curvature = np.array([column(fit.x, step, data) for step in np.eye(len(start))])
    return fit.x, np.linalg.inv(curvature)


def marginals(names: list[str], mean: np.ndarray, covariance: np.ndarray) -> dict[str, list[float]]:
    """Give each named weight its posterior mean and standard deviation, rounded for the file."""
    columns = zip(names, mean, np.sqrt(np.diag(covariance)), strict=True)
    return {name: [round(float(m), 4), round(float(sd), 4)] for name, m, sd in columns}


def write_weights(name: str, sets: dict[str, dict[str, list[float]]]) -> None:
    text = re.sub(r"\[\s+(\S+)\s+(\S+)\s+\]", r"[\1 \2]", json.dumps(sets, indent=1))
    with atomic_write(FOLDER / f"{name}.json") as file:
        print(text, file=file)
