"""Turn one speaker's annotations into records."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from induce.corpus.orthography import END_MARKS
from induce.readers.interlinear.elan.roles import Speech
from induce.readers.interlinear.elan.tiers import Annotation, Tier
from induce.readers.interlinear.elan.words import WordReader
from induce.readers.interlinear.languages import language_named
from induce.readers.interlinear.record import Record, is_pseudo_word

_PAUSE = 300
"""The milliseconds of silence that end a sentence, where no tier has sentences."""

_Sentence = tuple[Annotation, list[Annotation]]
"""A sentence's annotation, and those of its words."""


def timed_records(speech: Speech, ignored: Counter[str]) -> Iterator[tuple[float, Record]]:
    """Yield each record after its start, and count the pseudo-words in `ignored`."""
    reader, level = WordReader(speech), speech.sentences
    noted = [tier for tier in speech.others() if tier not in reader.in_words]
    for sentence, units in sorted(_sentences(speech), key=lambda pair: pair[0].start):
        record = Record(sentence.line, [], speaker=speech.forms.speaker, times=sentence.times)
        record.text = speech.text.text(sentence, level) if speech.text else ""
        record.reference = speech.reference.text(sentence, level) if speech.reference else ""
        words = reader.words(sentence, units, record.text)
        record.misalignment = next(iter(reader.faults.values()), "")
        for tier in speech.translations:
            language = language_named(tier.language) or tier.language or tier.stem
            record.translations.append((language, tier.text(sentence, level)))
        record.notes = [
            (tier.stem, tier.text(sentence, level)) for tier in (*noted, *reader.faults)
        ]
        left_out = []
        for word in words:
            if is_pseudo_word(word.form) and (units or not word.form.isdigit()):
                gloss = f"/{word.gloss}" if word.gloss not in ("", word.form) else ""
                left_out.append(f"{len(record.words)}:{word.form}{gloss}")
            else:
                record.words.append(word)
        if left_out:
            ignored["pseudo-word"] += len(left_out)
            record.notes.append(("pseudo_words", " ".join(left_out)))
        yield sentence.start, record


def _sentences(speech: Speech) -> list[_Sentence]:
    level = speech.sentences
    if speech.words is None:
        return [(sentence, []) for sentence in level.annotations]
    units = speech.words.level
    if units is level and (speech.translations or speech.reference):  # a list of words
        return [(unit, [unit]) for unit in units.annotations]
    if units is level:
        return list(_runs(units.annotations, speech.words))
    sentences = [(sentence, units.under(sentence, level)) for sentence in level.annotations]
    return [*sentences, *_runs(units.under(None, level), speech.words)]


def _runs(units: list[Annotation], words: Tier) -> Iterator[_Sentence]:
    """Make sentences of the words that belong to none, by their stops and pauses."""
    ends = [
        index
        for index, (unit, following) in enumerate(pairwise(units), 1)
        if following.start - unit.end > _PAUSE
        or words.text(unit, words.level).endswith(tuple(END_MARKS))
    ]
    for start, end in pairwise([0, *ends, len(units)] if units else ()):
        first, last = units[start], units[end - 1]
        sentence = Annotation("", first.line, ("", ""), start=first.start, end=last.end)
        sentence.times = (first.times[0], last.times[1]) if first.times and last.times else None
        yield sentence, units[start:end]
