"""Convert a sentence to the comments and rows of CoNLL-U."""

import re
from collections.abc import Sequence

from induce.corpus.sentence import NO_TAG, Sentence
from induce.corpus.tagsets import FINE_TAGS_KEPT, UNIVERSAL

CONLLU_NAMES = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
DECLARATION = "# global.columns = "
ID, FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, DEPS, MISC = range(len(CONLLU_NAMES))
SENT_ID = re.compile(r"#\s*sent_id\b[\s=:]*(.*)")
INTERLINEAR = {"glosses": "Gloss", "morphemes": "MSeg", "morpheme_glosses": "MGloss"}
"""The columns of a `Sentence` that CoNLL-U keeps in MISC, with their names there."""
_LINE_BREAKS = str.maketrans("\t\r\n", "   ")

Row = list[str]


def comments_of(sentence: Sentence) -> list[str]:
    return [line for line in sentence.source if line[0] == "#" and not line.startswith(DECLARATION)]


def extra_columns(sentence: Sentence) -> list[str]:
    """Return the names of the columns of CoNLL-U Plus that follow the standard ten."""
    if not (sentence.source and sentence.source[0].startswith(DECLARATION)):
        return []
    return sentence.source[0].removeprefix(DECLARATION).split()[len(CONLLU_NAMES) :]


def rows_of(sentence: Sentence) -> list[Row]:
    """Return the rows that the sentence was read from, with its current FORM to DEPREL.

    Ranges, empty nodes, DEPS, any extra columns and the rest of MISC stay as they were read.
    """
    rows = [line.split("\t") for line in sentence.source if line[0] != "#"]
    rows = rows or [[str(number), *"_" * MISC] for number in range(1, len(sentence) + 1)]
    blank = ("_",) * len(sentence)
    columns = {
        FORM: sentence.words,
        LEMMA: sentence.lemmas or blank,
        XPOS: sentence.fine_tags or blank,
        FEATS: sentence.features or blank,
        HEAD: ["_" if head is None else str(head) for head in sentence.given_heads],
        DEPREL: sentence.relations or blank,
    }
    for row, tag, given in zip(word_rows(rows), sentence.tags, sentence.given_tags, strict=False):
        index = int(row[ID]) - 1
        for column, cells in columns.items():
            if row[column] != cells[index]:
                row[column] = cells[index].translate(_LINE_BREAKS) or "_"
        if tag in UNIVERSAL and row[UPOS].upper() == tag:
            row[UPOS] = tag
        elif tag != given or tag != _tag_as_read(row):
            row[UPOS] = tag.translate(_LINE_BREAKS) or NO_TAG
    for column_name, name in INTERLINEAR.items():
        for row, cell in zip(word_rows(rows), getattr(sentence, column_name) or (), strict=False):
            if cell != misc_value(row[MISC], name):
                others = [item for item in misc_items(row) if not item.startswith(f"{name}=")]
                row[MISC] = "|".join(others + as_misc({name: cell.translate(_LINE_BREAKS)})) or "_"
    return rows


def misc_value(misc: str, name: str) -> str:
    """Return the value of one item of a MISC cell, or `_` if it has none."""
    value = f"|{misc}".partition(f"|{name}=")[2].partition("|")[0]
    return value.replace(r"\p", "|").strip() or "_"


def interlinear_columns(misc: Sequence[str]) -> dict[str, tuple[str, ...]]:
    """Read those of the `INTERLINEAR` columns that some words' MISC cells fill."""
    text = "".join(misc)
    columns = {
        column: tuple(misc_value(cell, name) for cell in misc)
        for column, name in INTERLINEAR.items()
        if f"{name}=" in text
    }
    return {column: cells for column, cells in columns.items() if set(cells) != {"_"}}


def word_rows(rows: list[Row]) -> list[Row]:
    """Keep the rows that are neither ranges nor empty nodes."""
    return [row for row in rows if row[ID].isdigit()]


def token_rows(rows: list[Row]) -> list[Row]:
    """Keep the rows of the text's tokens, in which a range takes the place of its words."""
    tokens, covered = [], 0
    for row in rows:
        first, _, last = row[ID].partition("-")
        if "." not in first and int(first) > covered:
            tokens.append(row)
            covered = int(last or first)
    return tokens


def misc_items(row: Row) -> list[str]:
    return [item for item in row[MISC].split("|") if item != "_"]


def standard_rows(sentence: Sentence) -> list[Row]:
    """Return the sentence's rows with ten columns. The cells of any extra columns move to MISC."""
    names, rows = extra_columns(sentence), rows_of(sentence)
    for row in rows:
        moved = as_misc(dict(zip(names, row[MISC + 1 :], strict=False)))
        row[MISC:] = ["|".join([*misc_items(row), *moved]) or "_"]
    return rows


def as_misc(cells: dict[str, str]) -> list[str]:
    return [f"{name}={cell}".replace("|", r"\p") for name, cell in cells.items() if cell != "_"]


def _tag_as_read(row: Row) -> str:
    fine = row[XPOS].upper()
    return fine if row[UPOS] == NO_TAG or fine in FINE_TAGS_KEPT else row[UPOS].upper()
