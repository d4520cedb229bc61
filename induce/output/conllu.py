"""A file of CoNLL-U: its columns, the names of its sentences, and whether it has DEPS."""

import re
from collections.abc import Iterable, Iterator
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from induce.ccg.derivation import Parse
from induce.corpus.conllu_lines import (
    CONLLU_NAMES,
    DECLARATION,
    DEPREL,
    DEPS,
    HEAD,
    SENT_ID,
    Row,
    comments_of,
    extra_columns,
    standard_rows,
    word_rows,
)
from induce.corpus.enhanced.column import is_proposed, with_graph
from induce.corpus.relations import are_ud
from induce.corpus.sentence import BLOCK_WORDS, Sentence
from induce.output.conllu_rows import NAME_COMMENT, Unnamed, analyses
from induce.output.tag_columns import TagColumns

_NUMBER = re.compile(r"[1-9][0-9]{0,11}")


class Written(NamedTuple):
    """One sentence, written without regard to the names in the rest of its file."""

    sent_id: str
    extras: list[str]
    ranked: list[Unnamed]


@dataclass
class FileHabits:
    """What a file's earlier sentences settle for its later ones."""

    extras: list[str] | None = None
    """The columns after the ten, which are the first sentence's."""
    tag_columns: TagColumns = field(default_factory=TagColumns)

    def after(self, sentences: Iterable[Sentence]) -> "FileHabits":
        """Take note of some input, and return a copy with which another process can write it."""
        for sentence in sentences:
            self.extras = extra_columns(sentence) if self.extras is None else self.extras
            self.tag_columns.note(sentence)
        return deepcopy(self)

    def written(self, parse: Parse, to_check: bool = False) -> Written:
        self.extras = extra_columns(parse.sentence) if self.extras is None else self.extras
        ranked = analyses(parse, self.extras, self.tag_columns, to_check)
        return Written(parse.sentence.sent_id, self.extras, list(ranked))


class _Block(NamedTuple):
    comments: list[str]
    text: str

    @property
    def rows(self) -> list[Row]:
        return [line.split("\t") for line in self.text.split("\n")]


def conllu(parses: Iterable[Parse], to_check: bool = False) -> Iterator[str]:
    """Write parses as CoNLL-U. Give all of one file in one call, so that each `sent_id` is unique.

    With `to_check`, each sentence gets a comment for its reader to tick off, and no DEPS.
    """
    habits = FileHabits()
    return joined((habits.written(parse, to_check) for parse in parses), to_check)


def joined(sentences: Iterable[Written], to_check: bool = False) -> Iterator[str]:
    """Put the sentences of one file together."""
    blocks = _named(sentences)
    for comments, text in blocks if to_check else _without_copied_trees(blocks):
        yield "\n".join([*comments, text, "\n"])


def _named(sentences: Iterable[Written]) -> Iterator[_Block]:
    names = _SentenceNames()
    for number, (sent_id, extras, ranked) in enumerate(sentences):
        lines = [DECLARATION + " ".join([*CONLLU_NAMES, *extras])] if extras and not number else []
        name = names.unique(sent_id)
        for rank, (comments, text) in enumerate(ranked, 1):
            lines += comments
            unique = name if rank == 1 else names.unique(f"{name}-rank{rank}")
            lines[lines.index(NAME_COMMENT)] += unique
            yield _Block(lines, text)
            lines = []


def _without_copied_trees(blocks: Iterator[_Block]) -> Iterator[_Block]:
    """Leave DEPS blank in a file where it would only repeat every tree, as UD requires.

    Sentences are held back until one has more to say. If none has in a whole block of words, the
    rest is taken to have some if its labels are UD's.
    """
    held: list[_Block] = []
    labels: list[str] = []
    for block in blocks:
        held.append(block)
        words = word_rows(block.rows)
        labels += (row[DEPREL] for row in words)
        is_copy = all(row[DEPS] == f"{row[HEAD]}:{row[DEPREL]}" for row in words)
        is_wanted = not (is_copy and is_proposed(words))
        if is_wanted or len(labels) >= BLOCK_WORDS:
            is_wanted = is_wanted or are_ud(labels)
            break
    else:
        is_wanted = False
    for block in chain(held, blocks):
        if not is_wanted and is_proposed(rows := block.rows):
            block = block._replace(text="\n".join(map("\t".join, with_graph(rows, {}))))
        yield block


def annotations_conllu(sentences: Iterable[Sentence]) -> Iterator[str]:
    """Write the sentences as they were given, with `_` in every cell that is not known."""
    names = _SentenceNames()
    for sentence in sentences:
        lines = comments_of(sentence)
        # Each round of suggestions from a text without names numbers its sentences from 1.
        if sentence.sent_id and (name := names.unique(sentence.sent_id)) != sentence.sent_id:
            lines = [f"# sent_id = {name}" if SENT_ID.match(line) else line for line in lines]
        yield "\n".join([*lines, *map("\t".join, standard_rows(sentence))]) + "\n\n"


class _SentenceNames:
    """Makes names unique: a sentence without one is numbered, and one that is taken is suffixed."""

    def __init__(self) -> None:
        self._numbered = 0
        self._uses: dict[str, int] = {}

    def unique(self, given: str) -> str:
        if not given:
            self._numbered += 1
            while str(self._numbered) in self._uses:
                self._numbered += 1
            return str(self._numbered)
        name = stem = "_".join(given.split())
        while name in self._uses or self._is_a_number_given_out(name):
            self._uses[stem] = self._uses.get(stem, 1) + 1
            name = f"{stem}-{self._uses[stem]}"
        self._uses[name] = 1
        return name

    def _is_a_number_given_out(self, name: str) -> bool:
        return bool(_NUMBER.fullmatch(name)) and int(name) <= self._numbered
