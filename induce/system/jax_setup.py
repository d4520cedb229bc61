"""How JAX is set up for this machine."""

import contextlib
import os

import jax
import joblib

from induce.system.cache import cache_dir

MAX_CPU_DEVICES = 16


def configure() -> None:
    """One JAX device per core, and compiled code kept on disk. A user's own settings come first."""
    config = jax.config.values
    if config["jax_compilation_cache_dir"] is None:
        jax.config.update("jax_compilation_cache_dir", str(cache_dir() / "compiled"))
        jax.config.update("jax_persistent_cache_min_compile_time_secs", 0.3)
    chosen = "device_count" in os.environ.get("XLA_FLAGS", "") or config["jax_num_cpu_devices"] > 0
    if not chosen:
        # JAX refuses once it has started, and then the program keeps the devices that it has.
        with contextlib.suppress(RuntimeError):
            jax.config.update("jax_num_cpu_devices", min(joblib.cpu_count(), MAX_CPU_DEVICES))
