"""A stored program is loaded in place of compiling, and only for the function that it came from."""

import sys

import jax
import numpy as np
import pytest
from jax.sharding import NamedSharding, PartitionSpec

from induce.runtime import jax_setup
from induce.runtime.programs import Program, stored_jit
from models.counts import AXIS
from models.devices import all_devices

ONES = np.ones(2, np.float32)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    tmp_path.chmod(0o700)
    monkeypatch.setattr(jax_setup, "_folder", tmp_path)
    return tmp_path


@pytest.fixture
def compilations(folder, monkeypatch):
    """A list that grows whenever a program is compiled, and not when one is loaded."""
    compilations, compile = [], jax.stages.Lowered.compile

    def counted(lowered, *options):
        compilations.append(lowered)
        return compile(lowered, *options)

    monkeypatch.setattr(jax.stages.Lowered, "compile", counted)
    return compilations


def double(values):
    return 2 * values


@pytest.mark.parametrize("store", [Program, stored_jit])
def test_each_shape_is_compiled_once(store, compilations):
    for size in 2, 3, 2, 3:
        assert store(double)(np.ones(size, np.float32)).tolist() == [2] * size
    assert len(compilations) == 2


@pytest.mark.parametrize("store", [Program, stored_jit])
@pytest.mark.parametrize("fault", ["cut", "changed", "entry open", "folder open"])
def test_an_entry_that_cannot_be_trusted_is_compiled_again(store, folder, compilations, fault):
    if fault.endswith("open") and sys.platform == "win32":
        pytest.skip("platform: needs POSIX rights")
    store(double)(ONES)
    [entry] = folder.iterdir()
    whole = entry.read_bytes()
    if fault.endswith("open"):
        (entry if fault == "entry open" else folder).chmod(0o777)
    else:
        entry.write_bytes(whole[:-9] if fault == "cut" else bytes(32) + whole[32:])
    assert [store(double)(ONES).tolist() for _ in range(2)] == [[2, 2]] * 2
    # The entry is mended, but a folder that others can write is never used again.
    assert len(compilations) == (3 if fault == "folder open" else 2)


def test_functions_that_differ_only_in_what_they_call_are_told_apart(compilations):
    def apply(choose, left, right):
        return choose(left, right)

    chosen = stored_jit(apply, static_argnames=["choose"])
    assert chosen(lambda left, _: left + 1, ONES, 5 * ONES).tolist() == [2, 2]
    assert chosen(lambda _, right: right + 1, ONES, right=5 * ONES).tolist() == [6, 6]
    table = np.zeros(5000, np.float32)
    for middle in 1, 2:
        table = np.where(np.arange(5000) == 2500, middle, table)
        assert chosen(lambda left, _, table=table: left[0] * table, ONES, ONES).sum() == middle


def test_a_program_over_every_device_is_loaded(compilations):
    mesh = all_devices()
    values = jax.device_put(
        np.ones(mesh.size, np.float32), NamedSharding(mesh, PartitionSpec(AXIS))
    )
    assert [stored_jit(lambda part: part.sum())(values) for _ in range(2)] == [mesh.size] * 2
    assert len(compilations) == 1


def test_a_function_that_is_traced_or_calls_back_runs_without_being_stored(folder):
    assert jax.vmap(stored_jit(double))(ONES).tolist() == [2, 2]
    seen = []
    stored_jit(lambda values: (jax.debug.callback(lambda one: seen.append(one), 1), values))(ONES)
    jax.effects_barrier()
    assert seen == [1] and not list(folder.iterdir())
