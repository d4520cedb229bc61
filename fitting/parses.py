"""Parse training sentences with a grammar that was learned from the treebank's other sentences."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from fitting.preferences import up_to
from induce import Sentence, Settings
from induce.corpus.relations import base
from induce.corpus.sentence import without_tree
from induce.derivations.parser import ChartParser
from induce.derivations.pieces import ChartParse
from induce.grammar.inspection import is_head_final
from induce.hypotheses.prepare import prepare
from induce.inference.fit import fit
from induce.inference.supervision import Supervision
from induce.maths import hdp
from induce.preferences import Preferences
from induce.readers.treebanks import Treebank
from induce.trees.words import Words

TREE_WORDS, TEXT_WORDS = 4_000, 20_000


class ParsedTreebank(NamedTuple):
    """Some sentences of one language, as a grammar parsed them and as they were annotated."""

    parses: list[ChartParse]
    """There are none for the model that does without the chart."""
    trees: list[Sentence]
    head_final: bool
    text: list[Sentence]
    """The other sentences, from which the grammar was learned."""

    def first(self, words: int) -> "ParsedTreebank":
        count = up_to(words, self.trees)
        return self._replace(parses=self.parses[:count], trees=self.trees[:count])


def words_of(languages: Sequence[ParsedTreebank]) -> Words:
    if parses := [parse for language in languages for parse in language.parses]:
        return Words.of_chart(parses, str)
    return Words([without_tree(tree) for language in languages for tree in language.trees], str)


def unparsed(treebank: Treebank) -> ParsedTreebank:
    trees, text = split(treebank)
    return ParsedTreebank([], trees, False, list(map(without_tree, text)))


def split(treebank: Treebank) -> tuple[list[Sentence], list[Sentence]]:
    """Draw the training sentences to parse, and the ones to learn from."""
    order = np.random.default_rng(1).permutation(len(treebank.train))
    shuffled = [treebank.train[index] for index in order]
    held = min(up_to(TREE_WORDS, shuffled), len(shuffled) // 2)
    trees = [replace(s, relations=tuple(map(base, s.given_relations))) for s in shuffled[:held]]
    return trees, shuffled[held:][: up_to(TEXT_WORDS, shuffled[held:])]


def parse_treebank(treebank: Treebank, preferences: Preferences | None) -> ParsedTreebank:
    """Learn a grammar from part of the text, and parse another. No `preferences` means minimal."""
    trees, text = split(treebank)
    text = list(map(without_tree, text))
    settings = Settings(heads=treebank.heads, knowledge="universal" if preferences else "minimal")
    builder = prepare(text, settings, preferences=preferences)
    space, posterior = fit(builder, Supervision(), settings, hdp.prior)
    parser = ChartParser(space, posterior.means(space.structure), settings)
    parses = parser(list(map(without_tree, trees)))
    return ParsedTreebank(parses, trees, is_head_final(space, posterior), text)
