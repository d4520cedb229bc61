"""Work out a pair file's separator and columns, from what the user named and from its rows."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from entail.pairs.labels import ENTAILS, label_of
from induce.system.errors import InputError
from induce.system.text import HEADER_REACH, mostly, plain_name, split_cells, trimmed

PAIR_FORMATS = {"tsv": "\t", "csv": ",", "semicolons": ";", "spaces": " "}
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
_SETTLE = "Name them with --columns, as in --columns _,first,second,label; _ is one to pass over."

_Rows = Sequence[list[str]]


class Columns(NamedTuple):
    """The position of each column that is read. It prints as `--columns` takes it."""

    first: int
    second: int
    label: int | None = None
    grade: int | None = None
    shape: int | None = None

    def __str__(self) -> str:
        roles = {column: role for role, column in self._asdict().items() if column is not None}
        return ",".join(roles.get(column, "_") for column in range(max(roles) + 1))


def named_columns(names: str | Sequence[str]) -> Columns:
    """Read the value of `--columns`."""
    roles = [n.strip().lower() for n in (names.split(",") if isinstance(names, str) else names)]
    used = [role for role in roles if role != "_"]
    if not {"first", "second"} <= set(used) <= set(Columns._fields) or len(set(used)) < len(used):
        raise InputError(
            f"--columns cannot be '{','.join(roles)}'. Name first and second, and any of label, "
            "grade and shape, once each and in the file's order; _ is a column to pass over."
        )
    return Columns(**{role: roles.index(role) for role in used})


def pair_cells(line: str, input_format: str) -> list[str]:
    """Split a row into its cells, without the apostrophe that marks a formula as text."""
    line = " ".join(line.split()) if input_format == "spaces" else line  # at no-break spaces too
    cells = split_cells(line, PAIR_FORMATS[input_format], quotes_are_words=False)
    return trimmed([re.sub(r"^'(?=[=+@-])", "", " ".join(cell.split())) for cell in cells])


def pair_format(lines: Sequence[str]) -> str:
    """Choose the format whose separator sets the most labels apart, and then the most cells."""

    def fit(name: str) -> tuple[int, int]:
        rows = [pair_cells(line, name) for line in lines]
        labelled = sum(len(row) > 2 and any(map(label_of, row)) for row in rows)
        return labelled, sum(len(row) > 1 for row in rows)

    lines = lines[:_SAMPLE]
    best = max(("tsv", "semicolons", "csv"), key=fit)
    if 2 * fit(best)[1] >= len(lines):
        return best
    # Spaces also part the words of a phrase, so only a header or a label can show the columns.
    rows = [line.split() for line in lines]
    named = any({"first", "second"} <= set(map(_role, row[:3])) for row in rows[:HEADER_REACH])
    return "spaces" if named or all(len(row) > 2 and label_of(row[2]) for row in rows) else best


def pair_layout(rows: _Rows, named: Columns | None, labelled: bool) -> tuple[Columns, int, bool]:
    """Return the columns, the number of title rows, and whether a header follows those."""
    for titles, cells in enumerate(rows[:HEADER_REACH]):
        if _is_header(cells, rows[titles + 1 :], named, labelled):
            return named or _by_name(cells, rows[titles + 1 :]), titles, True
        if any(map(label_of, cells[2:])):
            break
    titles = next(
        (i for i, cells in enumerate(rows[:HEADER_REACH]) if sum(map(bool, cells)) > 1), 0
    )
    return named or _by_place(rows[titles:]), titles, False


def _role(cell: str) -> str | None:
    name = plain_name(cell)
    return next((role for role, names in _NAMES.items() if re.fullmatch(names, name)), None)


def _filled(rows: _Rows, column: int) -> list[str]:
    return [row[column] for row in rows[:_SAMPLE] if column < len(row) and row[column]]


def _label_columns(rows: _Rows) -> list[int]:
    """Return the columns in which most filled cells are labels."""
    width = min(max(map(len, rows[:_SAMPLE]), default=0), 100)
    return [column for column in range(width) if mostly(map(label_of, _filled(rows, column)))]


def _is_header(cells: list[str], below: _Rows, named: Columns | None, labelled: bool) -> bool:
    roles = list(map(_role, cells))
    # "class" or "left" can also be a word of an ordinary row, which then has a label after it.
    if any(label_of(cell) and not _role(cell) for cell in cells[2:]):
        return False
    if {"first", "second"} <= set(roles):
        return len(cells) > 2 or not labelled
    if named and named.label is not None and named.label < len(cells):
        return not label_of(cells[named.label]) and "label" in roles
    label = roles.index("label") if "label" in roles else -1
    return len(cells) > 2 and (label > 1 or label in _label_columns(below))


def _require_same_labels(columns: list[int], rows: _Rows, header: Sequence[str] = ()) -> None:
    """Refuse columns that could each be the label, unless they say the same in every row."""
    for row in rows if len(columns) > 1 else ():
        labels = (label_of(row[column]) if column < len(row) else None for column in columns)
        if len({label and label == ENTAILS for label in labels}) > 1:
            names = (f"{c + 1} ('{header[c][:40]}')" if header[c:] else str(c + 1) for c in columns)
            raise InputError(
                f"columns {' and '.join(names)} could each hold the labels, and they disagree. "
                f"{_SETTLE}"
            )


def _label_candidates(header: list[str], rows: _Rows) -> list[int]:
    """Return the columns that may be the label. Those that are named so outrank the others."""
    roles, filled = dict(enumerate(map(_role, header))), _label_columns(rows)
    named = [column for column, role in roles.items() if role == "label"]
    # "class" may name the labels, but also a grouping of the pairs, so it outranks no column.
    if clearly_named := [column for column in named if header[column].lower() != "class"]:
        return [column for column in clearly_named if column in filled] or clearly_named[:1]
    # A column without a name may be the label, though `_role` passes it over.
    unnamed = [c for c, cell in enumerate(header) if roles[c] is None or (c > 0 and not cell)]
    return [column for column in filled if column in (*named, *unnamed)] or named[:1]


def _by_name(header: list[str], rows: _Rows) -> Columns:
    roles = list(map(_role, header))
    for role in ("first", "second", "grade", "shape"):
        if len(names := [cell[:40] for cell in header if _role(cell) == role]) > 1:
            raise InputError(f"{' and '.join(names)} could each be the {role} column. {_SETTLE}")
    columns = {role: roles.index(role) for role in Columns._fields if role in roles}
    if labels := _label_candidates(header, rows):
        _require_same_labels(labels, rows, header)
        columns["label"] = labels[0]
    if missing := [role for role in ("first", "second") if role not in columns]:
        others = [column for column, role in enumerate(roles) if not role and column not in labels]
        # Columns after the label are notes, where those before it are enough.
        before = [column for column in others if column < columns["label"]]
        others = before if len(before) >= len(missing) else others
        if len(others) != len(missing):
            raise InputError(
                f"the header ({', '.join(header)[:80]}) does not show which columns hold the two "
                f"phrases. {_SETTLE}"
            )
        columns |= dict(zip(missing, others, strict=True))
    return Columns(**columns)


def _by_place(rows: _Rows) -> Columns:
    # BLESS as published: concept-n, its class, the relation, and relatum-n, -j or -v.
    if rows and re.fullmatch(r"\S+-n \S+ \S+ \S+-[njv]", " ".join(rows[0])):
        return Columns(0, 3, 2)
    width, margin = max(map(len, rows[:_SAMPLE]), default=0), 0
    while margin + 2 < width and all(map(str.isdigit, _filled(rows, margin))):  # empty, or numbers
        margin += 1
    candidates = _label_columns(rows)
    if labels := [column for column in candidates if column >= margin + 2]:
        # Row numbers never repeat, so a leading column of 0 and 1 that does may be the label.
        leading = {column: _filled(rows, column) for column in candidates if column < margin}
        repeating = [column for column, cells in leading.items() if len(set(cells)) < len(cells)]
        _require_same_labels(repeating + labels, rows)
        if labels[0] > margin + 2:
            raise InputError(
                f"the labels are in column {labels[0] + 1}, and no header shows which of the "
                f"columns before it hold the two phrases. {_SETTLE}"
            )
    elif len(rows) > 1 and candidates and candidates[-1] >= margin:
        raise InputError(f"one of the first two columns holds labels, not phrases. {_SETTLE}")
    return Columns(margin, margin + 1, margin + 2 if width > margin + 2 else None)
