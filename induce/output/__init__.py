"""Parses in other tools' formats. A new format is one function and one entry in `FORMATS`."""

from collections.abc import Callable, Iterable, Iterator

from induce.ccg.derivation import Derivation, Parse
from induce.output.auto import auto, auto_samples
from induce.output.conllu import conllu
from induce.output.latex import latex
from induce.output.predicates import predicates
from induce.output.records import json_array, json_samples
from induce.output.text import tagged_samples, text, text_samples

FORMATS: dict[str, Callable[[Iterable[Parse]], Iterator[str]]] = {
    "conllu": conllu,
    "auto": auto,
    "json": json_array,
    "text": text,
    "latex": latex,
    "predicates": predicates,
}
"""The writers by name. Each turns a stream of parses into a stream of text."""

SAMPLE_FORMATS: dict[str, Callable[[Iterable[Derivation]], Iterator[str]]] = {
    "text": text_samples,
    "tagged": tagged_samples,
    "auto": auto_samples,
    "json": json_samples,
}
"""The writers of generated sentences, which have a derivation but no posterior."""
