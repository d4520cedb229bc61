"""The space of grammars for a corpus: everything that is fixed while inference runs."""

from copy import copy
from dataclasses import dataclass
from functools import cached_property

from induce.ccg.combinators import Rule, Symbol
from induce.hypotheses.families import Lexicon, WordRow, word_rows
from induce.hypotheses.sizes import capacity_for
from induce.hypotheses.vocabulary import TagSet, Vocabulary
from induce.maths import Rules, Structure
from induce.preferences.constraints import Constraint
from induce.preferences.span_bias import SpanBias


@dataclass(frozen=True)
class GrammarSpace:
    tagset: TagSet
    vocabulary: Vocabulary
    symbols: tuple[Symbol, ...]
    rules: tuple[Rule, ...]
    span_bias: SpanBias
    structure: Structure
    lexicon: Lexicon
    constraints: tuple[Constraint, ...] = ()

    def with_span_bias(self, span_bias: SpanBias) -> "GrammarSpace":
        other = copy(self)  # unlike `replace`, this keeps the cached properties
        object.__setattr__(other, "span_bias", span_bias)
        return other

    @cached_property
    def word_rows(self) -> tuple[WordRow, ...]:
        return word_rows(self.vocabulary, self.lexicon)

    @cached_property
    def chart_rules(self) -> Rules:
        """The rules, padded to one of a few sizes so that grammars share their compiled chart."""
        rules = self.structure.rules
        return rules.padded(capacity_for(rules.capacity))
