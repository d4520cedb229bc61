"""Find the lines above a table: titles, a row of column names, or CoNLL-U Plus's declaration."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from induce.corpus.conllu_lines import CONLLU_NAMES
from induce.corpus.tagsets import is_known_tag
from induce.readers.detection.columns import Grid
from induce.readers.layout import UNREAD, WORD_ID, FileLayout, role_of
from induce.system.text import HEADER_REACH, mostly, plain_name, split_row

_DECLARATION = re.compile(r'"?#\s*global\.columns\s*=([^"]*)')


def declared_layout(lines: Sequence[str]) -> FileLayout | None:
    """Return the layout that a `# global.columns` line declares, if it names the word."""
    for start, line in enumerate(lines[:HEADER_REACH], 1):
        if declaration := _DECLARATION.match(line.strip()):
            names = dict.fromkeys(declaration[1].upper().split())
            roles = [role_of(name) if name in CONLLU_NAMES else name for name in names]
            for column, role in enumerate(map(role_of, names)):
                if role in {"word", "tag"} - set(roles):  # such as POS, for the standard's UPOS
                    roles[column] = role
            columns = tuple(role if role.islower() or role.isupper() else UNREAD for role in roles)
            if "word" in columns:
                header = tuple(line.split())
                return FileLayout("conllu", "rows", columns, "\t", start, header, len(columns))
    return None


def header_layout(lines: Sequence[str], separators: str) -> FileLayout | None:
    """Return the layout that a row such as `word;tag` gives, if such rows stand below it."""
    for start, line in enumerate(lines[:HEADER_REACH], 1):
        for separator in separators if not line.startswith("# ") else "":
            cells = split_row(line, separator)
            roles = _named_roles(cells)
            is_complete = "word" in roles and {"tag", "xpos"} & set(roles)
            # A header that lacks the word or the tag is taken too, so that this is reported.
            if not (is_complete or (len(set(roles)) > 1 and UNREAD not in roles)):
                continue
            above, below = _grid(lines[: start - 1], separator), _grid(lines[start:], separator)
            if WORD_ID.fullmatch(cells[0]) or not _is_header(line, separator, above, below):
                continue
            # Sentence numbers restart in each text, whose name then stands in a column before them.
            for column in range(roles.index("sentence") if "sentence" in roles else 0):
                if roles[column] == UNREAD and mostly(a == b for a, b in pairwise(below[column])):
                    roles[column] = "sentence"
            return FileLayout("columns", "rows", tuple(roles), separator, start, tuple(cells))
    return None


def _named_roles(cells: Sequence[str]) -> list[str]:
    roles, names = list(map(role_of, cells)), list(map(plain_name, cells))
    if "word" not in roles and "text" in names:
        roles[names.index("text")] = "word"
    return [UNREAD if r in roles[:i] and r != "sentence" else r for i, r in enumerate(roles)]


def _grid(lines: Sequence[str], separator: str) -> Grid:
    rows = (split_row(line, separator) for line in lines if not line.startswith("# "))
    return Grid([row for row in rows if row])


def _is_header(line: str, separator: str, above: Grid, below: Grid) -> bool:
    """Tell a header from prose, and from a word `word` whose tag is POS."""
    roles = _named_roles(split_row(line, separator))
    tag = next((roles.index(role) for role in ("tag", "xpos") if role in roles), len(roles))
    word = roles.index("word") if "word" in roles else 0
    if any(map(is_known_tag, above[tag])):
        return False
    if separator == " " and not mostly(len(row) == len(roles) for row in below.rows):
        return not below.rows and UNREAD not in roles
    if below.has_tags(tag, word) or below.is_no_prose(word):
        return True
    is_spaced = separator == " " or f"{separator} " in line
    is_prose = is_spaced and (UNREAD in roles or mostly(" " in cell for cell in below[tag]))
    return not (is_prose or mostly(len(row) < 2 for row in below.rows))


def with_titles(layout: FileLayout, lines: Sequence[str]) -> FileLayout:
    """Move the layout's start past any titles, and past a header whose names are not known."""
    rows = {number: split_row(line, layout.separator) for number, line in enumerate(lines, 1)}
    numbers = [number for number, cells in rows.items() if cells and cells[0][:1] not in ("#", "<")]
    for index, start in enumerate(numbers[:-1][:HEADER_REACH], 1):
        cells, below = rows[start], Grid([rows[number] for number in numbers[index:]])
        if _is_foreign_header(cells, below, layout.columns):
            return replace(layout, start=start, header=tuple(cells))
        if layout.columns[0] == "id":
            first_id = next((cell for cell in below[0] if cell[:1].isdigit()), "")
            is_title = not cells[0][:1].isdigit() and first_id.partition("-")[0] in ("1", "0.1")
        else:
            stands_apart = not rows[start + 1]
            is_title = len(cells) == 1 < len(layout.columns) and " " in cells[0] and stands_apart
        if not is_title:
            break
        layout = replace(layout, start=start)
    return layout


def _is_foreign_header(cells: list[str], below: Grid, roles: tuple[str, ...]) -> bool:
    """Whether the row is such as `Wort;Wortart`: all the tags below its name are in capitals."""
    if "tag" not in roles[: len(cells)] or cells[0].isdigit():
        return False
    name = cells[roles.index("tag")]
    tags = [tag for tag in below[roles.index("tag")] if any(map(str.isalpha, tag))]
    is_name = len(name) > 2 and name[0].isalpha() and not (name.isupper() or is_known_tag(name))
    return is_name and len(tags) > 1 and all(map(str.isupper, tags)) and name.upper() not in tags
