"""Pair the tokens of two Toolbox lines: by counting them, or by the columns that they stand in."""

import re
import unicodedata
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import accumulate

from induce.readers.interlinear.analyses import grouped, has_content
from induce.readers.interlinear.record import BOUNDARIES

_TOKEN = re.compile(r"[\S\x85]+")
_COLUMN = re.compile(r"[\S\x85]+[^\S\x85]*|[^\S\x85]+")
_WIDTHS: tuple[Callable[[str], int], ...] = (
    lambda text: len(text.encode()),
    len,
    lambda text: sum(not unicodedata.combining(character) for character in text),
)
"""What columns are counted in. Toolbox counts bytes, and other programs what they show."""
_UNKNOWN = re.compile(r"[-=~]+\?+|\?+[-=~]+|\?{2,}")
_MAX_TAG = 20


def tokens_of(line: str) -> list[str]:
    return _TOKEN.findall(line)


def is_filler(token: str) -> bool:
    """Whether a token is punctuation or a lone hyphen, which another line need not repeat."""
    return not (has_content(token) or _UNKNOWN.fullmatch(token))


def token_count(line: str) -> int:
    return sum(not is_filler(token) for token in tokens_of(line))


def word_count(line: str) -> int:
    tokens = tokens_of(line)
    return sum(not all(is_filler(tokens[i]) for i in group) for group in grouped(tokens))


def paired(upper: str, lower: str, inventory: Counter[str] | None = None) -> list[str] | None:
    """Return what `lower` has under each token of `upper`, or None if that is not certain.

    `inventory` counts the tags of the whole file, by which two that ran together are told apart.
    """
    above, below = tokens_of(upper), tokens_of(lower)
    by_count = paired_in_order(above, below)
    # An empty cell and a gloss of two words leave the count right, and shift all between them.
    if by_count and "   " not in lower:
        return by_count
    columns = under(upper, lower)
    by_column = [" ".join(below[i] for i in column) for column in columns] if columns else None
    if by_count and not (by_column and "" in by_column[:-1] and by_column[-1]):
        return by_count
    if by_column or not inventory:
        return by_column
    return paired_in_order(above, _unfused(below, inventory))


def under(upper: str, lower: str) -> list[range] | None:
    """Return the indices of the tokens in each column, if the lines are padded to exact columns."""
    if "  " not in upper + lower:
        return None
    for width in _WIDTHS[:1] if (upper + lower).isascii() else _WIDTHS:
        starts, below = [start for start, _ in _spans(upper, width)], _spans(lower, width)
        if starts == [start for start, _ in below]:
            return [range(index, index + 1) for index in range(len(starts))]
        first = {start: index for index, (start, _) in enumerate(below)}
        owners = [bisect_right(starts, start) - 1 for start, _ in below]
        fits = all(
            owner >= 0 and starts[owner] in first and bisect_right(starts, end) - 1 == owner
            for owner, (_, end) in zip(owners, below, strict=True)
        )
        sizes = Counter(owners)
        if fits and (len(sizes) > 1 or len(starts) == 1):
            firsts = (first.get(start, 0) for start in starts)
            return [range(index, index + sizes[owner]) for owner, index in enumerate(firsts)]
    return None


def _spans(line: str, width: Callable[[str], int]) -> list[tuple[int, int]]:
    if line.isascii():
        return [token.span() for token in _TOKEN.finditer(line)]
    pieces = _COLUMN.findall(line)
    starts = accumulate(map(width, pieces), initial=0)
    spans = zip(starts, pieces, strict=False)
    return [(start, start + width(piece.rstrip())) for start, piece in spans if piece.strip()]


def paired_in_order(above: list[str], below: list[str]) -> list[str] | None:
    """Pair the tokens in order, with or without fillers, unless their hyphens disagree."""
    if len(above) == len(below) and _hyphens_agree(above, below):
        return below
    places = [i for i, token in enumerate(above) if not is_filler(token)]
    for kept in (below, [token for token in below if not is_filler(token)]):
        if len(places) == len(kept) and _hyphens_agree([above[i] for i in places], kept):
            return _spread(len(above), places, kept)
    return None


def _hyphens_agree(above: Sequence[str], below: Sequence[str]) -> bool:
    """Whether no affix's gloss is under a free form while an affix has a free form's gloss."""
    pairs = {(_is_bound(form), _is_bound(gloss)) for form, gloss in zip(above, below, strict=True)}
    return not {(True, False), (False, True)} <= pairs


def _is_bound(token: str) -> bool:
    return token != token.strip(BOUNDARIES)


def _spread(length: int, places: Sequence[int], values: Sequence[str]) -> list[str]:
    placed = dict(zip(places, values, strict=True))
    return [placed.get(index, "") for index in range(length)]


def _unfused(tags: list[str], inventory: Counter[str]) -> list[str]:
    """Split each tag that is two commoner ones run together, as `-sfxn` is `-sfx` and `n`."""
    parts = []
    for tag in tags:
        halves = ([tag[:cut], tag[cut:]] for cut in range(1, min(len(tag), _MAX_TAG)))
        parts += max([[tag], *halves], key=lambda split: min(inventory[part] for part in split))
    return parts
