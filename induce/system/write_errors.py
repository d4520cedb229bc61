"""Errors of the operating system, each with the file that it concerns and a fix.

A failed `write` says "File too large" and no more, so whoever opens a file has to name it.
"""

import errno
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

_CHECK_RIGHTS = "Check the rights to the file and its folder, or choose another path."
_NOT_A_FOLDER = "A file stands where a folder is needed. Choose another path."
_FIXES = {
    errno.ENOSPC: "Free some space on that disk, or write to another.",
    errno.EDQUOT: "Free some of your quota on that disk, or write to another.",
    errno.EFBIG: "Raise the limit on file size (ulimit -f), or write to a disk that takes larger "
    "files.",
    errno.EROFS: "Write to another disk.",
    errno.EACCES: _CHECK_RIGHTS,
    errno.EPERM: _CHECK_RIGHTS,
    errno.EEXIST: _NOT_A_FOLDER,
    errno.ENOTDIR: _NOT_A_FOLDER,
    errno.EISDIR: "Name a file.",
    errno.ENAMETOOLONG: "Choose a shorter name.",
    errno.EMFILE: "Raise the limit on open files (ulimit -n).",
}


def explain(error: OSError) -> str:
    """Turn an `OSError` into a message with its place, its cause and a fix."""
    place = f"{error.filename}: " if error.filename else ""
    fix = _FIXES.get(error.errno or 0, "Check the path, its rights and its disk.")
    return f"{place}{error.strerror or error}. {fix}"


@contextmanager
def errors_named(name: Path | str, instead_of: Path | str | None = None) -> Iterator[None]:
    """Give `name` to an `OSError` that names no file, or a scratch path under `instead_of`."""
    try:
        yield
    except OSError as error:
        paths = (Path(str(path)) for path in (error.filename, error.filename2) if path)
        is_scratch = instead_of and any(path.is_relative_to(instead_of) for path in paths)
        if error.errno and (error.filename is None or is_scratch):
            error.filename = str(name)
            del error.filename2
        raise


@contextmanager
def temporary_file() -> Iterator[IO[bytes]]:
    """Open a temporary file, with errors that say where it is and how to move it."""
    with errors_named(_temporary_name()), tempfile.TemporaryFile() as stream:
        yield stream


@contextmanager
def temporary_folder() -> Iterator[str]:
    """Make a temporary folder, with errors that say where it is and how to move it."""
    with tempfile.TemporaryDirectory() as folder, errors_named(_temporary_name(), folder):
        yield folder


def _temporary_name() -> str:
    with errors_named("the temporary folder (TMPDIR moves it)"):
        return f"a temporary file in {tempfile.gettempdir()} (TMPDIR moves it)"
