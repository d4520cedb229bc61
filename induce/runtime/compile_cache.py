"""The folder of compiled code. That code runs as the user, so no other user may write there."""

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


def prepare_folder() -> Path | None:
    """Make and tidy the first private folder for compiled code; None if there is no such place."""
    for candidate in _candidates():
        with contextlib.suppress(OSError):
            if folder := _make_private(candidate):
                folder.chmod(0o700)
                _remove_foreign(folder)
                _trim(folder)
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
    """The places for the folder, best first.

    macOS and Windows share folders by access lists, which no mode shows. So there the code stays
    in the user's own cache folder, wherever `HDP_CCG_CACHE` points.
    """
    cache = cache_dir() if sys.platform == "linux" else platformdirs.user_cache_path("hdp-ccg")
    return [cache / "compiled", platformdirs.user_cache_path("hdp-ccg-compiled").absolute()]


def _make_private(folder: Path) -> Path | None:
    """Make `folder` and return its real path; None if others could have swapped its entries."""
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


def _trim(folder: Path) -> None:
    """Delete the entries that were used longest ago, until the rest fit in `MAX_BYTES`."""
    # Another run may be tidying too, and a cache that cannot be written still serves.
    with contextlib.suppress(OSError):
        stats, total = {path: path.stat() for path in folder.iterdir() if path.is_file()}, 0
        for path in sorted(stats, key=lambda p: -max(stats[p].st_atime, stats[p].st_mtime)):
            if (total := total + stats[path].st_size) > MAX_BYTES:
                path.unlink(missing_ok=True)
