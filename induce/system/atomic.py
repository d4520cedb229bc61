"""Outputs that are written whole or not at all."""

import glob
import os
import secrets
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from induce.system.rights import give_rights, read_rights
from induce.system.write_errors import errors_named


@contextmanager
def atomic_write(path: Path | str, mode: str = "w", like: Path | None = None) -> Iterator[IO]:
    """Write `path` whole or not at all. `mode` is `w` (UTF-8, LF) or `wb`.

    A file that is replaced keeps its rights, unless those of the file `like` are asked for. An
    `OSError` names `path`.
    """
    text: dict[str, Any] = {} if "b" in mode else {"encoding": "utf-8", "newline": ""}
    if os.path.exists(path) and not os.path.isfile(path):
        # A pipe or a device such as /dev/null must not be replaced by a file.
        with errors_named(path), open(path, mode, **text) as stream:
            yield stream
        return
    target = Path(os.path.realpath(path))
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f".{target.name}.{secrets.token_hex(4)}.partial")
    remove_partials(target)
    try:
        # A file without a name vanishes with a killed process, so the slow part is written to one.
        with errors_named(path, partial), _unnamed_file(path, target.parent, mode, text) as unnamed:
            yield unnamed
            unnamed.seek(0)
            with open(_create_like(like or target, partial), mode, **text) as stream:
                shutil.copyfileobj(unnamed, stream)
                stream.flush()
                os.fsync(stream.fileno())
            partial.replace(target)
    finally:
        with suppress(OSError):
            partial.unlink()


def _unnamed_file(path: Path | str, folder: Path, mode: str, text: dict[str, Any]) -> IO:
    with errors_named(path, folder):
        return tempfile.TemporaryFile(f"{mode}+", dir=folder, **text)


def _create_like(target: Path, partial: Path) -> int:
    """Open a new file with the rights of `target`. At no moment are they wider than those."""
    rights = read_rights(target)
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
    descriptor = os.open(partial, flags, rights.mode & 0o600 if rights else 0o666)
    if rights:
        give_rights(descriptor, rights)
    return descriptor


def remove_partials(path: Path) -> None:
    """Remove the partial files of processes that were killed as they put `path` in place."""
    for partial in path.parent.glob(f".{glob.escape(path.name)}.{'[0-9a-f]' * 8}.partial"):
        with suppress(OSError):  # it may be another user's
            partial.unlink()
