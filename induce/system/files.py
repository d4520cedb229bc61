"""Reading and writing files: compressed text, atomic outputs, and arrays without pickle."""

import bz2
import codecs
import csv
import gzip
import io
import json
import lzma
import os
import re
import secrets
import sys
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import numpy as np

from induce.system.errors import InputError

MAX_LINE = 1_000_000
_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".xz": lzma.open, ".bz2": bz2.open}
_DAMAGE = (EOFError, OSError, lzma.LZMAError, zlib.error)
_HEADER = "__header__"
_QUOTED = re.compile(r'"(?:[^"]|"")*"')


def display_name(path: Path | str) -> str:
    return "standard input" if str(path) == "-" else str(path)


@contextmanager
def open_text(path: Path | str, encoding: str = "utf-8", errors: str = "strict") -> Iterator[IO]:
    """Open plain, `.gz`, `.xz` or `.bz2` text, or standard input for `-`."""
    try:
        "".encode(encoding)
    except LookupError:
        raise InputError(
            f"'{encoding}' is not an encoding. Give --encoding a name such as utf-8, cp1252 or "
            "utf-16."
        ) from None
    encoding = "utf-8-sig" if codecs.lookup(encoding).name == "utf-8" else encoding
    if str(path) == "-":
        stream = io.TextIOWrapper(sys.stdin.buffer, encoding, errors)
        try:
            yield stream
        finally:
            stream.detach()
        return
    if not os.path.exists(path):
        raise InputError(f"{path}: there is no such file. Check the path.")
    opener = _OPENERS.get(Path(path).suffix.lower(), open)
    with opener(path, "rt", encoding=encoding, errors=errors) as stream:
        yield stream


def numbered_lines(path: Path | str, encoding: str = "utf-8") -> Iterator[tuple[int, str]]:
    """Each line with its number. Pass a line to `check_text` before use.

    Bytes that do not decode are kept as surrogates, so that the error can name their line.
    """
    number = 0
    with open_text(path, encoding, "surrogateescape") as stream:
        try:
            while line := stream.readline(MAX_LINE + 1):
                number += 1
                if len(line) > MAX_LINE:
                    raise InputError(
                        f"{display_name(path)}, line {number}: the line has more than "
                        f"{MAX_LINE:,} characters. Give text with one sentence or word a line."
                    )
                yield number, line.rstrip("\n").lstrip("\ufeff")
        except UnicodeError as error:
            raise InputError(
                f"{display_name(path)}, line {number + 1} or soon after: the text is not "
                f"{encoding} ({error}). Name its encoding with --encoding."
            ) from None
        except _DAMAGE as error:
            raise InputError(
                f"{display_name(path)}, line {number + 1}: the file is cut short, damaged, or not "
                f"compressed as its name says ({error}). Copy or compress it again."
            ) from None


def check_text(line: str, encoding: str) -> None:
    """Refuse a line of `numbered_lines` that is binary or in another encoding."""
    if "\0" in line:
        raise InputError(
            "this is binary data or UTF-16 (it holds NUL bytes). Save it as UTF-8 text, or pass "
            "--encoding utf-16."
        )
    try:
        line.encode()
    except UnicodeEncodeError as error:
        raise InputError(
            f"byte 0x{ord(line[error.start]) & 0xFF:02X} is not {encoding} text. Name the "
            "file's encoding with --encoding (cp1252 and utf-16 are common), or save it as UTF-8."
        ) from None


def checked_lines(path: Path | str, encoding: str = "utf-8") -> Iterator[tuple[int, str]]:
    """`numbered_lines`, stopping at the first that is not text."""
    for number, line in numbered_lines(path, encoding):
        try:
            check_text(line, encoding)
        except InputError as error:
            raise InputError(f"{display_name(path)}, line {number}: {error}") from None
        yield number, line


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
    try:
        with open(partial, mode, **text) as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        partial.replace(target)
    except OSError as error:
        if error.filename == str(partial):
            error.filename = str(path)
        raise
    finally:
        partial.unlink(missing_ok=True)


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
    path: Path | str, kind: str, version: int
) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
    """Read what `save_arrays` wrote as `kind`, in format `version` or an older one."""
    if not os.path.isfile(path):
        raise InputError(f"{path}: there is no such {kind} file. Check the path.")
    with open(path, "rb") as stream:
        try:
            with np.lib.npyio.NpzFile(stream, allow_pickle=False) as archive:
                header = json.loads(archive[_HEADER].tobytes())
                found, written, meta = header["kind"], int(header["version"]), dict(header["meta"])
                arrays = {name: archive[name] for name in archive.files if name != _HEADER}
        except (
            *_DAMAGE,
            zipfile.BadZipFile,
            AttributeError,
            KeyError,
            MemoryError,
            RuntimeError,
            TypeError,
            ValueError,
        ):
            raise InputError(
                f"{path} is not a {kind} file of hdp-ccg, or it is truncated or damaged. "
                "Check the path, or make the file again."
            ) from None
    if found != kind:
        raise InputError(f"{path} is a {found} file, not a {kind} file. Check the path.")
    if written > version:
        raise InputError(
            f"{path} has {kind} format {written}, which is newer than this hdp-ccg reads "
            f"({version}). Upgrade hdp-ccg."
        )
    return meta, arrays


def split_row(line: str, delimiter: str) -> list[str]:
    """The cells of a row, without padding, a spreadsheet's quotes or empty cells at the end."""
    if delimiter == " ":
        return line.split()
    if delimiter == "\t":
        cells = [cell.strip(" ") for cell in line.split("\t")]
        if '"' in line:
            # CoNLL has no quoting, and `"` is a word: unquote only what a spreadsheet wrote.
            all_quoted = _QUOTED.fullmatch(cells[-1])
            cells = [
                cell[1:-1].replace('""', '"')
                if _QUOTED.fullmatch(cell) and (all_quoted or '""' in cell[1:-1])
                else cell
                for cell in cells
            ]
    else:
        try:
            row = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
        except csv.Error:
            row = [line]
        cells = [cell.strip().replace("\t", " ") for cell in row]
    while cells and not cells[-1].strip():
        cells.pop()
    return cells


def spreadsheet_text(cell: str) -> str:
    """`cell`, with an apostrophe in front if a spreadsheet would run it as a formula."""
    risky = cell.startswith(("\t", "\r")) or cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if risky else cell
