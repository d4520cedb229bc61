"""Which of a run's parses the report shows."""

import heapq
import random
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from induce.ccg.derivation import Parse
from induce.corpus.tagsets import PUNCTUATION_TAGS

MOST_WORDS = 30_000


class ReportSample:
    """Keeps about `most_words` words of the parses added to it, however many those are.

    A third are the least confident sentences, which most need correcting. The rest are drawn at
    random, so that the page shows ordinary sentences too.
    """

    def __init__(self, parses: Iterable[Parse] = (), most_words: int = MOST_WORDS) -> None:
        self._doubtful, self._drawn = _Best(most_words // 3), _Best(most_words - most_words // 3)
        self._random, self._count = random.Random(0), 0
        for parse in parses:
            self.add(parse)

    def add(self, parse: Parse) -> None:
        self._count += 1
        if parse.alternatives:
            parse = replace(parse, alternatives=())
        for _, number, other in self._doubtful.add((-confidence(parse), -self._count, parse)):
            self._drawn.add((self._random.random(), number, other))

    @property
    def parses(self) -> list[Parse]:
        """In the order in which they came."""
        kept = self._doubtful.heap + self._drawn.heap
        return [parse for _, _, parse in sorted(kept, key=lambda item: -item[1])]


def confidence(parse: Parse) -> float:
    """The share of its heads that a parse expects to have right, punctuation aside."""
    pairs = zip(parse.head_confidence, parse.sentence.tags, strict=True)
    stated = [p for p, tag in pairs if tag not in PUNCTUATION_TAGS]
    return float(sum(stated) / len(stated)) if stated else 1.0


_Ranked = tuple[float, int, Parse]


@dataclass
class _Best:
    """The items of highest rank that fit in `room` words."""

    room: int
    heap: list[_Ranked] = field(default_factory=list)

    def add(self, item: _Ranked) -> list[_Ranked]:
        """Returns those that no longer fit."""
        heapq.heappush(self.heap, item)
        self.room -= len(item[2].heads)
        dropped = []
        while self.heap and self.room + len(self.heap[0][2].heads) <= 0:
            dropped.append(heapq.heappop(self.heap))
            self.room += len(dropped[-1][2].heads)
        return dropped
