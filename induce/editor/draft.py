"""A sentence of a project: the cells that a person gave, and where it stands in their work."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, Literal

from induce.corpus.annotations import fingerprint
from induce.corpus.conllu_lines import (
    Row,
    comments_of,
    sent_id_of,
    sentence_of,
    standard_rows,
)
from induce.corpus.relations import NO_RELATION
from induce.corpus.sentence import NO_TAG, Sentence

Status = Literal["open", "skipped", "checked"]


@dataclass(frozen=True)
class Draft:
    """No guess is ever stored in `lines` or `tags`. The fields are the project's format."""

    lines: tuple[str, ...]
    """The sentence as CoNLL-U, with `_` in each cell that nobody has given."""
    tags: tuple[str, ...]
    """Each word's tag, which the lines may hold in UPOS or in XPOS."""
    position: tuple[int, ...]
    """Its place in the order of the text."""
    source: str
    """The name of the file that it came from."""
    origin: int
    """The `fingerprint` of the sentence in that file."""
    status: Status = "open"
    flagged: bool = False
    note: str = ""
    edited: bool = False
    """Whether a person has set or accepted any of its cells in the editor."""
    proposed: tuple[str, ...] | None = None
    """Each word's `analyses` as they were shown before the first edit."""
    kept: int | None = None
    """How many of those were accepted unchanged."""
    confirmed: tuple[int, ...] = ()
    """The words whose arcs the user stands by, though the model doubts them."""

    @staticmethod
    def from_json(value: dict[str, Any]) -> Draft:
        return Draft(**{name: tuple(v) if isinstance(v, list) else v for name, v in value.items()})  # type: ignore[arg-type]

    def to_json(self) -> dict[str, Any]:
        values = ((field, getattr(self, field.name)) for field in fields(self))
        return {field.name: value for field, value in values if value != field.default}

    @cached_property
    def sentence(self) -> Sentence:
        return sentence_of(self.lines, self.tags)

    @property
    def comments(self) -> list[str]:
        return [line for line in self.lines if line[0] == "#"]

    @property
    def rows(self) -> list[Row]:
        return [line.split("\t") for line in self.lines if line[0] != "#"]

    @property
    def name(self) -> str:
        return sent_id_of(self.comments)

    @cached_property
    def letters(self) -> int:
        return fingerprint(self.sentence.words)

    @cached_property
    def digest(self) -> bytes:
        """A hash of all that is learned from it."""
        text = "\n".join([*self.lines, *self.tags, str(self.edited)])
        return hashlib.blake2b(text.encode(), digest_size=8).digest()

    @cached_property
    def is_taught(self) -> bool:
        """Whether it is a correction, and not just text with the tags that it came with."""
        return self.sentence.has_arcs or (self.edited and not self.sentence.is_bare)

    def with_sentence(self, sentence: Sentence) -> Draft:
        """A copy with these cells. It is no longer checked if they leave anything open."""
        is_reopened = self.status == "checked" and not is_whole(sentence)
        status = "open" if is_reopened else self.status
        return replace(self, lines=lines_of(sentence), tags=sentence.tags, status=status)


def lines_of(sentence: Sentence) -> tuple[str, ...]:
    return (*comments_of(sentence), *map("\t".join, standard_rows(sentence)))


def is_whole(sentence: Sentence) -> bool:
    """Whether every word has its tag, its head and its label."""
    has_labels = NO_RELATION not in sentence.given_relations
    return sentence.heads is not None and has_labels and NO_TAG not in sentence.tags


def analyses(sentence: Sentence) -> tuple[str, ...]:
    """Each word's tag, head and label, as one text."""
    cells: Sequence[Any] = sentence.tags, sentence.given_heads, sentence.given_relations
    return tuple(f"{tag} {head} {label}" for tag, head, label in zip(*cells, strict=True))
