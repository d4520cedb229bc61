"""Read a tag map: a file that gives the universal tag of each of a corpus's tags."""

import re
from collections.abc import Iterator
from pathlib import Path

from induce.corpus.tagsets import GIVEN, UNIVERSAL_BY_NAME, checked_tag_map
from induce.system.errors import InputError
from induce.system.text import checked_lines, split_cells

_PAIR = re.compile(r'"?(.+?)"?(?:\s*(?:->|=>|→|[,;:=|])\s*|\s+)"?(\w+|[.?])"?')
_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
MISREAD_BY_SPREADSHEETS = re.compile(rf"'*(?:[-=+@#]|[$(.,]?\d|(?:{_MONTHS})\w*\W?\d)", re.I)
"""The start of a tag that would become a formula, a number or a date. It is written after a `'`."""

_Lines = list[tuple[int, str]]
_Pairs = Iterator[tuple[int, str, str]]


def read_tag_map(path: Path | str, encoding: str = "utf-8") -> dict[str, str]:
    """Return the universal tag of each tag in a file of pairs."""
    lines = list(checked_lines(path, encoding))
    columns = _columns(lines)
    pairs = _rows(*columns) if columns else _pairs(lines, path)
    return checked_tag_map((f"{path}, line {number}", tag, target) for number, tag, target in pairs)


def read_given_tags(path: Path) -> dict[str, str]:
    """Return those pairs of a map that we wrote which the user had given."""
    rows = [
        (number, line) for number, line in checked_lines(path, "utf-8") if f"\t{GIVEN}\t" in line
    ]
    return checked_tag_map((str(path), tag, target) for _, tag, target in _rows(rows, "\t", 0, 1))


def _pairs(all_lines: _Lines, path: Path | str) -> _Pairs:
    """Yield the number, tag and universal tag of each line, however the two are separated."""
    lines: _Lines = []
    for number, line in all_lines:
        line = re.sub(r"\s#\s.*", "", line[:500]).strip().rstrip(",; \t")
        # `#` is a Penn tag as well as the start of a comment.
        if line and (not line.startswith("#") or _mapped_tag(line) == "#"):
            lines.append((number, line))
    start = next((index for index, (_, line) in enumerate(lines) if _mapped_tag(line)), 0)
    has_header = start and re.search("tag|pos|universal", lines[start - 1][1], re.IGNORECASE)
    for number, line in lines[start if has_header else 0 :]:
        if not (pair := _PAIR.fullmatch(line)):
            raise InputError(
                f"{path}, line {number}: {line[:40]!r} is not a pair of tags. Write both: "
                "'SUBST NOUN'."
            )
        yield number, pair[1], pair[2]


def _mapped_tag(line: str) -> str | None:
    """Return the tag that `line` maps to a universal tag, if it is such a pair."""
    pair = _PAIR.fullmatch(line)
    return pair[1] if pair and pair[2].upper() in UNIVERSAL_BY_NAME else None


def _columns(lines: _Lines) -> tuple[_Lines, str, int, int] | None:
    """Find a table's rows, their separator, and the columns of the tags and the universal tags."""
    for start, (_, header) in enumerate(lines[:10], 1):
        for separator in "\t;,":
            cells = split_cells(header.lower(), separator, quotes_are_words=False)
            names = dict(enumerate(cells))
            if len(cells) > 2 and cells[1].upper() in UNIVERSAL_BY_NAME and cells[2].isdigit():
                return lines[start - 1 :], separator, 0, 1  # our own table, without its header
            targets = [i for i, name in names.items() if re.search("universal|upos", name)]
            tags = [i for i in names if re.search("tag|pos", names[i]) and i not in targets]
            if len(targets) == len(tags) == 1 and not header.startswith("#"):
                return lines[start:], separator, tags[0], targets[0]
    return None


def _rows(lines: _Lines, separator: str, tag_column: int, target_column: int) -> _Pairs:
    for number, line in lines:
        cells = dict(enumerate(split_cells(line, separator, quotes_are_words=False)))
        tag, target = cells.get(tag_column, ""), cells.get(target_column, "")
        target = target.partition("#")[0].strip()
        is_comment = line.lstrip('" ').startswith("#") and target.upper() not in UNIVERSAL_BY_NAME
        if tag and not is_comment:
            yield (
                number,
                tag.removeprefix("'") if MISREAD_BY_SPREADSHEETS.match(tag) else tag,
                target,
            )
