"""Run a function over a stream of tasks: in local processes, or on a Dask cluster."""

import ipaddress
import os
import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import contextmanager
from functools import lru_cache
from itertools import chain, islice
from typing import Any, TypeVar

from induce.system.errors import InputError

Task = TypeVar("Task")
Result = TypeVar("Result")

_RESUME = "The finished shards are kept: run the same command again to resume."
_TLS = (
    "DASK_DISTRIBUTED__COMM__TLS__CA_FILE, ...__CLIENT__CERT and ...__CLIENT__KEY name the "
    "certificates: see 'Clusters and resuming' in docs/entailment.md."
)


def map_in_order(
    function: Callable[[Task], Result], tasks: Iterable[Task], jobs: int, scheduler: str | None
) -> Iterator[Result]:
    """Map `function` over `tasks` in parallel, with only a few tasks in memory at a time."""
    if scheduler:
        return _on_cluster(function, tasks, scheduler)
    return _in_processes(function, tasks, jobs)


def _in_processes(
    function: Callable[[Task], Result], tasks: Iterable[Task], jobs: int
) -> Iterator[Result]:
    from joblib import Parallel, delayed, effective_n_jobs, wrap_non_picklable_objects

    tasks = iter(tasks)
    first_two = list(islice(tasks, 2))
    tasks = chain(first_two, tasks)
    if len(first_two) < 2 or effective_n_jobs(jobs) == 1:
        yield from map(function, tasks)
        return
    packed = pickle.dumps(wrap_non_picklable_objects(function, keep_wrapper=False))
    try:
        with (
            _safe_path(),
            Parallel(jobs, return_as="generator", batch_size=1, max_nbytes=None) as parallel,
        ):
            # joblib would run ahead of a slow consumer without limit, so it gets a wave at a time.
            while wave := list(islice(tasks, 4 * effective_n_jobs(jobs))):
                yield from parallel(delayed(_call)(packed, task) for task in wave)
    except BrokenExecutor:
        raise InputError(
            f"A worker process died, perhaps for lack of memory (--jobs 1 needs least). {_RESUME}"
        ) from None


@contextmanager
def _safe_path() -> Iterator[None]:
    """Keep new processes from importing code from the working folder, which may be shared.

    joblib starts them with `python -m`, which would put that folder first on their path.
    """
    before = os.environ.get("PYTHONSAFEPATH")
    os.environ["PYTHONSAFEPATH"] = "1"
    try:
        yield
    finally:
        if before is None:
            os.environ.pop("PYTHONSAFEPATH", None)
        else:
            os.environ["PYTHONSAFEPATH"] = before


# A worker keeps one copy of the function, and so whatever that has remembered, between tasks.
_unpacked = lru_cache(maxsize=1)(pickle.loads)


def _call(packed: bytes, task: Any) -> Any:
    return _unpacked(packed)(task)


def check_scheduler(address: str) -> None:
    """Refuse a scheduler on another host without TLS, unless Dask's settings allow it by name.

    The corpus goes to it, and the results that it sends back are unpickled here.
    """
    try:
        import dask
        from distributed import Security
        from distributed.comm import parse_address, parse_host_port
    except ImportError:
        raise InputError("--scheduler needs Dask: in the clone, pip install '.[dask]'.") from None
    try:
        scheme, location = parse_address(address)
        host, _ = parse_host_port(location, 8786)
    except ValueError as error:
        raise _not_found(address, error) from None
    required = dask.config.get("distributed.comm.require-encryption")
    if scheme in ("tls", "wss"):
        try:
            context = Security().get_connection_args("client")["ssl_context"]
        except OSError as error:
            raise InputError(f"Dask's TLS files cannot be used ({error}). {_TLS}") from None
        if context is None:
            raise InputError(f"{address} needs certificates, and Dask has none. {_TLS}")
    elif scheme not in ("tcp", "ws", "ucx"):
        raise _not_found(address, ValueError(f"'{scheme}' is no protocol of Dask's"))
    elif required or (required is None and not _is_loopback(host)):
        raise InputError(
            f"{address} has no TLS, so whoever reaches it can read the corpus and run code on "
            f"every machine. Start the cluster with TLS, and give its tls:// address. {_TLS}"
        )


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _not_found(address: str, error: Exception) -> InputError:
    return InputError(
        f"Found no Dask scheduler at {address} ({error}). Give the address that `dask scheduler` "
        "prints, such as tls://host:8786, and use the same certificates as it does."
    )


def _on_cluster(
    function: Callable[[Task], Result], tasks: Iterable[Task], address: str
) -> Iterator[Result]:
    check_scheduler(address)
    from distributed import Client, KilledWorker

    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise _not_found(address, error) from None
    with client:
        try:
            # A task, unlike scattered data, is computed again if the worker that holds it dies.
            shared = client.submit(_identity, function, pure=False)
            running: deque[Any] = deque()
            for task in tasks:
                running.append(client.submit(_apply, shared, _Opaque(task), pure=False))
                while len(running) > 2 * sum(client.nthreads().values()):
                    yield _result(client, running.popleft())
            while running:
                yield _result(client, running.popleft())
        except (KilledWorker, CancelledError, OSError) as error:
            raise InputError(f"The cluster at {address} failed: {error}. {_RESUME}") from None


_PATIENCE = 30
"""Seconds to wait for a worker when the cluster has none."""


def _result(client: Any, future: Any) -> Any:
    while True:
        try:
            return future.result(timeout=_PATIENCE)
        except TimeoutError:
            if not client.nthreads():
                raise ConnectionError("it has no workers") from None


class _Opaque:
    """Keeps Dask from searching a task's lists, item by item, for futures."""

    def __init__(self, value: Any) -> None:
        self.value = value


def _identity(value: Result) -> Result:
    return value


def _apply(function: Callable[[Any], Result], task: _Opaque) -> Result:
    return function(task.value)
