"""Bring a grammar's tagger and arc model up to date, in a time that the text hardly changes."""

from collections.abc import Hashable, Iterable, Sequence

from induce.corpus.retagging import in_tagset
from induce.corpus.sentence import Sentence, without_tree
from induce.corpus.word_list import Entry
from induce.derivations.pieces import ChartParse
from induce.grammar.grammar import Grammar
from induce.tagging.filling import fill_tags
from induce.tagging.tagger import Tagger
from induce.training.tagger_update import updated_tagger
from induce.trees.updating import updated
from induce.trees.words import Words

FITTED_WORDS, ANCHOR_WORDS, READ_WORDS = 1_500, 1_000, 20_000
"""The most words of new trees that weights are fitted to, of trained ones that hold the weights
back, and of all that the network reads."""


class WarmStart:
    """A trained grammar, from which each update starts afresh, so that a tree can be taken back."""

    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar
        self._trained = set(map(_cells, grammar.annotations))
        self._parses: dict[Sentence, ChartParse] = {}

    def learn(
        self, trees: Sequence[Sentence], word_list: Sequence[Entry], text: Sequence[Sentence]
    ) -> Grammar:
        """The grammar with all these trees, oldest first, and listed words taken in.

        `trees` hold only cells that a person gave. The grammar's `annotations` stay as they were.
        """
        grammar, tagger = self.grammar, self.grammar.tagger
        is_new = [_cells(tree) not in self._trained for tree in trees]
        fresh = [tree for tree, flag in zip(trees, is_new, strict=True) if flag]
        new = [in_tagset(tree, grammar.tags) for tree in _newest(fresh, FITTED_WORDS)]
        if isinstance(tagger, Tagger):
            tagger = updated_tagger(tagger, new, word_list, text)
        if not fresh and set(map(_cells, trees)) == self._trained:
            return grammar.with_parts(tagger=tagger)

        trained = (t for t, flag in zip(trees, is_new, strict=True) if t.has_arcs and not flag)
        anchors = _newest(trained, ANCHOR_WORDS)
        fitted = set(map(id, [*fresh[len(fresh) - len(new) :], *anchors]))
        others = _newest((t for t in trees if t.has_arcs and id(t) not in fitted), READ_WORDS)
        anchors, others = (
            fill_tags(tagger, [in_tagset(tree, grammar.tags) for tree in part])
            for part in (anchors, others)
        )
        new = fill_tags(tagger, [tree for tree in new if tree.has_arcs])
        arcs = updated(grammar.arcs, self._words, new, anchors, others, grammar.universal)
        return grammar.with_parts(tagger=tagger, arcs=arcs)

    def _words(self, trees: Sequence[Sentence]) -> Words:
        bare = list(map(without_tree, trees))
        if not self.grammar.arcs.reads_chart:
            return Words(bare, self.grammar.universal)
        missing = [sentence for sentence in bare if sentence not in self._parses]
        parses = self.grammar.chart_parses(missing) if missing else []
        known = self._parses | dict(zip(missing, parses, strict=True))
        self._parses = {sentence: known[sentence] for sentence in bare}
        return Words.of_chart([known[sentence] for sentence in bare], self.grammar.universal)


def _cells(tree: Sentence) -> Hashable:
    return tree.words, tree.given_tags, tree.given_heads, tree.given_relations


def _newest(trees: Iterable[Sentence], words: int) -> list[Sentence]:
    """The last trees, up to about this many words."""
    kept = []
    for tree in reversed(list(trees)):
        kept.append(tree)
        if (words := words - len(tree)) <= 0:
            break
    return kept[::-1]
