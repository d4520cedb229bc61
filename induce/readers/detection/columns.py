"""What each column holds, in a table that has no header to say so."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from induce.corpus.orthography import is_punctuation
from induce.corpus.tagsets import is_known_tag
from induce.readers.head_column import NO_HEAD, without_decimals
from induce.readers.layout import CONLLU, INPUT_FORMATS, UNREAD, WORD_ID
from induce.readers.markers import STOPS
from induce.system.errors import InputError

_HEAD = re.compile(r"[0-9]+|-1|_")
_HEAD_OR_GAP = re.compile(rf"[0-9]*|{NO_HEAD.pattern}")
_SPAN_LABEL = re.compile(r"O|[BIES]-\w+")


def mostly(votes: Iterable[object], share: float = 0.5) -> bool:
    """Whether more than `share` of the votes are true. Some lines of a file may be faulty."""
    cast = list(map(bool, votes))
    return sum(cast) > share * len(cast)


class Grid:
    """The first rows of a table, and what can be seen of each column."""

    def __init__(self, rows: Sequence[Sequence[str]], has_gaps: bool = False) -> None:
        self.rows = [list(map(without_decimals, row)) for row in rows]
        self.has_gaps = has_gaps
        self.width = max((at + 1 for row in rows for at, c in enumerate(row) if c), default=0)

    def __getitem__(self, at: int) -> list[str]:
        return [row[at] if at < len(row) else "" for row in self.rows]

    def fits(self, at: int, pattern: re.Pattern[str] | str) -> bool:
        return mostly(re.fullmatch(pattern, cell) for cell in self[at])

    def has_known_tags(self, at: int) -> bool:
        """Universal or Penn tags. Punctuation, which is its own tag, shows nothing."""
        return mostly((is_known_tag(c) for c in self[at] if not is_punctuation(c)), 0.75)

    def has_tags(self, at: int, word: int) -> bool:
        """Known tags, or codes in capitals beside words that are not."""
        pairs = [
            pair for pair in zip(self[word], self[at], strict=True) if not is_punctuation(pair[0])
        ]
        coded = (" " not in t and (is_known_tag(t) or t.isupper()) for _, t in pairs)
        shouted = mostly((w.isupper() for w, _ in pairs), 0.75)
        return self.has_known_tags(at) or (mostly(coded, 0.75) and not shouted)

    def has_only_words(self) -> bool:
        """Whether all that looks like a tag could be a word of prose, such as `in` or `det`."""
        for column in map(self.__getitem__, range(self.width)):
            tags = {cell.lower() for cell in column if is_known_tag(cell)} - {"in", "to"}
            if len(tags) > 1 or mostly(len(cell) > 1 and cell.isupper() for cell in column):
                return False
        return True

    def has_lemmas(self, at: int, word: int) -> bool:
        pairs = zip(self[word], self[at], strict=True)
        alike = (
            cell in ("_", "<unknown>") or own.lower()[:2] == cell.lower()[:2]
            for own, cell in pairs
            if not is_punctuation(own)
        )
        return mostly(alike, 0.4) and not self.has_known_tags(at)

    def is_no_prose(self, word: int) -> bool:
        """Lines of prose do not start with a full stop, nor all end in labels such as B-NP."""
        spans = (self.fits(at, _SPAN_LABEL) for at in range(word + 1, self.width))
        return any(spans) or not STOPS.isdisjoint(self[word])

    def numbering(self, at: int) -> str | None:
        """`id` if the column counts words, `sentence` if sentences, UNREAD if anything else."""
        if not self.fits(at, WORD_ID):
            return None
        numbers = [int(cell) for cell in self[at] if WORD_ID.fullmatch(cell) and cell.isdigit()]
        if mostly((a == b for a, b in pairwise(numbers)), 0.35):
            return "sentence"
        runs_on = self.has_gaps and all(a < b for a, b in pairwise(numbers))
        return "id" if min(numbers, default=1) == 1 and not runs_on else UNREAD


def standard_format(grid: Grid) -> str | None:
    """The CoNLL format that the rows have, if any."""
    if not grid.fits(0, WORD_ID) or grid.width < 10:
        return None
    if grid.width >= 12 and grid.fits(8, _HEAD) and not grid.fits(6, r"[0-9]+"):
        is_conllu = grid.fits(6, "_") and grid.fits(8, "_") and not grid.has_lemmas(3, 1)
        return "conllu" if is_conllu else "conll2009"
    numbered_twice = grid.numbering(0) == "sentence" and grid.numbering(1) == "id"
    return "conllu" if grid.fits(6, _HEAD_OR_GAP) and not numbered_twice else None


def inferred_columns(grid: Grid) -> tuple[str, ...]:
    """The likeliest reading. `check_reading` says whether it is the only one."""
    columns = _margin(grid)
    word = len(columns)
    if grid.has_known_tags(word) and grid.width > word + 1 and not grid.has_tags(word + 1, word):
        columns += ["tag", "word"]
    elif _lemma_comes_first(grid, word, "id" in columns):
        columns += ["word", "lemma", "tag"]
    else:
        columns += ["word", "tag"]
    rest = len(columns)
    if columns == list(CONLLU[:4]) and not grid.fits(rest, r"[0-9]+|-1"):
        columns = list(CONLLU)
    elif grid.fits(rest, _HEAD):
        columns += ["head", "deprel"]
    elif "lemma" not in columns and grid.has_lemmas(rest, columns.index("word")):
        columns += ["lemma"]
    return (*columns, *[UNREAD] * grid.width)[: grid.width]


def _margin(grid: Grid) -> list[str]:
    """The columns before the word: empty ones, and numbers."""
    columns: list[str] = []
    for at in range(grid.width - 1):
        role = grid.numbering(at) if any(grid[at]) else UNREAD
        # The words themselves may be numbers.
        is_word = grid.has_known_tags(at + 1) and not grid.fits(at + 2, r"\D+")
        if role is None or (is_word and any(grid[at]) and len(set(grid[at + 1])) < 2):
            break
        columns.append(UNREAD if role == "id" and role in columns else role)
    return columns


def _lemma_comes_first(grid: Grid, word: int, numbered: bool) -> bool:
    if grid.fits(word + 1, "_") or grid.has_lemmas(word + 1, word):
        return True
    could_be_tags = grid.has_tags(word + 1, word) or grid.fits(word + 2, r"[0-9]+")
    return (
        numbered and grid.width > word + 2 and not could_be_tags and grid.has_tags(word + 2, word)
    )


def check_reading(grid: Grid, columns: tuple[str, ...]) -> None:
    """Refuse `columns` if the rows contradict them, or fit another reading as well."""
    shown = " ".join(grid.rows[0])[:60].rstrip()
    fix = (
        f"Name the columns of {shown!r} with --columns, such as {{}}, where _ is one that is not "
        f"read, or name the format with --input-format ({', '.join(INPUT_FORMATS)})."
    )
    if columns[:6] == CONLLU[:6]:
        misplaced = "head" in columns and not grid.fits(6, _HEAD_OR_GAP)
        if misplaced or grid.fits(5, r"[0-9]+"):
            example = "id,word,lemma,tag,_,head,deprel"
            raise InputError(f"the {grid.width} columns are not CoNLL-U's. {fix.format(example)}")
    elif "tag" in columns and "xpos" not in columns:
        tag = columns.index("tag")
        rivals = [at for at in range(tag + 1, grid.width) if grid.has_known_tags(at)]
        rivals = [at for at in rivals if columns[at] == UNREAD]
        if rivals and not grid.has_known_tags(tag):
            example = ",".join([*columns[:tag], *[UNREAD] * (rivals[0] - tag), "tag"])
            if grid.fits(tag, r"[0-9]+"):
                example = ",".join([*[UNREAD] * (rivals[0] - 1), "word", "tag"])
            raise InputError(
                f"the tags may be in column {tag + 1} or in column {rivals[0] + 1}. "
                f"{fix.format(example)}"
            )
