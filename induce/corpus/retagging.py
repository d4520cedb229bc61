"""Read a sentence that has both UPOS and XPOS in the tags that a grammar knows."""

from collections.abc import Mapping
from dataclasses import replace

from induce.corpus.conllu_lines import as_xpos
from induce.corpus.sentence import Sentence
from induce.corpus.tag_names import UNIVERSAL, UNKNOWN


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


def _choose(tag: str, fine: str, tag_map: Mapping[str, str]) -> str:
    if tag in UNIVERSAL and fine in tag_map:
        return fine if tag_map[fine].replace(UNKNOWN, "X") == tag else tag
    if tag in tag_map or as_xpos(tag) != as_xpos(fine):
        return tag
    # Basque's fine tags start with the coarse one: ADI_SIN.
    return next((name for name in (fine, fine.partition("_")[0]) if name in tag_map), tag)
