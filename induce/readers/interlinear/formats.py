"""The table of interlinear formats."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from induce.readers.interlinear.record import Record
from induce.readers.interlinear.source import InterlinearFile


class InterlinearFormat(NamedTuple):
    recognises: Callable[[Sequence[str], Path], bool]
    """Whether a file with these first lines is in the format. The path may be a pipe's."""
    read: Callable[[InterlinearFile], Iterator[Record]]


FORMATS: dict[str, InterlinearFormat] = {}
"""The formats by their names in `--input-format`. The first that recognises a file reads it."""
