"""Work out a corpus file's layout from what the user named and from its first lines."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from induce.corpus.tagsets import is_known_tag
from induce.readers.detection.columns import Grid, check_reading, inferred_columns, standard_format
from induce.readers.detection.headers import declared_layout, header_layout, with_titles
from induce.readers.joined import has_joined_stops
from induce.readers.layout import HOW_TO_NAME, INPUT_FORMATS, UNREAD, FileLayout, UnknownFormat
from induce.readers.lines import CHUNK_BRACKET
from induce.readers.markers import OTHER, SENTENCE, STOPS, marker, without_sentence_tags
from induce.system.errors import InputError
from induce.system.text import is_empty_row, mostly, split_cells, split_row, split_words

_SEPARATORS = "\t;, "
_JOINERS = {"/": 0.5, "_": 0.75, "|": 0.75}
"""The marks that join a word to its tag, each with the share of tokens that must have it."""
_FOREIGN = {
    "a CHAT transcript": r"@(UTF8|Begin)\b",
    "Apertium's stream format": r"\^[^/$\n]+/[^$\n]*<\w+>",
    "Constraint Grammar's stream format": r'"<[^\n]+>"\n\s+"',
    "JSON": r'\{\s*"[^"]*"\s*:|\[\s*[\[{]\s*["\[{]|[\[{]\s*\n\s*["\[{]',
}
_LEAF = re.compile(r"\([^\s()]+\s+[^\s()]+(\s+[^\s()]+)?\s*\)")
_XML_LINE = re.compile(r"\s*<[^\W\d].*[\"/].*>\s*")


class _Sample:
    """The first lines of a file. `data` has those that are not blank, markup or comments."""

    def __init__(self, lines: Sequence[str]) -> None:
        self.lines = lines = [without_sentence_tags(line) for line in lines]
        self.markers = Counter(map(marker, lines))
        content = [line for line in lines if not (is_empty_row(line) or marker(line))]
        self.data = [line for line in content if not line.lstrip('" ').startswith("#")] or [
            line for line in content if not line.startswith("# ")
        ]
        tokens = [token for line in self.data for token in split_words(line)]
        self.tokens = [token for token in tokens if not CHUNK_BRACKET.fullmatch(token)]
        self.is_chunked = len(tokens) - len(self.tokens) > max(1, len(self.tokens) // 20)
        self.lone_tokens = [len(split_words(line)) == 1 for line in self.data]
        data = set(self.data)
        blanks = [line not in data for line in lines if line in data or is_empty_row(line)]
        runs = [len(list(run)) for is_blank, run in groupby(blanks) if not is_blank]
        self.has_gaps = len(runs) > 1 and max(runs) > 1
        """Whether blank lines part groups of lines."""


def detect_layout(
    lines: Sequence[str],
    format: str | None = None,
    columns: tuple[str, ...] = (),
    untagged: bool = False,
) -> FileLayout:
    """Return the one layout that fits, or raise `InputError`. `untagged` admits plain text."""
    sample = _Sample(lines)
    for name, signature in _FOREIGN.items():
        if not (format or columns) and re.match(signature, "\n".join(sample.lines[:5]).lstrip()):
            raise UnknownFormat(f"this is {name}, which is not read. Convert it. {HOW_TO_NAME}")
    if format == "brackets" or (format is None and _has_trees(sample)):
        return _tree_layout(sample, columns)
    if format == "text":
        return INPUT_FORMATS["text"]
    if format in ("tagged", "wrapped"):
        return _tagged_text_layout(sample, format, columns)
    preset = INPUT_FORMATS[format or "columns"]
    separators = preset.separator.replace(",", ",;") or _SEPARATORS
    table = declared_layout(lines) or header_layout(
        lines, separators if format else _SEPARATORS + "|"
    )
    if table:
        table = replace(table, columns=columns, ragged=True) if columns else table
    elif not format and _joiner(sample):
        return _tagged_text_layout(sample, None, columns)
    elif format or columns:
        table = with_titles(_named_table(sample, preset, separators, columns), lines)
    elif table := _inferred_table(sample, untagged):
        table = with_titles(table, lines)
    elif sample.markers[OTHER] > len(sample.data) or mostly(map(_XML_LINE.fullmatch, sample.data)):
        raise UnknownFormat(
            f"this is XML or HTML, but not FLEx's interlinear text or ELAN's. {HOW_TO_NAME}"
        )
    else:
        return replace(INPUT_FORMATS["text"], joined_marks=has_joined_stops(sample.data))
    return _with_ends(table, sample, format)


def _has_trees(sample: _Sample) -> bool:
    lines = [line for line in sample.data if not line.startswith(("*x*", ";;"))]
    bracketed = (token[0] == "(" or token[-1] == ")" for line in lines for token in line.split())
    opens = any(line.lstrip().startswith("(") for line in lines[:3])
    return opens and mostly(bracketed, 0.6) and bool(_LEAF.search(" ".join(lines)))


def _tree_layout(sample: _Sample, columns: tuple[str, ...]) -> FileLayout:
    if columns not in ((), ("tag", "word"), ("word", "tag"), ("tag", "word", "lemma")):
        raise InputError("a tree's leaves are tag,word or tag,word,lemma. Leave out --columns.")
    is_indented = any(line[0].isspace() for line in sample.data)
    fills_lines = mostly(line.count("(") == line.count(")") > 2 for line in sample.data)
    ends_at_line = is_indented or fills_lines or len(sample.data) < 3
    layout = replace(INPUT_FORMATS["brackets"], ends=("line",) if ends_at_line else ())
    return replace(layout, columns=columns) if "lemma" in columns else layout


def _joiner(sample: _Sample, is_tagged: bool = False) -> str:
    """Return the mark that joins words to their tags, or "" if the text is not tagged so."""
    votes = {mark: [mark in token[1:-1] for token in sample.tokens] for mark in _JOINERS}
    first_cells = [re.split(r"[\s,;]", line.strip("[] \t"))[0] for line in sample.data]
    for mark in sorted(votes, key=lambda mark: -sum(votes[mark])):
        # The tags of a table may have such marks too, but then its first column has none.
        starts = [mark in cell for cell in first_cells if re.search(r"\w", cell)]
        is_table = len(sample.tokens) <= 2 * len(sample.data) and not mostly(starts, 0.3)
        if is_tagged or (mostly(votes[mark], _JOINERS[mark]) and not (starts and is_table)):
            return mark
    return ""


def _tagged_text_layout(sample: _Sample, format: str | None, roles: tuple[str, ...]) -> FileLayout:
    if unusable := set(roles) - {"word", "lemma", "tag", "xpos", "feats", UNREAD}:
        raise InputError(f"tagged text has no {min(unusable)} column. Write _ for it in --columns.")
    mark, is_chunked = _joiner(sample, is_tagged=bool(format)), sample.is_chunked
    roles = roles or _token_parts(sample.tokens, mark)
    layout = FileLayout("wrapped", "lines", roles, mark, ragged=is_chunked or format == "wrapped")
    has_stops = any(part in STOPS for token in sample.tokens for part in token.split(mark))
    has_ends = has_stops or sample.has_gaps or sample.markers[SENTENCE]
    if not format and is_chunked and not has_ends and len(sample.data) > 1:
        raise InputError(
            "the text has chunk brackets, and nothing shows where its sentences end. Pass "
            "--input-format tagged if each has a line, or else --input-format wrapped."
        )
    looks_wrapped = has_ends and (is_chunked or mostly(sample.lone_tokens, 0.85))
    if format == "tagged" or not (format or looks_wrapped):
        return replace(layout, format="tagged", ends=("line",))
    # The Penn Treebank's chunked files have blank lines inside sentences.
    is_parted = (sample.has_gaps and not is_chunked) or sample.markers[SENTENCE] or not has_stops
    return layout if is_parted else replace(layout, ends=("stop",))


def _token_parts(tokens: Sequence[str], mark: str) -> tuple[str, ...]:
    """Infer the roles of the parts of tokens such as `ate|eat|VERB`."""
    rows = [token.split(mark) for token in tokens]
    width = Counter(map(len, rows)).most_common(1)[0][0] if rows else 2
    if width < 3 or not mostly((len(row) >= width for row in rows), 0.9):
        width = 2
    grid = Grid([row for row in rows if len(row) == width and all(row)])
    if width == 2 and grid.has_known_tags(0) and not grid.has_tags(1, 0):
        return ("tag", "word")
    if width == 2 or len(rows) < 3 or not grid.rows or grid.fits(0, r"\d+"):  # such as 1/2/NUM
        return ("word", "tag")
    if set(roles := inferred_columns(grid)) - {UNREAD} == {"word", "lemma", "tag"}:
        return roles
    raise InputError(
        f"each word has {width} parts, as in {mark.join(grid.rows[0])[:40]!r}. Name them with "
        "--columns, such as word,lemma,tag, or word,tag if all but the last are the word."
    )


def _regular_rows(sample: _Sample, separator: str) -> tuple[Grid, int, float]:
    """Return the rows of the commonest width, that width, and their share of the lines."""
    rows = [split_cells(line, separator) for line in sample.data]
    wide = [row for row in rows if sum(map(bool, row)) > 1]
    widths = Counter(map(len, wide))
    width = max(widths, key=lambda cells: (widths[cells], cells), default=0)
    if separator == "\t" and 10 in widths and width < 10:  # the others may be cut CoNLL-U rows
        width = 10 if standard_format(Grid([row for row in wide if len(row) == 10]), "") else width
    regular = [row for row in wide if len(row) == width]
    share = len(wide if separator == "\t" else regular) / max(len(rows), 1)
    return Grid(regular, sample.has_gaps), width, share


def _inferred_table(sample: _Sample, untagged: bool) -> FileLayout | None:
    for separator in _SEPARATORS:
        grid, width, share = _regular_rows(sample, separator)
        if share < 0.5 or (share == 0.5 and separator != "\t"):
            continue
        format = standard_format(grid, separator)
        if format or _is_table(grid, separator, share, untagged):
            return _fitted(INPUT_FORMATS[format or "columns"], separator, grid, width)
    if (sample.has_gaps or sample.markers[SENTENCE]) and mostly(sample.lone_tokens, 0.95):
        return FileLayout("columns", "rows", ("word",), "\t", width=1)
    return None


def _named_table(
    sample: _Sample, preset: FileLayout, separators: str, columns: tuple[str, ...]
) -> FileLayout:
    wanted = sum(role != UNREAD for role in columns or preset.columns) or 2

    def fit(separator: str) -> tuple[bool, bool]:
        rows = [split_row(line, separator) for line in sample.data]
        return mostly(len(row) >= wanted for row in rows), mostly(len(row) > 1 for row in rows)

    separator = max(separators, key=fit)
    preset = replace(preset, columns=columns, ragged=True) if columns else preset
    grid, width, _ = _regular_rows(sample, separator)
    if preset.format == "conll2003" and width == 5 and not columns:  # its German files
        preset = replace(preset, columns=("word", "lemma", "tag", UNREAD, UNREAD))
    return _fitted(preset, separator, grid, width)


def _fitted(preset: FileLayout, separator: str, grid: Grid, width: int) -> FileLayout:
    """Complete a format's layout with the file's separator, width and any further columns."""
    roles = preset.columns
    if not roles:
        roles = inferred_columns(grid) or ("word",)
        check_reading(grid, roles)
    elif not preset.ragged:
        roles += (UNREAD,) * (grid.width - len(roles))
    return replace(preset, columns=roles, separator=separator, width=width)


def _is_table(grid: Grid, separator: str, share: float, untagged: bool) -> bool:
    """Whether these are columns, and not sentences that happen to have as many words or commas."""
    roles = inferred_columns(grid)
    word = roles.index("word")
    if mostly(" " in cell for cell in grid[word]) and not grid.has_known_tags(word + 1):
        return False
    if "tag" not in roles:
        return separator == "\t" or ("id" in roles and grid.has_gaps)
    tags, columns = grid[roles.index("tag")], range(grid.width)
    if separator == "\t":
        are_tags = mostly((tag and " " not in tag for tag in tags), 0.9)
        return are_tags or ("id" in roles and mostly(" " not in tag for tag in tags))
    is_running = separator == " " and not (grid.has_gaps or grid.is_no_prose(word))
    may_be_prose = untagged and is_running and word == 0
    if may_be_prose and all(_may_be_words(grid[column]) for column in columns):
        return False
    if not mostly(tag and " " not in tag for tag in tags):
        return False
    is_even = share >= 0.9
    has_evidence = is_even and (grid.is_no_prose(word) or any(map(grid.has_known_tags, columns)))
    if has_evidence or grid.has_tags(roles.index("tag"), word):
        return True
    tags_recur = grid.width == 2 or len(set(tags)) <= 0.6 * len(tags)
    clues = [tags_recur, grid.has_gaps, mostly(tag[:1].isupper() for tag in tags)]
    return not untagged and (separator != " " or (is_even and sum(clues) > 1))


def _may_be_words(cells: list[str]) -> bool:
    """Whether all that looks like a tag could be a word of prose, such as `in` or `det`."""
    tags = {cell.lower() for cell in cells if is_known_tag(cell)} - {"in", "to"}
    return len(tags) < 2 and not mostly(len(cell) > 1 and cell.isupper() for cell in cells)


def _with_ends(table: FileLayout, sample: _Sample, format: str | None) -> FileLayout:
    """Add what the rows show to a table's layout: its width, its tags and where sentences end."""
    lines = sample.lines[table.start :]
    cells = (split_row(line, table.separator) for line in lines)
    rows = [dict(zip(table.columns, row, strict=False)) for row in cells]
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
        return replace(table, format="vertical", ends=("gap",) if sample.has_gaps else ("stop",))
    return table
