"""Split the lines of a table into cells, and group its rows into sentences."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from induce.corpus.orthography import is_punctuation
from induce.corpus.sentence import MAX_SENTENCE_WORDS
from induce.corpus.tagsets import is_known_tag
from induce.readers.head_column import without_decimals
from induce.readers.layout import UNREAD, FileLayout
from induce.readers.markers import DOCUMENT, DOCUMENT_START, OTHER, follows_stop, marker
from induce.system.text import Lines, split_cells, trimmed, whole_rows

_NEXT = {str(number): str(number + 1) for number in range(1, MAX_SENTENCE_WORDS)}
_NO_LINE = "\n"
_AFTER: dict[str, tuple[str | None, str]] = {
    f"{word_id}\t": (following, f"{following}\t") for word_id, following in _NEXT.items()
} | {f"{MAX_SENTENCE_WORDS}\t": (None, _NO_LINE)}
"""For the start of a row, the next ID and the start of that row."""
MAX_ROWS = 3 * MAX_SENTENCE_WORDS
"""The most rows of one sentence, whose ranges and empty nodes are rows but not words."""


@dataclass
class RowBlock:
    """The lines of one sentence, which may yet prove faulty."""

    comments: list[tuple[int, str]] = field(default_factory=list)
    numbers: list[int] = field(default_factory=list)
    rows: list[list[str]] = field(default_factory=list)


def blocks(lines: Lines, layout: FileLayout, ignored: Counter[str]) -> Iterator[RowBlock]:
    """Group rows by their place alone, so that a fault in one sentence cannot reach the next.

    A block that is too long is yielded at once, cut short. `ignored` counts what is no row.
    """
    ends = _SentenceEnds(layout)
    id_first = layout.columns[0] == "id" and "sentence" not in layout.columns
    tabs = layout.separator == "\t" and layout.format != "mecab"
    word_column = layout.columns.index("word") if "word" in layout.columns else 0
    most = MAX_ROWS if "id" in layout.columns else MAX_SENTENCE_WORDS
    block, gap, marked, expected = RowBlock(), False, False, _NO_LINE
    comments: list[tuple[int, str]] = []
    if layout.header and layout.separator != " " and UNREAD in layout.columns:
        # Only a note may span lines. In a column that is read, a lone quote is part of a word.
        read = {column for column, role in enumerate(layout.columns) if role != UNREAD}
        lines = whole_rows(lines, layout.separator, len(layout.columns), unbroken=read)
    for number, line in lines:
        if line.startswith(expected) and " " not in line and '"' not in line and "\xa0" not in line:
            # The next word of a CoNLL-U sentence, as most lines are.
            block.numbers.append(number)
            block.rows.append(line.split("\t"))
            ends.next_id, expected = _AFTER[expected]
            continue
        expected = _NO_LINE
        if id_first and line[:1] == "#":
            comments.append((number, line.rstrip(f" \t{layout.separator}")))
            continue
        is_plain = tabs and " " not in line and '"' not in line and "\xa0" not in line
        cells = line.split("\t") if is_plain else _cells(line, layout) or [""]
        if id_first and cells[0] == ends.next_id and not (gap or marked or comments):
            ends.next_id = _NEXT.get(cells[0])
        elif not line or not trimmed(cells):
            gap = True
            continue
        elif kind := _marker(line, cells, word_column, layout):
            ignored[kind] += 1
            marked |= kind != OTHER
            continue
        elif cells[0][:1] == "#" and _is_comment(cells, layout, bool(block.rows) and not gap):
            comments.append((number, _comment(line, cells, layout)))
            ignored["comment line"] += 0 if id_first else 1
            continue
        else:
            if ends.is_numbered and ends.key < len(cells):
                cells[ends.key] = without_decimals(cells[ends.key])
            if ends.before(cells, gap, marked, bool(comments)) and block.rows:
                if len(block.rows) <= most:
                    yield block
                block = RowBlock()
            block.comments += comments
            comments, gap, marked = [], False, False
        if len(block.rows) <= most:
            block.numbers.append(number)
            block.rows.append(cells)
            if len(block.rows) > most:
                yield block
        if id_first and tabs and len(block.rows) < most - MAX_SENTENCE_WORDS:
            expected = start if (start := f"{ends.next_id}\t") in _AFTER else _NO_LINE
    ignored["comment line"] += len(comments) if id_first else 0
    if 0 < len(block.rows) <= most:
        yield block


class _SentenceEnds:
    """Follows the rows of a table, and says before which of them a sentence ends."""

    def __init__(self, layout: FileLayout) -> None:
        self.layout = layout
        self.is_numbered = "id" in layout.columns
        self.key = next((layout.columns.index(r) for r in ("id", "word") if r in layout.columns), 0)
        self.next_id: str | None = None
        self.labels = {index: "" for index, role in enumerate(layout.columns) if role == "sentence"}
        self.words: list[str] = []
        self.opened = False
        """Whether the rows so far stand before word 1, as the range `1-2` does."""

    def before(self, cells: list[str], gap: bool, marked: bool, commented: bool) -> bool:
        key = cells[self.key] if self.key < len(cells) else ""
        ends = (bool(self.labels) and self._relabelled(cells)) or marked
        if self.is_numbered:
            return self._renumbered(key, gap, commented) or ends
        if gap and "gap" in self.layout.ends:
            ends = True
        elif "stop" in self.layout.ends or (gap and self.labels):
            ends = ends or follows_stop(self.words, key)
        if ends or len(self.words) > MAX_SENTENCE_WORDS:
            self.words = []
        # TreeTagger's tag for whatever ends a sentence
        self.words.append("." if "SENT" in cells[self.key + 1 :] else key)
        return ends

    def _relabelled(self, cells: list[str]) -> bool:
        """Whether a sentence label changes. It may be written only beside the first word."""
        changed = False
        for column, previous in self.labels.items():
            label = unicodedata.normalize("NFKC", cells[column]) if column < len(cells) else ""
            if label not in ("", previous):
                self.labels[column], changed = label, True
        return changed

    def _renumbered(self, word_id: str, gap: bool, commented: bool) -> bool:
        """Whether the ID starts a sentence. IDs outrank blank lines, which editors add or drop."""
        first, _, last = word_id.partition("-")
        is_empty_node = "." in word_id and not word_id.startswith("0.")
        if first == "1" or word_id.startswith("0."):
            ends = not self.opened
            self.opened = word_id != "1"
        else:
            goes_on = first == self.next_id or is_empty_node
            ends, self.opened = gap and (commented or not goes_on), False
        if not is_empty_node:
            self.next_id = None if self.opened else first if last else _NEXT.get(first)
        return ends


def _cells(line: str, layout: FileLayout) -> list[str]:
    if layout.format == "mecab":
        word, tab, features = line.partition("\t")
        return [word, *features.split(",")] if tab else [word]
    mark, cells = layout.separator, split_cells(line, layout.separator)
    if mark == "\t" or len(cells) == layout.width:
        return cells
    if mark == " ":
        return line.split() if len(cells) < layout.width else cells  # typed with no-break spaces
    # A file that was joined with commas, not written as CSV, has the words `,` and `"` unquoted.
    bare = [cell.strip() for cell in line.split(mark)]
    if len(cells) < len(bare) == layout.width and '"' in bare and '""' not in line:
        return bare
    lone_mark, excess = rf"(^|{mark})\s*{mark}(?=\s*({mark}|$))", len(cells) - layout.width
    if excess < 0:
        return cells
    mended = split_cells(re.sub(lone_mark, rf'\1"{mark}"', line, count=excess), mark)
    row = dict(zip(layout.columns, mended, strict=False))
    return mended if row.get("word") == mark and row.get("tag", row.get("xpos")) else cells


def _marker(line: str, cells: list[str], word_column: int, layout: FileLayout) -> str | None:
    if cells[word_column : word_column + 1] == [DOCUMENT_START]:
        return DOCUMENT
    if layout.header and tuple(trimmed(cells)) == layout.header:
        return "repeated header"
    return marker(line)


def _is_comment(cells: list[str], layout: FileLayout, inside: bool) -> bool:
    """Whether a line that starts with `#` is a comment. `#` and `#owls` are also words."""
    columns, cells = layout.columns, trimmed(cells)
    if columns[0] == "id" or " " in cells[0]:
        return True
    least = max(index for index, role in enumerate(columns) if role in ("word", "tag", "xpos")) + 1
    if len(cells) < least or (len(cells) > len(columns) and not layout.ragged):
        return True
    if layout.separator != " " or not layout.is_tagged:
        return False
    if len(cells) < len(columns) or columns[0] == UNREAD:
        return True
    # `# SYM` or `# comment`: only the tag can tell.
    tag = cells[columns.index("tag" if "tag" in columns else "xpos")]
    if tag in layout.tags or (len(tag) < 3 and is_punctuation(tag)):
        return False
    in_style = tag.isupper() or 2 * sum(map(str.isupper, layout.tags)) < len(layout.tags)
    return not (in_style and (inside or cells[0] != "#" or is_known_tag(tag)))


def _comment(line: str, cells: list[str], layout: FileLayout) -> str:
    line = line.strip()
    return line.rstrip(layout.separator) if line[0] == "#" else " ".join(trimmed(cells))
