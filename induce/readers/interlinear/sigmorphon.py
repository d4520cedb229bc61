"""Read the glossed text of the SIGMORPHON 2023 shared task: Toolbox with fixed markers."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from induce.readers.interlinear import toolbox
from induce.readers.interlinear.record import Record
from induce.readers.interlinear.source import InterlinearFile
from induce.readers.interlinear.toolbox_tiers import Markers

_TIERS = {"words": "t", "morphemes": "m", "gloss": "g", "tag": "p", "translation": "l"}


def recognises(head: Sequence[str], path: Path) -> bool:
    """Whether the file starts with `\\t`, and every line has one of the task's markers."""
    markers = [line.split()[0] for line in head if line.strip()]
    return markers[:1] == ["\\t"] and set(markers) <= {f"\\{name}" for name in _TIERS.values()}


def read(source: InterlinearFile) -> Iterator[Record]:
    """Yield a record for each `\\t`. Track 1 has no `\\m`, and a covered file an empty `\\g`."""
    found = toolbox.checked_fields(source)
    markers = Markers(found)
    source.check_named(dict.fromkeys(field.marker for field in found))
    free = {name for name in markers.counts if name not in source.named.values()}
    tiers = {role: name if name in free else "" for role, name in _TIERS.items()}
    tiers |= {"text": "", "reference": ""} | source.named
    yield from toolbox.records(source, found, markers, tiers, wraps=False)
