"""Run a function over a stream of tasks: in local processes, or on a Dask cluster."""

import ipaddress
import os
import pickle
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor
from contextlib import contextmanager
from functools import lru_cache
from itertools import chain, islice
from typing import Any, TypeVar

from induce.runtime import process
from induce.runtime.threads import results_in_order
from induce.system.errors import InputError

Task = TypeVar("Task")
Result = TypeVar("Result")

_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_TLS = (
    "DASK_DISTRIBUTED__COMM__TLS__CA_FILE, ...__CLIENT__CERT and ...__CLIENT__KEY name the "
    "certificates: see 'Dask' in docs/clusters.md."
)


class WorkersLost(InputError):
    """The processes or the cluster that were doing the work have gone."""


def map_in_order(
    function: Callable[[Task], Result],
    tasks: Iterable[Task],
    jobs: int,
    scheduler: str | None,
    least: int = 2,
) -> Iterator[Result]:
    """Map `function` over `tasks` in parallel, with only a few tasks in memory at a time.

    `jobs` counts as joblib does, with -1 for every core. Fewer than `least` tasks start no process.
    """
    if scheduler:
        return _on_cluster(function, tasks, scheduler)
    return _in_processes(function, iter(tasks), jobs, least)


def _in_processes(
    function: Callable[[Task], Result], tasks: Iterator[Task], jobs: int, least: int
) -> Iterator[Result]:
    ahead, workers = deque(islice(tasks, 1 if jobs == 1 else least)), 1
    if len(ahead) >= least:
        from joblib import effective_n_jobs

        ahead += islice(tasks, max(effective_n_jobs(jobs) - least, 0))
        workers = min(effective_n_jobs(jobs), len(ahead))
    tasks = chain((ahead.popleft() for _ in range(len(ahead))), tasks)
    yield from map(function, tasks) if workers == 1 else _in_pool(function, tasks, workers)


def _in_pool(
    function: Callable[[Task], Result], tasks: Iterator[Task], workers: int
) -> Iterator[Result]:
    from joblib import wrap_non_picklable_objects

    packed = pickle.dumps(wrap_non_picklable_objects(function, keep_wrapper=False))
    with _pool(workers) as pool:
        futures = (pool.submit(_call, packed, task) for task in tasks)
        yield from results_in_order(futures, 2 * workers)


@contextmanager
def in_another_process(function: Callable[[Task], None], task: Task) -> Iterator[None]:
    """Run `function` beside the body of the `with`, and then wait for it."""
    with _pool(1) as pool:
        running = pool.submit(function, task)
        yield
        running.result()


@contextmanager
def _pool(workers: int) -> Iterator[Executor]:
    from joblib.externals.loky import ProcessPoolExecutor

    with _safe_path():
        pool = ProcessPoolExecutor(workers, initializer=_follow_parent, env=_ONE_THREAD)
        try:
            yield pool
        except BrokenExecutor:
            advice = " (--jobs 1 needs least)" if workers > 1 else ""
            raise WorkersLost(
                f"A worker process died, perhaps for lack of memory{advice}."
            ) from None
        finally:
            pool.shutdown(kill_workers=True)


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and stop if that is killed."""
    process.tune()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = os.getppid()

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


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
            raise WorkersLost(f"The cluster at {address} failed: {error}.") from None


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
