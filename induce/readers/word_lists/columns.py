"""Find the columns of a word list: by its header, or else by what they hold."""

import re

from induce.corpus.tagsets import is_known_tag
from induce.readers.word_lists.source import tags_in
from induce.system.text import HEADER_REACH, mostly, plain_name

Rows = list[list[str]]
Columns = dict[str, int]
"""The index of the `word`, `tag` and `gloss` columns, of those that a table has."""

_NAMES = {
    "word": "word words wordform form headword lexeme lexemeform lemma citationform entry token lx "
    "palabra palavra mot wort слово",
    "tag": "tag tags upos pos postag partofspeech wordclass category grammaticalinfo "
    "grammaticalcategory class xpos ps categoría categoria catégorie wortart частьречи",
    "gloss": "gloss glosses englishgloss glossen english meaning translation ge definition concept "
    "parameterid glosa glose bedeutung significado перевод значение",
}
"""What a header may call each column, the likeliest first."""
_FEW_TAGS, _SELDOM_REPEATED = 10, 0.7
"""A column holds no tags if it has more values than this, and this many for each cell."""
_MAX_COLUMNS = 200
_NUMBER = re.compile(r"[\d.,%]+")


def cell_in(row: list[str], column: int | None) -> str:
    return row[column] if column is not None and column < len(row) else ""


def has_known_tags(cell: str) -> bool:
    """Whether a cell holds tags of a known tag set, and nothing else."""
    return bool(tags := tags_in(cell)) and all(map(is_known_tag, tags))


def find_header(rows: Rows, is_spaced: bool) -> tuple[int, Columns]:
    """Return the index of the row after the header and the columns that it names, or 0 and none.

    `word NOUN` is a row, and `My word list` a title, but `Hausa POS` is a header.
    """
    weak: tuple[int, Columns] = 0, {}
    for index, row in enumerate(row[:_MAX_COLUMNS] for row in rows[:HEADER_REACH]):
        names, below = list(map(plain_name, row)), rows[index + 1 :]
        columns = {
            role: names.index(found[0])
            for role, known in _NAMES.items()
            if (found := [name for name in known.split() if name in names])
        }
        if not columns or (is_spaced and below and len(row) > max(3, *map(len, below))):
            continue
        is_row = any(
            has_known_tags(cell) or any(cell == cell_in(other, column) for other in below)
            for column, cell in enumerate(row)
            if cell and column not in columns.values()
        )
        if {"word", "tag"} <= set(columns) or (len(columns) > 1 and not is_row):
            return index + 1, columns
        is_first = len(row) > 1 and all(len(other) < 2 for other in rows[:index])
        if is_first and not is_row and not (is_spaced and len(row) > 2):
            weak = index + 1, columns
    return weak


def all_columns(rows: Rows, named: Columns) -> Columns:
    """Add the columns that a header leaves open. Columns of numbers are passed over."""
    width = min(max(map(len, rows), default=0), _MAX_COLUMNS)
    cells = {i: [cell for row in rows if (cell := cell_in(row, i))] for i in range(width)}
    free = [
        i
        for i, column in cells.items()
        if column and i not in named.values() and not mostly(map(_NUMBER.fullmatch, column), 0.9)
    ]
    variety = {i: len(set(cells[i])) / len(cells[i]) for i in free}
    columns = dict(named)
    known = [i for i in free if mostly(map(has_known_tags, cells[i]))]
    if "tag" not in columns and known and (len(free) > 1 or "word" in columns):
        # English words and glosses such as `in` and `part` are also tags, but in lower case.
        columns["tag"] = max(known, key=lambda i: (mostly(map(str.isupper, cells[i])), i > 0))
        free.remove(columns["tag"])
    if "word" not in columns:
        columns["word"] = free.pop(0) if free else 0
    if len(named) > 1:
        return columns
    if "tag" not in columns and free:
        best = min(free, key=variety.__getitem__)
        if len(set(cells[best])) <= _FEW_TAGS or variety[best] < _SELDOM_REPEATED:
            columns["tag"] = best
            free.remove(best)
    if "gloss" not in columns and free and not named:
        columns["gloss"] = free[0]
    return columns
