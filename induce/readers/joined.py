"""Split the punctuation off the words of plain text that is not fully tokenised."""

import re
from collections.abc import Sequence

from induce.corpus.orthography import END_MARKS, INVISIBLE, is_punctuation

# Apostrophes, hyphens and marks inside a word may be letters, and stay where they are.
_OPENING = re.escape('([{（「『«»‹„“"¿¡')
_CLOSING = re.escape(')]}）」』«»›“”",;:…،؛፣፤、，；：' + END_MARKS)
_LEADING = re.compile(rf"[{_OPENING}]*")
_MARK = re.compile(rf"(?:\.+|.)[{INVISIBLE}]*")
_TRAILING_REVERSED = re.compile(rf"(?:[{INVISIBLE}]*+[{_CLOSING}])*")
_JOINED_STOP = re.compile(rf"[^\s{_CLOSING}][{_CLOSING}]*?[{END_MARKS}…][{_CLOSING}]*+$")


def has_joined_stops(lines: Sequence[str]) -> bool:
    """Whether most lines end in a word with a stop against it, and fewer have a mark alone."""
    tokens = [line.split() for line in lines]
    joined = sum(
        not is_punctuation(words[-1]) and bool(_JOINED_STOP.search(words[-1][-20:]))
        for words in tokens
        if words
    )
    alone = sum(any(word in (".", ",") for word in words) for words in tokens)
    return 2 * joined > len(lines) and joined > 2 * alone


def split_off_marks(tokens: Sequence[str]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return a line's words and marks, and CoNLL-U rows that say where no space was."""
    words: list[str] = []
    rows = []
    for parts in map(_parts, tokens):
        for count, part in enumerate(parts, 1):
            words.append(part)
            misc = "SpaceAfter=No" if count < len(parts) else "_"
            rows.append("\t".join([str(len(words)), part, *"_" * 7, misc]))
    return tuple(words), tuple(rows)


def _parts(token: str) -> list[str]:
    """Split a token into the marks before its word, the word, and the marks after it."""
    if is_punctuation(token):
        return [token]
    leading, trailing = _LEADING.match(token), _TRAILING_REVERSED.match(token[::-1])
    assert leading and trailing
    start, end = leading.end(), len(token) - trailing.end()
    return [*token[:start], token[start:end], *_MARK.findall(token[end:])]
