"""Read the lines and cells of a user's text file, which may be compressed."""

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
from collections import deque
from collections.abc import Callable, Container, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import Any

from induce.system.errors import InputError

MAX_LINE = 1_000_000
HEADER_REACH = 10
"""How many lines at the top of a table may be titles and its header."""
_MAX_CELL_LINES = 20
_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".xz": lzma.open, ".bz2": bz2.open}
DAMAGE = (EOFError, OSError, lzma.LZMAError, zlib.error)
# UTF-32's mark starts with UTF-16's, so it comes first.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_QUOTED = re.compile(r'"(?:[^"]|"")*"')
_EMPTY_ROW = re.compile(r'(?:" *"|\s)*|(?:" *"|[,; \xa0])*')
_UNDECODED = re.compile("[\ud800-\udfff]")
NO_BREAK = "\xa0\u2007\u202f"
_PADDING = f" {NO_BREAK}"
# Python takes U+0085 for white space. In text read as Latin-1 it is an ellipsis or half a letter.
_WORD = re.compile(rf"[\S\x85]+(?:[{NO_BREAK}]+[\S\x85]+)*")
SEPARATOR_NAMES = {"\t": "tabs", " ": "spaces", ",": "commas", ";": "semicolons", "|": "bars"}

Lines = Iterable[tuple[int, str]]
"""Lines of a file, each with its number."""


def readable_name(name: str) -> str:
    """Replace the bytes of a file's name that are no text, so that it can be written out."""
    return name.encode(errors="replace").decode()


def display_name(path: Path | str) -> str:
    return "standard input" if str(path) == "-" else str(path)


@contextmanager
def _open_text(path: Path | str, encoding: str) -> Iterator[io.TextIOWrapper]:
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
    with open_bytes(path) as binary:
        start = b""
        with suppress(*DAMAGE):  # reading the lines reports it
            start = binary.peek(4)
        marked = [name for mark, name in _BYTE_ORDER_MARKS.items() if start.startswith(mark)]
        if marked:
            encoding = marked[0]
        elif codecs.lookup(encoding).name != "utf-8" and _is_utf8_file(path):
            encoding = "utf-8"
        stream = io.TextIOWrapper(binary, encoding, "surrogateescape", newline="")
        try:
            yield stream
        finally:
            stream.detach()


@contextmanager
def open_bytes(path: Path | str) -> Iterator[Any]:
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
    """Whether the file decodes as UTF-8 without NUL or ESC, which UTF-16 and ISO 2022 hold."""
    if str(path) == "-" or not os.path.isfile(path):
        return False  # a pipe can be read only once
    try:
        with open_bytes(path) as binary:
            blocks = codecs.iterdecode(iter(lambda: binary.read(1 << 16), b""), "utf-8")
            return not any("\0" in block or "\x1b" in block for block in blocks)
    except (UnicodeError, *DAMAGE):
        return False


def numbered_lines(path: Path | str, encoding: str) -> Generator[tuple[int, str], None, None]:
    """Yield each line with its number. Pass a line to `check_text` before use.

    Bytes that do not decode are kept as surrogates, so that the error can name their line.
    """
    number, after_return = 0, False
    with _open_text(path, encoding) as stream:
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
        except DAMAGE as error:
            raise InputError(
                f"{display_name(path)}, line {number + 1}: the file is cut short, damaged, or not "
                f"compressed as its name says ({error}). Copy or compress it again."
            ) from None


def is_text(text: str) -> bool:
    """Whether `text` is neither binary nor in another encoding."""
    return "\0" not in text and (text.isascii() or not _UNDECODED.search(text))


def check_text(line: str, encoding: str) -> None:
    """Refuse a line of `numbered_lines` that is binary or in another encoding."""
    if "\0" in line:
        raise InputError(
            "this is binary data or UTF-16 (it holds NUL bytes). Save it as UTF-8 text, or pass "
            "--encoding utf-16-le or utf-16-be."
        )
    if undecoded := _UNDECODED.search(line):
        raise InputError(
            f"byte 0x{ord(undecoded[0]) & 0xFF:02X} is not {encoding} text. Name the "
            "file's encoding with --encoding (cp1252 is common), or save it as UTF-8."
        )


def checked_lines(path: Path | str, encoding: str = "utf-8") -> Iterator[tuple[int, str]]:
    """Yield each line with its number, and refuse the first that is not text."""
    for number, line in numbered_lines(path, encoding):
        try:
            check_text(line, encoding)
        except InputError as error:
            raise InputError(f"{display_name(path)}, line {number}: {error}") from None
        yield number, line


def split_words(line: str) -> list[str]:
    """Split at white space, except at a no-break space inside a word, as in `10 000`."""
    return line.split() if line.isascii() else _WORD.findall(line)


def split_cells(line: str, separator: str, quotes_are_words: bool = True) -> list[str]:
    """Split a row into its cells, without padding or a spreadsheet's quotes.

    CoNLL has no quoting, and its words may hold `"`. So between tabs, if `quotes_are_words`, a
    cell loses its quotes only where a spreadsheet must have written them.
    """
    if separator == " ":
        return split_words(line)
    if separator != "\t":
        try:
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
        except csv.Error:
            cells = [line]
        return [cell.strip().replace("\t", " ") for cell in cells]
    cells = [cell.strip(_PADDING) for cell in line.split("\t")]
    if '"' not in line:
        return cells
    texts = [cell for cell in cells if cell and not cell.isdigit()]
    is_quoting = not quotes_are_words or all(map(_QUOTED.fullmatch, texts))
    return [
        cell[1:-1].replace('""', '"')
        if _QUOTED.fullmatch(cell) and (is_quoting or '""' in cell[1:-1] or "," in cell)
        else cell
        for cell in cells
    ]


def split_row(line: str, separator: str) -> list[str]:
    """Split a row into its cells, without the empty ones at the end."""
    return trimmed(split_cells(line, separator))


def whole_rows(lines: Lines, separator: str, width: int = 0, unbroken: Container = ()) -> Lines:
    """Join the lines of each row that has a line break in a quoted cell.

    An unclosed quote is part of a word if it stands in one of the columns `unbroken`, if its
    cell would hold a tab, or if each line is a row of `width` cells by itself.
    """
    source, ahead = iter(lines), deque[tuple[int, str]]()
    while numbered := ahead.popleft() if ahead else next(source, None):
        number, line = numbered
        if '"' in line:
            ahead.extend(islice(source, _MAX_CELL_LINES - len(ahead)))
            texts = [line, *(text for _, text in ahead)]
            ended = (text.rstrip(" ") + "\n" for text in texts)
            reader = csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=True)
            with suppress(csv.Error):
                broken = {i: cell for i, cell in enumerate(next(reader)) if "\n" in cell}
                parts = list(filter(None, texts[: reader.line_num]))
                is_word = any(i in unbroken or "\t" in cell for i, cell in broken.items())
                are_rows = all(part.count(separator) + 1 == width for part in parts)
                if broken and not (is_word or are_rows):
                    line, ahead = " ".join(parts), deque(islice(ahead, reader.line_num - 1, None))
        yield number, line


def is_empty_row(line: str) -> bool:
    """Whether a line is blank, or has nothing but a spreadsheet's empty cells."""
    return bool(_EMPTY_ROW.fullmatch(line.strip()))


def plain_name(name: str) -> str:
    """Reduce a column's name to its letters and digits, in lower case."""
    return re.sub(r"[\W_]", "", name.lower())


def mostly(votes: Iterable[object], share: float = 0.5) -> bool:
    """Whether more than `share` of the votes are true, since some lines of a file may be faulty."""
    truths = list(map(bool, votes))
    return sum(truths) > share * len(truths)


def trimmed(cells: list[str]) -> list[str]:
    end = len(cells)
    while end and not cells[end - 1].strip():
        end -= 1
    return cells[:end]


def counted(number: int, noun: str) -> str:
    """Write a number with its noun, as in `1 row` and `1,200 rows`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def spreadsheet_text(cell: str) -> str:
    """Put an apostrophe before a cell that a spreadsheet would run as a formula."""
    risky = cell.startswith(("\t", "\r")) or cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if risky else cell


def csv_row(cells: Iterable[str]) -> str:
    """Write a line of CSV in which no cell is a formula."""
    line = io.StringIO()
    csv.writer(line, lineterminator="\n").writerow(map(spreadsheet_text, cells))
    return line.getvalue()
