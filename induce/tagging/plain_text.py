"""Read plain text a passage at a time, and text that is typed with its tags."""

import logging
from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import replace

from induce.corpus.sentence import Sentence
from induce.readers.source import CorpusFile
from induce.system.errors import InputError
from induce.system.text import counted
from induce.tagging.wrapping import ends_with_stop

log = logging.getLogger("induce")

_LETTERS_AT_ONCE = 50_000


def typed_with_tags(text: str, tags: Container[str]) -> list[Sentence]:
    """Read text in which every word has one of `tags`, as `dogs/NOUN` has. Other text gives []."""
    if not text.strip():
        raise InputError("The text has no words. Type a sentence.")
    if all("/" in word[1:] and word.rpartition("/")[2].upper() in tags for word in text.split()):
        return [Sentence.from_text(line) for line in text.splitlines() if line.strip()]
    return []


def read_prose(
    lines: Iterable[tuple[int, str]], file: CorpusFile, tag: Callable[[str], list[Sentence]]
) -> Iterator[Sentence]:
    """The sentences of a plain-text file's lines. `tag` splits and tags a passage at a time."""
    count = 0
    for passage in _passages(lines):
        file.check(passage)
        place, text = file.place(passage[0][0]), "\n".join(line for _, line in passage)
        try:
            tagged = tag(text) if text.strip() else []
        except InputError as error:
            raise InputError(f"{place}: {error}") from None
        yield from (replace(sentence, place=place) for sentence in tagged)
        count += len(tagged)
    log.info("Read %s as plain text: %s.", file.name, counted(count, "sentence"))


def _passages(lines: Iterable[tuple[int, str]]) -> Iterator[list[tuple[int, str]]]:
    """Group lines into passages, each ending with a paragraph or a sentence where that can be.

    A short rest stays with the passage before it: alone, it might not show whether it is wrapped.
    """
    before: list[tuple[int, str]] = []
    passage: list[tuple[int, str]] = []
    size = 0
    for number, line in lines:
        passage.append((number, line))
        size += len(line) + 1
        if size > _LETTERS_AT_ONCE and (
            not line.strip() or ends_with_stop(line) or size > 4 * _LETTERS_AT_ONCE
        ):
            if before:
                yield before
            before, passage, size = passage, [], 0
    if before or passage:
        yield before + passage
