"""Interlinear examples as tables in HTML, which word processors open and paste."""

from collections.abc import Iterable, Iterator

from induce.ccg.drawing.proof import printable
from induce.output.example import Example
from induce.output.pages import template


def example_tables(examples: Iterable[Example]) -> Iterator[str]:
    yield template("examples.html").render(examples=examples, printable=printable)
