"""Functions that are compiled once for each shape and stored, and work shared out among cores."""

import contextlib
import hashlib
import inspect
import os
import pickle
import re
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar

import jax
import numpy as np
from jax.experimental.serialize_executable import deserialize_and_load, serialize

from induce import maths
from induce.runtime import jax_setup
from induce.system.atomic import atomic_write
from induce.system.rights import is_private

Item = TypeVar("Item")
Value = TypeVar("Value")

_MODELS = Path(__file__).resolve().parents[2] / "models"
_WIDE_VECTORS: Any = (
    {"xla_cpu_prefer_vector_width": 512} if jax.__version_info__ < (0, 13) else None
)
"""The option for AVX-512's whole width. XLA would refuse it in a version that lacks it."""


class Program:
    """A compiled function from NumPy arrays to NumPy arrays, which several threads may call.

    It is stored under the source of its module and of `models`, so a later run need not even trace
    it. It must therefore call no other code of ours, and none of the user's.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        self._jitted = jax.jit(function)
        sources = Path(inspect.getfile(function)), *sorted(_MODELS.glob("*.py"))
        self._recipe = function.__name__, *map(Path.read_bytes, sources)
        self._locks: dict[Any, threading.Lock] = {}
        self._compiled: dict[Any, Any] = {}

    def __call__(self, *arguments: Any) -> Any:
        with jax.enable_x64(False):
            return jax.device_get(self.compiled(*arguments)(*arguments))

    def compiled(self, *arguments: Any) -> Any:
        shapes = tuple((leaf.shape, str(leaf.dtype)) for leaf in jax.tree.leaves(arguments))
        key = shapes, jax.default_device.value
        with self._locks.setdefault(key, threading.Lock()), jax.enable_x64(False):
            if key not in self._compiled:
                self._compiled[key] = _load_or_compile(
                    (self._recipe, shapes),
                    lambda: self._jitted.lower(*arguments).compile(_WIDE_VECTORS),
                )
        return self._compiled[key]


def stored_jit(function: Callable[..., Any], static_argnames: Sequence[str] = ()) -> Any:
    """Compile as `jax.jit` does, and store the program under the text that tracing gives.

    Unlike a `Program`, `function` may call any code, such as a prior of the user's.
    """
    # Without its unused arguments, the text would not tell which ones the function reads.
    jitted = jax.jit(function, static_argnames=static_argnames, keep_unused=True)
    parameters = inspect.signature(function).parameters
    compiled: dict[Any, Any] = {}

    @wraps(function)
    def call(*arguments: Any, **named: Any) -> Any:
        named.update(zip(parameters, arguments, strict=False))
        static = {name: named.pop(name) for name in static_argnames if name in named}
        leaves, tree = jax.tree.flatten(named)
        is_traced = any(isinstance(leaf, jax.core.Tracer) for leaf in leaves)
        if is_traced or not jax_setup.compiled_folder() or jax.process_count() > 1:
            return jitted(**named, **static)
        context = jax.enable_x64.value, jax.default_device.value
        key = tree, context, *static.items(), *map(jax.typeof, leaves)
        if key not in compiled:
            lowered = jitted.lower(**named, **static)
            text = lowered.as_text()
            # JAX may pass large constants as further arguments, whose values the text then lacks.
            if re.search(rf"@main\(.*%arg{len(leaves)}:", text):
                return compiled.setdefault(key, lowered.compile())(**named)
            arrays = (leaf for leaf in leaves if isinstance(leaf, jax.Array))
            devices = {device for array in arrays for device in array.devices()}
            recipe = text, tree, lowered.out_tree
            compiled[key] = _load_or_compile(recipe, lowered.compile, devices)
        return compiled[key](**named)

    return call


def _load_or_compile(recipe: Any, compile: Callable[[], Any], devices: Iterable[Any] = ()) -> Any:
    """Load the program that `repr(recipe)` identifies, or else compile it and store it."""
    if (folder := jax_setup.compiled_folder()) is None:
        return compile()
    devices = sorted(devices or jax.device_put(0).devices(), key=lambda device: device.id)
    # A cache may be shared by unlike machines.
    kinds = [(device.id, device.device_kind, device.client.platform_version) for device in devices]
    machine = kinds, np.show_config("dicts").get("SIMD Extensions")
    compiler = jax.__version__, jax.lib.__version__, os.environ.get("XLA_FLAGS")
    # An entry names the package `models`, which goes by another name if the user has one too.
    identity = recipe, machine, compiler, maths.Weights.__module__
    path = folder / hashlib.sha256(repr(identity).encode()).hexdigest()
    # Whatever is wrong with an entry, compiling again mends it.
    with contextlib.suppress(Exception):
        stored = path.read_bytes() if is_private(folder) and is_private(path) else b""
        if hashlib.sha256(stored[32:]).digest() == stored[:32]:
            code, inputs, outputs = pickle.loads(stored[32:])
            return deserialize_and_load(code, inputs, outputs, devices[0].client, devices)
    compiled = compile()
    # The disk may be full, and a program that calls back into Python cannot be pickled.
    with contextlib.suppress(Exception):
        if is_private(folder):  # the user may have deleted it since
            stored = pickle.dumps(serialize(compiled))
            path.unlink(missing_ok=True)  # or the new entry would get its rights
            with atomic_write(path, "wb") as stream:
                stream.write(hashlib.sha256(stored).digest() + stored)
            path.chmod(0o600)
    return compiled


def on_all_cores(work: Callable[[Item], Value], items: Sequence[Item]) -> Iterator[Value]:
    """Map `work` over `items` on this process's accelerators, or else on its cores."""
    jax_setup.apply()
    devices = jax.local_devices()
    if devices[0].platform == "cpu":
        # The cores all use the first device, so that they share one compiled copy.
        devices = devices[:1] * (len(devices) if len(devices) > 1 else jax_setup.cores())

    def run(number: int) -> Value:
        with jax.default_device(devices[number % len(devices)]):
            return work(items[number])

    pool = ThreadPoolExecutor(len(devices))
    try:
        yield from pool.map(run, range(len(items)))
    finally:
        pool.shutdown(cancel_futures=True)


def in_background(*compilations: Callable[[], Any]) -> None:
    """Compile, on another core, what will be needed later."""

    def run() -> None:
        with jax.default_device(jax.local_devices()[0]):
            for compilation in compilations:
                compilation()

    jax_setup.apply()
    threading.Thread(target=run).start()
