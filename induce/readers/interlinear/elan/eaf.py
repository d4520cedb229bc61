"""Read an EAF file's tiers, and link each annotation to its parent and its time."""

from __future__ import annotations

from itertools import pairwise
from sys import intern
from xml.etree.ElementTree import Element

from induce.readers.interlinear.elan.names import hint_and_language, speaker_and_stem
from induce.readers.interlinear.elan.tiers import Annotation, Tier
from induce.readers.interlinear.record import value
from induce.readers.interlinear.source import InterlinearFile
from induce.readers.xml_file import MAX_DEPTH, xml_elements
from induce.system.errors import InputError

MAX_TIERS = 2000
_LINKED = ("", "")
"""What replaces the IDs in an annotation once it has its parent, to free their memory."""


def read_tiers(source: InterlinearFile) -> list[Tier]:
    tiers: list[Tier] = []
    parents: dict[Tier, str] = {}
    slots: dict[str, int | None] = {}
    by_id: dict[str, Annotation] = {}
    is_eaf = False
    for line, element in xml_elements(source.path, lambda up, _: up == "TIER", source.lines):
        get = element.get
        if element.tag == "ANNOTATION" and len(element) and tiers:
            get = element[0].get
            is_timed = tiers[-1].is_timed = element[0].tag == "ALIGNABLE_ANNOTATION"
            if is_timed:
                links = get("TIME_SLOT_REF1", ""), get("TIME_SLOT_REF2", "")
            else:
                links = get("ANNOTATION_REF", ""), get("PREVIOUS_ANNOTATION", "")
            text = intern(" ".join(element[0].findtext("ANNOTATION_VALUE", "").split()))
            by_id[get("ANNOTATION_ID", "")] = annotation = Annotation(text, line, links)
            tiers[-1].annotations.append(annotation)
        elif element.tag == "TIME_SLOT":
            time = get("TIME_VALUE", "").partition(".")[0]
            slots[get("TIME_SLOT_ID", "")] = int(time[:15]) if time.isdecimal() else None
        elif element.tag == "TIER":
            tiers.append(_tier(element))
            parents[tiers[-1]] = get("PARENT_REF", "")
            if len(tiers) > MAX_TIERS:
                place = source.file.place(line)
                raise InputError(f"{place}: there are over {MAX_TIERS:,} tiers. Split the file.")
        is_eaf |= element.tag == "ANNOTATION_DOCUMENT"
    if not is_eaf:
        raise InputError(f"{source.file.name}: the XML is not ELAN's. Leave out --input-format.")
    _link(parents, _Timeline(slots), by_id, source)
    return tiers


def _tier(element: Element) -> Tier:
    name, kind = element.get("TIER_ID", ""), element.get("LINGUISTIC_TYPE_REF", "")
    speaker, stem = speaker_and_stem(name, value(element.get("PARTICIPANT")))
    hint, language = hint_and_language(stem)
    if (declared := element.get("LANG_REF", "und")) != "und":
        language = language or declared
    return Tier(name, stem, speaker, kind, hint or hint_and_language(kind)[0], language)


def _link(
    parents: dict[Tier, str],
    timeline: _Timeline,
    by_id: dict[str, Annotation],
    source: InterlinearFile,
) -> None:
    """Link the tiers and their annotations, from the top down."""
    names = {tier.name for tier in parents}
    waiting: dict[str, list[Tier]] = {}
    for tier, name in parents.items():
        waiting.setdefault(name if name in names else "", []).append(tier)
    layer: list[tuple[Tier, Tier | None]] = [(tier, None) for tier in waiting.pop("", [])]
    for _ in range(MAX_DEPTH):
        for tier, parent in layer:
            if tier.is_timed:
                timeline.place(tier)
            else:
                _divide(tier, by_id)
            if parent is None:
                continue
            # Only a tier with its own times can have another speaker than its parent's.
            is_apart = tier.is_timed and not parent.name.endswith(f"@{tier.speaker}")
            speakers = (
                (tier.speaker, parent.speaker) if is_apart else (parent.speaker, tier.speaker)
            )
            tier.speaker = speakers[0] or speakers[1]
            for annotation in tier.annotations if tier.is_timed else ():
                annotation.parent = parent.around(annotation)
            # Converted files may hang a tier of sentences from one of words.
            if 2 * sum(a.parent is not None for a in tier.annotations) >= len(tier.annotations):
                tier.attach(parent)
        layer = [(child, tier) for tier, _ in layer for child in waiting.pop(tier.name, [])]
    if waiting:
        raise InputError(
            f"{source.file.name}: the tier '{min(waiting)}' descends from itself, or from over "
            f"{MAX_DEPTH} others. Correct its PARENT_REF."
        )


def _divide(tier: Tier, by_id: dict[str, Annotation]) -> None:
    """Put the annotations that refer to one parent in order, and share its time among them."""
    groups: dict[str, list[Annotation]] = {}
    for annotation in tier.annotations:
        groups.setdefault(annotation.links[0], []).append(annotation)
    for name, group in groups.items():
        parent = by_id.get(name)
        if len(group) > 1:
            following = {by_id.get(annotation.links[1]): annotation for annotation in group}
            chain: list[Annotation] = []
            while next_one := following.pop(chain[-1] if chain else None, None):
                chain.append(next_one)
            group[:] = chain if len(chain) == len(group) else group
        if parent:
            start, step = parent.start, (parent.end - parent.start) / len(group)
            for annotation in group:
                annotation.parent, annotation.start, annotation.links = parent, start, _LINKED
                annotation.end = start = start + step
    ordered = sorted(groups.values(), key=lambda group: group[0].start)
    tier.annotations = [annotation for group in ordered for annotation in group]


class _Timeline:
    """The time of each slot. One that is not aligned gets an estimate."""

    def __init__(self, slots: dict[str, int | None]) -> None:
        self._given = slots
        self._known = {slot: float(time) for slot, time in slots.items() if time is not None}
        self._by_order: dict[str, float] = {}
        time = 0.0
        for slot in slots if len(self._known) < len(slots) else ():
            time = self._by_order[slot] = self._known.get(slot, time + 1e-3)

    def place(self, tier: Tier) -> None:
        known = self._known
        following = {a.links[0]: a.links[1] for a in tier.annotations}
        for first in [slot for slot in following if slot in known]:
            # A subdivision runs from one known slot to another, through slots that are not.
            run = [first, following[first]]
            while run[-1] not in known and run[-1] in following:
                run.append(following.pop(run[-1]))
            if len(run) > 2 and run[-1] in known:
                step = (known[run[-1]] - known[first]) / (len(run) - 1)
                for before, slot in pairwise(run[:-1]):
                    known[slot] = known[before] + step
        for annotation in tier.annotations:
            annotation.start, annotation.end = (
                known.setdefault(slot, self._by_order.get(slot, 0)) for slot in annotation.links
            )
            start, end = map(self._given.get, annotation.links)
            annotation.times = None if start is None or end is None else (start, end)
        tier.annotations.sort(key=lambda annotation: annotation.start)
