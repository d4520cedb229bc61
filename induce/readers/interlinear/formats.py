"""The table of interlinear formats."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from induce.readers.interlinear import cldf, elan, flextext, sigmorphon, toolbox
from induce.readers.interlinear.record import Record
from induce.readers.interlinear.source import InterlinearFile


class InterlinearFormat(NamedTuple):
    recognises: Callable[[Sequence[str], Path], bool]
    """Whether a file with these first lines is in the format. The path may be a pipe's."""
    read: Callable[[InterlinearFile], Iterator[Record]]


XML_FORMATS = {
    "flextext": InterlinearFormat(flextext.recognises, flextext.read),
    "eaf": InterlinearFormat(elan.recognises, elan.read),
}
FORMATS = {
    **XML_FORMATS,
    "cldf": InterlinearFormat(cldf.recognises, cldf.read),
    "sigmorphon": InterlinearFormat(sigmorphon.recognises, sigmorphon.read),
    "toolbox": InterlinearFormat(toolbox.recognises, toolbox.read),
}
"""The formats by their names in `--input-format`. The first that recognises a file reads it."""


def interlinear_format(head: Sequence[str], path: Path) -> str | None:
    """Return the name of the format that a file with these first lines is in, if any."""
    return next((name for name in FORMATS if FORMATS[name].recognises(head, path)), None)
