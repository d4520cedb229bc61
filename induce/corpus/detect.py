"""How a corpus file is laid out, judged from its first lines."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from induce.corpus.tagsets import UNKNOWN, guess_universal
from induce.system.text import split_row

CONLLU = ("id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc")
WORD_ID = re.compile(r"[0-9]{1,9}([-.][0-9]{1,9})?")
_COLUMN_NAMES = {
    name: column
    for column, names in {
        "sentence": "sentence sent sentenceid sentid sentenceno sentencenumber",
        "id": "id index tokenid wordid",
        "form": "form word words token tokens wordform",
        "lemma": "lemma",
        "upos": "upos upostag cpos cpostag pos tag tags partofspeech",
        "xpos": "xpos xpostag postag",
        "feats": "feats features morphology",
        "head": "head",
        "deprel": "deprel relation",
        "deps": "deps",
        "misc": "misc",
    }.items()
    for name in names.split()
}


@dataclass(frozen=True)
class Lines:
    """One sentence a line. `mark` joins a word to its tag; without one the text is untagged."""

    mark: str = ""


@dataclass(frozen=True)
class Table:
    """One word a row, after `header` lines of titles and column names."""

    delimiter: str
    columns: tuple[str, ...]
    """A name from CONLLU, `sentence`, or an empty string for a column that is not read."""
    header: int = 0


def detect_layout(sample: Sequence[str]) -> Lines | Table:
    """The layout that most of the lines fit. The majority decides, as some may be faulty."""
    if table := _named_columns(sample):
        return table
    lines = [line for line in sample if line.strip() and not line.lstrip('" ').startswith("#")]
    lines = lines or [line for line in sample if line.strip() and not line.startswith("# ")]
    tokens = [token for line in lines for token in line.split()]
    tables = [_unnamed_columns(lines, delimiter) for delimiter in "\t;, "]
    numbered = next((table for table in tables if table and "id" in table.columns), None)
    if numbered:
        return numbered
    for mark, share in (("/", 0.5), ("_", 0.75), ("|", 0.75)):
        if sum(mark in token[1:-1] for token in tokens) > share * len(tokens):
            return Lines(mark)
    return next(filter(None, tables), Lines())


def _named_columns(sample: Sequence[str]) -> Table | None:
    """A header row such as `word;tag`, perhaps under a title, or CoNLL-U Plus's declaration."""
    for number, line in enumerate(sample[:10], 1):
        declared = line.startswith("# global.columns")
        if line.startswith("# ") and not declared:
            continue
        for delimiter in "\t;, ":
            cells = split_row(line.partition("=")[2] if declared else line, delimiter)
            names = [_COLUMN_NAMES.get(re.sub(r"[\W_]", "", cell.lower()), "") for cell in cells]
            is_complete = "form" in names and {"upos", "xpos"} & set(names)
            # A header that lacks the word or the tag is taken too, so that this is reported.
            if not (is_complete or (len(set(names)) > 1 and all(names))):
                continue
            if delimiter == "\t" and WORD_ID.fullmatch(cells[0]):
                continue
            if delimiter == " " and not declared and not all(names):
                continue  # a sentence or a comment about words and tags
            columns = tuple("" if name in names[:i] else name for i, name in enumerate(names))
            return Table("\t" if declared else delimiter, columns, number)
    return None


def _unnamed_columns(lines: Sequence[str], delimiter: str) -> Table | None:
    rows = [row for line in lines if (row := split_row(line, delimiter))]
    wide = [row for row in rows if len(row) > 1]
    if not wide or 2 * len(wide) < len(rows):
        return None
    widths = Counter(map(len, wide))
    width = max(widths, key=lambda cells: (widths[cells], cells))
    regular = [row for row in wide if len(row) == width]
    if delimiter != "\t" and 2 * len(regular) <= len(wide):
        return None

    def mostly(column: int, pattern: str | re.Pattern[str]) -> bool:
        return 2 * sum(bool(re.fullmatch(pattern, row[column])) for row in regular) > len(regular)

    if width > 2 and mostly(0, WORD_ID) and any(row[0] in ("0", "1", "2") for row in rows):
        if width == 3 or (width <= 5 and mostly(3, r"[0-9]+|_") and not mostly(2, "_")):
            return Table(delimiter, ("id", "form", "upos", "head", "deprel")[:width])
        # A tie between full and cut rows is read as CoNLL, so that the cut ones are reported.
        return Table(delimiter, CONLLU if 10 in widths or width > 10 else CONLLU[:width])
    if delimiter != "\t" and not mostly(1, r"\S+"):
        return None
    if delimiter == " " and (width > 2 or len(regular) < 0.9 * len(rows)):
        tags = sum(r[1] == r[1].upper() or guess_universal(r[1]) != UNKNOWN for r in regular)
        if tags < 0.8 * len(regular):
            return None  # short sentences of plain text
    extra = ("head", "deprel") if width > 2 and mostly(2, r"[0-9]+|_") else ()
    return Table(delimiter, ("form", "upos", *extra, *[""] * width)[:width])
