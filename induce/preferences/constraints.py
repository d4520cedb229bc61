"""A user's constraints on which categories a tag or a word may take."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Literal, NamedTuple

from induce.ccg.category import PUNCT, Category
from induce.ccg.derivation import Derivation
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


class Permits:
    """Tells whether constraints let a word have a category. Each holds whatever the features."""

    def __init__(self, constraints: Iterable[Constraint] = ()) -> None:
        self._by_name: dict[tuple[str, str], list[Constraint]] = {}
        for constraint in constraints:
            name = (
                spelling(constraint.name) if constraint.kind == "word" else constraint.name.upper()
            )
            self._by_name.setdefault((constraint.kind, name), []).append(constraint)

    def names(self, word: str) -> bool:
        return bool(self._by_name) and ("word", spelling(word)) in self._by_name

    def __call__(self, word: str, tag: str, category: Category) -> bool:
        """What is fixed for a word overrides the constraints on its tag."""
        of_word = self._by_name.get(("word", spelling(word)), [])
        of_tag = [] if any(c.fix for c in of_word) else self._by_name.get(("tag", tag), [])
        return all((category.bare in c.categories) == c.fix for c in of_word + of_tag)

    def all_of(self, derivation: Derivation) -> bool:
        return not self._by_name or all(
            leaf.category == PUNCT or self(leaf.word, leaf.tag, leaf.category)
            for leaf in derivation.leaves()
        )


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
            if any(c != c.bare or "PP" in str(c) for c in categories):
                raise InputError(
                    "a constraint cannot name PP or a feature. Write N for N[erg]: it holds "
                    "whatever the features."
                )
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
