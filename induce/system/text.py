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
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from induce.system.errors import InputError

MAX_LINE = 1_000_000
_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".xz": lzma.open, ".bz2": bz2.open}
_DAMAGE = (EOFError, OSError, lzma.LZMAError, zlib.error)
# UTF-32's mark starts with UTF-16's, so it comes first.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_QUOTED = re.compile(r'"(?:[^"]|"")*"')
_UNDECODED = re.compile("[\ud800-\udfff]")
NO_BREAK = "\xa0\u2007\u202f"
_PADDING = f" {NO_BREAK}"
# Python takes U+0085 for white space. In text read as Latin-1 it is an ellipsis or half a letter.
_WORD = re.compile(rf"[\S\x85]+(?:[{NO_BREAK}]+[\S\x85]+)*")
SEPARATOR_NAMES = {"\t": "tabs", " ": "spaces", ",": "commas", ";": "semicolons", "|": "bars"}


def display_name(path: Path | str) -> str:
    return "standard input" if str(path) == "-" else str(path)


@contextmanager
def open_text(
    path: Path | str, encoding: str = "utf-8", errors: str = "strict"
) -> Iterator[io.TextIOWrapper]:
    """Open plain, `.gz`, `.xz` or `.bz2` text, or standard input for `-`, with its line ends.

    One command reads files from many sources, so `encoding` is for those that need it: a file with
    a byte-order mark is read as that says, and one that is UTF-8 throughout as UTF-8.
    """
    try:
        "".encode(encoding)
    except LookupError:
        raise InputError(
            f"'{encoding}' is not an encoding. Give --encoding a name such as utf-8, cp1252 or "
            "utf-16."
        ) from None
    with _open_bytes(path) as binary:
        start = b""
        with suppress(*_DAMAGE):  # reading the lines reports it
            start = binary.peek(4)
        marked = [name for mark, name in _BYTE_ORDER_MARKS.items() if start.startswith(mark)]
        if marked:
            encoding = marked[0]
        elif codecs.lookup(encoding).name != "utf-8" and _is_utf8_file(path):
            encoding = "utf-8"
        stream = io.TextIOWrapper(binary, encoding, errors, newline="")
        try:
            yield stream
        finally:
            stream.detach()


@contextmanager
def _open_bytes(path: Path | str) -> Iterator[Any]:
    if str(path) == "-":
        piped: Any = sys.stdin.buffer
        yield piped if hasattr(piped, "peek") else io.BufferedReader(piped)
        return
    if not os.path.exists(path):
        raise InputError(f"{path}: there is no such file. Check the path.")
    if Path(path).suffix.lower() in (".xlsx", ".xls", ".ods"):
        raise InputError(f"{path} is a workbook. Save its sheet as CSV.")
    with _OPENERS.get(Path(path).suffix.lower(), open)(path, "rb") as binary:
        yield binary


def _is_utf8_file(path: Path | str) -> bool:
    """UTF-16 and ISO 2022 can also decode as UTF-8, but then hold NUL or ESC."""
    if str(path) == "-" or not os.path.isfile(path):
        return False  # a pipe can be read only once
    try:
        with _open_bytes(path) as binary:
            blocks = codecs.iterdecode(iter(lambda: binary.read(1 << 16), b""), "utf-8")
            return not any("\0" in block or "\x1b" in block for block in blocks)
    except (UnicodeError, *_DAMAGE):
        return False


def numbered_lines(
    path: Path | str, encoding: str = "utf-8"
) -> Generator[tuple[int, str], None, None]:
    """Each line with its number. Pass a line to `check_text` before use.

    Bytes that do not decode are kept as surrogates, so that the error can name their line.
    """
    number, after_return = 0, False
    with open_text(path, encoding, "surrogateescape") as stream:
        try:
            while line := stream.readline(MAX_LINE + 2):
                if after_return and line == "\r\n":
                    # CR CR LF is one line end: a Windows program wrote CR LF in text mode.
                    after_return = False
                    continue
                number, after_return = number + 1, line[-1] == "\r"
                line = line.rstrip("\r\n\x1a")  # `copy` ends a file with Ctrl-Z
                if len(line) > MAX_LINE:
                    raise InputError(
                        f"{display_name(path)}, line {number}: the line has more than "
                        f"{MAX_LINE:,} characters. Give text with one sentence or word a line."
                    )
                # Joining files, and pasting from them, leaves byte-order marks anywhere.
                yield number, line.replace("\ufeff", "")
        except UnicodeError as error:
            raise InputError(
                f"{display_name(path)}, line {number + 1} or soon after: the text is not "
                f"{stream.encoding} ({error}). Name its encoding with --encoding."
            ) from None
        except _DAMAGE as error:
            raise InputError(
                f"{display_name(path)}, line {number + 1}: the file is cut short, damaged, or not "
                f"compressed as its name says ({error}). Copy or compress it again."
            ) from None


def is_text(text: str) -> bool:
    """Whether `check_text` would pass it."""
    return "\0" not in text and (text.isascii() or not _UNDECODED.search(text))


def check_text(line: str, encoding: str) -> None:
    """Refuse a line of `numbered_lines` that is binary or in another encoding."""
    if "\0" in line:
        raise InputError(
            "this is binary data or UTF-16 (it holds NUL bytes). Save it as UTF-8 text, or pass "
            "--encoding utf-16-le or utf-16-be."
        )
    try:
        line.encode()
    except UnicodeEncodeError as error:
        raise InputError(
            f"byte 0x{ord(line[error.start]) & 0xFF:02X} is not {encoding} text. Name the "
            "file's encoding with --encoding (cp1252 is common), or save it as UTF-8."
        ) from None


def checked_lines(path: Path | str, encoding: str = "utf-8") -> Iterator[tuple[int, str]]:
    """`numbered_lines`, stopping at the first that is not text."""
    for number, line in numbered_lines(path, encoding):
        try:
            check_text(line, encoding)
        except InputError as error:
            raise InputError(f"{display_name(path)}, line {number}: {error}") from None
        yield number, line


def split_words(line: str) -> list[str]:
    """Split at white space, except at a no-break space inside a word, as in `10 000`."""
    return line.split() if line.isascii() else _WORD.findall(line)


def split_cells(line: str, delimiter: str) -> list[str]:
    """The cells of a row, without padding or a spreadsheet's quotes."""
    if delimiter == " ":
        return split_words(line)
    if delimiter == "\t":
        cells = line.split("\t")
        if " " in line or "\xa0" in line:
            cells = [cell.strip(_PADDING) for cell in cells]
        return _unquoted(cells) if '"' in line else cells
    try:
        row = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:
        row = [line]
    return [cell.strip().replace("\t", " ") for cell in row]


def _unquoted(cells: list[str]) -> list[str]:
    """CoNLL has no quoting, and `"` is a word: unquote only what a spreadsheet wrote."""
    all_quoted = all(_QUOTED.fullmatch(cell) for cell in cells if cell and not cell.isdigit())
    return [
        cell[1:-1].replace('""', '"')
        if _QUOTED.fullmatch(cell) and (all_quoted or '""' in cell[1:-1] or "," in cell)
        else cell
        for cell in cells
    ]


def split_row(line: str, delimiter: str) -> list[str]:
    """`split_cells`, without the empty cells at the end."""
    return trimmed(split_cells(line, delimiter))


def trimmed(cells: list[str]) -> list[str]:
    end = len(cells)
    while end and not cells[end - 1].strip():
        end -= 1
    return cells[:end]


def counted(number: int, noun: str) -> str:
    """Such as `1 row` and `1,200 rows`."""
    return f"{number:,} {noun}{'s' * (number != 1)}"


def spreadsheet_text(cell: str) -> str:
    """`cell`, with an apostrophe in front if a spreadsheet would run it as a formula."""
    risky = cell.startswith(("\t", "\r")) or cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if risky else cell
