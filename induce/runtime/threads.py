"""Work ahead on another thread."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Value = TypeVar("Value")


def working_ahead(work: Callable[[Item], Value], items: Iterable[Item]) -> Iterator[Value]:
    """Map `work` over two items at a time, so that one runs Python and the other compiled code."""
    pending: deque[Future[Value]] = deque()
    with ThreadPoolExecutor(2) as pool:
        for item in items:
            pending.append(pool.submit(work, item))
            if len(pending) > 2:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
