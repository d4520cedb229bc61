"""Many Dirichlets of different sizes as one NumPyro distribution, over log-probabilities.

Most cells of a grammar have concentrations far below 1, whose draws underflow as probabilities.
"""

from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array
from jax.scipy.special import digamma, gammaln
from jaxtyping import Float
from numpyro.distributions import Beta, Distribution, Normal, biject_to, constraints
from numpyro.distributions.transforms import Transform

from .ragged import Ragged


@jax.custom_jvp
def log_gamma(key: Array, shape: Array) -> Array:
    """Draw the logs of Gamma(shape) variables, by Marsaglia and Tsang (2000).

    `jax.random.loggamma` loops over the cells one at a time on a CPU. This retries them together.
    """
    larger, boost = _log_gamma_parts(key, shape)
    return larger - boost


@jax.jit
def _log_gamma_parts(key: Array, shape: Array) -> tuple[Array, Array]:
    """Draw the logs of the two factors of Gamma(a) = Gamma(a + 1) / Uniform ** (-1 / a)."""
    key, for_boost = jax.random.split(key)
    scale = shape + 2 / 3

    def retry(state: tuple[Array, Array, Array]) -> tuple[Array, Array, Array]:
        key, done, log_cube = state
        key, for_normal, for_uniform = jax.random.split(key, 3)
        normal = jax.random.normal(for_normal, shape.shape, shape.dtype)
        proposed = 3 * jnp.log1p(jnp.maximum(normal / jnp.sqrt(9 * scale), -1))
        bound = normal**2 / 2 + scale * (proposed - jnp.expm1(proposed))
        rejected = -jax.random.exponential(for_uniform, shape.shape, shape.dtype) >= bound
        return key, done | ~rejected, jnp.where(done, log_cube, proposed)

    start = key, jnp.zeros(shape.shape, bool), jnp.zeros_like(shape)
    log_cube = jax.lax.while_loop(lambda state: ~state[1].all(), retry, start)[2]
    boost = jax.random.exponential(for_boost, shape.shape, shape.dtype) / shape
    return jnp.log(scale) + log_cube, boost


@log_gamma.defjvp
def _log_gamma_jvp(primals: tuple[Any, Any], tangents: tuple[Any, Any]) -> Any:
    """Differentiate implicitly (Figurnov et al. 2018), through the draw that cannot underflow."""
    key, shape = primals
    larger, boost = _log_gamma_parts(key, shape)
    slope = jax.lax.random_gamma_grad(shape + 1, jnp.exp(larger)) / jnp.exp(larger) + boost / shape
    return larger - boost, slope * tangents[1]


class _Rowwise:
    """What NumPyro needs to pass a constraint or transform on given rows through `jit`."""

    def __init__(self, rows: Ragged) -> None:
        self.rows = rows

    def tree_flatten(self) -> tuple[tuple[Ragged], tuple[tuple[str], dict[str, Any]]]:
        return (self.rows,), (("rows",), {})


class LogSimplex(_Rowwise, constraints.Constraint):
    """Rows whose exponentials sum to at most 1: log-probabilities, and their expectations."""

    event_dim = 1

    def __call__(self, value: Array) -> Array:
        return jnp.all(self.rows.logsumexp(value) < 1e-3, axis=-1)

    def feasible_like(self, prototype: Array) -> Array:
        return self.rows.log_normalise(jnp.zeros_like(prototype))


class LogSoftmax(_Rowwise, Transform):
    """Maps free reals to log-probabilities for NUTS. A row's ignored shift gets a unit normal."""

    domain = constraints.real_vector

    @property
    def codomain(self) -> LogSimplex:  # type: ignore[override]
        return LogSimplex(self.rows)

    def __call__(self, x: Any) -> Array:
        return self.rows.log_normalise(x)

    def _inverse(self, y: Any) -> Any:
        return y

    def log_abs_det_jacobian(self, x: Any, y: Any, intermediates: Any = None) -> Array:
        return jnp.sum(Normal().log_prob(self.rows.logsumexp(x)), -1)


biject_to.register(LogSimplex, lambda constraint: LogSoftmax(constraint.rows))


class LogDirichlet(Distribution):
    """log(theta), where each of `rows` has theta ~ Dirichlet(its cells' `concentration`).

    The density is that of the log-ratios within each row, and so is linear in the value.
    """

    arg_constraints = {"concentration": constraints.independent(constraints.positive, 1)}  # noqa: RUF012
    reparametrized_params = ["concentration"]  # noqa: RUF012
    pytree_data_fields = ("concentration", "rows")

    def __init__(self, concentration: Float[Any, " cell"], rows: Ragged) -> None:
        # JAX compiles a copy for each new shape, and merely reading a prior needs none.
        is_array = isinstance(concentration, np.ndarray | Array)
        self.concentration = concentration if is_array else jnp.asarray(concentration)
        self.rows = rows
        super().__init__(event_shape=self.concentration.shape, validate_args=False)

    @property
    def support(self) -> LogSimplex:  # type: ignore[override]
        return LogSimplex(self.rows)

    def sample(self, key: Any, sample_shape: tuple[int, ...] = ()) -> Array:
        shape = (*sample_shape, *self.event_shape)
        return self.rows.log_normalise(log_gamma(key, jnp.broadcast_to(self.concentration, shape)))

    @jax.jit
    def log_prob(self, value: Any, intermediates: Any = None) -> Array:
        totals = self.rows.sum(self.concentration)
        log_normalisers = self.rows.sum(gammaln(self.concentration)) - gammaln(totals)
        return (self.concentration * value).sum(-1) - log_normalisers.sum()

    @property
    @jax.jit
    def mean(self) -> Float[Array, " cell"]:
        """E[log theta]."""
        totals = digamma(self.rows.sum(self.concentration))
        return digamma(self.concentration) - totals[self.rows.row]


class ExpectedLogDirichlet(LogDirichlet):
    """A LogDirichlet that draws E[log theta]. Densities are linear, so that gives their mean."""

    def sample(self, key: Any, sample_shape: tuple[int, ...] = ()) -> Array:
        return jnp.broadcast_to(self.mean, (*sample_shape, *self.event_shape))


class Breaks(Distribution):
    """Beta(1, gamma) for each break of some sticks. `Beta` itself compiles code as it is made."""

    arg_constraints = {"gamma": constraints.positive}  # noqa: RUF012
    reparametrized_params = ["gamma"]  # noqa: RUF012
    support = constraints.unit_interval

    def __init__(self, gamma: Float[Any, " cut"]) -> None:
        self.gamma = gamma
        super().__init__(gamma.shape, validate_args=False)

    def sample(self, key: Any, sample_shape: tuple[int, ...] = ()) -> Any:
        return self._beta().sample(key, sample_shape)

    def log_prob(self, value: Any, intermediates: Any = None) -> Any:
        return self._beta().log_prob(value)

    @property
    def mean(self) -> Any:
        return self._beta().mean

    def _beta(self) -> Beta:
        return Beta(jnp.ones_like(self.gamma), self.gamma)
