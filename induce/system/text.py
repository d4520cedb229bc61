"""Lines and cells of a user's text file, which may be compressed."""

import bz2
import codecs
import csv
import gzip
import io
import lzma
import os
import re
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from induce.system.errors import InputError

MAX_LINE = 1_000_000
_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".xz": lzma.open, ".bz2": bz2.open}
_DAMAGE = (EOFError, OSError, lzma.LZMAError, zlib.error)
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
