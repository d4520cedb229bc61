"""The fields of SIL's Standard Format, in which Toolbox and Shoebox keep texts and dictionaries."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from induce.system.text import Lines

_MARKED = re.compile(r"\\(\S+)[ \t]?")


class Field(NamedTuple):
    """A line that starts with a marker, such as `\\tx`, and the lines without one that follow."""

    number: int
    marker: str
    lines: list[str]
    """Each keeps its leading spaces, which align it with other tiers."""

    @property
    def text(self) -> str:
        return " ".join(" ".join(self.lines).split())


def fields(lines: Lines) -> Iterator[Field]:
    """Yield the fields of a file. What precedes the first is passed over."""
    field = None
    for number, line in lines:
        if marked := _MARKED.match(line.lstrip(" ")):
            if field:
                yield field
            field = Field(number, marked[1], [marked.string[marked.end() :].rstrip()])
        elif field and line.strip():
            field.lines.append(line.rstrip())
    if field:
        yield field
