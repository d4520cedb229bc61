"""A learner that takes in one correction at a time."""

from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from induce.corpus.orthography import spelling
from induce.corpus.sentence import Sentence
from induce.corpus.word_list import Entry
from induce.grammar.grammar import Grammar
from induce.settings import Settings
from induce.training.checks import add_trees, as_entries, checked_annotations
from induce.training.stages import induce_grammar
from induce.training.warm import WarmStart

WordList = Path | str | Mapping[str, str] | Iterable[Entry]


class Learner:
    """Trains as `induce_grammar` does, with its arguments, and then goes on learning.

    `teach` updates the tagger and the arc model in under a second. `retrain` starts over from all
    that was taught, which also updates the lexicon, the word order and the calibration.
    """

    grammar: Grammar
    """The grammar as it stands. Each update makes a new one, and leaves the old one as it was."""

    def __init__(
        self,
        sentences: Iterable[Sentence],
        settings: Settings = Settings(),  # noqa: B008
        *,
        trees: Iterable[Sentence] = (),
        word_list: WordList = (),
        **options: Any,
    ) -> None:
        self._text, self._word_list = list(sentences), as_entries(word_list)
        self._annotations = checked_annotations(trees)
        self._train = partial(induce_grammar, self._text, settings, **options)
        self.retrain()

    def teach(self, *trees: Sentence, words: WordList = ()) -> Grammar:
        """Take in corrected sentences, whole or in part, and tagged words. Later cells count."""
        annotations, entries = self._annotations.copy(), as_entries(words)
        add_trees(annotations, trees)
        relisted = {spelling(entry.form) for entry in entries}
        kept = [entry for entry in self._word_list if spelling(entry.form) not in relisted]
        learned = self._start.learn(list(annotations), kept + entries, self._text)
        self._annotations, self._word_list = annotations, kept + entries
        self.grammar = learned.with_parts(annotations=annotations)
        return self.grammar

    def retrain(self) -> Grammar:
        """Train afresh, which takes as long as a run."""
        self.grammar = self._train(trees=self._annotations, word_list=self._word_list)
        self._start = WarmStart(self.grammar)
        return self.grammar
