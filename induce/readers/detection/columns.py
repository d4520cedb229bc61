"""Infer what each column holds, in a table that has no header to say so."""

import re
from collections.abc import Sequence
from itertools import pairwise

from induce.corpus.orthography import is_punctuation
from induce.corpus.tagsets import is_known_tag
from induce.readers.head_column import NO_HEAD, without_decimals
from induce.readers.layout import CONLLU, INPUT_FORMATS, UNREAD, WORD_ID
from induce.readers.markers import STOPS
from induce.system.errors import InputError
from induce.system.text import mostly, trimmed

_HEAD = r"[0-9]+|-1|_"
_HEAD_OR_GAP = rf"[0-9]*|{NO_HEAD.pattern}"


class Grid:
    """The first rows of a table. Indexing gives the cells of one column."""

    def __init__(self, rows: Sequence[list[str]], has_gaps: bool = False) -> None:
        self.rows = [list(map(without_decimals, row)) for row in rows]
        self.has_gaps = has_gaps
        self.width = max(map(len, map(trimmed, rows)), default=0)

    def __getitem__(self, column: int) -> list[str]:
        return [row[column] if column < len(row) else "" for row in self.rows]

    def fits(self, column: int, pattern: re.Pattern[str] | str) -> bool:
        return mostly(re.fullmatch(pattern, cell) for cell in self[column])

    def has_known_tags(self, column: int) -> bool:
        """Whether the column holds the tags of a known set. Punctuation counts neither way."""
        return mostly((is_known_tag(c) for c in self[column] if not is_punctuation(c)), 0.75)

    def has_tags(self, column: int, word: int) -> bool:
        """Whether the column holds known tags, or codes in capitals beside words that are not."""
        pairs = self._beside_words(column, word)
        codes = (" " not in tag and (is_known_tag(tag) or tag.isupper()) for _, tag in pairs)
        are_capitals = mostly((form.isupper() for form, _ in pairs), 0.75)
        return self.has_known_tags(column) or (mostly(codes, 0.75) and not are_capitals)

    def has_lemmas(self, column: int, word: int) -> bool:
        are_alike = (
            lemma in ("_", "<unknown>") or form.lower()[:2] == lemma.lower()[:2]
            for form, lemma in self._beside_words(column, word)
        )
        return mostly(are_alike, 0.4) and not self.has_known_tags(column)

    def is_no_prose(self, word: int) -> bool:
        """Whether a row has a full stop for its word, or a column has labels such as B-NP."""
        spans = (self.fits(column, r"O|[BIES]-\w+") for column in range(word + 1, self.width))
        return any(spans) or not STOPS.isdisjoint(self[word])

    def numbering(self, column: int) -> str | None:
        """Say what a column of numbers counts: `id` for words, `sentence`, or else UNREAD."""
        if not self.fits(column, WORD_ID):
            return None
        numbers = [int(cell) for cell in self[column] if WORD_ID.fullmatch(cell) and cell.isdigit()]
        if mostly((a == b for a, b in pairwise(numbers)), 0.35):
            return "sentence"
        runs_on = self.has_gaps and all(a < b for a, b in pairwise(numbers))
        return "id" if min(numbers, default=1) == 1 and not runs_on else UNREAD

    def _beside_words(self, column: int, word: int) -> list[tuple[str, str]]:
        pairs = zip(self[word], self[column], strict=True)
        return [(form, cell) for form, cell in pairs if not is_punctuation(form)]


def standard_format(grid: Grid, separator: str) -> str | None:
    """Return the name of the CoNLL, MeCab or ChaSen format that the rows have, if any."""
    if grid.fits(0, WORD_ID) and grid.width >= 10:
        if grid.width >= 12 and grid.fits(8, _HEAD) and not grid.fits(6, r"[0-9]+"):
            is_conllu = grid.fits(6, "_") and grid.fits(8, "_") and not grid.has_lemmas(3, 1)
            return "conllu" if is_conllu else "conll2009"
        numbered_twice = grid.numbering(0) == "sentence" and grid.numbering(1) == "id"
        return "conllu" if grid.fits(6, _HEAD_OR_GAP) and not numbered_twice else None
    if separator == "\t" and grid.width == 2 and grid.fits(1, r"([^,\s]*,){5,}\S*"):
        return "mecab"
    has_readings = grid.fits(1, r"[\u30a0-\u30ff\W]*") and grid.fits(3, r"[^\x00-\x7f]\S*")
    return "chasen" if separator == "\t" and has_readings else None


def inferred_columns(grid: Grid) -> tuple[str, ...]:
    """Return the likeliest role of each column. `check_reading` says whether it is the only one."""
    roles: list[str] = []
    for column in range(grid.width - 1):  # Empty columns and numbers may stand before the word.
        role = grid.numbering(column) if any(grid[column]) else UNREAD
        if role is None or set(grid[column + 1]) <= {"NUM", "CD"}:  # or the words are numbers
            break
        roles.append(UNREAD if role == "id" and role in roles else role)
    word = len(roles)
    tags_follow = grid.has_tags(word + 1, word)
    # In numbered rows, a column between the word and its tag is the lemma, alike or not.
    is_conll = "id" in roles and grid.has_tags(word + 2, word) and not tags_follow
    if grid.has_known_tags(word) and grid.width > word + 1 and not tags_follow:
        roles += ["tag", "word"]
    elif is_conll or grid.fits(word + 1, "_") or grid.has_lemmas(word + 1, word):
        roles += ["word", "lemma", "tag"]
    else:
        roles += ["word", "tag"]
    after = len(roles)
    if roles == list(CONLLU[:4]) and not grid.fits(after, r"[0-9]+|-1"):
        roles = list(CONLLU)
    elif grid.fits(after, _HEAD):
        roles += ["head", "deprel"]
    elif "lemma" not in roles and grid.has_lemmas(after, roles.index("word")):
        roles += ["lemma"]
    return (*roles, *[UNREAD] * grid.width)[: grid.width]


def check_reading(grid: Grid, roles: tuple[str, ...]) -> None:
    """Refuse the roles if the rows contradict them, or fit another reading as well."""
    if roles[:6] == CONLLU[:6]:
        if ("head" in roles and not grid.fits(6, _HEAD_OR_GAP)) or grid.fits(5, r"[0-9]+"):
            cause = f"the {grid.width} columns are not CoNLL-U's"
            raise _ambiguous(grid, cause, "id,word,lemma,tag,_,head,deprel")
    elif "tag" in roles and not grid.has_known_tags(tag := roles.index("tag")):
        for rival in range(tag + 1, grid.width):
            if roles[rival] == UNREAD and grid.has_known_tags(rival):
                example = [*roles[:tag], *[UNREAD] * (rival - tag), "tag"]
                if grid.fits(tag, r"[0-9]+"):
                    example = [*[UNREAD] * (rival - 1), "word", "tag"]
                cause = f"the tags may be in column {tag + 1} or in column {rival + 1}"
                raise _ambiguous(grid, cause, ",".join(example))


def _ambiguous(grid: Grid, cause: str, example: str) -> InputError:
    return InputError(
        f"{cause}. Name the columns of {' '.join(grid.rows[0])[:60].rstrip()!r} with --columns, "
        f"such as {example}, where _ is one that is not read, or name the format with "
        f"--input-format ({', '.join(INPUT_FORMATS)})."
    )
