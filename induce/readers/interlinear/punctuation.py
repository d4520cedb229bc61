"""Set a record's punctuation apart from its words, and find where its spaces are."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from induce.corpus.orthography import END_MARKS, is_mark
from induce.readers.interlinear.record import Record, Word

Token = tuple[Word, bool]
"""A word or a mark, and whether a space follows it."""

_BRACKETS = {")": "(", "]": "[", "}": "{", "）": "（"}
_OPENERS = "".join(_BRACKETS.values()) + "「『«‹„“‘¿¡"
_EITHER_SIDE = ' "“”«»‹›…—–'
_OPENING = frozenset(_OPENERS + _EITHER_SIDE + ".") - {"‘"}
_CLOSING = frozenset("".join(_BRACKETS) + _EITHER_SIDE + "」』,;:،؛፣፤、，；：" + END_MARKS)
_APOSTROPHES = frozenset("'‘’")
_DOUBTFUL = "?!:"
"""The sentence marks that some orthographies use as letters."""
_INSIDE = re.compile(rf"(?<![0-9.])[{_DOUBTFUL}](?=[^\W\d])")
_ONE_MARK = re.compile(r"\.+|-+|[?!]+|\S")


def marks_inside_words(records: Sequence[Record]) -> str:
    """Return those of `?`, `!` and `:` that are letters.

    They often stand before a letter, or end a word's morphemes where no sentence ends.
    """
    forms = {word.form for record in records for word in record.words}
    uses = {(form, mark) for form in forms for mark in _INSIDE.findall(form)}
    endings = {
        (word.form, word.morphemes[-1].form[-1:], word is record.words[-1])
        for record in records
        for word in record.words
        if word.morphemes
    }
    if not any(mark in (".", ",") for _, mark, _ in endings):  # or else all marks were copied
        uses |= {
            (form, mark)
            for form, mark, is_last in endings
            if mark in tuple(_DOUBTFUL) and mark in form and not (is_last and form.endswith(mark))
        }
    inside = Counter(mark for _, mark in uses)
    anywhere = {mark: sum(mark in form for form in forms) for mark in inside}
    return "".join(mark for mark, count in inside.items() if 4 * count > anywhere[mark])


def tokens(record: Record, letters: str, likely_letters: str) -> list[Token]:
    """Return a record's words and marks.

    `letters` are never split off a word. `likely_letters` are, where its morphemes lack them.
    """
    quoted = set() if record.is_tokenised else _quotation_marks(record.words)
    split: list[Token] = []
    for index, word in enumerate(record.words):
        if word.form.isalpha():
            split.append((word, True))
        elif is_mark(word.form.replace(" ", "")) and set(word.form).isdisjoint(letters):
            pieces = [word.form] if word.gloss or word.morphemes else _ONE_MARK.findall(word.form)
            split += ((replace(word, form=piece, is_mark=True), True) for piece in pieces)
        elif record.is_tokenised:
            split.append((word, True))
        else:
            is_last = index == len(record.words) - 1
            kept = letters + _letters_at_end(word, likely_letters, is_last)
            split += _split(word, kept, {side for side in (0, -1) if (index, side) in quoted})
    as_typed = _as_typed(split, record.text, letters) if record.text else None
    return as_typed or (list(_as_usual(split)) if record.is_tokenised else split)


def _letters_at_end(word: Word, likely_letters: str, is_last: bool) -> str:
    """Return the doubtful marks that are letters at the end of this word."""
    if not word.morphemes:
        return likely_letters
    last = word.morphemes[-1].form
    # Some projects copy a sentence's last mark to the morphemes.
    return "".join(m for m in _DOUBTFUL if m in last and (m in likely_letters or not is_last))


def _quotation_marks(words: list[Word]) -> set[tuple[int, int]]:
    """Find the pairs of apostrophes that are quotation marks: each word's index, and 0 or -1.

    The morphemes must lack both. Without morphemes, a stop or a comma must precede the second.
    """
    found: set[tuple[int, int]] = set()
    opened = None
    for index, word in enumerate(words):
        if _APOSTROPHES.isdisjoint(word.form):
            continue
        parts = "".join(morpheme.form for morpheme in word.morphemes)
        if word.form[0] in _APOSTROPHES and parts[:1] not in _APOSTROPHES:
            opened = index if opened is None or parts else opened
        form = word.form.rstrip(".,;?!")
        if opened is not None and form[-1:] in _APOSTROPHES:
            follows_stop = form[-2:-1] in (".", ",")
            if follows_stop or (parts and parts[-1] not in _APOSTROPHES):
                found |= {(opened, 0), (index, -1)}
                opened = None
    return found


def _split(word: Word, letters: str, quoted_sides: set[int]) -> Iterator[Token]:
    form, start, end = word.form, 0, len(word.form)
    opening = (_OPENING | _APOSTROPHES if 0 in quoted_sides else _OPENING).difference(letters)
    closing = (_CLOSING | _APOSTROPHES if -1 in quoted_sides else _CLOSING).difference(letters)
    while start < end - 1 and form[start] in opening:
        start += 1
    while end > start + 1 and form[end - 1] in closing:
        end -= 1
    for closer, opener in _BRACKETS.items():
        # Brackets around part of a word, or around a remark such as [laughs], stay with it.
        if form[end : end + 1] == closer and opener in form[start:end]:
            end += 1
        elif start and form[start - 1] == opener and closer in form[start:end]:
            start -= 1
        elif start and form[start - 1] + form[end : end + 1] == opener + closer == "[]":
            start, end = start - 1, end + 1
    before, after = form[:start], form[end:]
    yield from ((Word(mark, is_mark=True), False) for mark in _ONE_MARK.findall(before))
    yield _without(word, before, after), not after
    marks = _ONE_MARK.findall(after)
    yield from ((Word(mark, is_mark=True), i == len(marks)) for i, mark in enumerate(marks, 1))


def _without(word: Word, before: str, after: str) -> Word:
    """Take marks off a word, and off its morphemes and gloss if they were copied there."""

    def bare(text: str) -> str:
        return text.removeprefix(before).removesuffix(after) or text

    parts = [
        replace(part, form=bare(part.form), gloss=bare(part.gloss))
        if bare(part.form) != part.form
        else part
        for part in word.morphemes
        if part.form.strip(before + after)
    ]
    is_copied = after in (",", ".") or parts != list(word.morphemes)
    gloss = bare(word.gloss) if is_copied else word.gloss
    return replace(word, form=bare(word.form), gloss=gloss, morphemes=parts)


def _as_typed(split: list[Token], text: str, letters: str) -> list[Token] | None:
    """Take the spaces, and any marks that the words lack, from a text that has just these words."""
    lower, position = text.lower(), 0
    if len(lower) != len(text):
        return None
    result: list[Token] = []
    for word in (*(word for word, _ in split), None):
        form = word.form.lower() if word else "\0"
        while position < len(text) and not lower.startswith(form, position):
            mark = _ONE_MARK.match(text, position)
            position = mark.end() if mark else position + 1
            if mark and (mark[0][0] in letters or not is_mark(mark[0])):
                return None
            if mark:
                result.append((Word(mark[0], is_mark=True), text[position : position + 1] == " "))
        if word:
            position += len(form)
            following = text[position : position + 1]
            # An apostrophe that only the text has is as likely a letter.
            if position > len(text) or (following in _APOSTROPHES and not word.is_mark):
                return None
            result.append((word, following == " "))
    return result


def _as_usual(split: list[Token]) -> Iterator[Token]:
    """Join each mark to the word that it opens or closes, where the file keeps no spaces."""
    quotes, opens = 0, []
    for index, (word, _) in enumerate(split):
        if word.form == '"':
            quotes += 1
            follows_stop = index and split[index - 1][0].form in ".?!"
            quotes += 1 if quotes % 2 and follows_stop and index == len(split) - 1 else 0
        opens.append(word.is_mark and (word.form in _OPENERS or (word.form == '"' and quotes % 2)))
    for index, (word, _) in enumerate(split, 1):
        mark = split[index][0].form[0] if index < len(split) and split[index][0].is_mark else ""
        is_closed = mark in _CLOSING and mark not in "—–" and not opens[index]
        yield word, not (opens[index - 1] or is_closed)
