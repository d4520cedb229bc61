"""What the values of an ELAN tier show of its role."""

import re

from induce.readers.interlinear.elan.tiers import Annotation, Tier
from induce.readers.interlinear.languages import language_of
from induce.system.text import mostly

_REFERENCE = re.compile(r"\d\d\d|^[\d.:]+$|[\s._-]\d+$")
_TAG = re.compile(
    r"n|v|v[it]|noun|verb|adj|adv|pro|pron|prep|pp|post|adp|conj|det|dem|num|part|prt|interj|aux"
)
_NOT_LETTERS = re.compile(r"[\W\d_]+")
_CANDIDATES = 50
"""How many tiers are tried as the parent of one that has none."""


def has_words(tier: Tier) -> bool:
    """Whether its annotations are single words."""
    share = 0.5 if tier.hint == "words" else 0.9
    return mostly((" " not in annotation.text for annotation in tier.sample), share)


def has_sounds(tier: Tier) -> bool:
    return sum(len(annotation.text) for annotation in tier.sample) < 1.6 * len(tier.sample)


def has_references(tier: Tier) -> bool:
    texts = [annotation.text for annotation in tier.sample]
    return mostly((len(text.split()) < 4 and _REFERENCE.search(text) for text in texts), 0.8)


def has_tags(tier: Tier) -> bool:
    return mostly((_TAG.fullmatch(a.text.lower().strip("-=.")) for a in tier.sample), 0.4)


def has_glosses(tier: Tier, forms: Tier) -> bool:
    """Whether it is nearly as varied as `forms`, and in other words."""
    texts = [annotation.text for annotation in tier.sample]
    is_varied = len(set(texts)) > 0.4 * len({annotation.text for annotation in forms.sample})
    are_words = mostly(re.search(r"[^\W\d_]{2}", text) for text in texts)
    return is_varied and are_words and not repeats(tier, forms)


def language_in(tier: Tier) -> str:
    return language_of(annotation.text for annotation in tier.sample)


def repeats(tier: Tier, text: Tier) -> bool:
    """Whether most of its values are spelled out in `text`, at their time."""

    def is_in_text(annotation: Annotation) -> bool:
        around, letters = text.around(annotation), _letters(annotation.text)
        return bool(around and letters and letters in _letters(around.text[:2000]))

    return mostly(map(is_in_text, tier.sample))


def share_within(tier: Tier, other: Tier) -> float:
    """Return the share of its annotations that lie within one of another tier's."""
    inside = sum(other.around(annotation) is not None for annotation in tier.sample)
    return inside / max(len(tier.sample), 1)


def is_same_speaker(first: Tier, second: Tier) -> bool:
    return first.speaker == second.speaker or not (first.speaker and second.speaker)


def adopt_by_time(tiers: list[Tier]) -> None:
    """Give each tier without a parent the finest one of its speaker's that holds its times."""
    speech = ("", "reference", "text", "words", "phonetic")
    holders = [tier for tier in tiers if tier.is_timed and tier.hint in (*speech, "morphemes")]
    holders.sort(key=lambda tier: (_mean_length(tier), tier.hint == "morphemes"))
    roots = [tier for tier in reversed(tiers) if tier.is_timed and tier.sample and not tier.parent]
    for tier in sorted(roots, key=lambda tier: tier.hint in speech):
        others = [other for other in holders if is_same_speaker(tier, other)][:_CANDIDATES]
        for other in others:
            if other.steps_below(tier) is not None or share_within(tier, other) < 0.9:
                continue
            if tier.hint in speech and not _is_part_of(tier, other):
                continue
            for annotation in tier.annotations:
                annotation.parent = other.around(annotation)
            tier.attach(other)
            break


def _is_part_of(tier: Tier, other: Tier) -> bool:
    """Whether a tier that may be speech has the other's words or units, and is no second voice."""
    if len(tier.annotations) <= len(other.annotations):
        pairs = ((annotation, other.around(annotation)) for annotation in tier.annotations)
        return all(around and around.share_in(annotation) > 0.5 for annotation, around in pairs)
    return has_words(tier) and not (has_words(other) and not has_references(other))


def _mean_length(tier: Tier) -> float:
    return sum(a.end - a.start for a in tier.annotations) / len(tier.annotations)


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", text.lower())
