"""A draft as words that point at their heads, so that its tree survives splitting and joining."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from induce.corpus.conllu_lines import (
    DEPREL,
    FORM,
    HEAD,
    ID,
    Row,
    misc_items,
    token_rows,
    word_rows,
)
from induce.corpus.enhanced.column import with_graph
from induce.corpus.sentence import NO_TAG
from induce.editor.draft import Draft

TEXT = re.compile(r"#\s*text\s*=\s*(.*)")
NO_SPACE = "SpaceAfter=No"


@dataclass(eq=False)
class LinkedWord:
    row: Row = field(default_factory=lambda: ["_"] * 10)
    tag: str = NO_TAG
    head: LinkedWord | None = None
    token: Row | None = None
    """The row of the range that covers it, such as `del` for `de`. Its words share one list."""

    @property
    def form(self) -> str:
        return self.row[FORM]

    def ancestors(self) -> Iterator[LinkedWord]:
        word = self.head
        while word:
            yield word
            word = word.head

    def detach(self) -> None:
        self.head, self.row[DEPREL] = None, "_"


ROOT = LinkedWord()


def linked(draft: Draft) -> list[LinkedWord]:
    """The draft's words. DEPS and empty nodes are left out, as they belong to the old words."""
    rows = with_graph(draft.rows, {})
    words = list(map(LinkedWord, word_rows(rows), draft.tags))
    for word, head in zip(words, draft.sentence.given_heads, strict=True):
        word.head = None if head is None else words[head - 1] if head else ROOT
    for row in rows:
        first, is_range, last = row[ID].partition("-")
        for word in words[int(first) - 1 : int(last)] if is_range else ():
            word.token = row
    return words


def relinked(draft: Draft, words: Sequence[LinkedWord], comments: Sequence[str]) -> Draft:
    """A copy of `draft` with these words. An arc to a word that is not among them is dropped."""
    numbers = {ROOT: 0} | {word: number for number, word in enumerate(words, 1)}
    rows: list[Row] = []
    for _, group in groupby(words, lambda word: id(word.token or word)):
        covered = list(group)
        if (token := covered[0].token) and len(covered) > 1:
            rows.append([f"{numbers[covered[0]]}-{numbers[covered[-1]]}", *token[FORM:]])
        for word in covered:
            rows.append(row := [str(numbers[word]), *word.row[FORM:]])
            row[HEAD] = str(numbers.get(word.head, "_"))  # type: ignore[arg-type]
            if word.head and word.head not in numbers:
                row[DEPREL] = "_"
    lines = [f"# text = {text_of(rows)}" if TEXT.match(line) else line for line in comments]
    tags = tuple(word.tag for word in words)
    new = replace(draft, lines=(*lines, *map("\t".join, rows)), tags=tags, edited=True)
    return replace(new.with_sentence(new.sentence), proposed=None, kept=None, confirmed=())


def text_of(rows: list[Row]) -> str:
    spaced = (row[FORM] + ("" if NO_SPACE in misc_items(row) else " ") for row in token_rows(rows))
    return "".join(spaced).rstrip()
