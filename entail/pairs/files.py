"""Read labelled pairs: the paper's format, a spreadsheet's export, or a word-pair data set."""

import csv
import logging
import math
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from entail.pairs.lookup import check_lengths
from entail.phrases import Pair
from induce.system.errors import InputError
from induce.system.text import checked_lines, display_name

log = logging.getLogger("entail")

MAX_ROWS = 200_000
_HEADER_REACH, _SAMPLE, _SKIPS_SHOWN = 10, 200, 5
# The relation names are those of BLESS and HyperLex; -1 is BIBLESS's reversed pair.
_TRUE = re.compile(r"t|true|y|yes|1([.,]0+)?|hyper|hyp-\d")
_FALSE = re.compile(
    r"f|false|n|no|(0|-1)([.,]0+)?"
    r"|rhyper|other|r-hyp-\d|cohyp|mero|syn|ant|no-rel"
)
_COLUMN_NAMES = {
    "first": r"(phrase|word|sentence|text|term)[1a]|first(phrase|word)?|left|lhs|premise|hyponym",
    "second": r"(phrase|word|sentence|text|term)[2b]|second(phrase|word)?|right|rhs|hypothesis"
    r"|hypernym",
    "label": r"(gold)?labels?|entail(s|ed|ment)?|gold|class|answer|truth",
    "grade": r"grade|score|rating",
    "shape": r"shape|pos",
    "id": r"id|no|number|index|",
}
_SHAPE_NAMES = {"noun": "n", "verb": "v", "adj": "a", "adjective": "a"}


class _Columns(NamedTuple):
    first: int
    second: int
    label: int
    grade: int | None = None
    shape: int | None = None


def read_pairs(
    path: Path | str, *, shape: str | None = None, encoding: str = "utf-8", skip_bad: bool = False
) -> list[Pair]:
    """Read rows such as `evidence suggest,information express,T`.

    Commas, semicolons or tabs separate the columns, which a header may name and reorder. A faulty
    row raises `InputError`; with `skip_bad` it is left out, and the number left out is logged.
    """
    name, lines = display_name(path), []
    if Path(path).suffix.lower() in (".xlsx", ".xls", ".ods"):
        raise InputError(f"{name} is a workbook. Save its sheet as CSV.")
    for number, line in checked_lines(path, encoding):
        if line.strip(' \t,;"\xa0') and not line.lstrip('" ').startswith("# "):
            lines.append((number, line))
        if len(lines) > MAX_ROWS + _HEADER_REACH:
            raise InputError(f"{name} has more than {MAX_ROWS:,} rows. Split it.")
    delimiter = max(",\t;", key=lambda mark: _fit([line for _, line in lines[:_SAMPLE]], mark))
    rows = [(number, _cells(line, delimiter)) for number, line in lines]
    start, columns = _layout([cells for _, cells in rows[:_HEADER_REACH]])
    pairs, faults = [], 0
    for number, cells in rows[start:]:
        try:
            pairs.append(_pair(cells, columns, shape))
        except InputError as error:
            if not skip_bad:
                raise InputError(f"{name}, line {number}: {error}") from None
            faults += 1
            if faults <= _SKIPS_SHOWN:
                log.warning("%s, line %d: %s", name, number, error)
    if faults:
        log.warning("Skipped %d bad row%s.", faults, "s" * (faults > 1))
    if not pairs:
        raise InputError(f"{name} has no pairs. Write rows like: sing song,perform music,T")
    if len({pair.entails for pair in pairs}) == 1:
        raise InputError(
            f"{name}: every pair is labelled {pairs[0].entails}, and AUC needs both labels. "
            "Add pairs with the other label, such as the reversed ones."
        )
    return pairs


def _cells(line: str, delimiter: str) -> list[str]:
    try:
        row = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        row = [line]
    # An apostrophe before a formula's first sign is a spreadsheet's mark for text.
    return [re.sub(r"^'(?=[=+@-])", "", " ".join(cell.split())) for cell in row]


def _fit(lines: Sequence[str], delimiter: str) -> tuple[int, int]:
    rows = [_cells(line, delimiter) for line in lines]
    labelled = sum(len(row) > 2 and any(_label(cell) is not None for cell in row) for row in rows)
    return labelled, sum(len(row) > 1 for row in rows)


def _label(cell: str) -> bool | None:
    return (
        True if _TRUE.fullmatch(cell.lower()) else False if _FALSE.fullmatch(cell.lower()) else None
    )


def _layout(rows: Sequence[list[str]]) -> tuple[int, _Columns]:
    """How many rows are title and header, and where the columns are."""
    for number, cells in enumerate(rows):
        if columns := _named(cells):
            return number + 1, columns
        if len(cells) > 2 and any(_label(cell) is not None for cell in cells[2:]):
            break
    start = next((number for number, cells in enumerate(rows) if sum(map(bool, cells)) > 1), 0)
    for cells in rows[:start]:
        log.warning("Read '%s' as a title, not as a pair.", "".join(cells)[:60])
    margin = 0
    while rows and all(len(row) > margin + 3 and not row[margin] for row in rows[start:]):
        margin += 1
    return start, _Columns(margin, margin + 1, margin + 2)


def _named(cells: list[str]) -> _Columns | None:
    found: dict[str, int] = {}
    others = []
    for at, cell in enumerate(cells):
        word = re.sub(r"[\W_]", "", cell.lower())
        role = next((r for r, names in _COLUMN_NAMES.items() if re.fullmatch(names, word)), None)
        if role is None:
            others.append(at)
        elif role != "id":
            found.setdefault(role, at)
    # "class" or "answer" can also be a word of an ordinary row, which then has a label after it.
    is_data = any(_label(cells[at]) is not None for at in others if at > 1)
    if {"first", "second"} <= found.keys() and others and not is_data:
        found.setdefault("label", others[0])
    elif not {"first", "second"} & found.keys() and len(others) > 1 and not is_data:
        found["first"], found["second"] = others[:2]
    return _Columns(**found) if {"first", "second", "label"} <= found.keys() else None


def _pair(cells: list[str], columns: _Columns, shape: str | None) -> Pair:
    first, second, label, grade, own_shape = (
        cells[at] if at is not None and at < len(cells) else "" for at in columns
    )
    if not (first and second and label):
        raise InputError(
            "the row needs two phrases and a label, as in: sing song,perform music,T. "
            "Separate them by commas, semicolons or tabs, the same in every row."
        )
    entails = _label(label)
    if entails is None:
        raise InputError(
            f"'{label[:40]}' is not a label. Write T or F, TRUE or FALSE, or 1 or 0. A header "
            "names its columns first, second and label."
        )
    shape = shape or _SHAPE_NAMES.get(own_shape.lower(), own_shape.lower()) or None
    check_lengths(first, second, shape)
    return Pair(first, second, entails, _number(grade) if grade else None, shape)


def _number(cell: str) -> float:
    try:
        value = float(cell.replace(",", "."))
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise InputError(f"the score '{cell[:40]}' is not a number. Correct it, or leave it empty.")
    return value
