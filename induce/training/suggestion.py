"""Which sentences to correct next."""

import heapq
import random
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import filterfalse

import numpy as np
from scipy import sparse

from induce.ccg.derivation import Parse
from induce.corpus.annotations import fingerprint
from induce.corpus.sentence import Sentence
from induce.grammar.grammar import Grammar

POOL_WORDS = 100_000
"""The most words that are parsed. A longer text is sampled."""
OVERHEAD = 2
"""Opening a sentence costs as much as correcting this many words."""
FADING = 0.5
"""The factor on a pattern's worth, each time that a chosen sentence has it."""


def suggest(grammar: Grammar, sentences: Iterable[Sentence], count: int) -> list[Parse]:
    """The parses that teach most for each word corrected, best first, with none that was taught.

    A pattern is worth more the more errors the parser expects to make on it in the whole text.
    Each choice lowers the worth of the patterns that it covers, so that the next one differs.
    """
    pool = _pool(filterfalse(grammar.was_taught, sentences))
    parses = list(grammar.parse(map(grammar.annotations.resplit, pool)))
    return [parses[row] for row in most_telling(parses, count)]


def most_telling(parses: Sequence[Parse], count: int) -> list[int]:
    """The places of the parses that `suggest` chooses, best first."""
    index: dict[Hashable, int] = {}
    cells = [
        (row, index.setdefault(pattern, len(index)), doubt)
        for row, parse in enumerate(parses)
        for pattern, doubt in _patterns(parse)
    ]
    if not cells:
        return list(range(len(parses)))[:count]
    rows, columns, doubts = zip(*cells, strict=True)
    doubt = sparse.csr_array((doubts, (rows, columns)), (len(parses), len(index)))
    # A pattern that occurs in one sentence only teaches nothing about the others.
    worth = np.where((doubt > 0).sum(0) > 1, np.log1p(doubt.sum(0)), 0)
    shown = doubt.sqrt()
    costs = np.array([len(parse.heads) + OVERHEAD for parse in parses], float)
    chosen: list[int] = []
    for _ in range(min(count, len(parses))):
        gains = shown @ worth / costs
        gains[chosen] = -1
        chosen.append(best := int(gains.argmax()))
        worth[doubt.indices[doubt.indptr[best] : doubt.indptr[best + 1]]] *= FADING
    return chosen


def _patterns(parse: Parse) -> Iterator[tuple[Hashable, float]]:
    """Yield each word's form, arc and tag context, with the chance that its arc is wrong."""
    words, tags = parse.sentence.words, ("", *parse.sentence.tags, "")
    for word, (head, category) in enumerate(zip(parse.heads, parse.categories, strict=True), 1):
        if str(category) != "punct":
            doubt = 1 - parse.relation_confidence[word - 1]
            yield words[word - 1].lower(), doubt
            yield (tags[word], tags[head], head > word, parse.relations[word - 1]), doubt
            yield tags[word - 1 : word + 2], doubt


def _pool(sentences: Iterable[Sentence]) -> list[Sentence]:
    """A sample of the distinct sentences, in their order."""
    kept: list[tuple[float, int, int, Sentence]] = []
    held: set[int] = set()
    words = 0
    for number, sentence in enumerate(sentences):
        if (key := fingerprint(sentence.words)) not in held:
            heapq.heappush(kept, (random.Random(key).random(), number, key, sentence))
            held.add(key)
            words += len(sentence)
        while words > POOL_WORDS:
            *_, key, dropped = heapq.heappop(kept)
            held.remove(key)
            words -= len(dropped)
    return [sentence for *_, sentence in sorted(kept, key=lambda entry: entry[1])]
