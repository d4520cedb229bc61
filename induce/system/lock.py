"""Lock files, by which runs that share a cache take turns."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

log = logging.getLogger("induce")


@contextmanager
def locked(path: Path, doing: str) -> Iterator[None]:
    """Hold the lock file `path`. A run that has to wait says what the other one is `doing`."""
    from filelock import FileLock, Timeout

    try:
        held = FileLock(path).acquire(timeout=0)
    except Timeout:
        log.info("Waiting for another run that is %s.", doing)
        held = FileLock(path).acquire()
    with held:
        yield


@contextmanager
def made_once(path: Path) -> Iterator[Path]:
    """Hold the right to make `path`, so that a second run waits and then finds it there."""
    if path.exists():
        yield path
        return
    with locked(path.with_name(f".{path.name}.lock"), f"making {path}"):
        yield path
