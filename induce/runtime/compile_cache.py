"""The folder of compiled code. That code runs as the user, so nobody else may be able to write it.

The folder is also kept below a size, and rid of entries that were cut short.
"""

import atexit
import contextlib
import logging
import shutil
import sys
from pathlib import Path

import platformdirs

from induce.system.cache import cache_dir
from induce.system.rights import is_private, make_guarded_folder

log = logging.getLogger("induce")

MAX_BYTES = 500_000_000
_STAMP = ".checked"


def tidy() -> Path | None:
    """The first folder for compiled code that is private, made ready; or None if there is none."""
    for candidate in _candidates():
        with contextlib.suppress(OSError):
            if folder := _make_private(candidate):
                folder.chmod(0o700)
                _remove_foreign(folder)
                _trim(folder)
                atexit.register(_close_entries, folder)
                return folder
    log.info(
        "Compiled code is not kept, so every run starts slowly: %s is not a place that you alone "
        "can write. Check the owner and mode of that folder and of those above it.",
        " or ".join(map(str, _candidates())),
    )
    return None


def is_safe(folder: Path) -> bool:
    """Whether a folder that the user chose is private, with all in it. Nothing there is changed."""
    try:
        private = _make_private(folder.absolute())
        return private is not None and all(map(is_private, private.rglob("*")))
    except OSError:
        return False


def _candidates() -> list[Path]:
    """macOS and Windows share folders by access lists, which no mode shows.

    So there the code stays in the user's own cache folder, wherever `HDP_CCG_CACHE` points.
    """
    cache = cache_dir() if sys.platform == "linux" else platformdirs.user_cache_path("hdp-ccg")
    return [cache / "compiled", platformdirs.user_cache_path("hdp-ccg-compiled").absolute()]


def _make_private(folder: Path) -> Path | None:
    """A folder that others could write is not mended: they may have swapped its entries."""
    if make_guarded_folder(folder) and is_private(real := folder.resolve()):
        return real
    return None


def _remove_foreign(folder: Path) -> None:
    for entry in sorted(folder.rglob("*")):
        with contextlib.suppress(FileNotFoundError):  # another run may be tidying too
            if is_private(entry):
                continue
            if entry.is_dir() and not entry.is_symlink():
                shutil.rmtree(entry)
            else:
                entry.unlink()


def _close_entries(folder: Path) -> None:
    """JAX's entries follow the umask. With 002, the next run would take them for foreign."""
    with contextlib.suppress(OSError):
        if is_private(folder):
            for entry in folder.rglob("*"):
                if not entry.is_symlink() and not is_private(entry):
                    entry.chmod(entry.stat().st_mode & 0o700)


def _trim(folder: Path) -> None:
    """JAX writes an entry in place, and never replaces one that it then cannot read."""
    stamp = folder / _STAMP
    # Another run may be tidying too, and a cache that cannot be written still serves.
    with contextlib.suppress(OSError):
        checked = stamp.stat().st_mtime_ns if stamp.exists() else 0
        stamp.touch(0o600)
        entries = {p: p.stat() for p in folder.iterdir() if p != stamp and p.is_file()}
        kept = 0
        for path in sorted(entries, key=lambda p: -max(entries[p].st_atime, entries[p].st_mtime)):
            is_new = path.name.endswith("-cache") and entries[path].st_mtime_ns >= checked
            if kept + entries[path].st_size > MAX_BYTES or (is_new and not _is_whole(path)):
                path.unlink(missing_ok=True)
            else:
                kept += entries[path].st_size


def _is_whole(entry: Path) -> bool:
    from jax._src.compilation_cache import decompress_executable

    try:
        return bool(decompress_executable(entry.read_bytes()))
    except Exception:  # each of the compressors that JAX may use has an error of its own
        return False
