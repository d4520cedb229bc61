"""Convert a sentence to the comments and rows of CoNLL-U."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from induce.corpus.orthography import is_punctuation
from induce.corpus.sentence import MAX_SENTENCE_WORDS, NO_TAG, Sentence, with_heads
from induce.corpus.tag_names import UNIVERSAL, is_no_tag

CONLLU_NAMES = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
DECLARATION = "# global.columns = "
ID, FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, DEPS, MISC = range(len(CONLLU_NAMES))
SENT_ID = re.compile(r"#\s*sent_id\b[\s=:]*(.*)")
INTERLINEAR = {"glosses": "Gloss", "morphemes": "MSeg", "morpheme_glosses": "MGloss"}
"""The columns of a `Sentence` that CoNLL-U keeps in MISC, with their names there."""
FINE_TAGS_KEPT = frozenset({"LOT_LOK"})
"""Fine tags read in place of the coarse one: Basque LOT lumps "and" with "however"."""
MAPPED, COARSE_TAG = "Mapped", "CoarseTag"
"""Items of MISC. `Mapped=vt>VERB` records the XPOS and UPOS that we wrote, and so shows which of
them a person has changed. `CoarseTag` keeps what stood in UPOS, where XPOS was taken."""
_LINE_BREAKS = str.maketrans("\t\r\n", "   ")

Row = list[str]


class _Numerals(dict[int | None, str]):
    def __missing__(self, head: int) -> str:
        return str(head)


NUMERALS = _Numerals({None: "_"} | {head: str(head) for head in range(MAX_SENTENCE_WORDS + 1)})
"""How each head is written."""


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
    words = rows if len(rows) == len(sentence.words) else word_rows(rows)
    as_read, blank = list(zip(*words, strict=False)), ("_",) * len(sentence.words)
    for column, cells in (
        (FORM, sentence.words),
        (LEMMA, sentence.lemmas or blank),
        (XPOS, sentence.fine_tags or blank),
        (FEATS, sentence.features or blank),
        (HEAD, tuple(map(NUMERALS.__getitem__, sentence.given_heads))),
        (DEPREL, sentence.relations or blank),
    ):
        for row, cell in zip(words, () if cells == as_read[column] else cells, strict=False):
            if row[column] != cell:
                row[column] = cell.translate(_LINE_BREAKS) or "_"
    if as_read[UPOS] != sentence.tags or MAPPED in "".join(as_read[MISC]):
        for row, tag in zip(words, sentence.tags, strict=False):
            if row[UPOS] != tag or MAPPED in row[MISC]:
                _write_tag(row, tag.translate(_LINE_BREAKS) or NO_TAG)
    for column_name, name in INTERLINEAR.items():
        for row, cell in zip(words, getattr(sentence, column_name) or (), strict=False):
            if cell != misc_value(row[MISC], name):
                set_misc(row, {name: cell.translate(_LINE_BREAKS)})
    return rows


def sentence_of(lines: Sequence[str], tags: Sequence[str]) -> Sentence:
    """Return the sentence of CoNLL-U lines that are known to be well formed."""
    rows = word_rows([line.split("\t") for line in lines if line[0] != "#"])
    columns = list(zip(*rows, strict=True))
    given = (None if set(columns[c]) == {"_"} else columns[c] for c in (FEATS, LEMMA, XPOS))
    features, lemmas, fine_tags = given
    sentence = Sentence(
        *(columns[FORM], tuple(tags), features, lemmas),
        fine_tags=fine_tags,
        source=tuple(lines),
        sent_id=sent_id_of(lines),
        **interlinear_columns(columns[MISC]),
    )
    heads = [int(head) if head.isdecimal() else None for head in columns[HEAD]]
    return with_heads(sentence, heads, columns[DEPREL])


def sent_id_of(lines: Iterable[str]) -> str:
    names = (match[1].strip() for line in lines if (match := SENT_ID.match(line)))
    return next(filter(None, names), "")


def comment_values(comments: Iterable[str]) -> dict[str, str]:
    """Return the values of comments such as `# speaker = A`, by their names."""
    pairs = (line[1:].partition("=") for line in comments)
    return {name.strip(): value.strip() for name, _, value in pairs if value.strip()}


def misc_value(misc: str, name: str) -> str:
    """Return the value of one item of a MISC cell, or `_` if it has none."""
    value = f"|{misc}".partition(f"|{name}=")[2].partition("|")[0]
    return value.replace(r"\p", "|").strip() or "_"


def interlinear_columns(misc: Sequence[str]) -> dict[str, Any]:
    """Read those of the `INTERLINEAR` columns that some words' MISC cells fill."""
    text = "".join(misc)
    if "Gloss=" not in text and "MSeg=" not in text:
        return {}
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


def place_of_row(row: Row) -> tuple[int, int]:
    """Return a key that sorts a range before its first word, and an empty node after its word."""
    first, is_range, _ = row[ID].partition("-")
    word, _, node = first.partition(".")
    return int(word), -1 if is_range else int(node or 0)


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


def set_misc(row: Row, cells: dict[str, str]) -> None:
    """Replace the items of MISC that have these names. `_` removes one."""
    others = [item for item in misc_items(row) if item.partition("=")[0] not in cells]
    row[MISC] = "|".join(others + as_misc(cells)) or "_"


def as_xpos(tag: str) -> str:
    """Spell a tag for XPOS, which may not hold a space."""
    return "_".join(tag.split())


def users_tags(row: Row) -> tuple[str, str]:
    """Return the coarse and the fine tag that the user means by a row. Either may be `_`.

    In a row that we mapped, UPOS only counts once a person has changed it.
    """
    upos, xpos = row[UPOS], row[XPOS]
    if f"{MAPPED}=" not in row[MISC]:
        return upos, xpos
    fine, _, universal = misc_value(row[MISC], MAPPED).rpartition(">")
    if universal not in UNIVERSAL:
        return upos, xpos
    if as_xpos(xpos).upper() != as_xpos(fine).upper():
        return (NO_TAG if upos.upper() == universal and xpos != NO_TAG else upos), xpos
    coarse = misc_value(row[MISC], COARSE_TAG)
    if upos.upper() == universal:
        return (upos if fine == NO_TAG else coarse), fine
    # The user's tag, or a blank, that is typed over UPOS replaces the one in XPOS.
    return (upos, fine) if upos.upper() in UNIVERSAL or coarse != NO_TAG else (NO_TAG, upos)


def tag_of(row: Row, reads_xpos: bool = True) -> str:
    """Return a row's tag in upper case: the coarse one, or else the fine one."""
    coarse, fine = (tag.upper() for tag in users_tags(row))
    if coarse in UNIVERSAL:
        return coarse
    is_read = reads_xpos or fine in UNIVERSAL or f"{MAPPED}=" in row[MISC]
    tag = fine if fine in FINE_TAGS_KEPT or (coarse == NO_TAG and is_read) else coarse
    # `?` may be the tag of a question mark.
    return NO_TAG if is_no_tag(tag) and not is_punctuation(row[FORM]) else tag


def _write_tag(row: Row, tag: str) -> None:
    """Change as little of the row as makes it read as `tag`."""
    if tag != tag_of(row):
        set_misc(row, {MAPPED: "_", COARSE_TAG: "_"})
        is_in_xpos = tag != NO_TAG and as_xpos(tag) == as_xpos(row[XPOS]).upper()
        if is_in_xpos and row[UPOS] in UNIVERSAL and row[UPOS] != tag:
            spelling = row[XPOS].replace("_", " ") if " " in tag else row[XPOS]
            set_misc(row, {MAPPED: f"{spelling}>{row[UPOS]}"})
        else:
            row[UPOS] = tag
    elif tag in UNIVERSAL and row[UPOS].upper() == tag:
        row[UPOS] = tag
