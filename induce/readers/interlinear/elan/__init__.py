"""Read ELAN's annotation format, EAF."""

import re
from collections.abc import Iterator, Sequence
from heapq import merge
from pathlib import Path

from induce.readers.interlinear.elan.eaf import read_tiers
from induce.readers.interlinear.elan.records import timed_records
from induce.readers.interlinear.elan.roles import find_speech
from induce.readers.interlinear.record import Record
from induce.readers.interlinear.source import InterlinearFile

_SIGNATURE = re.compile(r"<(!DOCTYPE )?ANNOTATION_DOCUMENT\b")


def recognises(head: Sequence[str], path: Path) -> bool:
    text = "\n".join(head)
    return text.lstrip().startswith("<") and bool(_SIGNATURE.search(text))


def read(source: InterlinearFile) -> Iterator[Record]:
    """Yield the utterances of all speakers, in the order of their times."""
    tiers = read_tiers(source)
    speakers = find_speech(tiers, source)
    used = set()
    taken: dict[str, dict[str, None]] = {}
    for speech in speakers:
        used |= {*speech.sentences.family(), *speech.translations}
        for role, chosen in speech.roles().items():
            for tier in chosen:
                taken.setdefault(role, {})[tier.stem] = None
    source.taken |= {role: " and ".join(names) for role, names in taken.items()}
    if unread := [tier.name for tier in tiers if tier not in used and tier.sample]:
        source.taken["not read"] = " and ".join(unread)
    timed = (timed_records(speech, source.file.ignored) for speech in speakers)
    return (record for _, record in merge(*timed, key=lambda pair: pair[0]))
