"""Training and parsing with the gold trees hidden."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import tee
from typing import TYPE_CHECKING, Any

from induce.ccg.derivation import Parse
from induce.corpus.annotations import Annotations
from induce.corpus.sentence import NO_TAG, Sentence, without_tree
from induce.preferences import Preferences
from induce.preferences.constraints import Constraint
from induce.settings import Settings
from induce.tagging.corrected_classes import CorrectedClasses
from induce.tagging.plain_text import with_guesses
from induce.tagging.tagger import has_given_tags

if TYPE_CHECKING:
    from induce.grammar.grammar import Grammar
    from induce.tagging.classes import WordClasses

Retag = Callable[[Sentence], Sentence]
"""Gives the tags that the model sees. The corpus's own then serve only for scoring."""


@dataclass(frozen=True)
class RunCorpus:
    """What a run works on. `train` and `test` are iterated more than once."""

    name: str
    train: Iterable[Sentence]
    test: Iterable[Sentence] | None
    tags: Mapping[str, str]
    """Each tag's universal tag."""
    annotations: Annotations = field(default_factory=Annotations)
    """The only gold heads that training may see."""
    word_order: Sequence[str] = ()
    preferences: Preferences = field(default_factory=Preferences)
    """The fitted weights, which for a measurement never saw the language."""
    classes: WordClasses | None = None
    """The word classes of a run from seed words."""
    retag_for_training: Retag | None = None
    retag_for_parsing: Retag | None = None

    def from_seeds(self, classes: WordClasses, seeds: Iterable[str]) -> RunCorpus:
        """Tag by word classes. Any corrected tags name the classes, and the tagger learns both."""
        tags, training, parsing = classes.tags, classes.tag, classes.tag
        if any(map(has_given_tags, self.annotations)):
            corrected = CorrectedClasses(classes, self.annotations, seeds)
            tags, training, parsing = corrected.tags, corrected.tag, without_tags
        return replace(
            self, tags=tags, classes=classes, retag_for_training=training, retag_for_parsing=parsing
        )


def train_blind(
    corpus: RunCorpus, settings: Settings, constraints: Sequence[Constraint] = (), **options: Any
) -> Grammar:
    """Train with the gold trees hidden."""
    from induce.training.stages import induce_grammar

    return induce_grammar(
        blind(corpus.train, corpus.retag_for_training),
        settings,
        tags=corpus.tags,
        constraints=constraints,
        trees=corpus.annotations,
        word_order=corpus.word_order,
        preferences=corpus.preferences,
        **options,
    )


def parse_blind(
    grammar: Grammar, sentences: Iterable[Sentence], retag: Retag | None = None, **options: Any
) -> Iterator[Parse]:
    """Parse with the tags of `retag`, and show the corpus's own where it has them."""
    sentences = map(grammar.annotations.resplit, sentences)
    if retag is None:
        yield from grammar.parse(sentences, **options)
        return
    hidden, shown = tee(map(grammar.annotations.applied, sentences))
    parses = grammar.parse((_retagged(sentence, retag) for sentence in hidden), **options)
    for parse, sentence in zip(parses, shown, strict=True):
        yield parse.about(with_guesses(sentence, parse.sentence), parse.taught)


def blind(sentences: Iterable[Sentence], retag: Retag | None) -> Iterator[Sentence]:
    bare = map(without_tree, sentences)
    return (_retagged(sentence, retag) for sentence in bare) if retag else bare


def without_tags(sentence: Sentence) -> Sentence:
    """A `Retag` that leaves all the tagging to the grammar."""
    return Sentence(sentence.words, (NO_TAG,) * len(sentence))


def _retagged(sentence: Sentence, retag: Retag) -> Sentence:
    tags = retag(sentence).tags
    return replace(
        sentence, tags=tags, features=None, lemmas=None, fine_tags=None, guessed_tags=None
    )
