"""Work ahead on another thread."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Value = TypeVar("Value")


def working_ahead(work: Callable[[Item], Value], items: Iterable[Item]) -> Iterator[Value]:
    """Map `work` over two items at a time, so that one runs Python and the other compiled code."""
    with ThreadPoolExecutor(2) as pool:
        yield from results_in_order((pool.submit(work, item) for item in items), 2)


def results_in_order(futures: Iterable[Future[Value]], ahead: int) -> Iterator[Value]:
    """Wait for each in turn, with no more than `ahead` later ones taken from `futures`."""
    pending: deque[Future[Value]] = deque()
    for future in futures:
        pending.append(future)
        if len(pending) > ahead:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()
