"""The most gold heads that any derivation gets right. A diagnosis: no run ever reads it."""

from collections.abc import Sequence

import numpy as np

from induce.corpus.sentence import Sentence
from induce.corpus.trees import word_heads
from induce.heads import Scheme
from induce.hypotheses.grammar_space import GrammarSpace


def ceiling(space: GrammarSpace, scheme: Scheme, sentences: Sequence[Sentence]) -> float:
    """The best percent of heads before the scheme's repairs. An underivable sentence scores 0."""
    structure, index = space.structure, {symbol: i for i, symbol in enumerate(space.symbols)}
    licensed = np.full((len(structure.words.last), len(index)), -np.inf)
    licensed[structure.words.row, structure.symbol] = 0
    parent, head, dependent = np.array([[index[s] for s in rule[:3]] for rule in space.rules]).T
    left, right = np.where(
        [rule.head_right for rule in space.rules], [dependent, head], [head, dependent]
    )
    right_heads = np.array([scheme.head_is_right(rule) for rule in space.rules])
    roots = np.isfinite(structure.root.log_factor)

    hits = words = 0.0
    for sentence in sentences:
        reading = space.tagset.read(sentence)
        size, gold = len(reading.words), word_heads(sentence.given_heads, reading.positions)
        if not size or not set(reading.terminals) <= set(space.vocabulary.terminals):
            continue
        # best[start, end, head word, symbol]
        best = np.full((size, size + 1, size, len(index)), -np.inf)
        for word, entry in enumerate(zip(reading.terminals, reading.words, strict=True)):
            best[word, word + 1, word] = licensed[space.vocabulary.row(*entry)]
        arcs = (gold == np.arange(size)[:, None])[:, :, None]
        for width in range(2, size + 1):
            for start in range(size - width + 1):
                end = start + width
                for split in range(start + 1, end):
                    a, b = slice(start, split), slice(split, end)
                    first, second = best[start, split, a][:, left], best[split, end, b][:, right]
                    for side, scores, chosen in (
                        (a, first + (second + arcs[a, b]).max(1), ~right_heads),
                        (b, second + (first + arcs[b, a]).max(1), right_heads),
                    ):
                        np.maximum.at(best[start, end, side].T, parent[chosen], scores.T[chosen])
        hits += max((best[0, size][:, roots].max(1) + (gold < 0)).max(), 0)
        words += size
    return round(100 * hits / words, 1)
