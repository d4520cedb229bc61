"""The check that no output would destroy an input."""

import os
import stat
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from induce.system.errors import InputError
from induce.system.text import display_name

_Paths = Iterable[Path | str | None]


def refuse_overwrite(outputs: _Paths, inputs: _Paths) -> None:
    """Raise `InputError` if one of the files `outputs` is one of `inputs`, under any name.

    An input may be a folder, which stands for every file in it, or `-`, which stands for the file
    that standard input was redirected from. None stands for an option that was not given.
    """
    # realpath, as in atomic_write: `missing/../gold` is written to `gold`.
    existing = {
        identity: path
        for path in outputs
        if path is not None and str(path) != "-" and (identity := _identity(os.path.realpath(path)))
    }
    for source in _files(inputs) if existing else ():
        if (identity := _identity(source)) in existing:
            output = existing[identity]
            alias = "" if str(output) == str(source) else f" ({display_name(source)})"
            raise InputError(
                f"{output} is also an input{alias}, which writing it would destroy. Choose "
                "another --out."
            )


def _files(inputs: _Paths) -> Iterator[Path]:
    for path in (Path(path) for path in inputs if path is not None):
        yield from path.rglob("*") if str(path) != "-" and os.path.isdir(path) else [path]


def _identity(path: Path | str) -> tuple[int, int] | None:
    """A regular file's device and inode; None for a pipe or a device, which has nothing to lose."""
    try:
        status = os.stat(sys.stdin.fileno() if str(path) == "-" else path)
    except (OSError, ValueError):
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None
