"""Match the words of a text line to those of its morpheme line, by how alike they are spelled."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

ALIKE = 0.5
"""The likeness from which two forms are taken for one word."""
_FAINTLY_ALIKE = 0.25
_STEPS = {(1, 1): 0, (1, 0): 1, (0, 1): 1, (1, 2): 1, (1, 3): 2, (1, 4): 3, (2, 1): 1, (2, 2): 3}
"""How many words may answer to how many analyses, and what that costs, in letters."""
_DRIFT, _MAX_SURPLUS = 3, 30
"""How far a match may stray from the diagonal, and by how many words two lines may differ."""
_MAX_WORDS, _MAX_LETTERS = 10_000, 100
_TELLING_LETTERS = 4
"""A shorter word that matches alone, between gaps, may do so by chance."""


class Match(NamedTuple):
    words: range
    analyses: range
    likeness: float

    @property
    def is_gap(self) -> bool:
        return not (self.words and self.analyses)


def likeness(first: str, second: str) -> float:
    """Return the share of two forms' letters that they have in common and in order."""
    ours, theirs = _letters(first), _letters(second)
    return 1.0 if ours == theirs else 2 * _common(ours, theirs) / (len(ours) + len(theirs))


@lru_cache(1 << 14)
def _letters(form: str) -> str:
    """Reduce a form to its letters and digits, without case or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFD", form[:_MAX_LETTERS].lower())))


def _common(first: str, second: str) -> int:
    """Return the length of the longest common subsequence, with a row of its table as bits."""
    places: dict[str, int] = {}
    for index, letter in enumerate(first):
        places[letter] = places.get(letter, 0) | 1 << index
    row = ones = (1 << len(first)) - 1
    for letter in second:
        found = row & places.get(letter, 0)
        row = (row + found | row - found) & ones
    return len(first) - row.bit_count()


def matches(words: Sequence[str], analyses: Sequence[str]) -> list[Match]:
    """Return the matches that can be trusted, in order.

    Unlike forms are matched only where they stand one to one between like forms, so that a
    missing word shifts nothing.
    """
    if len(words) == len(analyses):
        scores = list(map(likeness, words, analyses))
        if min(scores, default=1) >= ALIKE:
            return [Match(range(i, i + 1), range(i, i + 1), s) for i, s in enumerate(scores)]
    if abs(len(words) - len(analyses)) > _MAX_SURPLUS or len(words) > _MAX_WORDS:
        return []
    path = _best_path(list(map(_letters, words)), list(map(_letters, analyses)))
    if not any(match.is_gap for match in path):
        return path
    trusted = []
    for is_alike, group in groupby(path, lambda match: match.likeness >= ALIKE):
        run = list(group)
        is_telling = len(run) > 1 or sum(len(words[i]) for i in run[0].words) >= _TELLING_LETTERS
        if (is_alike and (is_telling or run[0] in (path[0], path[-1]))) or (
            not is_alike and all(match.likeness >= _FAINTLY_ALIKE for match in run)
        ):
            trusted += run
    return trusted


def _best_path(words: list[str], analyses: list[str]) -> list[Match]:
    """Align the lines by dynamic programming, in a band so that time is linear in their length."""
    surplus = len(analyses) - len(words)
    low, high = min(surplus, 0) - _DRIFT, max(surplus, 0) + _DRIFT
    best: dict[tuple[int, int], tuple[float, int, int, float]] = {(0, 0): (0.0, 0, 0, 0.0)}
    for i in range(len(words) + 1):
        for j in range(max(i + low, 0), min(i + high, len(analyses)) + 1):
            for (taken, given), cost in _STEPS.items():
                if (before := best.get((i - taken, j - given))) is None:
                    continue
                score, total = 0.0, before[0] - cost
                if taken and given:
                    word, analysis = "".join(words[i - taken : i]), "".join(analyses[j - given : j])
                    common, length = _common(word, analysis), len(word) + len(analysis)
                    score = 2 * common / (length or 1)
                    if cost and score < ALIKE:
                        continue
                    # Each common letter gains one, and each other letter loses a half.
                    total += max(2 * common - length / 2, 0) + score / 10
                if (i, j) not in best or total > best[i, j][0]:
                    best[i, j] = total, taken, given, score
    path, i, j = [], len(words), len(analyses)
    while i or j:
        _, taken, given, score = best[i, j]
        path.append(Match(range(i - taken, i), range(j - given, j), score))
        i, j = i - taken, j - given
    return path[::-1]
