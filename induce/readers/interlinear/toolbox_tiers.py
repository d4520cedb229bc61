"""Tell what each marker of a Toolbox text holds, by its name and by its content."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import takewhile
from statistics import fmean

from induce.readers.interlinear.elan.names import hint_and_language
from induce.readers.interlinear.english import reads_as_english
from induce.readers.interlinear.languages import language_of
from induce.readers.interlinear.matching import ALIKE, likeness
from induce.readers.interlinear.record import BOUNDARIES
from induce.readers.interlinear.toolbox_columns import token_count, word_count
from induce.readers.standard_format import Field
from induce.system.text import mostly

_NAMES = {
    "words": "tx t txt wd w word words gw tok text trs mot utterance or orth po xv",
    "morphemes": "mb mph morph morphemes m mr mo mor mrp mm mot xvm",
    "gloss": "ge gle gl g gls gloss mgl mg eg gn gs gsp gr gf gi xeg",
    "tag": "ps pos p pos1 cat",
    "translation": "ft fte fe f eng en e tr trans te l xe fn ftn fts ftr ftf fti fr fs",
    "text": "trs text utterance or orth tx t",
    "reference": "ref rf utterance_id no nr num id",
    "other": "nt n note notes com cm cmt comment dt lg lx sound wav",
}
"""The markers that projects use for each role, the likeliest first, in lower case."""
_NAMED = frozenset(" ".join(_NAMES.values()).split())
_NUMBERED = re.compile(r"\S*\s?\S*\d[a-z]?")
_SAMPLE, _MAX_MARKERS, _MAX_WRAPS, _FEW_TAGS = 200, 60, 20, 40
_ALIGNED, _ROUGHLY_ALIGNED = 0.6, 0.3
"""The share of its lines on which a tier has as many tokens as another, if it is aligned to it.
A known name needs the lower share; a translation seldom reaches it."""


class Markers:
    """What the fields of a file show of each marker."""

    def __init__(self, fields: Sequence[Field]) -> None:
        self.counts = Counter(field.marker for field in fields if any(field.lines))
        common = {marker for marker, _ in self.counts.most_common(_MAX_MARKERS)}
        self.order = [m for m in self.counts if m in common and not m.startswith(("_", "ELAN"))]
        self._samples: dict[str, list[dict[str, Field]]] = defaultdict(list)
        self._occurrences = Counter(field.marker for field in fields)
        latest: dict[str, Field] = {}
        for field in fields:
            if field.marker in common:
                latest[field.marker] = field
                if any(field.lines) and len(self._samples[field.marker]) < _SAMPLE:
                    self._samples[field.marker].append(dict(latest))

    @property
    def is_dictionary(self) -> bool:
        texts = max(self.counts[marker] for marker in ("tx", "t", "txt", "text"))
        return self.counts["lx"] > texts

    def references(self, base: str) -> list[str]:
        """The markers that may name records: those so called, or that first precede the text."""
        least = self._occurrences[base] / 20
        names = _NAMES["reference"].split()
        named = [m for name in names for m in self._occurrences if m.lower() == name]
        before = [m for m in takewhile(base.__ne__, self.order) if m not in named]
        return [
            marker
            for marker in [*named, *before]
            if self._occurrences[marker] >= (least if marker.lower() == "ref" else 5 * least)
            and (marker in named or self._numbers_records(marker))
            and (marker.lower() != "id" or self._numbers_records(marker))
        ]

    def _numbers_records(self, marker: str) -> bool:
        texts = self.texts(marker)
        are_numbers = mostly(_NUMBERED.fullmatch(text[-40:]) for text in texts)
        return are_numbers and len(set(texts)) > max(len(texts) / 2, 1)

    def openers(self, reference: str, base: str) -> set[str]:
        """The markers that start a record: its reference, and what always stands before that."""
        opener = reference or ("ELANBegin" if self.counts["ELANBegin"] else "")
        if not opener or self._occurrences[base] > _MAX_WRAPS * self._occurrences[opener]:
            return set()
        before = takewhile(lambda marker: marker not in (opener, base), self._occurrences)
        return {opener, *(m for m in before if self._occurrences[m] == self._occurrences[opener])}

    def names_texts(self, marker: str, tiers: dict[str, str]) -> bool:
        """Whether a marker is `\\id`, and holds titles, not references or morphemes' numbers."""
        if marker.lower() != "id" or marker in tiers.values():
            return False
        return not self.counts[marker] > self.counts[tiers["morphemes"]] * 0.9 > 1

    def named(self, role: str) -> list[str]:
        """The markers whose names suggest a role. Long names are those of ELAN's tiers."""
        usual = [m for name in _NAMES[role].split() for m in self.order if m.lower() == name]
        return usual + [
            m for m in self.unnamed(0) if len(m) > 4 and hint_and_language(m)[0] == role
        ]

    def unnamed(self, least: float) -> list[str]:
        """The markers of unknown names that have at least `least` fields."""
        return [m for m in self.order if m.lower() not in _NAMED and self.counts[m] >= least]

    def texts(self, marker: str) -> list[str]:
        return [sample[marker].text for sample in self._samples[marker]]

    def tokens(self, marker: str) -> list[str]:
        return [token for text in self.texts(marker) for token in text.split()]

    def likeness(self, marker: str, other: str) -> float:
        """How alike two tiers are spelled, at the start of their lines."""
        pairs = self._pairs(marker, other) or self._pairs(other, marker)
        return fmean([likeness(_opening(ours), _opening(theirs)) for ours, theirs in pairs] or [0])

    def agreement(self, marker: str, above: str, count: Callable[[str], int]) -> float:
        """The share of a tier's lines on which `count` gives what it gives for the line above."""
        counts = [(count(ours), count(theirs)) for ours, theirs in self._pairs(marker, above)]
        return fmean([ours == theirs for ours, theirs in counts if max(ours, theirs) > 1] or [1])

    def _pairs(self, marker: str, above: str) -> list[tuple[str, str]]:
        samples = (sample for sample in self._samples[marker] if above in sample)
        return [(sample[marker].text, sample[above].text) for sample in samples]


def choose_tiers(markers: Markers, named: dict[str, str]) -> dict[str, str]:
    """Return the marker for each role, or the empty name. `named` settles some of them."""
    tiers = dict(named)

    def choose(role: str, candidates: Iterable[str]) -> str:
        free = (marker for marker in candidates if marker not in tiers.values())
        return tiers[role] if role in tiers else tiers.setdefault(role, next(free, ""))

    words = choose("words", _word_tiers(markers))
    if words in markers.named("morphemes")[:1] and "words" in named:
        tiers.setdefault("morphemes", words)
    morphemes = choose("morphemes", _morpheme_tiers(markers, words))
    base = morphemes or words
    choose("reference", markers.references(words or base))
    often = markers.counts[base] / 4

    def is_aligned(marker: str, share: float) -> bool:
        ways = (base, token_count), (base, word_count), (words or base, token_count)
        return any(markers.agreement(marker, *way) >= share for way in ways)

    def is_tier(marker: str) -> bool:
        """Whether a marker of a known name holds a tier: `\\p` may mark paragraphs."""
        is_plain = len(marker) > 1 and marker.lower() in _NAMED
        return is_plain or markers.counts[marker] < 5 or is_aligned(marker, _ROUGHLY_ALIGNED)

    def rank(marker: str) -> tuple[bool, bool]:
        """Put first a tier that most records have, and then one in English."""
        is_english = reads_as_english(markers.texts(marker))
        return markers.counts[marker] < often, not is_english

    aligned = [
        marker
        for marker in markers.unnamed(often)
        if is_aligned(marker, _ALIGNED)
        and _has_words(markers.texts(marker))
        and markers.likeness(marker, base) < ALIKE
    ]
    variety = {m: len(set(re.split("[-= ]", " ".join(markers.texts(m))))) for m in [*aligned, base]}
    most_tags = max(variety[base] / 3, min(0.7 * variety[base], _FEW_TAGS))
    closed = [marker for marker in aligned if 2 < variety[marker] < most_tags]
    choose("tag", [*filter(is_tier, markers.named("tag")), *closed])
    glosses = [*filter(is_tier, markers.named("gloss")), *(m for m in aligned if m not in closed)]
    choose("gloss", sorted(glosses, key=rank))
    choose("text", (m for m in markers.named("text") if markers.likeness(m, base) >= ALIKE))
    free = [m for m in markers.unnamed(often) if m not in aligned and language_of(markers.texts(m))]
    choose("translation", sorted([*markers.named("translation"), *free], key=rank))
    return tiers


def _word_tiers(markers: Markers) -> list[str]:
    """Rank the tiers that may hold the words. A sentence's own line comes after one that wraps."""
    most = max((markers.counts[m] for m in markers.order), default=0)
    named = [*markers.named("words"), *markers.named("text")]
    named = [marker for marker in named if markers.counts[marker] >= most / 20]
    others = [m for m in markers.unnamed(most / 4) if _has_words(markers.texts(m))]
    split = [m for m in markers.named("morphemes")[:1] if markers.counts[m] >= most / 20]
    named, alike = [m for m in named if m not in split], list[str]()
    for tier in split:
        alike = [m for m in named if markers.likeness(tier, m) >= ALIKE]
        others = [m for m in others if markers.likeness(tier, m) >= ALIKE]
    spoken = alike or named or others[:1]
    longest = max((markers.counts[m] for m in spoken), default=0)
    return sorted(spoken, key=lambda marker: markers.counts[marker] < 0.8 * longest)


def _morpheme_tiers(markers: Markers, words: str) -> list[str]:
    def boundaries(marker: str) -> float:
        return fmean([any(map(token.count, BOUNDARIES)) for token in markers.tokens(marker)] or [0])

    others = markers.unnamed(markers.counts[words] / 4)
    alike = [m for m in others if markers.likeness(m, words) >= ALIKE]
    split = [marker for marker in alike if boundaries(marker) > boundaries(words)]
    return [*markers.named("morphemes"), *sorted(split, key=boundaries, reverse=True)]


def _has_words(texts: list[str]) -> bool:
    """Whether fields hold lines of words, and not numbers, names of files or a speaker's name."""
    is_varied = len(set(texts)) > len(texts) / 3 and any(" " in text for text in texts)
    return is_varied and mostly(sum(map(str.isdigit, text)) < len(text) / 4 for text in texts)


def _opening(line: str) -> str:
    return "".join(filter(str.isalnum, line[:100]))[:12]
