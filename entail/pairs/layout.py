"""Which separator and columns a pair file has: as the user names them, or as the file shows."""

import csv
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from entail.pairs.labels import ENTAILS, label_of
from induce.system.errors import InputError

PAIR_FORMATS = {"tsv": "\t", "csv": ",", "semicolons": ";", "spaces": " "}
HEADER_REACH = 10
_SAMPLE = 200
_NAMES = {
    "first": r"(phrase|word|sentence|sent|text|term)[1a]|first(phrase|word|sentence)?|left|lhs"
    r"|premise|hyponym|narrow(er)?|specific",
    "second": r"(phrase|word|sentence|sent|text|term)[2b]|second(phrase|word|sentence)?|right|rhs"
    r"|hypothesis|hypernym|broad(er)?|general",
    "label": r"(gold|entailment)?(labels?|judge?ment)|entail(s|ed|ment)?|gold|class|answer|truth"
    r"|holds|follows|verdict",
    "grade": r"grade|(avg)?score|rating",
    "shape": r"shape|pos",
    "_": r"(pair|row)?(id|no|number|index)|notes?|comments?|topic|source|fold|split|batch|",
}
_VAGUE_NAME = "class"
"""It may name the labels, but also a grouping of the pairs, so it outranks no other column."""
_SETTLE = "Name them with --columns, as in --columns _,first,second,label; _ is one to pass over."


class Columns(NamedTuple):
    first: int
    second: int
    label: int | None = None
    grade: int | None = None
    shape: int | None = None

    def __str__(self) -> str:
        """As `--columns` takes them."""
        roles = {at: role for role, at in self._asdict().items() if at is not None}
        return ",".join(roles.get(at, "_") for at in range(max(roles) + 1))


class PairLayout(NamedTuple):
    format: str
    columns: Columns
    titles: int
    """Rows above the header, or above the pairs."""
    header: bool


def split_cells(line: str, input_format: str) -> list[str]:
    if input_format == "spaces":
        return line.split()
    if input_format == "tsv":  # a sentence may open with a quotation mark that quotes no cell
        row = [
            cell[1:-1].replace('""', '"') if re.fullmatch(r'"(?:[^"]|"")*"', cell) else cell
            for cell in map(str.strip, line.split("\t"))
        ]
    else:
        try:
            mark = PAIR_FORMATS[input_format]
            row = next(csv.reader([line], delimiter=mark, skipinitialspace=True))
        except csv.Error:
            row = [line]
    # An apostrophe before a formula's first sign is a spreadsheet's mark for text.
    cells = [re.sub(r"^'(?=[=+@-])", "", " ".join(cell.split())) for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def pair_layout(
    lines: Sequence[str], input_format: str | None, columns: Columns | None, labelled: bool
) -> PairLayout:
    """From the lines that are not empty. `labelled` says that labels must be there."""
    input_format = input_format or _separator(lines[:_SAMPLE])
    rows = [split_cells(line, input_format) for line in lines[:_SAMPLE]]

    def all_rows(start: int) -> Iterable[list[str]]:
        return (split_cells(line, input_format) for line in lines[start:])

    for number, cells in enumerate(rows[:HEADER_REACH]):
        if _is_header(cells, rows[number + 1 :], columns, labelled):
            found = columns or _by_name(cells, rows[number + 1 :], all_rows(number + 1))
            return PairLayout(input_format, found, number, True)
        if any(map(label_of, cells[2:])):
            break
    reach = enumerate(rows[:HEADER_REACH])
    titles = next((number for number, cells in reach if sum(map(bool, cells)) > 1), 0)
    found = columns or _by_place(rows[titles:], all_rows(titles))
    return PairLayout(input_format, found, titles, False)


def named_columns(names: str | Sequence[str]) -> Columns:
    """The value of `--columns`."""
    roles = [n.strip().lower() for n in (names.split(",") if isinstance(names, str) else names)]
    used = [role for role in roles if role != "_"]
    if not {"first", "second"} <= set(used) <= set(Columns._fields) or len(set(used)) < len(used):
        raise InputError(
            f"--columns cannot be '{','.join(roles)}'. Name first and second, and any of label, "
            "grade and shape, once each and in the file's order; _ is a column to pass over."
        )
    return Columns(**{role: at for at, role in enumerate(roles) if role != "_"})


def _separator(lines: Sequence[str]) -> str:
    def fit(name: str) -> tuple[int, int]:
        rows = [split_cells(line, name) for line in lines]
        labelled = sum(len(row) > 2 and any(map(label_of, row)) for row in rows)
        return labelled, sum(len(row) > 1 for row in rows)

    fits = {name: fit(name) for name in ("tsv", "semicolons", "csv")}
    best = max(fits, key=fits.__getitem__)
    if 2 * fits[best][1] >= len(lines):
        return best
    # Spaces also part the words of a phrase, so only a header or a label can show the columns.
    rows = [line.split() for line in lines]
    named = any({"first", "second"} <= set(map(_role, row[:3])) for row in rows[:HEADER_REACH])
    return "spaces" if named or all(len(row) > 2 and label_of(row[2]) for row in rows) else best


def _role(cell: str) -> str | None:
    word = re.sub(r"[\W_]", "", cell.lower())
    return next((role for role, names in _NAMES.items() if re.fullmatch(names, word)), None)


def _label_columns(rows: Sequence[list[str]]) -> list[int]:
    """Those in which most filled cells are labels."""
    width = min(max(map(len, rows), default=0), 100)
    filled = [[row[at] for row in rows if at < len(row) and row[at]] for at in range(width)]
    return [
        at for at, own in enumerate(filled) if 2 * sum(map(bool, map(label_of, own))) > len(own)
    ]


def _is_header(
    cells: list[str], below: Sequence[list[str]], columns: Columns | None, labelled: bool
) -> bool:
    roles = list(map(_role, cells))
    # "class" or "left" can also be a word of an ordinary row, which then has a label after it.
    if any(label_of(cell) for cell, role in zip(cells[2:], roles[2:], strict=True) if not role):
        return False
    if {"first", "second"} <= set(roles):
        return len(cells) > 2 or not labelled
    if columns and columns.label is not None and columns.label < len(cells):
        return not label_of(cells[columns.label]) and "label" in roles
    at = roles.index("label") if "label" in roles else -1
    return len(cells) > 2 and (at > 1 or at in _label_columns(below))


def _require_same_labels(
    candidates: Sequence[int], rows: Iterable[list[str]], header: Sequence[str] = ()
) -> None:
    """Refuse columns that could each be the label, unless they say the same in every row."""
    if len(candidates) < 2:
        return
    for row in rows:
        labels = (label_of(row[column]) if column < len(row) else None for column in candidates)
        if len({label and label == ENTAILS for label in labels}) > 1:
            names = (
                f"{column + 1} ('{header[column][:40]}')" if header[column:] else str(column + 1)
                for column in candidates
            )
            raise InputError(
                f"columns {' and '.join(names)} could each hold the labels, and they disagree. "
                f"{_SETTLE}"
            )


def _label_candidates(header: list[str], below: Sequence[list[str]]) -> list[int]:
    """The columns that may be the label. Those that are named so outrank the others."""
    roles = dict(enumerate(map(_role, header)))
    named = [column for column, role in roles.items() if role == "label"]
    clearly_named = [column for column in named if header[column].lower() != _VAGUE_NAME]
    filled = _label_columns(below)
    if clearly_named:
        return [column for column in clearly_named if column in filled] or clearly_named[:1]
    # A column without a name may be the label, though `_role` passes it over.
    unnamed = [c for c, cell in enumerate(header) if roles[c] is None or (c > 0 and not cell)]
    return [column for column in filled if column in (*named, *unnamed)] or named[:1]


def _by_name(cells: list[str], below: Sequence[list[str]], rows: Iterable[list[str]]) -> Columns:
    roles = list(map(_role, cells))
    for role in ("first", "second", "grade", "shape"):
        if roles.count(role) > 1:
            names = (cell[:40] for cell in cells if _role(cell) == role)
            raise InputError(f"{' and '.join(names)} could each be the {role} column. {_SETTLE}")
    found = {role: roles.index(role) for role in Columns._fields if role in roles}
    if candidates := _label_candidates(cells, below):
        _require_same_labels(candidates, rows, cells)
        found["label"] = candidates[0]
    others = [at for at, role in enumerate(roles) if role is None and at not in candidates]
    missing = [role for role in ("first", "second") if role not in found]
    if missing:
        # Columns after the label are notes, where those before it are enough.
        before = [at for at in others if at < found["label"]]
        others = before if len(before) >= len(missing) else others
        if len(others) != len(missing):
            raise InputError(
                f"the header ({', '.join(cells)[:80]}) does not show which columns hold the two "
                f"phrases. {_SETTLE}"
            )
        found |= dict(zip(missing, others, strict=True))
    return Columns(**found)


def _by_place(rows: Sequence[list[str]], all_rows: Iterable[list[str]]) -> Columns:
    def column(at: int) -> list[str]:
        return [row[at] for row in rows if at < len(row) and row[at]]

    # BLESS as published: concept-n, its class, the relation, and relatum-n, -j or -v.
    if rows and re.fullmatch(r"\S+-n \S+ \S+ \S+-[njv]", " ".join(rows[0])):
        return Columns(0, 3, 2)
    width, margin = max(map(len, rows), default=0), 0
    while margin + 2 < width and all(map(str.isdigit, column(margin))):  # empty, or row numbers
        margin += 1
    labels = [at for at in _label_columns(rows) if at >= margin + 2]
    if not labels and len(rows) > 1 and _label_columns(rows)[-1:] in ([margin], [margin + 1]):
        raise InputError(f"one of the first two columns holds labels, not phrases. {_SETTLE}")
    shape = None
    if labels[1:] and set(map(str.lower, column(labels[0]))) <= {"n", "v", "a"}:
        shape = labels.pop(0)
    if labels:
        # Row numbers never repeat, so a leading column of 0 and 1 that does may be the label.
        leading = [at for at in _label_columns(rows) if at < margin]
        repeating = [at for at in leading if len(set(column(at))) < len(column(at))]
        _require_same_labels(repeating + labels, all_rows)
    if shape is not None:
        return Columns(margin, margin + 1, labels[0], shape=shape)
    if labels and labels[0] > margin + 2:
        raise InputError(
            f"the labels are in column {labels[0] + 1}, and no header shows which of the columns "
            f"before it hold the two phrases. {_SETTLE}"
        )
    return Columns(margin, margin + 1, margin + 2 if width > margin + 2 else None)
