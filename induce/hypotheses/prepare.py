"""Encode a corpus, and gather the settings and knowledge that its space of grammars needs."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain

from induce.corpus.sentence import Sentence
from induce.corpus.tagsets import universal_tags
from induce.heads import SCHEMES
from induce.hypotheses.build import SpaceBuilder
from induce.hypotheses.concentrations import CLASSED_TAG_ALPHA, Concentrations, alpha_for
from induce.hypotheses.training_set import encode
from induce.hypotheses.vocabulary import TagSet
from induce.preferences import Preferences
from induce.preferences.constraints import Constraint
from induce.preferences.universal import Universal
from induce.preferences.weights import Minimal
from induce.preferences.word_order import Facts
from induce.settings import Settings


def prepare(
    sentences: Iterable[Sentence],
    settings: Settings,
    tags: Mapping[str, str] | None = None,
    constraints: Sequence[Constraint] = (),
    preferences: Preferences | None = None,
    word_order: Facts | None = None,
    trees: Sequence[Sentence] = (),
) -> SpaceBuilder:
    if tags is None:
        sentences = list(sentences) if isinstance(sentences, Iterator) else sentences
        tags = universal_tags(chain(sentences, trees))
    if SCHEMES[settings.heads].auxiliaries_are_verbs:
        tags = {tag: "VERB" if universal == "AUX" else universal for tag, universal in tags.items()}
    tagset = TagSet(dict(tags), settings.knowledge)
    corpus = encode(map(tagset.read, sentences), settings.max_length, map(tagset.read, trees))
    is_minimal = settings.knowledge == "minimal"
    priors = Concentrations(
        settings.sharing,
        settings.alpha or alpha_for(corpus.words),
        smoothing=settings.smoothing,
        alpha_of_words=settings.alpha,
        alpha_of_tags=settings.alpha or (None if is_minimal else CLASSED_TAG_ALPHA),
    )
    knowledge = Minimal() if is_minimal else Universal(preferences or Preferences(), corpus.cues)
    return SpaceBuilder(corpus, tagset, knowledge, priors, tuple(constraints), word_order or {})
