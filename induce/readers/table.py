"""Turn the rows of each sentence of a table into a `Sentence`, or into a fault."""

import html
import re
from collections.abc import Sequence
from itertools import compress
from typing import cast

from induce.corpus.conllu_lines import (
    CONLLU_NAMES,
    DECLARATION,
    MAPPED,
    SENT_ID,
    interlinear_columns,
    tag_of,
)
from induce.corpus.review import with_guesses_marked
from induce.corpus.sentence import MAX_SENTENCE_WORDS, NO_TAG, Sentence
from induce.corpus.tag_names import UNIVERSAL
from induce.readers.head_column import read_heads, settle_lone_roots
from induce.readers.layout import CONLLU, UNREAD, WORD_ID, FileLayout
from induce.readers.rows import MAX_ROWS, RowBlock, blocks
from induce.readers.source import CorpusFile, Results, sentence_or_fault
from induce.system.text import SEPARATOR_NAMES, Lines, counted, is_text, trimmed

_IDS = tuple(str(number) for number in range(1, MAX_SENTENCE_WORDS + 1))
_NO_LABEL = frozenset({"-", "nan", "NaN", "NA", "<NA>", "None"})
_UNIVERSAL = frozenset(UNIVERSAL)
_OF_WORDS = _UNIVERSAL - {"PUNCT"}
_ENTITY = re.compile(r"&(amp|lt|gt|quot|apos);")
_SPLIT = (
    "Put a blank line after each sentence, or pass --input-format vertical to end one at each "
    "full stop."
)

_Columns = dict[str, tuple[str, ...]]


def read_rows(lines: Lines, layout: FileLayout, file: CorpusFile) -> Results:
    grouped = blocks(lines, layout, file.ignored)
    return settle_lone_roots(sentence_or_fault(_sentence, block, layout, file) for block in grouped)


def _sentence(block: RowBlock, layout: FileLayout, file: CorpusFile) -> Sentence:
    numbers, rows = block.numbers, block.rows
    file.check(block.comments)
    lines = list(map("\t".join, rows))
    if not is_text(text := "\t".join(lines)):
        file.check(zip(numbers, lines, strict=True))
    if set(map(len, rows)) != {len(layout.columns)}:
        rows = _evened(block, layout, file)
    columns = dict(zip(layout.columns, zip(*rows, strict=True), strict=True))
    if "id" not in columns:
        if len(rows) > MAX_SENTENCE_WORDS:
            raise file.too_long(numbers[-1], _SPLIT)
        columns["id"] = _IDS[: len(rows)]
    is_word = None if columns["id"] == _IDS[: len(rows)] else _words(columns["id"], numbers, file)
    words = columns.get("word", ("",) * len(rows))
    for row, word in enumerate(words if "" in words else ()):
        if not word and (is_word is None or is_word[row]):
            raise file.fault(numbers[row], "the row has no word. Add it, or remove the row.")
    if layout.format == "vertical" and "&" in text:
        for role in columns.keys() & {"word", "lemma"}:
            columns[role] = tuple(map(_unescaped, columns[role]))
    extras = [name for name in layout.columns if name.isupper()]
    is_conllu = rows is block.rows and layout.columns == CONLLU and "\t\t" not in f"\t{text}\t"
    as_read, columns = columns, _completed(columns, extras, is_conllu)
    if not is_conllu or columns != as_read:
        lines = list(map("\t".join, zip(*columns.values(), strict=True)))
    source = (
        *([DECLARATION + " ".join([*CONLLU_NAMES, *extras])] if extras else ()),
        *(comment for _, comment in block.comments),
        *lines,
    )
    if is_word is not None:
        numbers = list(compress(numbers, is_word))
        columns = {name: tuple(compress(cells, is_word)) for name, cells in columns.items()}
    if not (layout.is_tagged or file.untagged):
        raise file.fault(
            numbers[0],
            f"{columns['word'][0][:40]!r} has no tag. Add a column of tags, or name it with "
            "--columns.",
        )
    tags = _tags(columns, layout)
    heads = read_heads(columns["head"], columns["deprel"], numbers, file)

    def given(name: str) -> tuple[str, ...] | None:
        return columns[name] if columns[name].count("_") < len(tags) else None

    names = [match[1].strip() for _, line in block.comments if (match := SENT_ID.match(line))]
    sentence = Sentence(
        columns["word"],
        tags,
        features=given("feats"),
        lemmas=given("lemma"),
        heads=None if None in heads else cast(tuple[int, ...], heads),
        relations=given("deprel"),
        partial_heads=heads if 0 < heads.count(None) < len(heads) else None,
        fine_tags=given("xpos"),
        source=source,
        place=file.place(block.numbers[0]),
        # An earlier name belongs to a sentence that was commented out.
        sent_id=names[-1] if names else "",
        **interlinear_columns(columns["misc"]),
    )
    return with_guesses_marked(sentence)


def _unescaped(cell: str) -> str:
    """Decode `&lt;`, `&amp;` and the like, which CWB's files write as XML does."""
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), cell)


def _evened(block: RowBlock, layout: FileLayout, file: CorpusFile) -> list[list[str]]:
    """Pad or cut each row to one cell for each column, and refuse a row that cannot be."""
    expected = len(layout.columns)
    last_read = max(column for column, role in enumerate(layout.columns) if role != UNREAD) + 1
    # Under a header, a spreadsheet's empty cells at the end of a row are ordinary.
    least = 1 if layout.header else last_read
    most = expected
    if layout.ragged:
        # A row that is wider than its neighbours may have a word with the separator in it.
        narrowest = min(map(len, block.rows))
        if layout.format == "conll2009":  # as wide as its sentence has predicates
            most = max(expected, narrowest)
        elif layout.separator == "\t":
            most = max(map(len, block.rows))
        else:
            most = max(expected, layout.width, narrowest)
    elif layout.separator == " ":
        least = expected  # nothing shows which cell is missing
    for number, cells in zip(block.numbers, block.rows, strict=True):
        width = len(trimmed(cells))
        if len(cells) < least or width > most:
            wanted = most if width > most else expected
            raise file.fault(
                number,
                f"the row has {counted(width, 'column')}, not {wanted}. Complete or remove it, "
                f"separate columns with {SEPARATOR_NAMES[layout.separator]}, and write _ in an "
                "empty one. --columns names the columns to read.",
            )
    return [(cells + [""] * expected)[:expected] for cells in block.rows]


def _words(ids: Sequence[str], numbers: Sequence[int], file: CorpusFile) -> list[bool]:
    """Check the IDs, and say which rows are words and not ranges or empty nodes."""
    words, reached = 0, (0, 0)
    for number, word_id in zip(numbers, ids, strict=True):
        if not WORD_ID.fullmatch(word_id):
            raise file.fault(
                number, f"{word_id[:40]!r} is not a word ID. Use 1, 2, 3, a range 1-2, or 1.1."
            )
        if "-" in word_id:
            reached = max(reached, (int(word_id.partition("-")[2]), number))
        elif "." not in word_id:
            words += 1
            if int(word_id) != words:
                raise file.fault(
                    number,
                    f"word {word_id} comes where word {words} should. Restore the missing row, or "
                    "number the words of each sentence from 1. With _ in place of id, --columns "
                    "leaves the numbers unread.",
                )
        if words > MAX_SENTENCE_WORDS:
            raise file.too_long(number, "Split it.")
    if len(ids) > MAX_ROWS:
        raise file.too_long(numbers[-1], "Split it.")
    if not words:
        raise file.fault(numbers[0], "the sentence has no words. Add them, or remove the row.")
    if reached[0] > words:
        raise file.fault(
            reached[1], f"the range goes past word {words}, the last. Restore the missing rows."
        )
    return [word_id.isdigit() for word_id in ids]


def _completed(columns: _Columns, extras: list[str], is_full: bool) -> _Columns:
    """Return the ten columns of CoNLL-U and then `extras`, with `_` for whatever is not given."""
    blank = ("_",) * len(columns["id"])
    result = dict(columns) if is_full else {}
    for name in () if is_full else (*CONLLU, *extras):
        result[name] = tuple([cell or "_" for cell in columns.get(name, blank)])
    if "<unknown>" in result["lemma"]:  # TreeTagger's
        result["lemma"] = tuple("_" if cell == "<unknown>" else cell for cell in result["lemma"])
    if not _NO_LABEL.isdisjoint(result["deprel"]):
        result["deprel"] = tuple("_" if cell in _NO_LABEL else cell for cell in result["deprel"])
    if result["deps"][0].isdigit():  # CoNLL-X keeps a second tree in its last two columns
        result["deps"] = result["misc"] = blank
    return result


def _tags(columns: _Columns, layout: FileLayout) -> tuple[str, ...]:
    """Return the tags: UPOS, or XPOS where that is missing or was mapped from XPOS.

    In a file of universal tags a blank UPOS is left to the tagger, except in an interlinear
    sentence that has none.
    """
    tags, misc = columns["tag"], "".join(columns["misc"])
    is_blank = set(tags) == set(columns["xpos"]) == {NO_TAG}
    if is_blank or (_UNIVERSAL.issuperset(tags) and MAPPED not in misc):
        return tags
    is_universal = "tag" in layout.columns and any(tag.upper() in _OF_WORDS for tag in layout.tags)
    reads_xpos = not is_universal or ("Gloss=" in misc and _OF_WORDS.isdisjoint(tags))
    return tuple(tag_of(list(row), reads_xpos) for row in zip(*columns.values(), strict=True))
