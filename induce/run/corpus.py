"""The text of a run, and training on it with its gold trees hidden."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from induce.corpus.annotations import Annotations
from induce.corpus.sentence import Sentence, without_tree
from induce.preferences import Preferences
from induce.preferences.constraints import Constraint
from induce.settings import Settings

if TYPE_CHECKING:
    from induce.grammar.grammar import Grammar
    from induce.tagging.classes import WordClasses


@dataclass(frozen=True)
class RunCorpus:
    """What a run works on. `train` and `test` are iterated more than once."""

    name: str
    train: Iterable[Sentence]
    test: Iterable[Sentence] | None
    annotations: Annotations = field(default_factory=Annotations)
    """The only gold heads that training may see."""
    word_order: Sequence[str] = ()
    constraints: Sequence[Constraint] = ()
    preferences: Preferences = field(default_factory=Preferences)
    """The fitted weights, which for a measurement never saw the language."""
    tags: Mapping[str, str] | None = None
    """Each tag's universal tag."""
    classes: WordClasses | None = None
    """The word classes of a run from seed words. The corpus's tags then serve only for scoring."""

    def induce_grammar(self, settings: Settings, **options: Any) -> Grammar:
        from induce.training.stages import induce_grammar

        return induce_grammar(
            map(without_tree, self.train),
            settings,
            tags=self.tags,
            classes=self.classes,
            constraints=self.constraints,
            trees=self.annotations,
            word_order=self.word_order,
            preferences=self.preferences,
            **options,
        )
