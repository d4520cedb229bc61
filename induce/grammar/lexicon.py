"""The lexicon that a grammar shows: that of its derivations, or where it has none the chart's."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from induce.corpus.orthography import spelling
from induce.grammar.derived import DerivedGrammar
from induce.grammar.inspection import summarise
from induce.grammar.intervals import Key, WordUses, category_given, chart_word_uses
from induce.grammar.summary import Order, Summary
from induce.hypotheses.grammar_space import GrammarSpace
from induce.inference.posterior import Posterior


@dataclass(frozen=True)
class ShownLexicon:
    """Only a sample of a large text is derived. A word outside it keeps the chart's categories."""

    space: GrammarSpace
    posterior: Posterior
    derived: DerivedGrammar | None

    def summary(self, word_order: tuple[Order, ...]) -> Summary:
        of_chart = summarise(self.space, self.posterior, word_order)
        if not self.derived:
            return of_chart
        others = (
            replace(e, from_chart=True) for e in of_chart.entries if e.word in self._underived
        )
        entries = sorted([*self.derived.entries(), *others], key=lambda entry: -entry.count)
        sticks, changes = tuple(self.derived.sticks), tuple(self.derived.type_changes())
        return Summary(tuple(entries), word_order, sticks, changes)

    def category_given(self, by: str, least: float) -> dict[Key, tuple[float, float, float]]:
        of_chart = chart_word_uses(self.space, self.posterior)
        if not self.derived:
            return category_given(of_chart, by, least)
        derived = self.derived.word_uses(self.space.constraints)
        table = category_given(derived, by, least, self.posterior.diagnostics["taught"]["trees"])
        if by == "word" and self._underived:
            table |= category_given(map(self._without_derived, of_chart), by, least)
        return table

    @cached_property
    def _underived(self) -> set[str]:
        assert self.derived
        known = {spelling(word) for words in self.derived.words for word in words}
        return {word for _, word in self.space.vocabulary.entries if spelling(word) not in known}

    def _without_derived(self, row: WordUses) -> WordUses:
        is_underived = np.fromiter(map(self._underived.__contains__, row.words), bool)
        return row._replace(allowed=row.allowed & is_underived)
