"""A user's rulings on which categories a tag or a word may take."""

import re
from pathlib import Path
from typing import Literal, NamedTuple

from induce.category import Category
from induce.errors import InputError
from induce.files import checked_lines

_LINE = re.compile(
    r"""
    "?(?P<verb>fix|forbid)"? [\s,;]+ "?(?P<kind>tag|word)"? (?:\s*[,;](?!\s)|[,;]?\s+)
    (?: "(?P<quoted>(?:[^"]|"")+)" | (?P<cell>[^\t]+)(?=\t) | (?P<name>\S[^\s,;]*?) )
    (?:\s*[:=]\s|[\s,;]) (?P<categories>.+)
    """,
    re.IGNORECASE | re.VERBOSE,
)


class Constraint(NamedTuple):
    """The tag or word `name` takes only `categories` if `fix`, and otherwise never takes them."""

    kind: Literal["tag", "word"]
    name: str
    fix: bool
    categories: tuple[Category, ...]


def read_constraints(path: Path | str) -> list[Constraint]:
    r"""Read lines such as `fix tag DET N/N` and `forbid word "of course" S/S S\S`.

    Lines about the same tag or word add up. Tags are upper-cased; words are kept as written.
    """
    merged: dict[tuple[Literal["tag", "word"], str, bool], dict[Category, None]] = {}
    for number, line in checked_lines(path):
        line = line.strip().rstrip(",; \t")
        if not line or line.startswith("#"):
            continue
        found = _LINE.fullmatch(line)
        if not found:
            raise InputError(
                f"{path}, line {number}: {line[:60]!r} is not a constraint. Write fix or forbid, "
                "tag or word, its name, then categories, as in 'fix tag DET N/N'. "
                "Start a comment with #."
            )
        name = (found["quoted"] or "").replace('""', '"') or found["cell"] or found["name"]
        fix = found["verb"].lower() == "fix"
        kind: Literal["tag", "word"] = "tag" if found["kind"].lower() == "tag" else "word"
        name = name.strip().upper() if kind == "tag" else name.strip()
        try:
            categories = _categories(found["categories"].partition("#")[0])
            clash = [c for c in categories if c in merged.get((kind, name, not fix), {})]
            if clash:
                raise InputError(f"{clash[0]} is both fixed and forbidden for {name}. Keep one.")
        except InputError as error:
            raise InputError(f"{path}, line {number}: {error}") from None
        merged.setdefault((kind, name, fix), {}).update(dict.fromkeys(categories))
    return [Constraint(*key, tuple(categories)) for key, categories in merged.items()]


def _categories(text: str) -> list[Category]:
    tight = re.sub(r"(?<=[/\\(]) | (?=[/\\)])", "", " ".join(text.split()))
    return [Category.parse(part) for part in re.findall(r'[^\s,;"]+', tight) or [""]]
