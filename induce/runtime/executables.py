"""Compiled programs on disk. JAX's own cache is found only after tracing, which takes a second."""

import contextlib
import hashlib
import inspect
import os
import pickle
import uuid
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import jax
import numpy as np
from jax.experimental import serialize_executable

from induce import maths
from induce.runtime import jax_setup
from induce.system.atomic import atomic_write
from induce.system.rights import is_private

_MODELS = Path(__file__).resolve().parents[2] / "models"


def kept(function: Callable[..., Any], shapes: Any, compile: Callable[[Any], Any]) -> Any:
    """`compile(function)`. It is stored only where JAX has been given our cache folder."""
    folder = jax_setup.compiled_folder()
    if folder is None:
        return compile(function)
    device = jax.default_device.value or jax.local_devices()[0]
    source = Path(inspect.getfile(function)).read_bytes()
    recipe = (
        function.__name__,
        maths.Weights.__module__,  # an entry names it, and `models` may be a user's own module
        source,
        shapes,
        device.device_kind,
        device.client.platform_version,
        _setting(),
    )
    path = folder / f"{function.__name__}-{hashlib.sha256(repr(recipe).encode()).hexdigest()[:32]}"
    # Whatever is wrong with an entry, compiling again mends it.
    with contextlib.suppress(Exception):
        stored = path.read_bytes() if is_private(folder) and is_private(path) else b""
        if hashlib.sha256(stored[32:]).digest() == stored[:32]:
            code, inputs, outputs = pickle.loads(stored[32:])
            return serialize_executable.deserialize_and_load(code, inputs, outputs, None, [device])

    def renamed(*arguments: Any) -> Any:
        return function(*arguments)

    # A program that comes back from JAX's cache would be stored without its kernels.
    renamed.__name__ = f"{function.__name__}_{uuid.uuid4().hex}"
    compiled = compile(renamed)
    with contextlib.suppress(OSError, ValueError):
        if is_private(folder):  # the user may have deleted it since
            stored = pickle.dumps(serialize_executable.serialize(compiled))
            path.unlink(missing_ok=True)  # or the new entry would get its rights
            with atomic_write(path, "wb") as stream:
                stream.write(hashlib.sha256(stored).digest() + stored)
            path.chmod(0o600)
    return compiled


@cache
def _setting() -> tuple[Any, ...]:
    """All else that compiled code depends on. A cache may be shared by unlike machines."""
    sources = [path.read_bytes() for path in sorted(_MODELS.glob("*.py"))]
    processor = np.show_config("dicts").get("SIMD Extensions")
    return jax.__version__, jax.lib.__version__, os.environ.get("XLA_FLAGS"), processor, sources
