"""Turn records into sentences, by way of the CoNLL-U that `induce convert` writes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain, islice

from induce.corpus.orthography import END_MARKS
from induce.corpus.sentence import MAX_SENTENCE_WORDS
from induce.readers.interlinear.languages import language_of
from induce.readers.interlinear.morphemes import joined_tiers, split_clitics, stem
from induce.readers.interlinear.punctuation import marks_inside_words, tokens
from induce.readers.interlinear.record import BOUNDARIES, Record, Word, value
from induce.readers.interlinear.source import InterlinearFile
from induce.readers.layout import INPUT_FORMATS
from induce.readers.source import Results
from induce.readers.table import read_rows

_CONLLU = replace(INPUT_FORMATS["conllu"], separator="\t")
_RESERVED = re.compile(
    r"(?i:sent_id|text|newdoc|newpar|checked|ccg|global\.columns|proposal)"
    r"|(M?Gloss|MSeg|MPos|SpaceAfter|Given|Taught|PredictedTag|speaker)$"
)
"""The names of comments and of MISC's items that have a meaning, which no tier may take on."""
_NOT_IN_NAME = re.compile(r"[\s=|]+")
_SAMPLE = 2000
"""How many records show which marks are letters, and what language the translations are in."""

_Token = tuple[Word, list[Word], bool]
"""A token, its syntactic words, and whether a space follows it."""


def read_records(records: Iterator[Record], source: InterlinearFile) -> Results:
    """Yield each record's sentence, and note in `source.file` those that are empty or faulty."""

    def lines() -> Iterator[tuple[int, str]]:
        document = ""
        sample = list(islice(records, _SAMPLE))
        likely_letters = marks_inside_words(sample)
        unnamed = (text for record in sample for code, text in record.translations if not code)
        language = language_of(unnamed) or "und"
        for record in chain(sample, records):
            record.translations = [(code or language, text) for code, text in record.translations]
            document = record.document or document
            for word in record.words:
                word.form = " ".join(word.form.split())
            record.words = [word for word in record.words if word.form]
            if not record.words:
                source.file.ignored["empty record"] += 1
                continue
            if record.misalignment:
                name = f" ({record.reference})" if record.reference else ""
                source.file.misaligned.append(f"line {record.line}{name}: {record.misalignment}")
            record.document, document = document, ""
            for line in _conllu(record, source.letters, likely_letters):
                yield record.line, line

    return read_rows(lines(), _CONLLU, source.file)


def _conllu(record: Record, letters: str, likely_letters: str) -> Iterator[str]:
    record.text = " ".join(record.text.split())
    split = tokens(record, letters, likely_letters)
    whole = [(word, split_clitics(word, letters), gap) for word, gap in split]
    parts = list(_short_enough(whole))
    for number, part in enumerate(parts, 1):
        text = "".join(word.form + (" " if gap else "") for word, _, gap in part)
        suffix = f"-{number}" if len(parts) > 1 else ""
        for name, content in _comments(record, " ".join(text.split()), suffix, number == 1):
            if content := " ".join(content.split()):
                yield f"# {name} = {content}"
        yield from _rows(part, letters)
        yield ""


def _short_enough(whole: list[_Token]) -> Iterator[list[_Token]]:
    """Yield a record whole or, if no sentence may be so long, in parts that end at its stops."""
    if sum(len(words) for _, words, _ in whole) <= MAX_SENTENCE_WORDS:
        yield whole
        return
    part: list[_Token] = []
    length, has_ended = 0, False
    for token, words, gap in whole:
        words = words if len(words) <= MAX_SENTENCE_WORDS else [token]
        if (has_ended and not token.is_mark) or length + len(words) > MAX_SENTENCE_WORDS:
            yield part
            part, length, has_ended = [], 0, False
        part.append((token, words, gap))
        length += len(words)
        has_ended |= token.form[-1] in END_MARKS and token.is_mark
    yield part


def _comments(record: Record, text: str, suffix: str, is_first: bool) -> Iterator[tuple[str, str]]:
    if is_first:
        yield "newdoc id", "_".join(record.document.split())
    yield "sent_id", record.reference and "_".join(record.reference.split()) + suffix
    yield "text", text
    yield "speaker", record.speaker
    if record.times:
        yield from zip(("AlignBegin", "AlignEnd"), map(str, record.times), strict=True)
    if not is_first:
        return
    if record.text != text:
        yield "transcription", record.text
    translations: dict[str, dict[str, None]] = {}
    for language, translation in record.translations:
        if translation := value(translation):
            name = f"text_{_NOT_IN_NAME.sub('_', language)}"
            translations.setdefault(name, {})[translation] = None
    yield from ((name, " / ".join(texts)) for name, texts in translations.items())
    for name, note in record.notes:
        yield _name(name), value(note)


def _rows(part: Sequence[_Token], letters: str) -> Iterator[str]:
    count = 0
    for index, (token, words, gap) in enumerate(part, 1):
        misc = [(_name(name), value(note)) for name, note in token.notes]
        if token.times:
            misc += zip(("AlignBegin", "AlignEnd"), map(str, token.times), strict=True)
        if not gap and index < len(part):
            misc.append(("SpaceAfter", "No"))
        if len(words) > 1:
            if not any(word.gloss for word in words):  # they have not shared out the token's
                misc.insert(0, ("Gloss", value(token.gloss)))
            yield _row(f"{count + 1}-{count + len(words)}", token.form, "", "", misc)
            misc = []
        for word in words:
            count += 1
            yield _word_row(count, word, misc, letters)


def _word_row(number: int, word: Word, misc: list[tuple[str, str]], letters: str) -> str:
    gloss, tag, lemma = value(word.gloss), value(word.tag), value(word.lemma)
    if word.morphemes:
        forms, as_typed, glosses, tags = joined_tiers(word.morphemes, letters)
        main = stem(word.morphemes)
        gloss, lemma = gloss or as_typed, lemma or value(main.lemma).strip(BOUNDARIES + " ")
        tag = tag or value(main.tag).strip(BOUNDARIES + " ")
        misc = [("MSeg", forms), ("MGloss", glosses), ("MPos", tags), *misc]
    return _row(str(number), word.form, lemma, tag, [("Gloss", gloss), *misc])


def _row(number: str, form: str, lemma: str, tag: str, misc: list[tuple[str, str]]) -> str:
    items = "|".join([f"{name}={cell}".replace("|", r"\p") for name, cell in misc if cell])
    form, tag = " ".join(form.split()), tag.replace(" ", "_")  # CoNLL-U allows no space in XPOS
    return f"{number}\t{form}\t{lemma or '_'}\t_\t{tag or '_'}\t_\t_\t_\t_\t{items or '_'}"


@lru_cache(1 << 10)
def _name(name: str) -> str:
    name = _NOT_IN_NAME.sub("_", name.strip()) or "note"
    return f"note_{name}" if _RESERVED.match(name) else name
