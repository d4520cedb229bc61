"""Read the examples of a CLDF dataset, given its metadata or the table itself."""

import csv
import logging
import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from induce.readers.interlinear.analyses import Cell, analysed_words, analyses_of
from induce.readers.interlinear.cldf_table import (
    TERMS,
    ExampleTable,
    described_table,
    metadata_text,
    table_beside,
)
from induce.readers.interlinear.languages import language_named
from induce.readers.interlinear.record import Record, Word, is_pseudo_word
from induce.readers.interlinear.source import InterlinearFile
from induce.readers.interlinear.toolbox import milliseconds
from induce.readers.interlinear.toolbox_columns import paired_in_order
from induce.system.errors import InputError
from induce.system.text import Lines, checked_lines, plain_name, split_words

log = logging.getLogger("induce")

_COLUMNS = {
    "words": "primaryText primary",
    "morphemes": "analyzedWord analysedword analyzed",
    "gloss": "gloss",
    "tag": "partOfSpeech pos",
    "translation": "translatedText translation",
    "reference": "id",
    "language": "languageReference languageid",
    "metalanguage": "metaLanguageReference metalanguageid",
    "document": "contributionReference textid",
    "speaker": "speakerReference speaker speakerid",
    "start": "audiostart start timestart",
    "end": "audioend end timeend",
}
"""Each role's CLDF property, and other names that its column may have."""
_TIERS = ("words", "morphemes", "gloss", "tag", "translation", "reference")
_HEADER = re.compile(r'(?:^|[,;\t])"?(?:Primary_Text|Analyzed_Word)"?(?:[,;\t]|$)', re.IGNORECASE)
_SAMPLE = 200

_Row = dict[str, str]


def recognises(head: Sequence[str], path: Path) -> bool:
    """Whether the file is CLDF's metadata, or a table of examples by its header or its metadata."""
    first = next(filter(str.strip, head), "")
    if first.lstrip().startswith("{"):
        return any(TERMS in line or "w3.org/ns/csvw" in line for line in head)
    is_table = path.suffix.lower() in (".csv", ".tsv")
    return bool(_HEADER.search(first) or (is_table and table_beside(path).header))


def read(source: InterlinearFile) -> Iterator[Record]:
    """Yield a record for each row. Its words are those of the primary text."""
    table, lines = _opened(source)
    rows = _rows(lines, table, source.file.name)
    sample = list(islice(rows, _SAMPLE))
    source.check_named(table.header)
    columns = _columns(table) | source.named
    if not (columns["words"] or columns["morphemes"]):
        raise source.no_tier("found no column of words", "words", table.header)
    if columns["words"] == columns["morphemes"]:
        columns["words"], columns["text"] = "", _columns(table)["words"]
    source.taken.update({role: columns[role] for role in _TIERS if columns[role]})
    document, languages = "", set()
    for number, row in chain(sample, rows):
        values = {role: row.get(name, "") for role, name in columns.items()}
        record = Record(number, [], values["reference"], values["speaker"], _times(values))
        record.text = values.get("text", "")
        if values["document"] != document:
            record.document = document = values["document"]
        record.translations.append((language_named(values["metalanguage"]), values["translation"]))
        placed = {*columns.values()} - {columns["language"], columns["metalanguage"]}
        placed -= set() if record.times else {columns["start"], columns["end"]}
        record.notes = [(name, text) for name, text in row.items() if name not in placed]
        lists = {role: _items(values[role], table, columns[role]) for role in _TIERS[1:4]}
        pseudo_words = _add_words(record, split_words(values["words"]), lists)
        source.file.ignored.update({"pseudo-word": pseudo_words} if pseudo_words else {})
        if record.misalignment or pseudo_words:
            record.notes += ((columns[role], " ".join(items)) for role, items in lists.items())
        languages.add(values["language"])
        yield record
    if len(languages - {""}) > 1:
        log.warning(
            "%s has examples of %d languages. To learn one grammar, keep the rows of one %s.",
            *(source.file.name, len(languages - {""}), columns["language"]),
        )


def _opened(source: InterlinearFile) -> tuple[ExampleTable, Lines]:
    """Return the table and its lines. From here on, messages name the table's file."""
    opening = list(islice(source.lines, _SAMPLE))
    if not next((line for _, line in opening if line.strip()), "").lstrip().startswith("{"):
        return table_beside(source.path), _checked(chain(opening, source.lines), source)
    if not source.path.is_file():
        raise InputError("CLDF's metadata names a table beside it. Give its path, not a pipe.")
    table = described_table(source.path, metadata_text(source.path))
    if not table.path.is_file():
        raise InputError(
            f"{source.path}: its table {table.path.name} is not beside it. Copy it there, or "
            "unzip it."
        )
    source.file.name = str(table.path)
    declared = str(table.dialect.get("encoding", "utf-8"))
    encoding = declared if source.file.encoding == "utf-8" else source.file.encoding
    return table, checked_lines(table.path, encoding)


def _checked(lines: Lines, source: InterlinearFile) -> Lines:
    for numbered in lines:
        source.file.check([numbered])
        yield numbered


def _rows(lines: Lines, table: ExampleTable, name: str) -> Iterator[tuple[int, _Row]]:
    """Yield each row with its first line's number, and set `table.header` from the file's."""
    dialect, number = table.dialect, 0
    texts = (f"{line}\n" for _, line in lines)
    try:
        skipped = int(dialect.get("skipRows", 0))
        first = list(islice(texts, skipped, skipped + 1))
        reader = csv.reader(
            chain(first, texts),
            delimiter=dialect.get("delimiter") or max(",;\t", key="".join(first).count),
            quotechar=dialect.get("quoteChar", '"'),
            quoting=csv.QUOTE_MINIMAL if dialect.get("quoteChar", '"') else csv.QUOTE_NONE,
            escapechar=None if dialect.get("doubleQuote", True) else "\\",
            strict=True,
        )
        awaits_header, comment = dialect.get("header", True), dialect.get("commentPrefix", "#")
        number = skipped
        for cells in reader:
            is_comment = comment and cells and cells[0].startswith(comment)
            if "".join(cells).strip() and not (is_comment and len(cells) != len(table.header)):
                if awaits_header:
                    table.header, awaits_header = [cell.strip() for cell in cells], False
                elif any(cells[len(table.header) :]):
                    raise ValueError("the row has more cells than the header")
                else:
                    yield number + 1, dict(zip(table.header, cells, strict=False))
            number = skipped + reader.line_num
    except InputError:
        raise
    except (csv.Error, TypeError, ValueError) as error:
        raise InputError(
            f"{name}, line {number + 1}: the table cannot be read ({error}). Check its quotes, "
            "and the dialect in its metadata."
        ) from None


def _columns(table: ExampleTable) -> dict[str, str]:
    """Return each role's column, by its property in the metadata or else by its name."""
    by_name = {plain_name(name): name for name in table.header}
    columns = {}
    for role, names in _COLUMNS.items():
        described = (table.columns.get(name) for name in names.split())
        named = (by_name.get(name.lower()) for name in names.split())
        columns[role] = next((n for n in chain(described, named) if n and n in table.header), "")
    return columns


def _items(cell: str, table: ExampleTable, column: str) -> list[str]:
    """Split a list at its separator: the metadata's, a tab, `\\t` as two characters, or spaces."""
    separators = (table.separators.get(column), "\t", "\\t")
    separator = next((mark for mark in separators if mark and mark in cell), None)
    if not cell.strip():
        return []
    items = cell.split(separator or table.separators.get(column) or None)
    return ["" if item in table.nulls.get(column, ()) else item.strip() for item in items]


def _add_words(record: Record, tokens: list[str], lists: dict[str, list[str]]) -> int:
    """Give a record its words, and return how many of the analysed ones are pseudo-words."""
    forms = lists["morphemes"] or tokens
    columns, faults = [], []
    for role, name in (("gloss", "glosses"), ("tag", "tags")):
        found = lists[role] and paired_in_order(forms, lists[role])
        if lists[role] and not found:
            faults.append(f"words {len(forms)}, {name} {len(lists[role])}")
        columns.append(found or [""] * len(forms))
    cells = [Cell(*cell) for cell in zip(forms, *columns, strict=True) if cell[0]]
    if lists["morphemes"]:
        record.words, fault = analysed_words(tokens, analyses_of(cells, tokens))
        faults += filter(None, [fault])
    else:
        record.words = [Word(*cell) for cell in cells]
    typed = set(tokens)
    record.misalignment = "; ".join(faults)
    return sum(is_pseudo_word(cell.form) for cell in cells if cell.form not in typed)


def _times(values: _Row) -> tuple[int, int] | None:
    """Read whole numbers as milliseconds, as Multi-CAST writes them, and others as seconds."""
    texts = values["start"].strip(), values["end"].strip()
    start, end = map(milliseconds, texts)
    if start is None or end is None:
        return None
    return (start // 1000, end // 1000) if all(map(str.isdigit, texts)) else (start, end)
