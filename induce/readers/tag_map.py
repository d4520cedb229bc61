"""Read a tag map: a file that gives the universal tag of each of a corpus's tags."""

import re
from collections.abc import Iterator
from pathlib import Path

from induce.corpus.tagsets import UNIVERSAL_BY_NAME, checked_tag_map
from induce.system.errors import InputError
from induce.system.text import checked_lines, split_row

_PAIR = re.compile(r'"?(.+?)"?(?:\s*(?:->|=>|→|[,;:=|])\s*|\s+)"?(\w+|[.?])"?')

_Lines = list[tuple[int, str]]


def read_tag_map(path: Path | str, encoding: str = "utf-8") -> dict[str, str]:
    """Return the universal tag of each tag in a file of pairs."""
    return checked_tag_map(_pairs(path, encoding))


def _pairs(path: Path | str, encoding: str) -> Iterator[tuple[str, str, str]]:
    """Yield the place, tag and universal tag of each line, however the two are separated."""
    lines: _Lines = []
    for number, line in _named_columns(list(checked_lines(path, encoding))):
        line = re.sub(r"\s#\s.*", "", line[:500]).strip().rstrip(",; \t")
        # `#` is a Penn tag as well as the start of a comment.
        if line and (not line.startswith("#") or _mapped_tag(line) == "#"):
            lines.append((number, line))
    start = next((index for index, (_, line) in enumerate(lines) if _mapped_tag(line)), 0)
    has_header = start and re.search("tag|pos|universal", lines[start - 1][1], re.IGNORECASE)
    for number, line in lines[start if has_header else 0 :]:
        place = f"{path}, line {number}"
        if not (pair := _PAIR.fullmatch(line)):
            raise InputError(
                f"{place}: {line[:40]!r} is not a pair of tags. Write both: 'SUBST NOUN'."
            )
        yield place, pair[1], pair[2]


def _mapped_tag(line: str) -> str | None:
    """Return the tag that `line` maps to a universal tag, if it is such a pair."""
    pair = _PAIR.fullmatch(line)
    return pair[1] if pair and pair[2].upper() in UNIVERSAL_BY_NAME else None


def _named_columns(lines: _Lines) -> _Lines:
    """Keep only the two columns of tags, in order, if a header names them both."""
    for start, (_, header) in enumerate(lines[:10], 1):
        for separator in "\t;,":
            names = dict(enumerate(split_row(header.lower(), separator)))
            targets = [i for i, name in names.items() if re.search("universal|upos", name)]
            tags = [i for i in names if re.search("tag|pos", names[i]) and i not in targets]
            if len(targets) == len(tags) == 1 and not header.startswith("#"):
                rows = {n: dict(enumerate(split_row(line, separator))) for n, line in lines[start:]}
                return [
                    (number, f"{row.get(tags[0], '')}\t{row.get(targets[0], '')}")
                    for number, row in rows.items()
                ]
    return lines
