"""Read a sentence that has both UPOS and XPOS in the tags that a grammar knows."""

import re
from collections.abc import Mapping
from dataclasses import replace

from induce.corpus.conllu_lines import as_xpos
from induce.corpus.review import given_cells, is_unchecked
from induce.corpus.sentence import NO_TAG, Sentence
from induce.corpus.tag_names import UNIVERSAL, UNKNOWN

_CLASS_TAG = re.compile(r"(?:(NOUN|VERB|CCONJ)|X)-[0-9]+")


def in_tagset(sentence: Sentence, tag_map: Mapping[str, str]) -> Sentence:
    """Give each word whichever of its two tags suits a grammar with this map to universal tags.

    An XPOS that the grammar has is taken if it agrees with UPOS. Otherwise UPOS stays.
    """
    if sentence.fine_tags is None:
        return sentence
    pairs = list(zip(sentence.tags, sentence.fine_tags, strict=True))
    spelled = {as_xpos(tag): tag for tag in tag_map if " " in tag}
    chosen = {
        (tag, fine): _choose(tag, spelled.get(fine.upper(), fine.upper()), tag_map)
        for tag, fine in set(pairs)
    }
    tags = tuple(map(chosen.__getitem__, pairs))
    if tags == sentence.tags:
        return sentence
    guessed = sentence.guessed_tags and tuple(
        new if guess == old else guess
        for guess, old, new in zip(sentence.guessed_tags, sentence.tags, tags, strict=True)
    )
    return replace(sentence, tags=tags, guessed_tags=guessed)


def without_class_numbers(sentence: Sentence) -> Sentence:
    """Read `NOUN-3` as NOUN, and `X-3` as no tag: another run numbers its classes differently."""
    if not any(map(_CLASS_TAG.fullmatch, sentence.tags)):
        return sentence
    given = given_cells(sentence)
    if is_unchecked(sentence) and not given.has_arcs:
        return sentence
    tags = [
        (match[1] or NO_TAG) if (match := _CLASS_TAG.fullmatch(tag)) else tag for tag in given.tags
    ]
    return replace(given, tags=tuple(tags))


def _choose(tag: str, fine: str, tag_map: Mapping[str, str]) -> str:
    if tag in UNIVERSAL and fine in tag_map:
        return fine if tag_map[fine].replace(UNKNOWN, "X") == tag else tag
    if tag in tag_map or as_xpos(tag) != as_xpos(fine):
        return tag
    # Basque's fine tags start with the coarse one: ADI_SIN.
    return next((name for name in (fine, fine.partition("_")[0]) if name in tag_map), tag)
