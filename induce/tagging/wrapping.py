"""Which line breaks of plain text end a sentence, and which only wrap a paragraph.

A transcript has one sentence a line, often with no stop after it, and joining its lines loses the
only sign of where sentences end. So a line break ends a sentence, unless the text is clearly
wrapped: its unfinished lines all reach one margin, and its stops or capitals disregard the lines.
"""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import groupby, pairwise

from induce.corpus.orthography import CLOSERS, END_MARKS, spelling

_MARGINS = range(30, 161)
_WIDEST_USUAL_MARGIN = 100
_SLACK = 0.8
"""A line is full if the next word would take it past this share of the margin. People, `fmt` and
proportional fonts all leave a ragged edge."""
_FULL_SHARE = 0.8
"""More than this share of a wrapped text's unfinished lines are full. The rest are headings."""
_LINES_PER_STOP = 6
"""Prose has a stop at least this often."""
_MANY_LINES, _EXACT_SHARE = 8, 0.95
"""A text of this many lines is wrapped if this share end just where the next word would not fit."""
_LINES_AT_ONCE = 1000
_STOPPED = re.compile(rf"[{END_MARKS}][{re.escape(CLOSERS)}]*$")
_PAUSES = tuple(":;…—–")

_LinePair = tuple[str, str]
"""A line, and the next one of its paragraph."""


def unwrapped(lines: Iterable[str], known: Container[str] = ()) -> Iterator[str]:
    """Yield the lines that are not blank, joining those of each wrapped sentence.

    A form in `known`, such as `etc.` or a word whose last letter is `?`, ends no sentence inside
    a line.
    """
    stripped = map(str.rstrip, lines)
    paragraphs = [list(group) for has_text, group in groupby(stripped, bool) if has_text]
    margin = _margin(paragraphs)
    is_wrapped = margin in _MARGINS and _is_wrapped(paragraphs, margin, known)
    for paragraph in paragraphs:
        if not (is_wrapped and _is_prose(paragraph, margin, known)):
            yield from paragraph
            continue
        held = paragraph[:1]
        for line, following in pairwise(paragraph):
            if ends_with_stop(line) or _reach(line, following) <= _SLACK * margin:
                yield " ".join(held)
                held = []
            held.append(following)
        yield " ".join(held)


def separate_lines(lines: Iterable[str]) -> Iterator[str]:
    """Unwrap a stream of any length, and put a blank line after each line."""
    held: list[str] = []
    for line in lines:
        held.append(line)
        is_end = not line.strip() or ends_with_stop(line)
        if len(held) > _LINES_AT_ONCE * (1 if is_end else 4):
            yield from (part for whole in unwrapped(held) for part in (whole, ""))
            held = []
    yield from (part for whole in unwrapped(held) for part in (whole, ""))


def ends_with_stop(line: str) -> bool:
    return line.rstrip(CLOSERS + " \xa0\u202f").endswith(tuple(END_MARKS))


def _margin(paragraphs: Sequence[Sequence[str]]) -> int:
    """The length of the longest lines, but for a few that stick out, such as addresses."""
    lengths = sorted(len(line) for lines in paragraphs for line in lines if " " in line.lstrip())
    return lengths[len(lengths) * 49 // 50] if lengths else 0


def _reach(line: str, following: str) -> int:
    """How long `line` would be with the next word on it."""
    return len(line) + 1 + len(following.split(maxsplit=1)[0])


def _unfinished(paragraph: Sequence[str]) -> list[_LinePair]:
    """List the line breaks that follow no stop, nor a colon or the like, which shows nothing."""
    return [
        (line, following)
        for line, following in pairwise(paragraph)
        if not (ends_with_stop(line) or line.endswith(_PAUSES))
    ]


def _inner_stops(lines: Iterable[str], known: Container[str]) -> int:
    """How many sentences end inside these lines."""
    return sum(
        bool(_STOPPED.search(word))
        and (spelling(word) not in known or not any(map(str.isalpha, word)))
        for line in lines
        for word in line.rstrip(END_MARKS + CLOSERS + " \xa0\u202f").split()[:-1]
    )


def _is_wrapped(paragraphs: Sequence[Sequence[str]], margin: int, known: Container[str]) -> bool:
    breaks = [pair for paragraph in paragraphs for pair in _unfinished(paragraph)]
    if len(paragraphs[0]) > 2 and _is_title(paragraphs[0], margin):
        breaks = breaks[1:]
    reaches = [_reach(*pair) for pair in breaks]
    if sum(reach > _SLACK * margin for reach in reaches) <= _FULL_SHARE * len(breaks):
        return False
    initials = [_initial(following) for _, following in breaks]
    if sum(map(str.isupper, initials)) > _FULL_SHARE * len(breaks):
        return False  # each line starts a sentence

    lines = [line for paragraph in paragraphs for line in paragraph]
    inner, final = _inner_stops(lines, known), sum(map(ends_with_stop, lines))
    # Wrapping seldom puts a stop at the margin. Sentences that are merely of one length do.
    at_margin = sum(
        ends_with_stop(line) and _reach(line, following) > margin
        for paragraph in paragraphs
        for line, following in pairwise(paragraph)
    )
    stops = inner + final
    if not final or _LINES_PER_STOP * stops < len(breaks) or 2 * at_margin > stops:
        return False

    if len(breaks) >= _MANY_LINES:
        if sum(reach > margin for reach in reaches) >= _EXACT_SHARE * len(breaks):
            return True
        if "".join(lines).islower():
            return False  # ragged and without capitals, as transcripts are
    else:
        ended = [ends_with_stop(block[-1]) for block in paragraphs if _unfinished(block)]
        if margin > _WIDEST_USUAL_MARGIN or 2 * sum(ended) < len(ended):
            return False
    has_inner_stops = _LINES_PER_STOP * inner >= len(breaks) and inner >= at_margin
    return has_inner_stops or _capitals_follow_stops(paragraphs, initials)


def _is_title(paragraph: Sequence[str], margin: int) -> bool:
    """Whether a short, capitalised line stands directly above a sentence."""
    title, following = paragraph[:2]
    is_short = bool(_unfinished([title, following])) and _reach(title, following) <= _SLACK * margin
    return is_short and _initial(title).isupper() and _initial(following).isupper()


def _capitals_follow_stops(paragraphs: Sequence[Sequence[str]], initials: Sequence[str]) -> bool:
    """Whether lines have a capital after a stop, while the others' `initials` are mostly small."""
    starts = [
        _initial(line)
        for paragraph in paragraphs
        for before, line in pairwise([".", *paragraph])
        if ends_with_stop(before)
    ]
    has_capitals = sum(map(str.isupper, starts)) > _FULL_SHARE * len(starts)
    return has_capitals and 2 * sum(map(str.islower, initials)) >= len(initials)


def _initial(line: str) -> str:
    """The first letter, or nothing if the line is all in capitals."""
    return "" if line.isupper() else next(filter(str.isalpha, line), "")


def _is_prose(paragraph: Sequence[str], margin: int, known: Container[str]) -> bool:
    """Whether a paragraph is prose, as a wrapped text may also hold lists, verse and speech."""
    breaks = _unfinished(paragraph)
    short = sum(_reach(*pair) <= _SLACK * margin for pair in breaks)
    has_stop = any(map(ends_with_stop, paragraph)) or _inner_stops(paragraph, known) > 0
    is_ended = has_stop or paragraph[-1].endswith(_PAUSES)
    return is_ended and short <= max(1, (1 - _FULL_SHARE) * len(breaks))
