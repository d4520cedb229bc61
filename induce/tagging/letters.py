"""Which marks an orthography uses as letters, by their position in the word."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from induce.corpus.orthography import STOPS
from induce.system.text import NO_BREAK
from induce.tagging.tokens import letter_pattern

INITIAL, MEDIAL, FINAL = "initial", "medial", "final"
MAY_BE_LETTERS = frozenset("':=!?·^~|/\\#@*+`´¨¯°¬$%&⸗∅≠")
"""The marks that practical orthographies and transcriptions press into service as letters."""
ADDRESS = re.compile(r"(?:https?://|www\.)\S*[\w/]|\w[\w.+-]{0,63}@\w+(?:[.-]\w+)+")
COMMON = 0.005
"""A mark that is in this share of the word types is no accident of typing."""

_JOINERS = frozenset("'-·‐‑")
_LETTERS_UNLESS_SHOWN = {INITIAL: "!?=⸗^", MEDIAL: "!?=⸗^~:*+#@`´|&", FINAL: "=⸗^~"}
_OPENING, _CLOSING = "([{¿¡", STOPS + ")]},:;"
_ONE_SHAPE = str.maketrans("’‘", "''")
# Modifier letters, tone letters, private characters and Tibetan's mark between syllables.
_MODIFIERS = "\u02b0-\u02ff\u0f0b\ua700-\ua721\ua789\ua78a\ue000-\uf8ff"

Use = tuple[str, str]
"""A mark and its position. The position starts with `number` if the word has only digits."""


@cache
def _letters() -> re.Pattern[str]:
    # `\w` has `৷`, which is typed as a stop. A no-break space reaches here only inside a number.
    return re.compile(rf"((?:(?!৷){letter_pattern()}|[{_MODIFIERS}{NO_BREAK}])+)")


def runs(token: str) -> list[str]:
    """Split a token into marks, letters, marks and so on. The first and last may be empty."""
    return ["", token, ""] if token.isalpha() else _letters().split(token)


def has_letters(token: str) -> bool:
    return token.isalpha() or bool(_letters().search(token))


def shape(marks: str) -> str:
    """Straighten apostrophes, which word processors curl either way."""
    return marks.translate(_ONE_SHAPE)


def positions(parts: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Yield the index and the position of each run of marks among the `runs` of a word."""
    is_number = all(map(str.isdecimal, parts[1::2]))
    for index in range(0, len(parts), 2):
        position = INITIAL if index == 0 else FINAL if index == len(parts) - 1 else MEDIAL
        in_number = position == MEDIAL and parts[index - 1].isdecimal()
        in_number = in_number and parts[index + 1].isdecimal()
        if parts[index]:
            yield index, f"number {position}" if is_number or in_number else position


@dataclass
class MarkCounts:
    """In how many word types each mark is part of the word, and how often it is punctuation."""

    kept: dict[Use, float] = field(default_factory=lambda: defaultdict(float))
    cut: dict[Use, float] = field(default_factory=lambda: defaultdict(float))
    types: int = 0

    def add_words(self, words: Iterable[str]) -> None:
        for word in words:
            self.types += 1
            if not word.isalpha() and len(parts := runs(word)) > 1 and not ADDRESS.match(word):
                for index, position in positions(parts):
                    for mark in set(shape(parts[index])):
                        self.kept[mark, position] += 1

    def add_joined(self, tokens: Sequence[str]) -> None:
        """Count the punctuation among tokens that are written without a space."""
        parts = [""]
        for token in tokens:
            if has_letters(token):
                parts += [token, ""]
            else:
                parts[-1] += token
        for index, position in positions(parts):
            for mark in set(shape(parts[index])):
                self.cut[mark, position] += 1

    def add_lone(self, token: str, count: float) -> None:
        """Count punctuation that stands alone, on whichever side of a word it belongs."""
        for mark in set(shape(token)):
            if mark not in _OPENING:
                self.cut[mark, FINAL] += count
            if mark not in _CLOSING:
                self.cut[mark, INITIAL] += count

    def shares(self) -> dict[str, float]:
        """The share of each use in which the mark is a letter, under keys such as `final '`."""
        shares = {}
        for mark, position in sorted({*self.kept, *self.cut}):
            kept, cut = self.kept[mark, position], self.cut[mark, position]
            if not kept + cut:
                continue
            share = kept / (kept + cut)
            if mark in _CLOSING and position == MEDIAL and kept < COMMON * self.types:
                share = min(share, 0.5)  # It may only be a missing space.
            shares[f"{position} {mark}"] = round(share, 2)
        for mark in sorted(MAY_BE_LETTERS):
            kept, cut = (
                sum(counts[mark, position] for position in (INITIAL, MEDIAL, FINAL))
                for counts in (self.kept, self.cut)
            )
            # What a mark is in one position is a guide to the positions in which it was not seen.
            if kept > COMMON * self.types:
                shares.setdefault(f"{MEDIAL} {mark}", 1)
                shares.setdefault(f"{INITIAL} {mark}", 1 if mark in _CLOSING else 0.5)
                shares.setdefault(f"{FINAL} {mark}", 0.5)
            elif cut and not kept and mark not in _JOINERS:
                shares.setdefault(f"{MEDIAL} {mark}", 0.5)
        return shares


def letter_share(shares: Mapping[str, float], mark: str, position: str) -> float:
    """How likely a mark is to be part of its word, by `MarkCounts.shares` or else by default."""
    if mark in ".," and position.endswith(FINAL):
        return 0  # Abbreviations and ordinals are known one by one.
    if (share := shares.get(f"{position} {mark}")) is not None:
        return share
    if position == f"number {MEDIAL}":
        return 1 if mark in ".,:" else letter_share(shares, mark, MEDIAL) if mark in _JOINERS else 0
    is_joiner = position == MEDIAL and mark in _JOINERS
    return 1 if is_joiner or mark in _LETTERS_UNLESS_SHOWN.get(position, "") else 0
