"""Text without tags, made ready for a grammar by the tagger that it holds."""

import logging
from collections.abc import Callable, Container, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path

from induce.corpus.sentence import NO_TAG, Sentence
from induce.plain_text import tokens
from induce.plain_text.tagger import Tagger
from induce.system.errors import InputError
from induce.system.text import checked_lines, counted, display_name

log = logging.getLogger("induce")

_LETTERS_AT_ONCE, _WIDEST_GAP = 50_000, 1_000


def read_typed(tagger: Tagger | None, text: str, tags: Container[str]) -> list[Sentence]:
    """Text in which every word already has one of `tags`, as in `dogs/NOUN`, keeps them."""
    if not text.strip():
        raise InputError("The text has no words. Type a sentence.")
    if all("/" in own[1:] and own.rpartition("/")[2].upper() in tags for own in text.split()):
        return [Sentence.from_text(line) for line in text.splitlines() if line.strip()]
    tagger = needed(tagger)
    return list(_spaced(tagger.tag(list(tokens.sentences(text, tagger.forms))), text))


def _spaced(sentences: list[Sentence], text: str) -> Iterator[Sentence]:
    """With CoNLL-U lines that say where `text` has no space, so that output spells it as typed."""
    end = 0
    for own in sentences:
        lines = []
        for number, row in enumerate(
            zip(own.words, own.tags, own.features or "_" * len(own), strict=True), 1
        ):
            start = text.find(row[0], end, end + len(row[0]) + _WIDEST_GAP)
            end = end if start < 0 else start + len(row[0])
            is_joined = start >= 0 and number < len(own) and text[end : end + 1].strip()
            misc = "SpaceAfter=No" if is_joined else "_"
            lines.append("{}\t{}\t_\t{}\t_\t{}\t_\t_\t_\t{}".format(number, *row, misc))
        yield replace(own, source=tuple(lines))


def read_prose(
    path: Path, encoding: str, tag: Callable[[str], list[Sentence]]
) -> Iterator[Sentence]:
    """A plain-text file, some paragraphs at a time."""
    first, lines, size, count = 1, [], 0, 0
    for number, line in chain(checked_lines(path, encoding), [(0, "")]):
        lines.append(line)
        size += len(line)
        if not number or size > _LETTERS_AT_ONCE * (1 if not line.strip() else 4):
            place, text = f"{display_name(path)}, line {first}", "\n".join(lines)
            try:
                found = tag(text) if text.strip() else []
            except InputError as error:
                raise InputError(f"{place}: {error}") from None
            yield from (replace(own, place=place) for own in found)
            first, lines, size, count = number + 1, [], 0, count + len(found)
    log.info(
        "Read %s as plain text: %s, with predicted tags.",
        display_name(path),
        counted(count, "sentence"),
    )


def tag_untagged(tagger: Tagger | None, sentences: list[Sentence]) -> list[Sentence]:
    """Sentences with no tag at all get the tagger's, and keep what else they have."""
    bare = [at for at, own in enumerate(sentences) if set(own.tags) == {NO_TAG}]
    result = list(sentences)
    for at, found in zip(
        bare, needed(tagger).tag([result[at].words for at in bare]) if bare else (), strict=True
    ):
        features = (
            result[at].features if set(result[at].features or "_") != {"_"} else found.features
        )
        result[at] = replace(result[at], tags=found.tags, features=features, predicted_tags=True)
    return result


def needed(tagger: Tagger | None) -> Tagger:
    if tagger is None:
        raise InputError(
            "This grammar has no tagger, so it cannot parse plain text. Train it again to get one, "
            "or give each word its tag, as in dogs/NOUN bark/VERB."
        )
    return tagger
