"""Decide which tiers of an ELAN file are each speaker's words, morphemes, glosses and so on."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import pairwise

from induce.readers.interlinear.elan import contents
from induce.readers.interlinear.elan.tiers import Tier
from induce.readers.interlinear.languages import is_english
from induce.readers.interlinear.source import InterlinearFile
from induce.system.text import mostly

_FORM_HINTS = ("words", "text", "", "phonetic", "reference")
"""The hints that a tier of the language's own text may have, from the best on."""


@dataclass
class Speech:
    """The tiers of one speaker. Glosses and tags may be those of words and those of morphemes."""

    sentences: Tier
    text: Tier | None
    words: Tier | None
    reference: Tier | None = None
    morphemes: Tier | None = None
    lemmas: Tier | None = None
    glosses: list[Tier] = field(default_factory=list)
    tags: list[Tier] = field(default_factory=list)
    translations: list[Tier] = field(default_factory=list)

    @property
    def forms(self) -> Tier:
        return self.words or self.text or self.morphemes or self.sentences

    def roles(self) -> dict[str, list[Tier]]:
        """Return the tiers under their roles' names in `--tiers`."""
        tiers: dict[str, Iterable[Tier | None]] = {
            "text": [self.words and self.text],
            "words": [self.words or self.text],
            "morphemes": [self.morphemes],
            "gloss": self.glosses,
            "tag": self.tags,
            "translation": self.translations,
            "reference": [self.reference],
        }
        return {role: list(filter(None, chosen)) for role, chosen in tiers.items()}

    def others(self) -> list[Tier]:
        """Return the tiers that have no role, and are kept as notes."""
        used = {self.lemmas, *(tier for tiers in self.roles().values() for tier in tiers)}
        tiers = (tier for tier in self.sentences.family() if tier.sample and tier not in used)
        return [tier for tier in tiers if contents.is_same_speaker(tier, self.forms)]


def find_speech(tiers: list[Tier], source: InterlinearFile) -> list[Speech]:
    """Return each speaker's tiers, by `--tiers`, then by their names, parents and values."""
    names = dict.fromkeys(tier.name for tier in tiers)
    for role, name in source.named.items():
        if name and not any(name in (tier.name, tier.stem) for tier in tiers):
            raise source.no_tier(f"no tier is named '{name}'", role, names)
    for tier in tiers:
        roles = [role for role, name in source.named.items() if name in (tier.name, tier.stem)]
        tier.hint = roles[0] if roles else "other" if tier.hint in source.named else tier.hint
    contents.adopt_by_time(tiers)
    if source.named.get("words"):
        found = [_speech_with(tier) for tier in tiers if tier.hint == "words" and tier.sample]
    else:
        found = _voices([s for tier in tiers if not tier.parent for s in _speech_under(tier)])
    if not found and any(tier.sample for tier in tiers):
        raise source.no_tier("found no tier of words or of transcribed text", "words", names)
    for speech in found:
        _complete(speech, tiers, source.named)
    return found


def _columns(level: Tier) -> list[Tier]:
    return [tier for tier in level.family() if tier.level is level and tier.sample]


def _sublevels(level: Tier) -> list[Tier]:
    below = (tier for tier in level.family() if tier.parent and not tier.is_column)
    return [tier for tier in below if tier.parent and tier.parent.level is level]


def _form(level: Tier) -> Tier | None:
    """Return the column of a level that has the language's own text."""
    candidates = [
        tier
        for tier in _columns(level)
        if tier.hint in _FORM_HINTS
        and not contents.has_references(tier)
        and not (tier.hint == "reference" and contents.has_words(tier))
    ]
    most = max((tier.size for tier in candidates), default=0)

    def rank(tier: Tier) -> tuple[bool, bool, int, bool]:
        # Where words and text share a level, each utterance is one word, or both are lines.
        is_translation = not tier.hint and bool(contents.language_in(tier))
        return 4 * tier.size < most, is_translation, _FORM_HINTS.index(tier.hint), not tier.children

    return min(candidates, key=rank, default=None)


def _speech_with(words: Tier) -> Speech:
    """Return the speech whose words are on this tier, one to an annotation or in whole lines."""
    level = words.level
    if not contents.has_words(words):
        return Speech(level, words, None)
    if level.parent is None:
        return Speech(level, None, words)
    above = [level.parent.level]
    while above[-1].parent:
        above.append(above[-1].parent.level)
    # Clauses may stand between the words and the unit that is translated.
    translated = (up for up in above if any(t.hint == "translation" for t in _columns(up)))
    sentences = next(translated, above[0])
    return Speech(sentences, _form(sentences), words)


def _speech_under(level: Tier) -> list[Speech]:
    text, sublevels = _form(level), _sublevels(level)
    words = [tier for tier in map(_form, sublevels) if tier and _divides(tier, text)]
    if text and not (level.parent or any(tier.hint == "words" for tier in words)):
        is_analysed = any(tier.hint in ("morphemes", "gloss", "tag") for tier in level.family())
        runs_on = mostly(a.end == b.start for a, b in pairwise(level.annotations))
        if contents.has_words(text) and (text.hint == "words" or is_analysed or runs_on):
            return [Speech(level, None, text)]
    if words:
        voices = {tier.speaker: tier for tier in sorted(words, key=_as_words)}
        return list(map(_speech_with, voices.values()))
    deeper = [speech for sublevel in sublevels for speech in _speech_under(sublevel)]
    if analysed := [speech for speech in deeper if speech.words]:
        return [*analysed, *(s for s in deeper if not s.words and s.forms.hint == "text")]
    if text and (text.hint or text.size >= sum(speech.forms.size for speech in deeper)):
        return [Speech(level, text, None)]
    has_morphemes = any(tier.hint == "morphemes" and tier.sample for tier in sublevels)
    return deeper or ([Speech(level, None, None)] if has_morphemes else [])


def _as_words(tier: Tier) -> tuple[bool, int]:
    return tier.hint == "words", len(list(tier.level.family()))


def _divides(tier: Tier, text: Tier | None) -> bool:
    """Whether a tier below a sentence has its words."""
    if not contents.has_words(tier):
        return False
    is_likely = text is None or bool(tier.children) or contents.repeats(tier, text)
    return tier.hint in ("words", "text") or (is_likely and not contents.has_sounds(tier))


def _voices(found: list[Speech]) -> list[Speech]:
    """Keep the best of the candidates, and those that look like its other speakers."""

    def is_sure(speech: Speech) -> bool:
        is_analysed = speech.words and speech.words.level is not speech.sentences
        return bool(is_analysed or speech.forms.hint in ("words", "text", "morphemes"))

    def is_copy(speech: Speech, other: Speech) -> bool:
        if not contents.is_same_speaker(speech.forms, other.forms):
            return False
        shares = contents.share_within(speech.forms, other.sentences)
        return min(shares, contents.share_within(other.forms, speech.sentences)) > 0.7

    kept: list[Speech] = []
    for speech in sorted(found, key=lambda s: (not is_sure(s), not s.words, -s.forms.size)):
        best, tier = kept[0] if kept else speech, speech.sentences
        is_alike = tier.type == best.sentences.type and (tier.speaker or not is_sure(best))
        is_speech = is_sure(speech) or is_alike or tier.stem == best.sentences.stem
        if is_speech and not any(is_copy(speech, other) for other in kept[:10]):
            kept.append(speech)
    return sorted(kept, key=found.index)


def _complete(speech: Speech, tiers: list[Tier], named: dict[str, str]) -> None:
    """Find the tiers that go with a speaker's words."""
    forms, top = speech.forms, speech.sentences
    free = [
        tier
        for tier in top.family()
        if tier.sample and tier not in (speech.text, speech.words)
        if contents.is_same_speaker(tier, forms)
    ]

    def take(role: str, among: Iterable[Tier], fits: Callable[[Tier], bool]) -> Tier | None:
        """Take the best tier that is named for a role, or else a nameless one that fits it."""
        among = [tier for tier in among if tier in free]
        ranked = sorted((tier for tier in among if tier.hint == role), key=_preference)
        guessed = (tier for tier in among if not tier.hint and role not in named and fits(tier))
        if chosen := ranked[0] if ranked else next(guessed, None):
            free.remove(chosen)
        return chosen

    speech.reference = take("reference", _columns(top), contents.has_references)
    within = list(forms.level.family()) if speech.words else []
    # A tier named `morph` may hold features, such as Sg+Nom.
    parts = (t for t in free if "morphemes" in named or t.stem != "morph" or _is_cut(t, forms))
    speech.morphemes = take(
        "morphemes", parts, lambda tier: tier in within and _is_cut(tier, forms)
    )
    speech.lemmas = take("lemma", within, lambda tier: False)
    of_morphemes = []
    if speech.morphemes and speech.morphemes.level not in (forms.level, top):
        of_morphemes = list(speech.morphemes.level.family())
    if top not in within:
        for tier in (*within, *of_morphemes):
            tier.hint = (
                "gloss" if tier.hint == "translation" and "gloss" not in named else tier.hint
            )
    of_words = [tier for tier in free if tier not in of_morphemes]
    for among, units in (of_words, forms), (of_morphemes, speech.morphemes or forms):

        def is_cell(tier: Tier, units: Tier = units) -> bool:
            return tier.level is units.level and contents.has_words(units)

        def is_gloss(tier: Tier, units: Tier = units) -> bool:
            return is_cell(tier) and contents.has_glosses(tier, units)

        speech.tags += filter(
            None, [take("tag", among, lambda t: is_cell(t) and contents.has_tags(t))]
        )
        speech.glosses += filter(None, [take("gloss", among, is_gloss)])
    apart = [t for t in tiers if not t.parent and t.sample and contents.is_same_speaker(t, forms)]
    speech.translations = [tier for tier in (*free, *apart) if tier.hint == "translation"]
    if not speech.translations and "translation" not in named:
        nameless = (tier for tier in free if not tier.hint and tier.level is top)
        speech.translations += filter(contents.language_in, sorted(nameless, key=_preference)[:1])
    for tier in speech.translations:
        tier.language = tier.language or contents.language_in(tier)


def _is_cut(tier: Tier, words: Tier) -> bool:
    """Whether a tier spells out the words in pieces, which are longer than single sounds."""
    has_pieces = not tier.is_column or any("-" in annotation.text for annotation in tier.sample)
    return has_pieces and not contents.has_sounds(tier) and contents.repeats(tier, words)


def _preference(tier: Tier) -> tuple[bool, int]:
    """Rank the tiers of one role: the fullest first, and English before its like."""
    filled = sum(bool(annotation.text) for annotation in tier.annotations)
    # INEL's `mc` has the categories of morphemes, and its `ps` those of words.
    return tier.stem == "mc", -filled * (2 if is_english(tier.language) else 1)
