"""The text of a run, and training on it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from induce.corpus.annotations import Annotations
from induce.corpus.sentence import Sentence, without_tags
from induce.corpus.word_list import Entry
from induce.preferences import Preferences
from induce.preferences.constraints import Constraint
from induce.settings import Settings
from induce.tagging.evidence.profile import DIMENSIONS

if TYPE_CHECKING:
    from induce.grammar.grammar import Grammar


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
    word_list: Sequence[Entry] = ()
    hides_tags: bool = False
    """Whether the corpus's tags serve only for scoring, as in a run from seed words."""
    letters: str = ""
    dimensions: int = DIMENSIONS

    def induce_grammar(self, settings: Settings, **options: Any) -> Grammar:
        from induce.training.stages import induce_grammar

        return induce_grammar(
            map(without_tags, self.train) if self.hides_tags else self.train,
            settings,
            tags=self.tags,
            word_list=self.word_list,
            letters=self.letters,
            dimensions=self.dimensions,
            constraints=self.constraints,
            trees=self.annotations,
            word_order=self.word_order,
            preferences=self.preferences,
            **options,
        )
