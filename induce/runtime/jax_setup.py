"""JAX's process-wide settings, which are changed only for a program that asks."""

import contextlib
import logging
import os
import threading
from pathlib import Path

from induce.runtime import compile_cache

log = logging.getLogger("induce")

MAX_CPU_DEVICES = 16
_JAX_THRESHOLD = 1.0
"""JAX's default for the compile time below which it keeps nothing on disk."""

asked = threading.Event()
"""Set by `configure` and by the command lines, which own their process."""
_applied = threading.Event()
_given_folder: Path | None = None


def configure() -> None:
    """Set this process up as the command line is. Call it before any other use of JAX.

    Compiled code is kept on disk, JAX gets one device for each core, and training joins the cluster
    that the `HDP_CCG_` variables name. Settings of JAX that you made yourself are kept, except a
    folder for compiled code that other users can write.
    """
    asked.set()
    apply()


def apply() -> None:
    """Carry out what was asked for, if anything. The command lines import JAX only this late."""
    if not asked.is_set() or _applied.is_set():
        return
    _applied.set()
    import jax

    config = jax.config.values
    _keep_compiled_code()
    chosen = "device_count" in os.environ.get("XLA_FLAGS", "") or config["jax_num_cpu_devices"] > 0
    if not chosen:
        # JAX refuses once it has started, and then the program keeps the devices that it has.
        with contextlib.suppress(RuntimeError):
            jax.config.update("jax_num_cpu_devices", cores())


def _keep_compiled_code() -> None:
    import jax

    global _given_folder
    config = jax.config.values
    if (chosen := config["jax_compilation_cache_dir"]) is not None:
        # An empty name turns the cache off, and a bucket has no rights that we could read.
        local = str(chosen).removeprefix("file://")
        if not local or "://" in local or compile_cache.is_safe(Path(local)):
            return
        log.warning(
            "JAX_COMPILATION_CACHE_DIR is ignored: %s is not a place that you alone can write, "
            "and code from there would run as you.",
            chosen,
        )
    _given_folder = compile_cache.tidy()
    jax.config.update("jax_compilation_cache_dir", str(_given_folder) if _given_folder else None)
    threshold = "jax_persistent_cache_min_compile_time_secs"
    if config[threshold] == _JAX_THRESHOLD and threshold.upper() not in os.environ:
        jax.config.update(threshold, 0.3)


def compiled_folder() -> Path | None:
    """Our folder of compiled code, if `apply` gave it to JAX and JAX still uses it."""
    import jax

    config = jax.config.values
    if _given_folder and config["jax_enable_compilation_cache"]:
        return _given_folder if config["jax_compilation_cache_dir"] == str(_given_folder) else None
    return None


def cores() -> int:
    """How many to use. joblib knows a container's share of them."""
    import joblib

    return min(joblib.cpu_count(), MAX_CPU_DEVICES)
