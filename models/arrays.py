"""One formula for NumPy and for JAX.

Arrays that follow a corpus's vocabulary have new shapes in every run, and JAX would take longer to
compile for them than NumPy takes to do the work. NumPyro traces the same formulas.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

import jax
import jax.numpy as jnp
import numpy as np

Function = TypeVar("Function", bound=Callable[..., Any])


def namespace(*values: Any) -> Any:
    """Return `jax.numpy` if any array in `values` is JAX's, and otherwise `numpy`."""
    return jnp if any(isinstance(leaf, jax.Array) for leaf in jax.tree.leaves(values)) else np


def jit_unless_numpy(function: Function) -> Function:
    """Compile `function` for JAX's arrays, and call it as it is for NumPy's."""
    jitted = jax.jit(function)

    @wraps(function)
    def either(*arguments: Any, **named: Any) -> Any:
        return (function if namespace(arguments, named) is np else jitted)(*arguments, **named)

    return cast(Function, either)


def sum_by(index: Any, values: Any, size: int) -> Any:
    """Sum the `values` at each index. The two broadcast together, and -1 is the last index."""
    xp = namespace(index, values)
    index, values = xp.broadcast_arrays(index, values)
    if xp is np:
        return np.bincount(index.ravel() % size, values.ravel(), size)
    return jnp.zeros(size, values.dtype).at[index].add(values)
