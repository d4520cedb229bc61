"""Outputs that are written whole or not at all."""

import glob
import os
import secrets
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any


@contextmanager
def atomic_write(path: Path | str, mode: str = "w") -> Iterator[IO]:
    """Write `path` whole or not at all. `mode` is `w` (UTF-8, LF) or `wb`."""
    text: dict[str, Any] = {} if "b" in mode else {"encoding": "utf-8", "newline": ""}
    if os.path.exists(path) and not os.path.isfile(path):
        # A pipe or a device such as /dev/null must not be replaced by a file.
        with open(path, mode, **text) as stream:
            yield stream
        return
    target = Path(os.path.realpath(path))
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f".{target.name}.{secrets.token_hex(4)}.partial")
    remove_partials(target)
    try:
        # A file without a name vanishes with a killed process, so the slow part is written to one.
        with _draft(path, target.parent, mode, text) as draft:
            yield draft
            draft.seek(0)
            with open(partial, mode, **text) as stream:
                shutil.copyfileobj(draft, stream)
                stream.flush()
                os.fsync(stream.fileno())
        partial.replace(target)
    except OSError as error:
        if error.filename == str(partial):
            error.filename = str(path)
        raise
    finally:
        partial.unlink(missing_ok=True)


def _draft(path: Path | str, folder: Path, mode: str, text: dict[str, Any]) -> IO:
    try:
        return tempfile.TemporaryFile(f"{mode}+", dir=folder, **text)
    except OSError as error:
        error.filename = str(path)
        raise


def remove_partials(path: Path) -> None:
    """Remove what a process left that was killed as it put `path` in place."""
    for partial in path.parent.glob(f".{glob.escape(path.name)}.{'[0-9a-f]' * 8}.partial"):
        partial.unlink(missing_ok=True)
