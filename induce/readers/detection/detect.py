"""How a corpus file is laid out: what the user named, and the rest from its first lines."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from induce.readers.detection.columns import (
    Grid,
    check_reading,
    inferred_columns,
    mostly,
    standard_format,
)
from induce.readers.detection.headers import declared, headed, with_titles
from induce.readers.joined import has_joined_stops
from induce.readers.layout import HOW_TO_NAME, INPUT_FORMATS, UNREAD, FileLayout, UnknownFormat
from induce.readers.lines import CHUNK_BRACKET
from induce.readers.markers import OTHER, SENTENCE, STOPS, marker, without_sentence_tags
from induce.system.errors import InputError
from induce.system.text import split_cells, split_row, split_words, trimmed

_SEPARATORS = "\t;, "
_MARKS = {"/": 0.5, "_": 0.75, "|": 0.75}
"""The share of tokens that must have each, for text to count as tagged."""
_FOREIGN = {
    "a CHAT transcript": r"@(UTF8|Begin)\b",
    "Apertium's stream format": r"\^[^/$\n]+/[^$\n]*<\w+>",
    "Constraint Grammar's stream format": r'"<[^\n]+>"\n\s+"',
    "a Toolbox file": r"\\(_sh|ref|id) ",
    "JSON": r'\{\s*"[^"]*"\s*:|\[\s*[\[{]\s*["\[{]|[\[{]\s*\n\s*["\[{]',
}
_LEAF = re.compile(r"\([^\s()]+\s+[^\s()]+(\s+[^\s()]+)?\s*\)")


class _Sample:
    """The first lines of a file."""

    def __init__(self, lines: Sequence[str]) -> None:
        self.lines = lines = [without_sentence_tags(line) for line in lines]
        self.markers = Counter(map(marker, lines))
        content = [line for line in lines if line.strip(' \t,;"\xa0') and not marker(line)]
        self.data = [line for line in content if not line.lstrip('" ').startswith("#")] or [
            line for line in content if not line.startswith("# ")
        ]
        self.tokens = [token for line in self.data for token in split_words(line)]
        data, blank = set(self.data), (line.strip(" \t,;\xa0") == "" for line in lines)
        kept = [gap for gap, line in zip(blank, lines, strict=True) if gap or line in data]
        runs = [len(list(run)) for gap, run in groupby(kept) if not gap]
        self.has_gaps = len(runs) > 1 and max(runs) > 1
        """Whether blank lines part groups of lines."""


def detect_layout(
    lines: Sequence[str],
    format: str | None = None,
    columns: tuple[str, ...] = (),
    untagged: bool = False,
) -> FileLayout:
    """Raises `InputError` if the lines fit no layout, or two. `untagged` admits plain text."""
    sample = _Sample(lines)
    if format is None and not columns:
        _refuse_foreign(sample)
    if format == "brackets" or (format is None and _has_trees(sample)):
        return _trees(sample, columns)
    if format == "text":
        return INPUT_FORMATS["text"]
    if format in ("tagged", "wrapped"):
        mark = _commonest_marks(sample.tokens)[0]
        return _running_text(sample, mark, format, columns)
    preset = INPUT_FORMATS[format or "columns"]
    separators = preset.separator.replace(",", ",;") or _SEPARATORS
    table = declared(lines) or headed(lines, separators + "|" * (format is None))
    if table is None:
        if not format and (seen := _mark(sample)):
            return _running_text(sample, seen, None, columns)
        if format or columns:
            table = _named_table(sample, preset, separators, columns)
        else:
            table = _inferred_table(sample, untagged)
        table = table and with_titles(table, lines)
    elif columns:
        table = replace(table, columns=columns, ragged=True)
    if table:
        return _with_ends(table, sample, format)
    if sample.markers[OTHER] > len(sample.data) or mostly(_is_xml(line) for line in sample.data):
        raise UnknownFormat(f"this is XML or HTML, which is not read. {HOW_TO_NAME}")
    return replace(INPUT_FORMATS["text"], joined_marks=has_joined_stops(sample.data))


def _refuse_foreign(sample: _Sample) -> None:
    start = "\n".join(sample.lines[:5]).lstrip()
    for name, signature in _FOREIGN.items():
        if re.match(signature, start):
            raise UnknownFormat(f"this is {name}, which is not read. Convert it. {HOW_TO_NAME}")


def _is_xml(line: str) -> bool:
    return bool(re.fullmatch(r"\s*<[^\W\d].*[\"/].*>\s*", line))


def _has_trees(sample: _Sample) -> bool:
    lines = [line for line in sample.data if not line.startswith(("*x*", ";;"))]
    bracketed = (token[0] == "(" or token[-1] == ")" for line in lines for token in line.split())
    opens = any(line.lstrip().startswith("(") for line in lines[:3])
    return opens and mostly(bracketed, 0.6) and bool(_LEAF.search(" ".join(lines)))


def _trees(sample: _Sample, columns: tuple[str, ...]) -> FileLayout:
    has_lemmas = mostly(_LEAF.findall(" ".join(sample.data)), 0.8)
    layout = INPUT_FORMATS["brackets"]
    is_indented = any(line[0].isspace() for line in sample.data)
    fills_lines = mostly(line.count("(") == line.count(")") > 2 for line in sample.data)
    if columns and columns not in (("tag", "word"), ("word", "tag"), ("tag", "word", "lemma")):
        raise InputError("a tree's leaves are tag,word or tag,word,lemma. Leave out --columns.")
    return replace(
        layout,
        columns=(*layout.columns, "lemma") if has_lemmas or "lemma" in columns else layout.columns,
        ends=("line",) if is_indented or fills_lines or len(sample.data) < 3 else (),
    )


def _commonest_marks(tokens: Sequence[str]) -> list[str]:
    return sorted(_MARKS, key=lambda mark: -sum(mark in token[1:-1] for token in tokens))


def _mark(sample: _Sample) -> str | None:
    """What joins words to tags, if the text is tagged. A table's tags may have such marks too."""
    tokens = [token for token in sample.tokens if not CHUNK_BRACKET.fullmatch(token)]
    for mark in _commonest_marks(tokens):
        first = (re.split(r"[\s,;]", line.strip("[] \t"))[0] for line in sample.data)
        starts = [mark in cell for cell in first if re.search(r"\w", cell)]
        if mostly((mark in token[1:-1] for token in tokens), _MARKS[mark]):
            is_table = len(tokens) <= 2 * len(sample.data) and not mostly(starts, 0.3)
            if not (starts and is_table):
                return mark
    return None


def _running_text(
    sample: _Sample, mark: str, format: str | None, columns: tuple[str, ...]
) -> FileLayout:
    tokens = [token for token in sample.tokens if not CHUNK_BRACKET.fullmatch(token)]
    if unusable := set(columns) - {"word", "lemma", "tag", "xpos", "feats", UNREAD}:
        raise InputError(f"tagged text has no {min(unusable)} column. Write _ for it in --columns.")
    columns = columns or _factors(tokens, mark)
    is_chunked = len(sample.tokens) - len(tokens) > max(1, len(tokens) // 20)
    has_stops = any(part in STOPS for token in tokens for part in token.split(mark))
    layout = FileLayout("wrapped", "lines", columns, mark, ragged=is_chunked or format == "wrapped")
    if format is None:
        one_a_line = mostly((len(split_words(line)) == 1 for line in sample.data), 0.85)
        has_ends = has_stops or sample.has_gaps or sample.markers[SENTENCE]
        if is_chunked and not has_ends and len(sample.data) > 1:
            raise InputError(
                "the text has chunk brackets, and nothing shows where its sentences end. Pass "
                "--input-format tagged if each has a line, or else --input-format wrapped."
            )
        format = "wrapped" if has_ends and (is_chunked or one_a_line) else "tagged"
    if format == "tagged":
        return replace(layout, format=format, ends=("line",))
    # The Penn Treebank's chunked files have blank lines inside sentences.
    is_parted = (sample.has_gaps and not is_chunked) or sample.markers[SENTENCE] or not has_stops
    return layout if is_parted else replace(layout, ends=("stop",))


def _factors(tokens: Sequence[str], mark: str) -> tuple[str, ...]:
    rows = [token.split(mark) for token in tokens]
    width = Counter(map(len, rows)).most_common(1)[0][0] if rows else 2
    if width < 3 or not mostly((len(row) >= width for row in rows), 0.9):
        width = 2
    grid = Grid([row for row in rows if len(row) == width and all(row)])
    if width == 2:
        is_reversed = grid.has_known_tags(0) and not grid.has_tags(1, 0)
        return ("tag", "word") if is_reversed else ("word", "tag")
    if len(rows) < 3 or not grid.rows or grid.fits(0, r"\d+"):
        return ("word", "tag")  # such as 1/2/NUM
    columns = inferred_columns(grid)
    if set(columns) - {UNREAD} == {"word", "lemma", "tag"}:
        return columns
    raise InputError(
        f"each word has {width} parts, as in {mark.join(grid.rows[0])[:40]!r}. Name them with "
        "--columns, such as word,lemma,tag, or word,tag if all but the last are the word."
    )


def _regular_rows(sample: _Sample, separator: str) -> tuple[Grid, int, float]:
    """The rows of the commonest width, that width, and the share of the lines that they are."""
    rows = [split_cells(line, separator) for line in sample.data]
    wide = [row for row in rows if sum(map(bool, row)) > 1]
    widths = Counter(map(len, wide))
    width = max(widths, key=lambda cells: (widths[cells], cells), default=0)
    if separator == "\t" and 10 in widths and width < 10:
        # Beside full CoNLL-U rows the others are cut ones, however many, and are to be reported.
        full = [row for row in wide if len(row) == 10]
        width = 10 if standard_format(Grid(full)) else width
    regular = [row for row in wide if len(row) == width]
    share = len(wide if separator == "\t" else regular) / max(len(rows), 1)
    return Grid(regular, sample.has_gaps), width, share


def _inferred_table(sample: _Sample, untagged: bool) -> FileLayout | None:
    for separator in _SEPARATORS:
        grid, width, share = _regular_rows(sample, separator)
        if share < 0.5 or (share == 0.5 and separator != "\t"):
            continue
        if format := standard_format(grid) or _japanese_format(sample, grid, separator):
            return _preset(INPUT_FORMATS[format], separator, grid, width)
        columns = inferred_columns(grid)
        if _is_table(grid, columns, separator, share, untagged):
            check_reading(grid, columns)
            return FileLayout("columns", "rows", columns, separator, width=width)
    is_parted = sample.has_gaps or sample.markers[SENTENCE]
    if is_parted and mostly((len(split_words(line)) == 1 for line in sample.data), 0.95):
        return FileLayout("columns", "rows", ("word",), "\t", width=1)
    return None


def _japanese_format(sample: _Sample, grid: Grid, separator: str) -> str | None:
    if separator == "\t" and grid.width == 2 and grid.fits(1, r"([^,\s]*,){5,}\S*"):
        return "mecab"
    is_kana = grid.fits(1, r"[\u30a0-\u30ff\W]*") and grid.fits(3, r"[^\x00-\x7f]\S*")
    return "chasen" if separator == "\t" and is_kana else None


def _preset(preset: FileLayout, separator: str, grid: Grid, width: int) -> FileLayout:
    if preset.format == "conll2003" and width == 5:  # its German files
        preset = replace(preset, columns=("word", "lemma", "tag", UNREAD, UNREAD))
    extra = 0 if preset.ragged else grid.width - len(preset.columns)
    columns = preset.columns + (UNREAD,) * extra
    return replace(preset, columns=columns, separator=separator, width=width)


def _is_table(
    grid: Grid, columns: tuple[str, ...], separator: str, share: float, untagged: bool
) -> bool:
    """Whether these are columns, and not sentences that happen to have as many words or commas."""
    word = columns.index("word")
    if mostly(" " in cell for cell in grid[word]) and not grid.has_known_tags(word + 1):
        return False
    if "tag" not in columns:
        return separator == "\t" or ("id" in columns and grid.has_gaps)
    is_running = separator == " " and not (grid.has_gaps or grid.is_no_prose(word))
    if untagged and is_running and word == 0 and grid.has_only_words():
        return False
    tags = grid[columns.index("tag")]
    if not mostly((tag and " " not in tag for tag in tags), 0.9 if separator == "\t" else 0.5):
        return separator == "\t" and mostly(" " not in tag for tag in tags) and "id" in columns
    if separator == "\t" or grid.has_tags(columns.index("tag"), word):
        return True
    is_even = share >= 0.9
    if is_even and (grid.is_no_prose(word) or any(map(grid.has_known_tags, range(grid.width)))):
        return True
    if untagged or separator != " ":
        return not untagged
    signs = grid.has_gaps + mostly(tag[0].isupper() for tag in tags)
    recur = len(set(tags)) <= 0.6 * len(tags)
    return is_even and (signs > 0 if grid.width == 2 else signs + recur > 1)


def _named_table(
    sample: _Sample, preset: FileLayout, separators: str, columns: tuple[str, ...]
) -> FileLayout:
    wanted = sum(role != UNREAD for role in columns or preset.columns) or 2

    def fit(separator: str) -> tuple[bool, bool]:
        rows = [split_row(line, separator) for line in sample.data]
        return mostly(len(row) >= wanted for row in rows), mostly(len(row) > 1 for row in rows)

    separator = max(separators, key=fit)
    grid, width, _ = _regular_rows(sample, separator)
    if columns:
        return replace(preset, columns=columns, separator=separator, width=width, ragged=True)
    if preset.columns:
        return _preset(preset, separator, grid, width)
    columns = inferred_columns(grid) if grid.rows else ("word",)
    if grid.rows:
        check_reading(grid, columns)
    return replace(preset, columns=columns, separator=separator, width=width)


def _with_ends(table: FileLayout, sample: _Sample, format: str | None) -> FileLayout:
    """`table`, with what its rows show: their width, their tags, and where sentences end."""
    lines = sample.lines[table.start :]
    cells = [split_cells(line, table.separator) for line in lines]
    rows = [dict(zip(table.columns, trimmed(own), strict=False)) for own in cells]
    tags = {row.get("tag", row.get("xpos", "")) for row in rows if row.get("word", "#")[:1] != "#"}
    width = table.width or _regular_rows(sample, table.separator)[1]
    table = replace(table, tags=frozenset(tags), width=width)
    if "id" in table.columns:
        return table
    if "sentence" in table.columns:
        # A blank line inside a sentence is stray, unless that is how this file ends sentences.
        steps = [(a, b) for a, b in pairwise(rows) if a and b]
        runs_on = any(b.get("sentence", "") not in ("", a.get("sentence")) for a, b in steps)
        return replace(table, ends=() if runs_on or not sample.has_gaps else ("gap",))
    has_markup = any(line.lstrip().startswith("<") and marker(line) for line in lines)
    if format == "vertical" or (table.format == "columns" and (has_markup or "SENT" in tags)):
        if sample.markers[SENTENCE]:
            return replace(table, format="vertical", ends=())
        table = replace(table, format="vertical")
        return table if sample.has_gaps else replace(table, ends=("stop",))
    return table
