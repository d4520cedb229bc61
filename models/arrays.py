"""One formula for NumPy and for JAX.

Arrays that follow a corpus's vocabulary have new shapes in every run, and JAX would take longer to
compile for them than NumPy takes to do the work. NumPyro traces the same formulas.
JAX is imported only when one of its arrays turns up, so a stored grammar opens without it.
"""

import sys
from collections.abc import Callable
from functools import cache, wraps
from typing import Any, TypeVar, cast

import numpy as np

Function = TypeVar("Function", bound=Callable[..., Any])


def namespace(*values: Any) -> Any:
    """Return `jax.numpy` if any array in `values` is JAX's, and otherwise `numpy`."""
    if "jax" not in sys.modules:
        return np
    import jax

    is_jax = any(isinstance(leaf, jax.Array) for leaf in jax.tree.leaves(values))
    return jax.numpy if is_jax else np


def jit_when_called(function: Function) -> Function:
    """Like `jax.jit`, but JAX is imported at the first call."""

    @cache
    def jitted() -> Any:
        import jax

        return jax.jit(function)

    @wraps(function)
    def call(*arguments: Any, **named: Any) -> Any:
        return jitted()(*arguments, **named)

    return cast(Function, call)


def jit_unless_numpy(function: Function) -> Function:
    """Compile `function` for JAX's arrays, and call it as it is for NumPy's."""
    jitted = jit_when_called(function)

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
    return xp.zeros(size, values.dtype).at[index].add(values)
