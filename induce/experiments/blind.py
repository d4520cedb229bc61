"""Training and parsing with the gold trees hidden."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import tee
from typing import TYPE_CHECKING, Any

from induce.ccg.derivation import Parse
from induce.corpus.sentence import NO_TAG, Sentence, without_tree
from induce.knowledge.constraints import Constraint
from induce.preferences import Preferences
from induce.settings import Settings

if TYPE_CHECKING:
    from induce.grammar import Grammar
    from induce.plain_text.classes import WordClasses


@dataclass(frozen=True)
class RunCorpus:
    """What a run works on. `train` and `test` are iterated more than once."""

    name: str
    train: Iterable[Sentence]
    test: Iterable[Sentence] | None
    tags: Mapping[str, str]
    """Each tag's universal tag."""
    classes: WordClasses | None = None
    """If given, these tag the words, and the corpus's own tags serve only for scoring."""
    trees: Sequence[Sentence] = ()
    """The only gold heads that training may see."""
    word_order: Sequence[str] = ()
    preferences: Preferences = field(default_factory=Preferences)
    """The fitted weights, which for a measurement never saw the language."""


def train_blind(
    corpus: RunCorpus, settings: Settings, constraints: Sequence[Constraint] = (), **options: Any
) -> Grammar:
    """Train with the gold trees hidden."""
    from induce.induction import induce_grammar

    sentences = blind(corpus.train, corpus.classes)
    trees = [retagged(own, corpus.classes) for own in corpus.trees]
    return induce_grammar(
        sentences,
        settings,
        tags=corpus.tags,
        constraints=constraints,
        trees=trees,
        word_order=corpus.word_order,
        preferences=corpus.preferences,
        **options,
    )


def parse_blind(
    grammar: Grammar,
    sentences: Iterable[Sentence],
    classes: WordClasses | None = None,
    **options: Any,
) -> Iterator[Parse]:
    """Hide the gold trees from the grammar, unless it is to keep them."""
    hidden, shown = tee(sentences)
    seen = (
        (retagged(own, classes) for own in hidden)
        if options.get("keep_heads")
        else blind(hidden, classes)
    )
    for parse, sentence in zip(grammar.parse(seen, **options), shown, strict=True):
        if NO_TAG in sentence.tags:
            given = parse.sentence
            sentence = replace(sentence, tags=given.tags, predicted_tags=given.predicted_tags)
        others = tuple(replace(other, sentence=sentence) for other in parse.alternatives)
        yield replace(parse, sentence=sentence, alternatives=others)


def blind(sentences: Iterable[Sentence], classes: WordClasses | None) -> Iterator[Sentence]:
    return map(classes.tag if classes else without_tree, sentences)


def retagged(sentence: Sentence, classes: WordClasses | None) -> Sentence:
    """With its tree, and with the words' classes for tags."""
    return (
        replace(sentence, tags=classes.tag(sentence).tags, features=None) if classes else sentence
    )
