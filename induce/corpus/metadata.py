"""What a sentence's comments say of it: its translations, its speaker and its times."""

import re
from dataclasses import replace
from typing import NamedTuple

from induce.corpus.conllu_lines import (
    MISC,
    comment_values,
    comments_of,
    misc_value,
    rows_of,
    word_rows,
)
from induce.corpus.sentence import Sentence

_TRANSLATION = re.compile(
    r"(?:text|translation)[_\[](?!orth|orig|phon|ipa|raw|trans|gloss|norm|name|title)"
    r"([a-z]{2}[\w-]*)\]?|translation|translated_text|english",
    re.IGNORECASE,
)
_TIMES = "AlignBegin", "AlignEnd"


class Metadata(NamedTuple):
    """The facts of one utterance, which do not hold for another that has the same words."""

    translations: dict[str, str]
    """Each translation under its language's code, which is empty if the file does not give it."""
    speaker: str | None
    times: tuple[int, int] | None
    """The start and the end in the recording, in milliseconds."""


def metadata_of(sentence: Sentence) -> Metadata:
    comments = comment_values(comments_of(sentence))
    translations = {
        match[1] or "": text
        for name, text in comments.items()
        if (match := _TRANSLATION.fullmatch(name))
    }
    start, end = (comments.get(name, "") for name in _TIMES)
    if not start and any(_TIMES[0] in line for line in sentence.source):
        # UD's spoken treebanks time each word.
        rows = rows_of(sentence)
        starts, ends = ([misc_value(row[MISC], name) for row in rows] for name in _TIMES)
        start, end = (next(filter(str.isdecimal, cells), "") for cells in (starts, ends[::-1]))
    is_timed = all(time.isdecimal() and len(time) < 15 for time in (start, end))
    speaker = comments.get("speaker") or comments.get("speaker_id")
    return Metadata(translations, speaker, (int(start), int(end)) if is_timed else None)


def are_other_utterances(first: Sentence, second: Sentence) -> bool:
    """Whether two sentences were recorded apart, as far as their metadata show."""
    one, other = metadata_of(first), metadata_of(second)
    pairs = [(one.speaker, other.speaker), (one.times, other.times)]
    if any(mine and theirs and mine != theirs for mine, theirs in pairs):
        return True
    # Under one name, a new translation is a correction.
    has_other_name = bool(first.sent_id and second.sent_id) and first.sent_id != second.sent_id
    return has_other_name and one != other and any(one) and any(other)


def morpheme_tags(sentence: Sentence) -> tuple[str, ...] | None:
    """Return the tags of each word's morphemes, as in `n-sfx`, if the text has any."""
    if not any("MPos=" in line for line in sentence.source):
        return None
    return tuple(misc_value(row[MISC], "MPos") for row in word_rows(rows_of(sentence)))


def with_translation(sentence: Sentence, text: str) -> Sentence:
    """Replace the first translation, or add one. An empty text removes it."""
    lines = list(sentence.source)
    for place, line in enumerate(lines):
        name, _, value = map(str.strip, line[1:].partition("="))
        if line[0] == "#" and value and _TRANSLATION.fullmatch(name):
            lines[place : place + 1] = [f"# {name} = {text}"] if text else []
            break
    else:
        place = sum(line[0] == "#" for line in lines)
        lines[place:place] = [f"# translation = {text}"] if text else []
    return replace(sentence, source=tuple(lines))
