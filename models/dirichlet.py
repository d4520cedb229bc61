"""Many Dirichlets of different sizes as one NumPyro distribution, over log-probabilities.

Most cells of a grammar have concentrations far below 1, whose draws underflow as probabilities.
"""

from typing import Any

import jax
import jax.numpy as jnp
from jax import Array
from jax.scipy.special import digamma, gammaln
from jaxtyping import Float
from numpyro.distributions import Distribution, Normal, biject_to, constraints
from numpyro.distributions.transforms import Transform

from models.ragged import Ragged


class _Rowwise:
    """What NumPyro needs to pass a constraint or transform on given rows through `jit`."""

    def __init__(self, rows: Ragged) -> None:
        self.rows = rows

    def tree_flatten(self) -> tuple[tuple[Ragged], tuple[tuple[str], dict[str, Any]]]:
        return (self.rows,), (("rows",), {})


class LogSimplex(_Rowwise, constraints.Constraint):
    """The exponentials of each row sum to at most 1, which lets in expected logarithms too."""

    event_dim = 1

    def __call__(self, value: Array) -> Array:
        return jnp.all(self.rows.logsumexp(value) < 1e-3, axis=-1)

    def feasible_like(self, prototype: Array) -> Array:
        return self.rows.log_normalise(jnp.zeros_like(prototype))


class LogSoftmax(_Rowwise, Transform):
    """From free reals, for NUTS. The shift that a row's softmax ignores gets a unit normal."""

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

    def __init__(self, concentration: Float[Array, " cell"], rows: Ragged) -> None:
        self.concentration, self.rows = jnp.asarray(concentration), rows
        super().__init__(event_shape=self.concentration.shape, validate_args=False)

    @property
    def support(self) -> LogSimplex:  # type: ignore[override]
        return LogSimplex(self.rows)

    def sample(self, key: Any, sample_shape: tuple[int, ...] = ()) -> Array:
        shape = (*sample_shape, *self.event_shape)
        return self.rows.log_normalise(jax.random.loggamma(key, self.concentration, shape))

    def log_prob(self, value: Any, intermediates: Any = None) -> Array:
        return (self.concentration * value).sum(-1) - self.log_normaliser

    @property
    def log_normaliser(self) -> Float[Array, ""]:
        return gammaln(self.concentration).sum() - gammaln(self.rows.sum(self.concentration)).sum()

    @property
    def mean(self) -> Float[Array, " cell"]:
        """E[log theta]."""
        totals = digamma(self.rows.sum(self.concentration))
        return digamma(self.concentration) - totals[self.rows.row]

    @property
    def log_mean(self) -> Float[Array, " cell"]:
        """log E[theta]."""
        return jnp.log(self.concentration / self.rows.sum(self.concentration)[self.rows.row])


class ExpectedLogDirichlet(LogDirichlet):
    """Always draws E[log theta]. Densities are linear in it, so one draw gives their expectation."""

    def sample(self, key: Any, sample_shape: tuple[int, ...] = ()) -> Array:
        return jnp.broadcast_to(self.mean, (*sample_shape, *self.event_shape))
