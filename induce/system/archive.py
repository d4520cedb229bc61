"""Stored arrays with a kind and a format version. Loading one runs no code."""

import json
import os
import re
import struct
import zipfile
import zlib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from induce.system.atomic import atomic_write
from induce.system.errors import InputError

_HEADER = "__header__"
_ZIP_ENTRY = struct.Struct("<4s22xHH")
"""A zip's local file header: its signature, and the lengths of its name and extra field."""


Migration = Callable[[dict[str, Any], dict[str, np.ndarray], Path], None]
"""A function that changes a file's `meta` and arrays, in place, from one format to the next."""


def save_arrays(
    path: Path | str, kind: str, version: int, meta: Mapping[str, Any], arrays: Mapping[str, Any]
) -> None:
    """Write an `.npz` of `arrays` and JSON-ready `meta`. Equal content gives equal bytes."""
    header = json.dumps({"kind": kind, "version": version, "meta": meta}, sort_keys=True)
    members = {_HEADER: np.frombuffer(header.encode(), np.uint8), **dict(sorted(arrays.items()))}
    with atomic_write(path, "wb") as stream, zipfile.ZipFile(stream, "w") as archive:
        for name, array in members.items():
            entry = zipfile.ZipInfo(f"{name}.npy")  # dated 1980, not now
            entry.compress_type = zipfile.ZIP_DEFLATED
            with archive.open(entry, "w", force_zip64=True) as member:
                np.lib.format.write_array(member, np.asarray(array, order="C"), allow_pickle=False)


def load_arrays(
    path: Path | str, kind: str, version: int, migrations: Mapping[int, Migration] | None = None
) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
    """Read what `save_arrays` wrote as `kind`, in format `version`.

    A file of an older format is upgraded, by the migration that is listed under each older number.
    """
    if not os.path.isfile(path):
        raise InputError(f"{path}: there is no such {kind} file. Check the path.")
    with open(path, "rb") as stream:
        try:
            with np.lib.npyio.NpzFile(stream, allow_pickle=False) as archive:
                header = json.loads(archive[_HEADER].tobytes())
                actual, written, meta = header["kind"], int(header["version"]), dict(header["meta"])
                arrays = {name: archive[name] for name in archive.files if name != _HEADER}
        except Exception:  # zipfile, each decompressor and NumPy have many errors of their own
            raise InputError(
                f"{path} is not a {kind} file of hdp-ccg, or it is truncated or damaged. "
                "Check the path, or make the file again."
            ) from None
    if actual != kind:
        raise InputError(f"{path} is a {actual} file, not a {kind} file. Check the path.")
    if written > version:
        raise InputError(
            f"{path} has {kind} format {written}, which is newer than this hdp-ccg reads "
            f"({version}). Upgrade hdp-ccg."
        )
    try:
        for older in range(written, version):
            (migrations or {})[older](meta, arrays, Path(path))
    except (KeyError, IndexError, TypeError, ValueError) as error:
        raise InputError(
            f"{path} is a damaged {kind} file of format {written} ({error!r}). Make it again."
        ) from None
    return meta, arrays


def stored_kind(path: Path | str) -> str | None:
    """The kind that `save_arrays` wrote, read from the first bytes, which outlast a truncation."""
    try:
        with open(path, "rb") as stream:
            signature, name_length, extra_length = _ZIP_ENTRY.unpack(stream.read(_ZIP_ENTRY.size))
            if signature != b"PK\3\4" or stream.read(name_length) != f"{_HEADER}.npy".encode():
                return None
            stream.read(extra_length)
            header = zlib.decompressobj(-zlib.MAX_WBITS).decompress(stream.read(1024))
    except (OSError, struct.error, zlib.error):
        return None
    kind = re.search(rb'\{"kind": "([ -~]+?)"', header)
    return kind[1].decode() if kind else None
