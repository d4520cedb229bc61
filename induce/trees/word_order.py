"""Word order as the parser's trees and the user's show it, and beside them any gold ones."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from induce.ccg.derivation import Parse
from induce.corpus.relations import base
from induce.corpus.review import is_unchecked
from induce.corpus.sentence import Sentence
from induce.preferences.word_order import HEAD_TAGS, PAIRINGS, OrderFact, spell_fact
from induce.trees.order_share import Parsed, Sides, estimate

LEAST_CASES = 3
_KINDS = {
    (relation, tag, head): name
    for name, pairing in PAIRINGS.items()
    for relation in pairing.relations
    for tag in pairing.tags
    for head in HEAD_TAGS[pairing.head]
    if name != "participle"
}


class OrderTally:
    """Counts on which side of its head each kind of dependent stands.

    `weights` are those of `order_share.log_prior`, and `trees` are the user's.
    """

    def __init__(
        self,
        universal: Callable[[str], str],
        weights: Sequence[float],
        trees: Iterable[Sentence] = (),
    ) -> None:
        self._universal, self._weights = universal, weights
        self._cases: Counter[OrderFact] = Counter()
        self._trusted: defaultdict[OrderFact, float] = defaultdict(float)
        self._gold: Counter[OrderFact] = Counter()
        self._taught = Counter(fact for tree in trees for fact in self._annotated(tree).values())

    def add(self, parse: Parse) -> None:
        """Count the parse's cases, but not those that the user's trees gave."""
        given = set(parse.given_heads) & set(parse.given_relations) if parse.taught else set()
        heads = [None if word in given else head for word, head in enumerate(parse.heads)]
        self.add_parsed(parse.sentence, heads, parse.relations, parse.relation_confidence)
        if not (parse.taught or is_unchecked(parse.sentence)):
            self.add_gold(parse.sentence)

    def add_parsed(
        self,
        sentence: Sentence,
        heads: Sequence[int | None],
        relations: Sequence[str],
        confidences: Sequence[float],
    ) -> None:
        for word, fact in self._facts(sentence, heads, relations).items():
            self._cases[fact] += 1
            self._trusted[fact] += confidences[word]

    def add_gold(self, sentence: Sentence) -> None:
        self._gold.update(self._annotated(sentence).values())

    def parsed(self, name: str) -> Parsed:
        return Parsed(_sides(self._cases, name), _sides(self._trusted, name))

    def gold(self, name: str) -> Sides:
        return _sides(self._gold, name)

    def rows(self) -> list[dict[str, Any]]:
        """A row for each pairing. `share` is of the cases with `first` before `second`."""
        rows = []
        for name in PAIRINGS:
            parsed, taught, gold = self.parsed(name), _sides(self._taught, name), self.gold(name)
            if (count := sum(parsed.cases + taught)) < LEAST_CASES:
                continue
            estimated = estimate(parsed, taught, self._weights)
            rows.append(pairing_row(name, estimated, count, sum(taught), gold))
        return rows

    def _annotated(self, sentence: Sentence) -> dict[int, OrderFact]:
        return self._facts(sentence, sentence.given_heads, sentence.given_relations)

    def _facts(
        self, sentence: Sentence, heads: Sequence[int | None], relations: Sequence[str]
    ) -> dict[int, OrderFact]:
        tags = list(map(self._universal, sentence.tags))
        return {
            word: OrderFact(name, word < head)
            for word, (head, relation) in enumerate(zip(heads, relations, strict=True))
            if head and (name := _KINDS.get((base(relation), tags[word], tags[head - 1])))
        }


def pairing_row(
    name: str,
    estimated: tuple[float, float, float],
    count: float,
    taught_count: float,
    gold: Sides = Sides(),  # noqa: B008
) -> dict[str, Any]:
    """A pairing's row in `metrics.json`, from the estimated share and the ends of its interval."""
    (share, low, high), head = estimated, PAIRINGS[name].head
    return {
        "pairing": f"{name}, {head}",
        "order": "unclear" if low <= 0.5 <= high else spell_fact(name, share > 0.5),
        "first": name,
        "second": head,
        "share": round(share, 3),
        "low": round(low, 3),
        "high": round(high, 3),
        "count": count,
        "taught_count": taught_count,
        "gold_share": round(gold.before / sum(gold), 3) if any(gold) else None,
        "gold_count": sum(gold),
    }


def _sides(counts: Mapping[OrderFact, float], name: str) -> Sides:
    return Sides(*(counts.get(OrderFact(name, before), 0) for before in (True, False)))
