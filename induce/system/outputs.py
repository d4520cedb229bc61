"""Commands replace only what they wrote themselves, and only while nobody has changed it.

A digest of each output is recorded: beside it in a folder that a command has claimed, and otherwise
in the cache. A file that does not fit its record is kept under another name. So a lost record costs
a spare copy, and never the file.
"""

import hashlib
import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import IO

from induce.system.atomic import atomic_write
from induce.system.cache import cache_dir
from induce.system.errors import InputError

log = logging.getLogger("induce")

RECORDS = ".hdp-ccg"
_LOCK = "lock"


@contextmanager
def claimed_folder(folder: Path | None) -> Iterator[None]:
    """Make `folder` this command's output, and refuse any other command while it runs."""
    if folder is None:
        yield
        return
    from filelock import FileLock, Timeout

    records = folder.absolute() / RECORDS
    new = [path for path in (records, *records.parents) if not path.exists()]
    nearest = new[-1].parent if new else records
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise InputError(f"{nearest} is not a folder that you can write to. Choose another --out.")
    records.mkdir(parents=True, exist_ok=True)
    try:
        held = FileLock(records / _LOCK).acquire(timeout=0)
    except Timeout:
        raise InputError(
            f"Another run is writing to {folder}. Wait until it ends, or choose another --out."
        ) from None
    try:
        with held:
            yield
    finally:
        # A command that wrote nothing leaves nothing.
        with suppress(OSError):
            if new and set(os.listdir(records)) <= {_LOCK}:
                (records / _LOCK).unlink(missing_ok=True)
                for path in new:
                    path.rmdir()


def is_replaceable(path: Path) -> bool:
    """Whether `path` holds nothing, or just what a command wrote there."""
    if not os.path.isfile(path) or not path.stat().st_size:
        return True
    try:
        return _record(path).read_bytes() == _digest(path)
    except OSError:
        return False


def was_written(path: Path) -> bool:
    """Whether a command wrote `path`, though it may have been changed since."""
    return _record(path).exists()


@contextmanager
def output_file(path: Path, mode: str = "w") -> Iterator[IO]:
    """Write `path` atomically. If its old content is not ours to replace, keep a copy beside it."""
    like = None if path.exists() else _removed(path)
    with atomic_write(path, mode, like) as stream:
        yield stream
        # Only now, since the user may save the file while the command runs.
        kept = None if is_replaceable(path) else copy_aside(path)
    _finish(path, kept)


@contextmanager
def replacing(path: Path) -> Iterator[None]:
    """Protect the old content of `path` as `output_file` does, while other code writes it."""
    kept = None if is_replaceable(path) else copy_aside(path)
    yield
    _finish(path, kept)


def remove_output(path: Path) -> None:
    """Remove a result from a claimed folder. `output_file` gives its rights to the next one."""
    if not is_replaceable(path):
        _report(path, copy_aside(path))
    if path.is_file():
        with atomic_write(_removed(path), like=path):
            pass
        path.unlink()
    _record(path).unlink(missing_ok=True)


def copy_aside(path: Path) -> Path:
    """Keep the content of `todo.conllu` as `todo.kept-1.conllu`, or under the next free number."""
    names = (path.with_name(f"{path.stem}.kept-{number}{path.suffix}") for number in count(1))
    content = path.read_bytes()
    kept = next(
        name
        for name in names
        if not os.path.lexists(name) or (name.is_file() and name.read_bytes() == content)
    )
    with atomic_write(kept, "wb", like=path) as stream:
        stream.write(content)
    return kept


def _finish(path: Path, kept: Path | None) -> None:
    if kept and kept.read_bytes() == path.read_bytes():
        kept.unlink()
    elif kept:
        _report(path, kept)
    if os.path.isfile(path):
        _removed(path).unlink(missing_ok=True)
        with suppress(OSError), atomic_write(_record(path), "wb") as stream:
            stream.write(_digest(path))


def _report(path: Path, kept: Path) -> None:
    log.warning("%s was changed, or written by something else. It is kept as %s.", path, kept)


def _removed(path: Path) -> Path:
    """An empty file that holds the rights of a result between its removal and its return."""
    return path.parent / RECORDS / f"{path.name}.removed"


def _record(path: Path) -> Path:
    if (path.parent / RECORDS).is_dir():
        return path.parent / RECORDS / f"{path.name}.sha256"
    name = hashlib.sha256(os.fsencode(os.path.realpath(path))).hexdigest()
    return cache_dir() / "written" / name


def _digest(path: Path) -> bytes:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest().encode()
