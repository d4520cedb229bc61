"""Read interlinear text that Toolbox or Shoebox wrote, or that ELAN exported for them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from induce.readers.interlinear.languages import language_of
from induce.readers.interlinear.record import Record, Word
from induce.readers.interlinear.source import ROLES, InterlinearFile
from induce.readers.interlinear.toolbox_columns import token_count, tokens_of
from induce.readers.interlinear.toolbox_tiers import Markers, choose_tiers
from induce.readers.interlinear.toolbox_words import Aligner
from induce.readers.standard_format import Field, fields
from induce.system.errors import InputError
from induce.system.text import is_text, mostly

MAX_SIZE = 200_000_000
_FIELD = re.compile(r" *\\(?!(?:par|item|ex|gll|glt|z|newpage|maketitle)\b)[^\W\d][\w@.-]*(\s|$)")
_TIME = re.compile(r"(?:(?:(\d{1,3}):)?(\d{1,3}):)?(\d{1,9}(?:[.,]\d{1,9})?)")
_SPEAKERS = ("elanparticipant", "speaker", "participant", "spkr", "spk", "sp")
_TIMES = ("elanbegin", "elanend")
_ALIGNED_ROLES = ("words", "morphemes", "gloss", "tag")


def recognises(head: Sequence[str], path: Path) -> bool:
    """Whether the file has Toolbox's header, or many lines that start with a marker."""
    filled = [line for line in head if line.strip()]
    has_header = any(line.startswith("\\_sh ") for line in filled[:3])
    return has_header or (len(filled) > 1 and mostly(map(_FIELD.match, filled), 0.4))


def read(source: InterlinearFile) -> Iterator[Record]:
    """Yield each record. Its tiers are chosen by their markers' names and their content."""
    found = checked_fields(source)
    markers = Markers(found)
    source.check_named(dict.fromkeys(field.marker for field in found))
    if markers.is_dictionary and "words" not in source.named:
        raise InputError(
            f"{source.file.name} is a Toolbox dictionary, not a text. Give it to --word-list, or "
            "read its examples with --tiers words=xv."
        )
    yield from records(source, found, markers, choose_tiers(markers, source.named))


def checked_fields(source: InterlinearFile) -> list[Field]:
    """Return the file's fields, without Toolbox's own header."""

    too_large = InputError(
        f"{source.file.name} has more than {MAX_SIZE:,} bytes or {MAX_SIZE // 20:,} lines. Split "
        "it into several files."
    )
    if source.path.is_file() and source.path.stat().st_size > MAX_SIZE:
        raise too_large

    def lines() -> Iterator[tuple[int, str]]:
        size = 0
        for number, line in source.lines:
            if (size := size + len(line) + 1) > MAX_SIZE or number > MAX_SIZE // 20:
                raise too_large
            if not is_text(line) and "\0" not in line:
                raise InputError(
                    f"{source.file.place(number)}: the text is not {source.file.encoding}. Name "
                    "its encoding with --encoding: cp1252 is common, and latin-1 reads any byte "
                    "of a file that was typed in a special font."
                )
            source.file.check([(number, line)])
            yield number, line

    return [field for field in fields(lines()) if not field.marker.startswith("_")]


def records(
    source: InterlinearFile,
    found: list[Field],
    markers: Markers,
    tiers: dict[str, str],
    wraps: bool = True,
) -> Iterator[Record]:
    """Yield the records of a file whose `tiers` are known. Unless it `wraps`, each has one line."""
    if not (tiers["words"] or tiers["morphemes"]):
        raise source.no_tier("found no tier of words", "words", markers.counts)
    source.taken.update({role: tiers[role] for role in ROLES if tiers[role]})
    if tiers["words"] == tiers["morphemes"]:
        tiers = tiers | {"words": ""}
    aligner = _aligner(found, markers, tiers)
    roles = {marker: role for role, marker in tiers.items()}
    placed = {*aligner.roles, tiers["text"]}
    languages = _translations(markers, tiers, "translation" in source.named)
    for group in _grouped(found, markers, tiers, wraps):
        opening = next((field for field in group if field.marker in roles), group[0])
        record = Record(opening.number, [])
        times: dict[str, int] = {}
        record.text = " ".join(field.text for field in group if field.marker == tiers["text"])
        for field in (field for field in group if field.marker not in placed):
            role, name, text = roles.get(field.marker), field.marker.lower(), field.text
            if role == "reference":
                record.reference = text
            elif field.marker in languages:
                record.translations.append((languages[field.marker], text))
            elif markers.names_texts(field.marker, tiers):
                record.document = text
            elif name in _SPEAKERS and not record.speaker:
                record.speaker = text
            elif name in _TIMES and (time := milliseconds(text)) is not None:
                times[name] = time
            else:
                record.notes.append((field.marker, text))
        if len(times) == len(_TIMES):
            record.times = times["elanbegin"], times["elanend"]
        aligner.add_words(record, group)
        record.words = record.words or list(map(Word, tokens_of(record.text)))
        yield record


def milliseconds(time: str) -> int | None:
    """Read a time in seconds, such as `71.5` or `00:01:11.500`."""
    if not (parts := _TIME.fullmatch(time)):
        return None
    hours, minutes, seconds = (float(part.replace(",", ".")) for part in parts.groups("0"))
    return round(1000 * (3600 * hours + 60 * minutes + seconds))


def _translations(markers: Markers, tiers: dict[str, str], is_named: bool) -> dict[str, str]:
    """Return the language of the translation's marker, and of others whose language is clear."""
    others = (
        [] if is_named else [m for m in markers.named("translation") if m not in tiers.values()]
    )
    languages = {m: language_of(markers.texts(m)) for m in [tiers["translation"], *others]}
    return {m: code for m, code in languages.items() if code or m == tiers["translation"]}


def _aligner(found: list[Field], markers: Markers, tiers: dict[str, str]) -> Aligner:
    on_words = frozenset(
        role
        for role in ("gloss", "tag")
        if markers.agreement(tiers[role], tiers["words"], token_count)
        > markers.agreement(tiers[role], tiers["morphemes"], token_count) + 0.1
    )
    tags = (field.text.split() for field in found if field.marker == tiers["tag"])
    roles = {tiers[role]: role for role in _ALIGNED_ROLES if tiers[role]}
    return Aligner(roles, on_words, Counter(tag for line in tags for tag in line))


def _grouped(
    found: list[Field], markers: Markers, tiers: dict[str, str], wraps: bool
) -> Iterator[list[Field]]:
    """Group fields into records. A text's header goes with its first record.

    Without references, a record ends with its translation or, if the file has none, at each line.
    """
    base = tiers["words"] or tiers["morphemes"]
    openers = markers.openers(tiers["reference"], base)
    is_translated = markers.counts[tiers["translation"]] > markers.counts[base] / 4
    closer = tiers["translation"] if wraps and is_translated else base
    group: list[Field] = []
    seen: set[str] = set()
    for field in found:
        marker = field.marker
        if markers.names_texts(marker, tiers):
            ends = base in seen or not seen.isdisjoint(openers)
        elif openers:
            ends = marker in openers and (marker in seen or base in seen)
        else:
            ends = marker in (base, tiers["text"]) and base in seen and closer in seen
        if ends:
            yield group
            group, seen = [], set()
        group.append(field)
        seen.add(marker)
    if group:
        yield group
