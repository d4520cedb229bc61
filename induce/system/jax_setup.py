"""JAX's process-wide settings, which are changed only for a program that asks."""

import contextlib
import os
import threading

from induce.system import compile_cache

MAX_CPU_DEVICES = 16
_JAX_THRESHOLD = 1.0
"""JAX's default for the compile time below which it keeps nothing on disk."""

asked = threading.Event()
"""Set by `configure` and by the command lines, which own their process."""
_applied = threading.Event()


def configure() -> None:
    """Set this process up as the command line is. Call it before any other use of JAX.

    Compiled code is kept on disk, JAX gets one device for each core, and training joins the cluster
    that the `HDP_CCG_` variables name. Settings of JAX that you made yourself are kept.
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
    if config["jax_compilation_cache_dir"] is None:
        jax.config.update("jax_compilation_cache_dir", str(compile_cache.tidy()))
        threshold = "jax_persistent_cache_min_compile_time_secs"
        if config[threshold] == _JAX_THRESHOLD and threshold.upper() not in os.environ:
            jax.config.update(threshold, 0.3)
    chosen = "device_count" in os.environ.get("XLA_FLAGS", "") or config["jax_num_cpu_devices"] > 0
    if not chosen:
        # JAX refuses once it has started, and then the program keeps the devices that it has.
        with contextlib.suppress(RuntimeError):
            jax.config.update("jax_num_cpu_devices", cores())


def cores() -> int:
    """How many to use. joblib knows a container's share of them."""
    import joblib

    return min(joblib.cpu_count(), MAX_CPU_DEVICES)
