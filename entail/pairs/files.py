"""Read pairs: the paper's format, a spreadsheet's export, or a data set of words or sentences."""

import logging
import math
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from entail.pairs import layout
from entail.pairs.labels import ENTAILS, label_of
from entail.pairs.layout import PAIR_FORMATS, Columns
from entail.pairs.lookup import check_lengths, check_text
from entail.phrases import ROLES, Pair
from induce.ccg.drawing.terminal import terminal_word
from induce.system.errors import InputError
from induce.system.text import (
    HEADER_REACH,
    checked_lines,
    counted,
    display_name,
    is_empty_row,
    whole_rows,
)

log = logging.getLogger("entail")

MAX_ROWS = 200_000
_SKIPS_SHOWN = 5
_SHAPE_NAMES = {"noun": "n", "verb": "v", "adj": "a", "adjective": "a", "j": "a"}
_SUFFIXED = re.compile(r"(\S+)-([nvja])")


class PairRow(NamedTuple):
    first: str
    second: str
    label: str | None = None
    """One of `VERDICTS` or `NOT_ENTAILED`."""
    grade: float | None = None
    shape: str | None = None
    error: str | None = None
    """What is wrong with the row, with its line, if it is kept in spite of that."""


def read_pairs(
    path: Path | str,
    *,
    shape: str | None = None,
    encoding: str = "utf-8",
    skip_bad: bool = False,
    input_format: str | None = None,
    columns: str | Sequence[str] | None = None,
) -> list[Pair]:
    """Read labelled phrases of one shape, such as `evidence suggest,information express,T`.

    `input_format` (`csv`, `tsv`, `semicolons`, `spaces`) and `columns` (`_,first,second,label`)
    name the layout; what is not named is inferred, and logged. A faulty row raises `InputError`;
    with `skip_bad` it is left out, and the number left out is logged.
    """

    def check(row: PairRow) -> None:
        check_lengths(row.first, row.second, shape or row.shape)

    rows = read_rows(path, check, True, encoding, skip_bad, input_format, columns)
    pairs = [Pair(r.first, r.second, r.label == ENTAILS, r.grade, shape or r.shape) for r in rows]
    if len({pair.entails for pair in pairs}) == 1:
        raise InputError(
            f"{display_name(path)}: every pair is labelled {pairs[0].entails}, and AUC needs both "
            "labels. Add pairs with the other label, such as the reversed ones."
        )
    return pairs


def _check_texts(row: PairRow) -> None:
    check_text(row.first)
    check_text(row.second)


def read_rows(
    path: Path | str,
    check: Callable[[PairRow], None] = _check_texts,
    labelled: bool = False,
    encoding: str = "utf-8",
    skip_bad: bool = False,
    input_format: str | None = None,
    columns: str | Sequence[str] | None = None,
    keep_bad: bool = False,
) -> list[PairRow]:
    """Read every row of a pair file. `check` raises `InputError` for one that is of no use.

    With `keep_bad`, such a row keeps its place and holds its error. A file whose rows mostly lack
    the form of a pair is refused all the same, since its layout must have been misread.
    """
    if input_format is not None and input_format.lower() not in PAIR_FORMATS:
        raise InputError(
            f"--input-format cannot be '{input_format}'. Choose from {', '.join(PAIR_FORMATS)}."
        )
    name, named = display_name(path), None if columns is None else layout.named_columns(columns)
    lines, comments = _filled_lines(path, encoding)
    input_format = (input_format or layout.pair_format([line for _, line in lines])).lower()
    if input_format != "spaces":
        lines = list(whole_rows(lines, PAIR_FORMATS[input_format]))
    table = [layout.pair_cells(line, input_format) for _, line in lines]
    try:
        positions, titles, has_header = layout.pair_layout(table, named, labelled)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    for _, line in lines[:titles]:
        log.warning("Read '%s' as a title, not as a pair.", terminal_word(line[:60]))
    start, phrases = titles + 1 if has_header else titles, positions[:2]
    texts = (cells[column] for cells in table[start:] for column in phrases if cells[column:])
    suffixed = all(map(_SUFFIXED.fullmatch, texts))
    rows, faults, malformed = [], 0, []
    for (number, _), cells in zip(lines[start:], table[start:], strict=True):
        is_pair = False
        try:
            row = _row(cells, positions, labelled)
            if not (named or has_header or row.label) and cells[max(phrases) + 1 :]:
                raise InputError(
                    "the row has more columns than two phrases. Put a phrase that holds the "
                    "separator in quotation marks, or name the columns with --columns."
                )
            is_pair = True
            check(row := _without_suffixes(row) if suffixed else row)
            rows.append(row)
        except InputError as error:
            message = f"{name}, line {number}: {error}"
            if not (skip_bad or keep_bad):
                raise InputError(message) from None
            if skip_bad:
                faults += 1
                if faults <= _SKIPS_SHOWN:
                    log.warning("%s", message)
            else:
                first, second = ("".join(cells[column : column + 1]) for column in phrases)
                rows.append(PairRow(first, second, error=message))
                malformed += [] if is_pair else [message]
    if 2 * len(malformed) > len(rows):
        raise InputError(malformed[0])
    if faults:
        log.warning("Skipped %s.", counted(faults, "bad row"))
    if not rows:
        raise InputError(f"{name} has no pairs. Write rows like: sing song,perform music,T")
    ignored = ["a header"] if has_header else []
    ignored += [f"{comments:,} comment lines"] if comments else []
    besides = f", besides {' and '.join(ignored)}" if ignored else ""
    summary = f"{input_format} with columns {positions}: {len(rows):,} pairs{besides}"
    log.info("Read %s as %s.", name, summary)
    return rows


def _filled_lines(path: Path | str, encoding: str) -> tuple[list[tuple[int, str]], int]:
    """Return the numbered lines that hold cells, and the number of comment lines."""
    lines, comments = [], 0
    for number, line in checked_lines(path, encoding):
        if line.lstrip('" ').startswith("# "):
            comments += 1
        elif not is_empty_row(line):
            lines.append((number, line))
        if len(lines) > MAX_ROWS + HEADER_REACH:
            raise InputError(f"{display_name(path)} has more than {MAX_ROWS:,} rows. Split it.")
    return lines, comments


def _row(cells: list[str], columns: Columns, labelled: bool) -> PairRow:
    first, second, label, grade, shape = (
        cells[column] if column is not None and column < len(cells) else "" for column in columns
    )
    if not (first and second and (label or not labelled)):
        raise InputError(
            f"the row needs two phrases{' and a label' if labelled else ''}, as in: sing song,"
            "perform music,T. Separate them by commas, semicolons or tabs, the same in every row, "
            "or name the layout with --input-format and --columns."
        )
    if label and not label_of(label):
        raise InputError(
            f"'{terminal_word(label[:40])}' is not a label. Write T or F, 1 or 0, or entails, "
            "contradicts or neutral. A header or --columns names the columns: first, second, label."
        )
    shape = _SHAPE_NAMES.get(shape.lower(), shape.lower())
    return PairRow(first, second, label_of(label), _number(grade) if grade else None, shape or None)


def _without_suffixes(row: PairRow) -> PairRow:
    """Read `dog-n` as the noun dog. A second word of another class gets a tag: `grey/ADJ`."""
    (first, shape), (second, other) = (
        (text[:-2], _SHAPE_NAMES.get(text[-1], text[-1])) for text in row[:2]
    )
    second += f"/{ROLES[other][0]}" if other != shape else ""
    return row._replace(first=first, second=second, shape=shape)


def _number(cell: str) -> float:
    try:
        value = float(cell.replace(",", "."))
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise InputError(f"the score '{cell[:40]}' is not a number. Correct it, or leave it empty.")
    return value
