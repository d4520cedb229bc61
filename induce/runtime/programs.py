"""Functions compiled once for each shape, whichever thread asks first, and run on all cores."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

import jax

from induce.runtime import executables, jax_setup

Item = TypeVar("Item")
Value = TypeVar("Value")

_WIDE_VECTORS: Any = (
    {"xla_cpu_prefer_vector_width": 512} if jax.__version_info__ < (0, 13) else None
)
"""XLA uses half of AVX-512's width unless asked, and refuses an option that its version lacks."""


class Program:
    """`function` of NumPy arrays, which gives NumPy arrays back."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self._locks: dict[Any, threading.Lock] = {}
        self._compiled: dict[Any, Any] = {}

    def __call__(self, *arguments: Any) -> Any:
        with jax.enable_x64(False):
            return jax.device_get(self.compiled(*arguments)(*arguments))

    def compiled(self, *arguments: Any) -> Any:
        shapes = tuple((leaf.shape, str(leaf.dtype)) for leaf in jax.tree.leaves(arguments))
        key = shapes, jax.default_device.value
        with self._locks.setdefault(key, threading.Lock()):
            if key not in self._compiled:
                with jax.enable_x64(False):
                    self._compiled[key] = executables.kept(
                        self._function,
                        key,
                        lambda own: jax.jit(own).lower(*arguments).compile(_WIDE_VECTORS),
                    )
        return self._compiled[key]


def on_all_cores(work: Callable[[Item], Value], items: Sequence[Item]) -> Iterator[Value]:
    """`map`, over this process's accelerators or else its cores. Those share one compiled copy."""
    jax_setup.apply()
    devices = jax.local_devices()
    if devices[0].platform == "cpu":
        devices = devices[:1] * (len(devices) if len(devices) > 1 else jax_setup.cores())

    def run(number: int) -> Value:
        with jax.default_device(devices[number % len(devices)]):
            return work(items[number])

    pool = ThreadPoolExecutor(len(devices))
    try:
        yield from pool.map(run, range(len(items)))
    finally:
        pool.shutdown(cancel_futures=True)


def working_ahead(work: Callable[[Item], Value], items: Iterable[Item]) -> Iterator[Value]:
    """`map`, two items at a time, so that one runs Python while the other runs compiled code."""
    pending: deque[Future[Value]] = deque()
    with ThreadPoolExecutor(2) as pool:
        for item in items:
            pending.append(pool.submit(work, item))
            if len(pending) > 2:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


def in_background(*compilations: Callable[[], Any]) -> None:
    """Compile, on another core, what will be needed later."""

    def run() -> None:
        for own in compilations:
            with jax.default_device(jax.local_devices()[0]):
                own()

    jax_setup.apply()
    threading.Thread(target=run).start()
