"""Which sentences to correct next."""

from __future__ import annotations

import heapq
import random
from collections.abc import Hashable, Iterable, Iterator
from typing import TYPE_CHECKING

import numpy as np
from scipy import sparse

from induce.ccg.derivation import Parse
from induce.corpus.annotations import fingerprint
from induce.corpus.sentence import Sentence
from induce.run.blind import parse_blind

if TYPE_CHECKING:
    from induce.grammar.grammar import Grammar
    from induce.tagging.classes import WordClasses

POOL_WORDS = 100_000
"""From a longer text, a sample of this size is parsed."""
OVERHEAD = 2
"""Opening a sentence costs as much as correcting this many words."""
FADING = 0.5
"""What a pattern still has to teach, each time that it has been corrected."""


def suggest(
    grammar: Grammar, sentences: Iterable[Sentence], count: int, classes: WordClasses | None = None
) -> list[Parse]:
    """The parses that teach most for each word corrected, best first, with none that was taught.

    A pattern is worth more the more errors the parser expects to make on it in the whole text.
    Each choice lowers the worth of the patterns that it covers, so that the next one differs.
    """
    pool = _pool(own for own in sentences if not grammar.was_taught(own))
    parses = list(parse_blind(grammar, pool, classes.tag if classes else None))
    index: dict[Hashable, int] = {}
    cells = [
        (row, index.setdefault(pattern, len(index)), doubt)
        for row, parse in enumerate(parses)
        for pattern, doubt in _patterns(parse)
    ]
    if not cells:
        return parses[:count]
    rows, columns, doubts = zip(*cells, strict=True)
    doubt = sparse.csr_array((doubts, (rows, columns)), (len(parses), len(index)))
    # What a correction teaches is what it mends elsewhere.
    worth = np.log1p(doubt.sum(0)) * ((doubt > 0).sum(0) > 1)
    shown = doubt.sqrt()
    costs = np.array([len(own.heads) + OVERHEAD for own in parses], float)
    chosen: list[int] = []
    for _ in range(min(count, len(parses))):
        gains = shown @ worth / costs
        gains[chosen] = -1
        chosen.append(best := int(gains.argmax()))
        worth[doubt.indices[doubt.indptr[best] : doubt.indptr[best + 1]]] *= FADING
    return [parses[at] for at in chosen]


def _patterns(parse: Parse) -> Iterator[tuple[Hashable, float]]:
    words, tags = parse.sentence.words, ("", *parse.sentence.tags, "")
    for at, (head, category) in enumerate(zip(parse.heads, parse.categories, strict=True), 1):
        if str(category) != "punct":
            doubt = 1 - parse.relation_confidence[at - 1]
            yield words[at - 1].lower(), doubt
            yield (tags[at], tags[head], head > at, parse.relations[at - 1]), doubt
            yield tags[at - 1 : at + 2], doubt


def _pool(sentences: Iterable[Sentence]) -> list[Sentence]:
    """Distinct sentences, in their order."""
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
    return [own[3] for own in sorted(kept, key=lambda own: own[1])]
