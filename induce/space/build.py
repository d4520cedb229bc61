"""The space of grammars for a corpus: everything that is fixed before inference starts."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from induce.ccg.category import Category
from induce.ccg.combinators import Rule, Symbol, build_rules
from induce.ccg.lexicon import induce_lexicon
from induce.knowledge.constraints import Constraint
from induce.knowledge.span_bias import SpanBias
from induce.knowledge.weights import KNOWLEDGE, Minimal
from induce.maths import Rules, Structure
from induce.space.concentrations import Concentrations
from induce.space.families import Lexicon, WordRow, build_structure, word_rows
from induce.space.sizes import room_for
from induce.space.training_set import EncodedCorpus
from induce.space.vocabulary import Reader, Vocabulary
from induce.system.errors import InputError

log = logging.getLogger("induce")


@dataclass(frozen=True)
class GrammarSpace:
    reader: Reader
    vocabulary: Vocabulary
    symbols: tuple[Symbol, ...]
    rules: tuple[Rule, ...]
    span_bias: SpanBias
    structure: Structure
    lexicon: Lexicon

    @cached_property
    def word_rows(self) -> tuple[WordRow, ...]:
        return word_rows(self.vocabulary, self.lexicon)

    @cached_property
    def chart_rules(self) -> Rules:
        """The rules, padded to one of a few sizes so that grammars share their compiled chart."""
        rules = self.structure.rules
        return rules.padded(room_for(rules.room))


def lay_out_space(
    corpus: EncodedCorpus,
    reader: Reader,
    priors: Concentrations,
    constraints: Sequence[Constraint] = (),
) -> GrammarSpace:
    knowledge, vocabulary = KNOWLEDGE[reader.knowledge], corpus.vocabulary
    lexicon = _constrain(_induce(corpus, knowledge), vocabulary, constraints)
    lexical = {
        knowledge.symbol(category, terminal.word_class)
        for terminal, categories in zip(vocabulary.terminals, lexicon, strict=True)
        for category in categories
    }
    symbols, rules = build_rules(lexical, knowledge)
    known = {symbol._replace(primary=False) for symbol in symbols}
    if not rules:
        raise InputError(
            "No two categories combine. The training sentences need nouns and verbs side by side: "
            "check the tags and constraints, or raise --max-length."
        )
    lexicon = [
        {
            c: own
            for c, own in categories.items()
            if knowledge.symbol(c, terminal.word_class) in known
        }
        for terminal, categories in zip(vocabulary.terminals, lexicon, strict=True)
    ]
    structure = build_structure(
        symbols, rules, vocabulary, corpus.word_counts, lexicon, knowledge, priors
    )
    return GrammarSpace(
        reader, vocabulary, tuple(symbols), tuple(rules), knowledge.span_bias, structure, lexicon
    )


def _induce(corpus: EncodedCorpus, knowledge: Minimal) -> list[dict[Category, float]]:
    """Each terminal's categories, with the weight that prior knowledge gives them."""
    terminals = corpus.vocabulary.terminals
    seeds = {terminal: knowledge.seeds(terminal.word_class) for terminal in terminals}
    induced = induce_lexicon(seeds, corpus.neighbours)
    return [
        {
            category: weight
            for category in sorted(induced[terminal], key=str)
            if (weight := knowledge.category(category, terminal.word_class)) > 0
        }
        for terminal in terminals
    ]


def _constrain(
    weights: Sequence[Mapping[Category, float]],
    vocabulary: Vocabulary,
    constraints: Sequence[Constraint],
) -> Lexicon:
    """Spread the weights over each terminal's words. A word's ruling overrides its tag's."""
    lexicon = [
        {category: np.full(len(words), weight) for category, weight in own.items()}
        for own, words in zip(weights, vocabulary.words, strict=True)
    ]
    for constraint in sorted(constraints, key=lambda c: (c.kind == "word", not c.fix)):
        matched = False
        for terminal, words, own in zip(
            vocabulary.terminals, vocabulary.words, lexicon, strict=True
        ):
            if constraint.kind == "tag" and terminal.tag == constraint.name.upper():
                where: slice | int = slice(None)
            elif (
                constraint.kind == "word" and (terminal, constraint.name.lower()) in vocabulary.rows
            ):
                where = words.index(constraint.name.lower())
            else:
                continue
            matched = True
            for category in list(own) if constraint.fix else []:
                own[category][where] = 0
            for category in constraint.categories:
                own.setdefault(category, np.zeros(len(words)))[where] = constraint.fix
        if not matched:
            log.warning(
                "The training sentences have no %s '%s', so its constraint does nothing.",
                constraint.kind,
                constraint.name,
            )
    return [{cat: factors for cat, factors in own.items() if factors.any()} for own in lexicon]
