"""Parse a stream of sentences and write it, a block at a time, on every core or on a cluster."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain
from typing import TYPE_CHECKING, Any

from threadpoolctl import threadpool_limits

from induce.corpus.sentence import Sentence
from induce.output import writer
from induce.output.conllu import FileHabits, joined
from induce.output.records import json_lines, json_record
from induce.runtime import jax_setup, process
from induce.runtime.workers import map_in_order
from induce.scoring.tally import Tally

if TYPE_CHECKING:
    from induce.grammar.grammar import Grammar

_JOINS: dict[str, Callable[[Any], Iterator[str]]] = {"conllu": joined, "json": json_lines}
"""The formats that are written sentence by sentence, with what then puts a file together."""
_LEAST_SHARED = 4
"""Fewer blocks than this are parsed before other processes would have started."""


@dataclass(frozen=True)
class ParseJob:
    """A grammar, the options of `Grammar.parse` in their order, and the name of a format."""

    grammar: Grammar
    options: tuple[Any, ...]
    format: str
    draw: Collection[str] = ()

    def run(
        self, sentences: Iterable[Sentence], tally: Tally, jobs: int, scheduler: str | None
    ) -> Iterator[str]:
        """The text of the parses, which is the same whatever does the work."""
        habits, blocks = FileHabits(), self.grammar.pipeline(*self.options).blocks(sentences)
        tasks = ((block, habits.after(block)) for block in blocks)
        results = map_in_order(self, tasks, jobs, scheduler, least=_LEAST_SHARED)

        def counted() -> Iterator[list[Any]]:
            for pieces, of_block in results:
                tally.merge(of_block)
                yield pieces
                sys.stdout.flush()  # A reader at the other end of a pipe need not wait for more.

        return (_JOINS.get(self.format) or writer(self.format, self.draw))(
            chain.from_iterable(counted())
        )

    def __call__(self, task: tuple[list[Sentence], FileHabits]) -> tuple[list[Any], Tally]:
        """Parse a block, and write as much of it as can be written without the others."""
        (block, habits), tally = task, Tally()
        parses = tally.watch(self.grammar.pipeline(*self.options).parses(block))
        if self.format == "conllu":
            return list(map(habits.written, parses)), tally
        if self.format == "json":
            return list(map(json_record, parses)), tally
        # Only JSON shows the sentence's weight, for which the chart might have to run.
        return [replace(parse, chart_weight=None) for parse in parses], tally

    def __reduce__(self) -> tuple[Any, ...]:
        return _in_worker, (self.grammar, self.options, self.format, self.draw)


def _in_worker(*fields: Any) -> ParseJob:
    """Set a worker up as the command line is, but for sharing any GPU with the others."""
    os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
    jax_setup.may_configure.set()
    threadpool_limits(1, "blas")
    process.tune()
    return ParseJob(*fields)
