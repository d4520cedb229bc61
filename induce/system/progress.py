"""Show progress on standard error. Rich is slow to import, so that waits until it is needed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[int, int], None]]:
    from rich.console import Console
    from rich.progress import Progress, TimeElapsedColumn

    columns = (*Progress.get_default_columns()[:3], TimeElapsedColumn())
    with Progress(*columns, console=Console(stderr=True), redirect_stdout=False) as bar:
        task = bar.add_task(f"{title:8}", total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


@contextmanager
def running_count(things: str) -> Iterator[Callable[[int], None]]:
    """Count up to a total that is not known, and leave no trace."""
    from rich.console import Console
    from rich.progress import Progress, SpinnerColumn, TimeElapsedColumn

    columns = SpinnerColumn(), "{task.completed:,} {task.description}", TimeElapsedColumn()
    with Progress(
        *columns, console=Console(stderr=True), redirect_stdout=False, transient=True
    ) as line:
        task = line.add_task(things, total=None)
        yield lambda done: line.update(task, completed=done)
