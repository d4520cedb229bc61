"""Which of a run's parses the report shows."""

import heapq
import random
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from induce.ccg.derivation import Parse

MOST_WORDS = 30_000


class ReportSample:
    """A sample of about `most_words` words from the parses added to it, however many those are.

    A third are the least confident sentences, which most need correcting. The rest are drawn at
    random, so that the page shows ordinary sentences too.
    """

    def __init__(self, parses: Iterable[Parse] = (), most_words: int = MOST_WORDS) -> None:
        self._doubtful, self._drawn = (
            _TopRanked(most_words // 3),
            _TopRanked(most_words - most_words // 3),
        )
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
        """The parses that were kept, in the order in which they came."""
        kept = self._doubtful.heap + self._drawn.heap
        return [parse for _, _, parse in sorted(kept, key=lambda item: -item[1])]


def confidence(parse: Parse) -> float:
    """The share of its heads that a parse expects to have right, punctuation aside."""
    pairs = zip(parse.head_confidence, parse.universal_tags, strict=True)
    stated = [p for p, tag in pairs if tag != "PUNCT"]
    return float(sum(stated) / len(stated)) if stated else 1.0


_Ranked = tuple[float, int, Parse]


@dataclass
class _TopRanked:
    """A heap of the parses of highest rank, which keeps just enough to fill `words_left`."""

    words_left: int
    heap: list[_Ranked] = field(default_factory=list)

    def add(self, ranked: _Ranked) -> list[_Ranked]:
        """Add a parse, and return those that no longer fit."""
        heapq.heappush(self.heap, ranked)
        self.words_left -= len(ranked[2].heads)
        dropped = []
        while self.heap and self.words_left + len(self.heap[0][2].heads) <= 0:
            dropped.append(heapq.heappop(self.heap))
            self.words_left += len(dropped[-1][2].heads)
        return dropped
