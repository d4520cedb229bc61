"""Set a record's punctuation apart from its words."""

from collections.abc import Iterator
from dataclasses import replace

from induce.corpus.orthography import END_MARKS, is_mark
from induce.readers.interlinear.record import Record, Word

Token = tuple[Word, bool]
"""A word or a mark, and whether a space follows it."""

_OPENING = '([{（「『«‹„“"¿¡'
_CLOSING = ')]}）」』»›”",;…،؛፣፤、，；：' + END_MARKS


def tokens(record: Record, letters: str) -> list[Token]:
    return [token for word in record.words for token in _split(word, record, letters)]


def _split(word: Word, record: Record, letters: str) -> Iterator[Token]:
    form = word.form
    if record.is_tokenised or is_mark(form):
        yield word, True
        return
    core = form.lstrip("".join(set(_OPENING) - set(letters)))
    before = form[: len(form) - len(core)]
    core = core.rstrip("".join(set(_CLOSING) - set(letters)))
    after = form[len(before) + len(core) :]
    yield from ((Word(mark, is_mark=True), False) for mark in before)
    yield replace(word, form=core), not after
    yield from ((Word(mark, is_mark=True), i == len(after)) for i, mark in enumerate(after, 1))
