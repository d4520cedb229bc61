"""Parses in other tools' formats. A new format is one function and one entry in `FORMATS`."""

from collections.abc import Callable, Iterable, Iterator

from induce.derivation import Parse
from induce.output.auto import auto
from induce.output.conllu import conllu
from induce.output.latex import latex
from induce.output.records import json_array
from induce.output.text import text

FORMATS: dict[str, Callable[[Iterable[Parse]], Iterator[str]]] = {
    "conllu": conllu,
    "auto": auto,
    "json": json_array,
    "text": text,
    "latex": latex,
}
"""Each turns a stream of parses into a stream of text."""
