"""Spreading a batch's chunks over every device, in this process or in many."""

from typing import Any

import jax
import numpy as np
from jax.sharding import Mesh, NamedSharding, PartitionSpec

from .batch import Chunk
from .counts import AXIS


def all_devices() -> Mesh:
    return Mesh(np.array(jax.devices()), (AXIS,))


def replicate(values: Any, mesh: Mesh) -> Any:
    """Copy `values` to every device of `mesh`. Every process must pass the same."""
    return _place(values, NamedSharding(mesh, PartitionSpec()))


def deal(batch: Chunk, mesh: Mesh) -> Chunk:
    """Deal the chunks out in turn, so that each device gets long sentences and short ones."""
    order = np.arange(len(batch.words)).reshape(-1, mesh.size).T.ravel()
    dealt = jax.tree.map(lambda field: field[order], batch)
    return _place(dealt, NamedSharding(mesh, PartitionSpec(AXIS)))


def gather(values: Any) -> Any:
    """Stack every process's `values` along a new first axis. All must pass the same shapes."""
    if jax.process_count() == 1:
        return jax.tree.map(lambda value: np.asarray(value)[None], values)
    # JAX's `process_allgather` needs every process to have the same number of devices.
    ranks = range(jax.process_count())
    mesh = Mesh(np.array([jax.local_devices(rank)[0] for rank in ranks]), (AXIS,))
    split, whole = (NamedSharding(mesh, PartitionSpec(*axes)) for axes in ([AXIS], []))

    def from_all(value: Any) -> np.ndarray:
        by_rank = jax.make_array_from_process_local_data(split, np.asarray(value)[None])
        return np.asarray(jax.jit(jax.numpy.asarray, out_shardings=whole)(by_rank))

    with jax.enable_x64(True):
        return jax.tree.map(from_all, values)


def _place(values: Any, sharding: NamedSharding) -> Any:
    def place(value: Any) -> jax.Array:
        value = np.asarray(value)
        return jax.make_array_from_callback(value.shape, sharding, lambda index: value[index])

    return jax.tree.map(place, values)
