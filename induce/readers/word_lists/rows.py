"""Read a word list that is a table: a word, its tag and perhaps its gloss on each row."""

import re
from collections import Counter
from collections.abc import Container

from induce.readers.word_lists.columns import (
    Rows,
    all_columns,
    cell_in,
    find_header,
    has_known_tags,
)
from induce.readers.word_lists.source import ListFile, Readings
from induce.system.errors import InputError
from induce.system.text import (
    SEPARATOR_NAMES,
    Lines,
    is_empty_row,
    mostly,
    plain_name,
    split_cells,
    split_words,
    trimmed,
    whole_rows,
)

_SAMPLE = 1000
_FIRST_SEPARATOR = re.compile(r'(?:"[^"]*"|.)[^,;|]*([,;|])')
_GUARDED = re.compile(r"'+\s*[=+\-@]")
_CONLLU = re.compile(r"1(-\d+)?(\t[^\t]+){5}\t(\d+|_)(\t[^\t]+){3}")
_PART_OF_SPEECH = re.compile("(?i)part of speech")


def read_rows(lines: Lines, file: ListFile) -> Readings:
    """Yield the reading on each row."""
    filled = [(number, line) for number, line in lines if not is_empty_row(line)]
    sample = [line for _, line in filled[:_SAMPLE] if line[0] != "#"]
    if sample and _CONLLU.fullmatch(sample[0]) and "\t_" in sample[0]:
        raise InputError(f"{file.name} is CoNLL-U, not a word list. Give it to --train or --trees.")
    separator = _separator(sample)
    if separator != " ":
        filled = list(whole_rows(filled, separator, unbroken=(0,)))
    rows = [_cells(line, separator) for _, line in filled]
    start, named = find_header(rows[:_SAMPLE], separator == " ")
    header = list(map(plain_name, rows[start - 1])) if start else []
    body = zip(filled[start:], rows[start:], strict=True)
    rows = [row for (_, line), row in body if not _is_comment(line, row)]
    if "languageid" in header:
        _require_one_language(rows, header.index("languageid"), file)
    is_set_apart = len(filled) > 1 and filled[1][0] > filled[0][0] + 1 and filled[0][1][0] != "#"
    if separator == " " and named.get("tag", 1) == 1 and _starts_with_word_and_tag(rows):
        rows = _regrouped(rows)
    columns = all_columns(rows[:_SAMPLE], named)
    file.layout = ", ".join(sorted(columns, key=columns.__getitem__))
    file.layout += f", between {SEPARATOR_NAMES[separator]}"
    tags = Counter(cell_in(row, columns.get("tag")).upper() for row in rows)
    del tags[""]
    if not start and _opens_with_title(rows, columns.get("tag"), tags, is_set_apart):
        file.left_out[f"title ({' '.join(rows.pop(0))[:40]!r})"] += 1
    for row in rows:
        form, tag, gloss = (cell_in(row, columns.get(role)) for role in ("word", "tag", "gloss"))
        if cell_in(header, columns.get("gloss")) == "parameterid":
            gloss = gloss.lstrip("0123456789_-")  # CLDF's are such as `12_hand`
        if not tag and (len(row) == 1 or not start):
            form, tag, gloss = _strayed(row, tags) or (form, tag, gloss)
        yield form, tag, gloss


def _separator(lines: list[str]) -> str:
    """Return what most often ends a line's first cell."""
    votes: Counter[str] = Counter()
    for line in lines:
        words = split_words(line)
        is_tagged = len(words) > 1 and words[1].isupper() and has_known_tags(words[1])
        if "\t" in line:
            votes["\t"] += 2  # a title or a gloss may have any of the others
        elif (found := _FIRST_SEPARATOR.match(line)) and not (
            is_tagged and found.end() > len(words[0]) + 2
        ):
            votes[found[1]] += 1
        elif len(words) > 1:
            votes[" "] += 1
    return max("\t,;| ", key=votes.__getitem__)


def _cells(line: str, separator: str) -> list[str]:
    """Split a row, and take off the apostrophe that keeps `=ka` from being a formula."""
    if separator == " ":
        line = _PART_OF_SPEECH.sub("part_of_speech", line)
    cells = trimmed(split_cells(line, separator, quotes_are_words=False))
    return [cell[1:] if _GUARDED.match(cell) else cell for cell in cells]


def _is_comment(line: str, row: list[str]) -> bool:
    """Whether a line is a comment, and not the row of a word that is or starts with `#`."""
    is_tagged = row[:1] == ["#"] and len(row) == 2 and row[1].isupper() and has_known_tags(row[1])
    return line[0] == "#" and (len(row) < 2 or (line.lstrip("#")[:1] == " " and not is_tagged))


def _require_one_language(rows: Rows, column: int, file: ListFile) -> None:
    if len(languages := sorted({cell_in(row, column) for row in rows} - {""})) > 1:
        raise InputError(
            f"{file.name} has the words of {len(languages):,} languages "
            f"({', '.join(languages[:5])}). Keep the rows of one Language_ID."
        )


def _starts_with_word_and_tag(rows: Rows) -> bool:
    """Whether rows of words are not of the kinds `1 dog NOUN`, `dog 12 NOUN` or `NOUN dog`."""
    return not mostly(
        any(map(str.isdigit, row[:2])) or (row[0].isupper() and has_known_tags(row[0]))
        for row in rows[:_SAMPLE]
    )


def _regrouped(rows: Rows) -> Rows:
    """Group each row of words around its tag, since a word or a gloss may have spaces."""
    seconds = Counter(row[1].rstrip(",;").upper() for row in rows if len(row) > 1)
    tags = {tag for tag, count in seconds.items() if count > 1}
    lacks_glosses = mostly(len(row) == 2 for row in rows)
    grouped = []
    for row in rows:
        places = range(1, len(row))
        found = [i for i in places if row[i].rstrip(",;").upper() in tags]
        found = found or [i for i in places if row[i].isupper() and has_known_tags(row[i])]
        found = found or [i for i in places if i > 1 and row[i].upper() in seconds]
        found = found or [i for i in places[:1] if row[i][-1] in ",;"]
        start = found[0] if found else max(len(row) - 1, 1) if lacks_glosses else 1
        end = next((i for i in range(start, len(row)) if row[i][-1] not in ",;"), len(row)) + 1
        grouped.append([" ".join(part) for part in (row[:start], row[start:end], row[end:])])
    return grouped


def _opens_with_title(
    rows: Rows, column: int | None, tags: Counter[str], is_set_apart: bool
) -> bool:
    """Whether the first row has a tag like no other, and is set apart or among known tags."""
    first = cell_in(rows[0], column).upper() if len(rows) > 2 else ""
    if tags[first] != 1 or has_known_tags(first):
        return False
    return is_set_apart or all(has_known_tags(tag) for tag in tags if tag != first)


def _strayed(row: list[str], tags: Container[str]) -> tuple[str, str, str] | None:
    """Read a row whose tag follows spaces or several tabs, though others follow one separator."""
    cells = row[0].rsplit(maxsplit=1) if len(row) == 1 else list(filter(None, row))
    tag = cell_in(cells, 1)
    if tag.upper() in tags or (len(row) == 1 and tag.isupper() and has_known_tags(tag)):
        return cells[0], tag, cell_in(cells, 2)
    return None
