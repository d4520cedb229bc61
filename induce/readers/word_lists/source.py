"""The file that a word list's reader reads, and the cells that it finds there."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from induce.corpus.word_list import MAX_ENTRIES
from induce.system.errors import InputError
from induce.system.text import Lines

Readings = Iterator[tuple[str, str, str]]
"""What a reader yields: a form, its tag or tags, and its gloss, each empty if it is not given."""

_TAG = re.compile(r"(?:\([^()]*\)|[^/,;|])+")
_UNKNOWN = frozenset({"", "_", "-", "?", "??", "???", "***", "<NOT SURE>"})


@dataclass
class ListFile:
    """A word list's name, and what its reader has to report."""

    name: str
    layout: str = "rows"
    left_out: Counter[str] = field(default_factory=Counter)

    def too_long(self) -> InputError:
        return InputError(
            f"{self.name}: a word list may have at most {MAX_ENTRIES:,} entries. Keep the words "
            "that your text has."
        )

    def limited(self, lines: Lines, most: int) -> Lines:
        """Pass the lines on, and refuse a file that has more than `most`."""
        for number, line in lines:
            if number > most:
                raise self.too_long()
            yield number, line


def tags_in(cell: str) -> list[str]:
    """Split `NOUN/VERB` or `n, v`, but not `n (m, f)`, into tags in upper case."""
    tags = (tag.strip().upper() for tag in _TAG.findall(cell) or [cell])
    return [tag for tag in tags if tag not in _UNKNOWN]


def is_affix(form: str) -> bool:
    """Whether a dictionary's headword is marked as bound, as `-ka` and `ma-` are."""
    return len(form) > 1 and (form[0] in "-‐‑" or form[-1] in "-‐‑")
