"""Fill in the tags that sentences lack."""

from collections.abc import Sequence
from dataclasses import replace

from induce.corpus.sentence import NO_TAG, Sentence
from induce.system.errors import InputError
from induce.tagging.classes import WordClasses
from induce.tagging.tagger import Tagger


def fill_tags(tagger: Tagger | WordClasses | None, sentences: Sequence[Sentence]) -> list[Sentence]:
    """Give each word without a tag the tagger's. Every cell that is given stays."""
    result = list(sentences)
    lacking = [index for index, sentence in enumerate(result) if NO_TAG in sentence.tags]
    if not lacking:
        return result
    tagged = require_tagger(tagger).tag_all([result[index].words for index in lacking])
    for index, guess in zip(lacking, tagged, strict=True):
        result[index] = with_guesses(result[index], guess)
    return result


def with_guesses(sentence: Sentence, guess: Sentence) -> Sentence:
    """Fill the missing tags, and those words' missing features, from another tagging."""
    if NO_TAG not in sentence.tags:
        return sentence
    blank = (NO_TAG,) * len(sentence)
    tags, guessed = list(sentence.tags), list(sentence.guessed_tags or blank)
    features = list(sentence.features or blank)
    for index, tag in enumerate(sentence.tags):
        if tag == NO_TAG:
            tags[index] = guessed[index] = guess.tags[index]
            if guess.features and features[index] == "_":
                features[index] = guess.features[index]
    return replace(
        sentence,
        tags=tuple(tags),
        guessed_tags=tuple(guessed),
        features=tuple(features) if sentence.features or guess.features else None,
    )


def require_tagger(tagger: Tagger | WordClasses | None) -> Tagger | WordClasses:
    if tagger is None:
        raise InputError(
            "This grammar has no tagger, so it cannot parse plain text. Train it again to get one, "
            "or give each word its tag, as in dogs/NOUN bark/VERB."
        )
    return tagger
