"""Step through the text of a query, and say where it goes wrong."""

import re
import warnings
from collections.abc import Callable
from typing import NoReturn

from induce.ccg.drawing.proof import printable
from induce.corpus.orthography import composed
from induce.system.errors import InputError

MAX_QUERY_CHARACTERS = 100_000

_BLANK = re.compile(r"(?:\s|%[^\n]*)*")
_QUOTED = r'"(?:\\.|[^"\\])*"|“[^”]*”' + r"|'(?:\\.|[^'\\])*'|‘[^’]*’"
_UNQUOTED = r"""[^\s,;|\[\]{}()=<>"“'‘][^\s,;|\[\]{}()<>="]*"""
_SHOWN = 60
"""How many characters before a fault are shown, and half as many after."""


class QueryError(InputError):
    """`offset` is the place in the query's text."""

    def __init__(self, text: str, offset: int, cause: str, what: str = "The query") -> None:
        before, after = text[:offset].rpartition("\n")[2], text[offset:].partition("\n")[0]
        line = text.count("\n", 0, offset) + 1
        place = f"line {line}, character" if "\n" in text.strip() else "character"
        self.offset, self.cause = offset, cause
        summary = f"{what}, {place} {len(before) + 1}: {cause}"
        before, after = (part.replace("\t", " ") for part in (before[-_SHOWN:], after.rstrip()))
        shown = printable(before + after[: _SHOWN // 2])
        super().__init__(f"{summary}\n  {shown}\n  {' ' * len(before)}^")


class Scanner:
    """Spaces and comments, which run from `%` to the end of the line, are passed over."""

    def __init__(self, text: str) -> None:
        if len(text) > MAX_QUERY_CHARACTERS:
            raise InputError(f"A query has at most {MAX_QUERY_CHARACTERS:,} characters.")
        self.text, self.offset = text, 0
        self._skip()

    def sees(self, pattern: str) -> re.Match[str] | None:
        return re.compile(pattern).match(self.text, self.offset)

    def take(self, pattern: str) -> str:
        """Move past the pattern if it comes next, and return its text."""
        if not (match := self.sees(pattern)):
            return ""
        self.offset = match.end()
        self._skip()
        return match[0]

    def expect(self, pattern: str, wanted: str) -> str:
        if not (text := self.take(pattern)):
            found = self.sees(r"\w{1,20}|\S")
            self.fail(f"expected {wanted}, but {f'found {found[0]}' if found else 'it ends'}.")
        return text

    def fail(self, cause: str, offset: int | None = None) -> NoReturn:
        raise QueryError(self.text, self.offset if offset is None else offset, cause)

    def values(self, wanted: str = "a value") -> list[str]:
        """Read `Erg|Abs`. In quotes, a backslash escapes only a quote or another backslash."""
        values = [self._value(wanted)]
        while self.take(r"\|"):
            values.append(self._value(wanted))
        return values

    def regular_expression(self) -> Callable[[str], bool] | None:
        """Read `re"..."` or `/.../i`, either of which must match a whole value."""
        start, flags = self.offset, re.NOFLAG
        if self.take("re(?=[\"“'‘])"):
            source = self._quoted()
            if r"\|" in source:  # This is how Grew writes a choice, and it then groups with \( \).
                source = re.sub(r"\\?[|()]", lambda m: m[0][1:] or f"\\{m[0]}", source)
        elif text := self.take(r"/(?:\\.|[^/\\\n])+/i?"):
            source, _, letter = text[1:].rpartition("/")
            flags = re.IGNORECASE if letter else flags
        else:
            return None
        try:
            with warnings.catch_warnings(action="ignore"):
                expression = re.compile(composed(source), flags)
        except (re.error, OverflowError, RecursionError) as error:
            self.fail(f"this is no regular expression: {getattr(error, 'msg', error)}.", start)
        return lambda value: bool(expression.fullmatch(composed(value)))

    def _value(self, wanted: str) -> str:
        if self.sees("[\"“'‘]"):
            return re.sub(r"""\\([\\"'])""", r"\1", self._quoted())
        return self.expect(_UNQUOTED, wanted)

    def _quoted(self) -> str:
        if not (text := self.take(_QUOTED)):
            self.fail("this quote is not closed.")
        return text[1:-1]

    def _skip(self) -> None:
        self.offset = _BLANK.match(self.text, self.offset).end()  # type: ignore[union-attr]


def quoted(value: str) -> str:
    """Write a value so that a query reads it back."""
    if re.fullmatch(r"[A-Za-z0-9]+", value):
        return value
    return '"' + re.sub(r"""\\(?=[\\"']|$)|\"""", r"\\\g<0>", value) + '"'
