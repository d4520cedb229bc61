"""Word order as labelled trees show it: the parser's, and beside them any gold ones."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from induce.ccg.derivation import Parse
from induce.corpus.relations import base
from induce.corpus.review import is_unchecked
from induce.preferences.word_order import HEAD_TAGS, PAIRINGS, OrderFact, spell_fact

LEAST_CASES = 3
DOUBT = 0.3
"""How much of the parser's expected error rate stays in the standard error of a share.

A parser errs the same way again and again, so more text does not make a share certain.
"""
_KINDS = {
    (relation, tag, head): name
    for name, pairing in PAIRINGS.items()
    for relation in pairing.relations
    for tag in pairing.tags
    for head in HEAD_TAGS[pairing.head]
    if name != "participle"
}


class OrderTally:
    """Counts on which side of its head each kind of dependent stands."""

    def __init__(self, universal: Callable[[str], str]) -> None:
        self._universal = universal
        self._cases: Counter[OrderFact] = Counter()
        self._gold: Counter[OrderFact] = Counter()
        self._trusted: dict[OrderFact, float] = {}

    def add(self, parse: Parse) -> None:
        sentence = parse.sentence
        tags = list(map(self._universal, sentence.tags))
        for word, fact in _facts(tags, parse.heads, parse.relations):
            self._cases[fact] += 1
            self._trusted[fact] = self._trusted.get(fact, 0.0) + parse.relation_confidence[word]
        if sentence.heads and sentence.relations and not (parse.taught or is_unchecked(sentence)):
            self._gold.update(fact for _, fact in _facts(tags, sentence.heads, sentence.relations))

    def rows(self) -> list[dict[str, Any]]:
        """A row for each pairing. `share` has `first` before `second`, weighted by confidence."""
        rows = []
        for name, pairing in PAIRINGS.items():
            sides = OrderFact(name, True), OrderFact(name, False)
            count, gold = (sum(n[side] for side in sides) for n in (self._cases, self._gold))
            if count < LEAST_CASES:
                continue
            before, after = (self._trusted.get(side, 0.0) for side in sides)
            share, steady = before / (before + after), (before + 1) / (before + after + 2)
            chance = steady * (1 - steady) / (before + after + 2)
            error = 2 * np.sqrt(chance + (DOUBT * (1 - (before + after) / count)) ** 2)
            low, high = max(share - error, 0), min(share + error, 1)
            rows.append(
                {
                    "pairing": f"{name}, {pairing.head}",
                    "order": "unclear" if low <= 0.5 <= high else spell_fact(name, share > 0.5),
                    "first": name,
                    "second": pairing.head,
                    "share": round(share, 3),
                    "low": round(float(low), 3),
                    "high": round(float(high), 3),
                    "count": count,
                    "gold_share": round(self._gold[sides[0]] / gold, 3) if gold else None,
                    "gold_count": gold,
                }
            )
        return rows


def _facts(
    tags: Sequence[str], heads: Sequence[int], relations: Sequence[str]
) -> Iterator[tuple[int, OrderFact]]:
    for word, (head, relation) in enumerate(zip(heads, relations, strict=True)):
        if head and (name := _KINDS.get((base(relation), tags[word], tags[head - 1]))):
            yield word, OrderFact(name, word < head)
