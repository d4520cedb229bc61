"""Fill in the tags and features that sentences lack."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from induce.corpus.sentence import NO_TAG, Sentence, with_guesses
from induce.system.errors import InputError
from induce.tagging.classes import WordClasses
from induce.tagging.evidence.encoding import glosses_of
from induce.tagging.glosses import ud_features
from induce.tagging.perceptron import Perceptron
from induce.tagging.tagger import Tagger

AnyTagger = Tagger | Perceptron | WordClasses

_features_of_gloss = lru_cache(1 << 16)(ud_features)


def fill_tags(tagger: AnyTagger | None, sentences: Sequence[Sentence]) -> list[Sentence]:
    """Give each word without a tag the tagger's. Every cell that is given stays."""
    result = list(map(with_gloss_features, sentences))
    lacking = [index for index, sentence in enumerate(result) if NO_TAG in sentence.tags]
    if not lacking:
        return result
    if tagger is None:
        raise InputError(
            "This grammar has no tagger, so it cannot parse plain text. Train it again to get one, "
            "or give each word its tag, as in dogs/NOUN bark/VERB."
        )
    untagged = [result[index] for index in lacking]
    if isinstance(tagger, Tagger):
        tagged = tagger.tag(untagged)
    else:
        tagged = list(map(with_guesses, untagged, tagger.tag_all([s.words for s in untagged])))
    for index, sentence in zip(lacking, tagged, strict=True):
        result[index] = sentence
    return result


def with_gloss_features(sentence: Sentence) -> Sentence:
    """Give a sentence that has no features those that its glosses spell out."""
    if sentence.features or not (sentence.glosses or sentence.morpheme_glosses):
        return sentence
    features = tuple(map(_features_of_gloss, glosses_of(sentence)))
    return sentence if set(features) == {"_"} else replace(sentence, features=features)
