"""The lines above a table: titles, a row of column names, or CoNLL-U Plus's declaration."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from induce.corpus.conllu_lines import CONLLU_NAMES
from induce.corpus.tagsets import is_known_tag
from induce.readers.detection.columns import Grid, mostly
from induce.readers.layout import UNREAD, WORD_ID, FileLayout, plain_name, role_of
from induce.system.text import split_row

_REACH = 10
_DECLARATION = re.compile(r'"?#\s*global\.columns\s*=([^"]*)')


def declared(lines: Sequence[str]) -> FileLayout | None:
    for start, line in enumerate(lines[:_REACH], 1):
        if found := _DECLARATION.match(line.strip()):
            names = list(dict.fromkeys(found[1].upper().split()))
            roles = [role_of(name) if name in CONLLU_NAMES else name for name in names]
            for at, name in enumerate(names):  # such as POS, which is not the standard's name
                if role_of(name) in {"word", "tag"} - set(roles):
                    roles[at] = role_of(name)
            columns = tuple(role if role.islower() or role.isupper() else UNREAD for role in roles)
            if "word" in columns:
                header = tuple(line.split())
                return FileLayout("conllu", "rows", columns, "\t", start, header, len(columns))
    return None


def headed(lines: Sequence[str], separators: str) -> FileLayout | None:
    """The layout that a row such as `word;tag` gives, if the lines below it are such rows."""
    for start, line in enumerate(lines[:_REACH], 1):
        for separator in separators if not line.startswith("# ") else "":
            cells = split_row(line, separator)
            columns = _roles(cells)
            is_complete = "word" in columns and {"tag", "xpos"} & set(columns)
            # A header that lacks the word or the tag is taken too, so that this is reported.
            if not (is_complete or (len(set(columns)) > 1 and UNREAD not in columns)):
                continue
            layout = FileLayout("columns", "rows", columns, separator, start, tuple(cells))
            if not WORD_ID.fullmatch(cells[0]) and _heads_a_table(layout, lines):
                return _with_outer_labels(layout, _grid(lines[start:], separator))
    return None


def _roles(cells: Sequence[str]) -> tuple[str, ...]:
    roles = list(map(role_of, cells))
    names = list(map(plain_name, cells))
    if "word" not in roles and "text" in names:
        roles[names.index("text")] = "word"
    return tuple(
        UNREAD if role in roles[:at] and role != "sentence" else role
        for at, role in enumerate(roles)
    )


def _grid(lines: Sequence[str], separator: str) -> Grid:
    rows = (split_row(line, separator) for line in lines if not line.startswith("# "))
    return Grid([row for row in rows if row])


def _heads_a_table(layout: FileLayout, lines: Sequence[str]) -> bool:
    """Prose, and a word `word` whose tag is POS, can also pass for a header."""
    columns, separator = layout.columns, layout.separator
    above, below = (
        _grid(lines[: layout.start - 1], separator),
        _grid(lines[layout.start :], separator),
    )
    tag = next((columns.index(role) for role in ("tag", "xpos") if role in columns), None)
    word = columns.index("word") if "word" in columns else 0
    if tag is not None and any(map(is_known_tag, above[tag])):
        return False
    is_loose = separator == " " or f"{separator} " in lines[layout.start - 1]
    if separator == " " and not mostly(len(row) == len(columns) for row in below.rows):
        return not below.rows and UNREAD not in columns
    if tag is not None and below.has_tags(tag, word):
        return True
    if is_loose and UNREAD in columns:
        return False
    return not mostly(len(row) < 2 for row in below.rows) and not (
        tag is not None and is_loose and mostly(" " in cell for cell in below[tag])
    )


def _with_outer_labels(layout: FileLayout, grid: Grid) -> FileLayout:
    """Sentence numbers restart in each text, whose name then stands in a column before them."""
    if "sentence" not in layout.columns:
        return layout
    columns = list(layout.columns)
    for at in range(columns.index("sentence")):
        cells = grid[at]
        if columns[at] == UNREAD and mostly(a == b for a, b in pairwise(cells)):
            columns[at] = "sentence"
    return replace(layout, columns=tuple(columns))


def with_titles(layout: FileLayout, lines: Sequence[str]) -> FileLayout:
    """`layout`, starting after any title, or any header whose names are not known."""
    rows = [
        (start, cells)
        for start, line in enumerate(lines, 1)
        if (cells := split_row(line, layout.separator)) and cells[0][:1] not in ("#", "<")
    ]
    for index, (start, cells) in enumerate(rows[:_REACH]):
        below = Grid([cells for _, cells in rows[index + 1 :]])
        if not below.rows:
            break
        if _is_foreign_header(cells, below, layout):
            return replace(layout, start=start, header=tuple(cells))
        if layout.columns[0] == "id":
            first = next((cell for cell in below[0] if cell[:1].isdigit()), "")
            is_title = not cells[0][:1].isdigit() and first.partition("-")[0] in ("1", "0.1")
        else:
            stands_apart = rows[index + 1][0] > start + 1 and not split_row(
                lines[start], layout.separator
            )
            is_title = len(cells) == 1 < len(layout.columns) and " " in cells[0] and stands_apart
        if not is_title:
            break
        layout = replace(layout, start=start)
    return layout


def _is_foreign_header(cells: list[str], below: Grid, layout: FileLayout) -> bool:
    """Such as `Wort;Wortart`, above nothing but other tags, in capitals."""
    if "tag" not in layout.columns or len(cells) <= (at := layout.columns.index("tag")):
        return False
    tags = [tag for tag in below[at] if any(map(str.isalpha, tag))]
    is_name = len(cells[at]) > 2 and cells[at][0].isalpha() and not cells[at].isupper()
    is_name &= not is_known_tag(cells[at]) and not cells[0].isdigit()
    return (
        is_name and len(tags) > 1 and all(map(str.isupper, tags)) and cells[at].upper() not in tags
    )
