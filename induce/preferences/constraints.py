"""A user's constraints on which categories a tag or a word may take."""

import re
from pathlib import Path
from typing import Literal, NamedTuple

from induce.ccg.category import Category
from induce.corpus.orthography import spelling
from induce.system.errors import InputError
from induce.system.text import checked_lines, split_row

_START = re.compile(r'"?(fix|forbid)"?([ \t,;])', re.IGNORECASE)
_TOKEN = re.compile(r'"((?:[^"]|"")+)":?(?!\S)|(\S+)')


class Constraint(NamedTuple):
    """A constraint: the tag or word `name` takes only `categories` if `fix`, else never them."""

    kind: Literal["tag", "word"]
    name: str
    fix: bool
    categories: tuple[Category, ...]


def read_constraints(path: Path | str, encoding: str = "utf-8") -> list[Constraint]:
    r"""Read lines such as `fix tag DET N/N` and `forbid word "of course" S/S S\S`.

    Lines about the same tag or word add up. Tags are upper-cased. A word is kept as its first
    line writes it, and other lines may spell it in another case or Unicode form.
    """
    written: dict[str, str] = {}
    merged: dict[tuple[Literal["tag", "word"], str, bool], dict[Category, None]] = {}
    for number, line in checked_lines(path, encoding):
        line = line.replace("\xa0", " ").strip().rstrip(",; \t")
        if not line or line.startswith("#"):
            continue
        cells = _cells(line)
        if len(cells) < 4 or cells[1].lower() not in ("tag", "word"):
            raise InputError(
                f"{path}, line {number}: {line[:60]!r} is not a constraint. Write fix or forbid, "
                "tag or word, its name, then categories, as in 'fix tag DET N/N'. "
                "Start a comment with #."
            )
        fix = cells[0].lower() == "fix"
        kind: Literal["tag", "word"] = "tag" if cells[1].lower() == "tag" else "word"
        name = cells[2].upper() if kind == "tag" else cells[2]
        if kind == "word":
            name = written.setdefault(spelling(name), name)
        try:
            categories = _categories(" ".join(cells[3:]).partition("#")[0])
            clash = [c for c in categories if c in merged.get((kind, name, not fix), {})]
            if clash:
                raise InputError(f"{clash[0]} is both fixed and forbidden for {name}. Keep one.")
        except InputError as error:
            raise InputError(f"{path}, line {number}: {error}") from None
        merged.setdefault((kind, name, fix), {}).update(dict.fromkeys(categories))
    return [Constraint(*key, tuple(categories)) for key, categories in merged.items()]


def _cells(line: str) -> list[str]:
    """Split a constraint at whichever separator follows its first word."""
    start = _START.match(line)
    if not start:
        return []
    if start[2] != " " and len(cells := split_row(line, start[2])) >= 4:
        return cells
    return [
        quoted.replace('""', '"') or re.sub(r"(?<=\w):$", "", plain)
        for quoted, plain in _TOKEN.findall(line)
    ]


def _categories(text: str) -> list[Category]:
    tight = re.sub(r"(?<=[/\\(]) | (?=[/\\)])", "", " ".join(text.split()))
    return [Category.parse(part) for part in re.findall(r'[^\s,;"]+', tight) or [""]]
