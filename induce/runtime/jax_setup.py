"""JAX's process-wide settings, which are changed only for a program that asks."""

import contextlib
import logging
import os
import threading
from pathlib import Path
from typing import Any

from induce.runtime import compile_cache

log = logging.getLogger("induce")

MAX_CPU_DEVICES = 16

may_configure = threading.Event()
"""Whether JAX's settings may be changed. `configure` and the command lines set it."""
_applied = threading.Event()
_folder: Path | None = None


def configure() -> None:
    """Set this process up as the command line is. Call it before any other use of JAX.

    Compiled code is kept on disk, JAX gets one device for each core, and training joins the cluster
    that the `HDP_CCG_` variables name. Settings of JAX that you made yourself are kept, except a
    folder for compiled code that other users can write.
    """
    may_configure.set()
    apply()


def apply() -> None:
    """Carry out what was asked for, if anything. The command lines import JAX only this late."""
    if not may_configure.is_set() or _applied.is_set():
        return
    _applied.set()
    import jax

    global _folder
    config = jax.config.values
    _folder = None if _keep_users_cache() else compile_cache.prepare_folder()
    chosen = "device_count" in os.environ.get("XLA_FLAGS", "") or config["jax_num_cpu_devices"] > 0
    if not chosen:
        # JAX refuses once it has started, and then the program keeps the devices that it has.
        with contextlib.suppress(RuntimeError):
            jax.config.update("jax_num_cpu_devices", cores())


def _keep_users_cache() -> bool:
    """Whether the user's setting of JAX's cache stands. One that others can write is turned off."""
    import jax

    if (chosen := jax.config.values["jax_compilation_cache_dir"]) is None:
        return False
    # An empty name turns the cache off, and a bucket has no rights that we could read.
    local = str(chosen).removeprefix("file://")
    if not local or "://" in local or compile_cache.is_safe(Path(local)):
        return True
    log.warning(
        "JAX_COMPILATION_CACHE_DIR is ignored: %s is not a place that you alone can write, and "
        "code from there would run as you.",
        chosen,
    )
    jax.config.update("jax_compilation_cache_dir", None)
    return False


def compiled_folder() -> Path | None:
    """Our folder of compiled code; None if the user has turned JAX's cache on, or caching off."""
    import jax

    config: Any = jax.config  # its `values` would copy every setting, at each call of a program
    # A program that comes back from JAX's cache would be stored without its kernels.
    has_other_cache = config.jax_compilation_cache_dir is not None
    return None if has_other_cache or not config.jax_enable_compilation_cache else _folder


def cores() -> int:
    """How many cores to use. joblib knows a container's share of them."""
    import joblib

    return min(joblib.cpu_count(), MAX_CPU_DEVICES)
