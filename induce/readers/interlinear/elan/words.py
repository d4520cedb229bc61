"""Gather a sentence's words from one speaker's tiers, each with its morphemes, gloss and tag."""

from collections.abc import Sequence

from induce.corpus.orthography import is_mark
from induce.readers.interlinear.elan.roles import Speech
from induce.readers.interlinear.elan.tiers import Annotation, Tier
from induce.readers.interlinear.record import BOUNDARIES, Morpheme, Word, segmented, value
from induce.system.text import counted, mostly


class WordReader:
    def __init__(self, speech: Speech) -> None:
        self._speech = speech
        self._analyses = [("gloss", t) for t in speech.glosses] + [("tag", t) for t in speech.tags]
        self.faults: dict[Tier, str] = {}
        """The tiers whose values had no certain place in the last sentence, and why."""
        self.in_words: list[Tier] = []
        """The tiers whose every annotation belongs to one word. The others are lines."""
        if speech.words:
            level, parts = speech.words.level, speech.morphemes and speech.morphemes.level
            self.in_words += level.family()
            if parts and parts.parent and parts.is_timed and level.is_timed:
                self.in_words += [tier for tier in parts.family() if tier not in self.in_words]
        self._in_morphemes = set(speech.morphemes.level.family() if speech.morphemes else ())
        self._notes = [tier for tier in speech.others() if tier in self.in_words]
        self._is_segmented = not speech.morphemes and self._has_segmented_words()

    def _has_segmented_words(self) -> bool:
        """Whether the words themselves are cut into morphemes, as their glosses are."""
        forms = self._speech.forms
        pairs = [
            (forms.text(unit, forms.level), glosses.text(unit, forms.level))
            for glosses in self._speech.glosses[:1]
            for unit in forms.level.annotations[:2000]
        ]
        return mostly(form.count("-") == gloss.count("-") for form, gloss in pairs if "-" in gloss)

    def words(self, sentence: Annotation, units: list[Annotation], text: str) -> list[Word]:
        """Return a word for each of the `units` or, if there are none, for each token of `text`."""
        self.faults = {}
        words = list(map(self._word, units)) or list(map(Word, text.split()))
        self._share_lines(words, sentence)
        for word in words if self._is_segmented else ():
            word.morphemes = segmented(word.form, word.gloss)
        return words

    def _word(self, unit: Annotation) -> Word:
        speech = self._speech
        level = speech.forms.level
        notes = [(tier.stem, tier.text(unit, level)) for tier in self._notes]
        marks = (note for name, note in notes if name.startswith("word-punct"))  # from FLEx
        word = Word(speech.forms.text(unit, level) or "".join(marks), times=unit.times, notes=notes)
        is_analysed = speech.morphemes in self.in_words
        parts, placed = self._morphemes(unit, level) if is_analysed else ([], [])
        for role, tier in self._analyses:
            if tier in placed or tier not in self.in_words:
                continue
            cells = [annotation.text for annotation in tier.under(unit, level) if annotation.text]
            if len(set(cells)) < 2 or (role == "gloss" and not parts):
                setattr(word, role, "-".join(cells if role == "gloss" else cells[:1]))
            elif parts:
                self._fault(tier, counted(len(parts), "morpheme"), len(cells))
            else:  # an analyser has given it several readings
                notes.append((tier.stem, " ".join(cells)))
        if speech.lemmas and speech.lemmas not in placed:
            word.lemma = next((lemma.text for lemma in speech.lemmas.under(unit, level)), "")
        _set_morphemes(word, parts)
        return word

    def _morphemes(self, unit: Annotation, level: Tier) -> tuple[list[Morpheme], list[Tier]]:
        """Return the morphemes of a word or sentence, and the tiers that gave each a value."""
        speech = self._speech
        assert speech.morphemes
        inner = speech.morphemes.level
        units = [] if inner is level else inner.under(unit, level)

        def cells(tier: Tier) -> list[str] | None:
            if inner is not level and tier in self._in_morphemes:
                return [tier.text(part, inner) for part in units]
            is_of_words = speech.words and tier.level is speech.words.level
            return None if is_of_words and inner is not level else _cells(tier, unit, level)

        parts, placed = list(map(Morpheme, cells(speech.morphemes) or ())), []
        for role, tier in (*self._analyses, ("lemma", speech.lemmas)):
            if tier and parts and len(values := cells(tier) or ()) == len(parts):
                placed.append(tier)
                for part, cell in zip(parts, values, strict=True):
                    setattr(part, role, cell)
        return parts, placed

    def _share_lines(self, words: list[Word], sentence: Annotation) -> None:
        """Share out the tiers that hang from the sentence, if they have a value for each word."""
        morphemes, level = self._speech.morphemes, self._speech.sentences
        placed: list[Tier] = []
        if morphemes and morphemes not in self.in_words:
            parts, placed = self._morphemes(sentence, level)
            groups = _by_word(parts)
            words += [] if words else [Word("") for _ in groups]
            matched = self._matched(words, len(groups), morphemes)
            for word, group in zip(matched, groups, strict=False):
                _set_morphemes(word, group)
            if groups and not matched:
                self.faults |= dict.fromkeys(placed, self.faults[morphemes])
        for role, tier in self._analyses:
            if tier not in placed and tier not in self.in_words:
                groups = _by_word(list(map(Morpheme, _cells(tier, sentence, level))))
                matched = self._matched(words, len(groups), tier)
                for word, group in zip(matched, groups, strict=False):
                    setattr(word, role, "".join(part.form for part in group))

    def _matched(self, words: list[Word], count: int, tier: Tier) -> Sequence[Word]:
        """Return the words that a tier's `count` values belong to, or none if that is unclear."""
        spoken = [word for word in words if not (word.form and is_mark(word.form))]
        if count in (len(spoken), len(words)):
            return spoken if count == len(spoken) else words
        if count:
            self._fault(tier, counted(len(spoken), "word"), count)
        return ()

    def _fault(self, tier: Tier, expected: str, found: int) -> None:
        self.faults[tier] = f"{expected}, but {found:,} on the tier {tier.name}"


def _cells(tier: Tier, unit: Annotation, level: Tier) -> list[str]:
    """Return a tier's values under a unit. Those of a column stand between spaces."""
    texts = [annotation.text for annotation in tier.under(unit, level)]
    return texts[0].split() if texts and tier.level is level else texts


def _by_word(parts: list[Morpheme]) -> list[list[Morpheme]]:
    """Group a sentence's morphemes into words, by their boundary marks."""
    groups: list[list[Morpheme]] = []
    for part in parts:
        if not groups or set(groups[-1][-1].form[-1:] + part.form[:1]).isdisjoint(BOUNDARIES):
            groups.append([])
        groups[-1].append(part)
    return groups


def _set_morphemes(word: Word, parts: list[Morpheme]) -> None:
    for part in parts:
        part.form = value(part.form)
    parts = [part for part in parts if (part.form + value(part.gloss)).strip(BOUNDARIES)]
    if (
        len(parts) == 1 and not parts[0].form.isalpha()
    ):  # one cell may hold them all, as `hund-ar` does
        whole = parts[0]
        if len(pieces := segmented(whole.form, whole.gloss, whole.tag)) > 1:
            parts, word.gloss = pieces, word.gloss or whole.gloss
            word.tag = word.tag or ("" if any(piece.tag for piece in pieces) else whole.tag)
    word.morphemes = parts
    word.form = word.form or "".join(part.form.strip(BOUNDARIES) for part in parts)
