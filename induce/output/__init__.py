"""Parses in other tools' formats. A new format is one function and one entry in `FORMATS`."""

from collections.abc import Callable, Collection, Iterable, Iterator

from induce.ccg.derivation import Derivation, Parse
from induce.output.auto import auto, auto_samples
from induce.output.conllu import conllu
from induce.output.example import examples_of
from induce.output.latex import latex
from induce.output.predicates import predicates
from induce.output.records import json_array, json_samples
from induce.output.tex.examples import examples_document
from induce.output.text import tagged_samples, text, text_samples
from induce.output.word_processor import example_tables

FORMATS: dict[str, Callable[[Iterable[Parse]], Iterator[str]]] = {
    "conllu": conllu,
    "auto": auto,
    "json": json_array,
    "text": text,
    "latex": latex,
    "predicates": predicates,
    "gb4e": lambda parses: examples_document("gb4e", examples_of(parses)),
    "expex": lambda parses: examples_document("expex", examples_of(parses)),
    "html": lambda parses: example_tables(examples_of(parses)),
}
"""The writers by name. Each turns a stream of parses into a stream of text."""

SAMPLE_FORMATS: dict[str, Callable[[Iterable[Derivation]], Iterator[str]]] = {
    "text": text_samples,
    "tagged": tagged_samples,
    "auto": auto_samples,
    "json": json_samples,
}
"""The writers of generated sentences, which have a derivation but no posterior."""


def writer(format: str, draw: Collection[str] = ()) -> Callable[[Iterable[Parse]], Iterator[str]]:
    """One of `FORMATS`. Those of numbered examples can `draw` a `tree` or a `derivation` too."""
    if draw:
        return lambda parses: examples_document(format, examples_of(parses), draw)
    return FORMATS[format]
