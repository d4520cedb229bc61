"""Rows of different lengths, stored end to end."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from jaxtyping import Float, Int

from .arrays import jit_when_called, namespace


class Ragged(NamedTuple):
    row: Int[Any, " cell"]
    """The row of each cell, in ascending order. No row is empty."""
    last: Int[Any, " row"]
    """The last cell of each row."""

    @staticmethod
    def of_sizes(sizes: Any) -> "Ragged":
        rows = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
        return Ragged(rows, np.cumsum(sizes, dtype=np.int32) - 1)

    @staticmethod
    def joined(parts: Sequence["Ragged"]) -> "Ragged":
        import jax.numpy as jnp

        rows, cells = np.cumsum([(0, 0), *((len(p.last), len(p.row)) for p in parts)], 0).T.tolist()
        return Ragged(
            jnp.concatenate([part.row + rows[i] for i, part in enumerate(parts)]),
            jnp.concatenate([part.last + cells[i] for i, part in enumerate(parts)]),
        )

    def sum(self, values: Float[Any, "*batch cell"]) -> Float[Any, "*batch row"]:
        if (xp := namespace(self, values)) is np:
            return np.add.reduceat(values, np.append([0], self.last[:-1] + 1), -1)
        zero = xp.zeros((*values.shape[:-1], len(self.last)), values.dtype)
        return zero.at[..., self.row].add(values, indices_are_sorted=True)

    @jit_when_called
    def logsumexp(self, values: Float[Any, "*batch cell"]) -> Float[Any, "*batch row"]:
        import jax
        import jax.numpy as jnp

        lowest = jnp.full((*values.shape[:-1], len(self.last)), -jnp.inf, values.dtype)
        top = lowest.at[..., self.row].max(jax.lax.stop_gradient(values), indices_are_sorted=True)
        return top + jnp.log(self.sum(jnp.exp(values - top[..., self.row])))

    @jit_when_called
    def log_normalise(self, values: Float[Any, "*batch cell"]) -> Float[Any, "*batch cell"]:
        return values - self.logsumexp(values)[..., self.row]

    def sum_after(self, values: Float[Any, " cell"]) -> Float[Any, " cell"]:
        """For each cell, the sum of the later cells of its row."""
        running = values.cumsum()
        return running[self.last][self.row] - running
