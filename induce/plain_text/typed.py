"""Text without tags, made ready for a grammar by the tagger that it holds."""

from collections.abc import Container
from dataclasses import replace

from induce.corpus.sentence import NO_TAG, Sentence
from induce.plain_text import tokens
from induce.plain_text.tagger import Tagger
from induce.system.errors import InputError


def read_typed(tagger: Tagger | None, text: str, tags: Container[str]) -> list[Sentence]:
    """Text in which every word already has one of `tags`, as in `dogs/NOUN`, keeps them."""
    if not text.strip():
        raise InputError("The text has no words. Type a sentence.")
    if all("/" in own[1:] and own.rpartition("/")[2].upper() in tags for own in text.split()):
        return [Sentence.from_text(line) for line in text.splitlines() if line.strip()]
    tagger = needed(tagger)
    return tagger.tag(list(tokens.sentences(text, tagger.forms)))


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
