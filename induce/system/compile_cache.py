"""The folder of compiled code: kept below a size, and rid of entries that were cut short."""

import contextlib
from pathlib import Path

from induce.system.cache import cache_dir

MAX_BYTES = 500_000_000
_STAMP = ".checked"


def folder() -> Path:
    return cache_dir() / "compiled"


def tidy() -> Path:
    """JAX writes an entry in place, and never replaces one that it then cannot read."""
    home = folder()
    # Another run may be tidying too, and a cache that cannot be written still serves.
    with contextlib.suppress(OSError):
        home.mkdir(parents=True, exist_ok=True)
        checked = (home / _STAMP).stat().st_mtime_ns if (home / _STAMP).exists() else 0
        (home / _STAMP).touch()
        entries = {path: path.stat() for path in home.iterdir() if path.name != _STAMP}
        kept = 0
        for path in sorted(entries, key=lambda p: -max(entries[p].st_atime, entries[p].st_mtime)):
            is_new = path.name.endswith("-cache") and entries[path].st_mtime_ns >= checked
            if kept + entries[path].st_size > MAX_BYTES or (is_new and not _is_whole(path)):
                path.unlink(missing_ok=True)
            else:
                kept += entries[path].st_size
    return home


def _is_whole(entry: Path) -> bool:
    from jax._src.compilation_cache import decompress_executable

    try:
        return bool(decompress_executable(entry.read_bytes()))
    except Exception:  # each of the compressors that JAX may use has an error of its own
        return False
