"""A sentence as a search sees it: the lines of its CoNLL-U, read no further than needed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from induce.corpus.conllu_lines import (
    DEPREL,
    FORM,
    HEAD,
    ID,
    MISC,
    UPOS,
    Row,
    comment_values,
    comments_of,
    extra_columns,
    misc_items,
    misc_value,
    rows_of,
    sent_id_of,
    sentence_of,
    standard_rows,
    tag_of,
    word_rows,
)
from induce.corpus.review import GIVEN, PROPOSAL, has_proposals, is_checked_mark, is_unchecked
from induce.corpus.sentence import Sentence


class TextTree:
    """Words count from 1, as in CoNLL-U. Place 0 stands for the root's head, and has no cells."""

    def __init__(self, comments: Sequence[str], rows: list[Row], is_proposed: bool) -> None:
        self.comments, self.rows, self._is_proposed = comments, rows, is_proposed
        self.words = word_rows(rows)
        self.columns: dict[str, Sequence[Any]] = {}
        """The values of each feature that has been asked for."""

    @staticmethod
    def of(sentence: Sentence, number: int) -> TextTree:
        """`number` names a sentence that has no name."""
        name = [] if sentence.sent_id else [f"# sent_id = {number}"]
        comments = [*name, *comments_of(sentence)]
        rows = standard_rows(sentence) if extra_columns(sentence) else rows_of(sentence)
        return TextTree(comments, rows, is_unchecked(sentence))

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def heads(self) -> list[int | None]:
        return [None, *[int(row[HEAD]) if row[HEAD].isdecimal() else None for row in self.words]]

    @cached_property
    def children(self) -> list[list[int]]:
        children: list[list[int]] = [[] for _ in self.heads]
        for word, head in enumerate(self.heads):
            if head is not None:
                children[head].append(word)
        return children

    @cached_property
    def is_checked(self) -> bool:
        """Whether a person gave or confirmed every tag, head and label."""
        if self._is_proposed or self._is_parse_without_digest():
            return False
        return all("_" not in (row[UPOS], row[HEAD], row[DEPREL]) for row in self.words)

    def _is_parse_without_digest(self) -> bool:
        """Without its digest a parse shows no correction, so only a mark makes it checked."""
        first = self.words[0][MISC]
        if "HeadConfidence=" not in first or GIVEN in first or has_proposals("".join(self.lines)):
            return False
        items = (item for row in self.words for item in misc_items(row))
        return not any(map(is_checked_mark, [*self.comments, *items]))

    @property
    def is_parsed(self) -> bool:
        return None not in self.heads[1:]

    @cached_property
    def confidences(self) -> list[float]:
        """p(head and label are right) for each word, which is 1 where the parser states none."""
        stated = (misc_value(row[MISC], "LabelConfidence") for row in self.words)
        return [1.0, *map(_probability, stated)]

    @cached_property
    def metadata(self) -> dict[str, str]:
        """The comments by their names in lower case, with `sent_id`, `text` and `checked`."""
        named = {name.lower(): value for name, value in comment_values(self.comments).items()}
        ours = {"sent_id": self.name, "checked": "yes" if self.is_checked else "no"}
        return {"text": " ".join(row[FORM] for row in self.words)} | named | ours

    @property
    def name(self) -> str:
        return sent_id_of(self.comments)

    @property
    def lines(self) -> list[str]:
        return [*self.comments, *map("\t".join, self.rows)]

    @cached_property
    def sentence(self) -> Sentence:
        return sentence_of(self.lines, list(map(tag_of, self.words)))


def written_trees(text: str) -> Iterator[TextTree]:
    """Read CoNLL-U as we write it, with no checks."""
    for block in filter(None, text.split("\n\n")):
        lines = list(filter(None, block.split("\n")))
        rows = [line.split("\t") for line in lines if line[0] != "#"]
        yield TextTree([line for line in lines if line[0] == "#"], rows, is_proposal(rows))


def is_proposal(rows: Sequence[Row]) -> bool:
    """Whether rows that we wrote, and that nobody has changed since, hold any guess."""
    first = next((row for row in rows if row[ID] == "1"), ())
    return any(f"|{PROPOSAL}" in cell for cell in first[MISC:])


def _probability(text: str) -> float:
    try:
        return min(1.0, max(0.0, float(text)))
    except ValueError:
        return 1.0
