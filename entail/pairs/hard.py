"""Tasks whose negative pairs are near misses, each as frequent as its positive pair."""

from collections.abc import Callable, Iterator
from typing import Protocol

import numpy as np

from entail.lexical.wordnet import wordnet
from entail.pairs.hypernyms import Hypernyms
from entail.pairs.tasks import MATCH_TOLERANCE, MIN_FREQUENCY, make_task
from entail.phrases import ROLES, Pair
from entail.space import Space

HARD_KINDS = ("reverse", "sibling", "antonym", "unrelated", "swapped")
_NEGLIGIBLE = 0.01


class Relatives(Protocol):
    """What is asked of WordNet."""

    def siblings(self, lemma: str, tag: str) -> list[str]: ...
    def antonyms(self, lemma: str, tag: str) -> list[str]: ...
    def relations(self, first: tuple[str, str], second: tuple[str, str]) -> dict[str, float]: ...


def hard_task(
    space: Space,
    task: str,
    *,
    split: str = "test",
    hypernyms: Hypernyms | None = None,
    relatives: Relatives | None = None,
) -> dict[str, list[Pair]]:
    """For each kind of negative: the matched task's positive pairs, each followed by its negative.

    A negative keeps the first phrase, and has each hypernym replaced, where there is a word of
    that kind and of about its frequency. A pair with no such word is left out of that kind.
    """
    positives = make_task(space, task, matched=True, split=split, hypernyms=hypernyms)[::2]
    known, tags = relatives or wordnet(), ROLES[task]
    # Other pairs' hypernyms are as general as a pair's own, so only relatedness tells them apart.
    pools = [sorted({pair.second.split()[at] for pair in positives}) for at in range(len(tags))]

    def log_count(word: str, tag: str) -> float:
        row = space.rows.get((word, tag))
        count = 0 if row is None else int(space.frequencies[row])
        return float(np.log(count)) if count >= MIN_FREQUENCY else np.inf

    def replaced(pair: Pair, offered: Callable[[int, str, str], list[str]]) -> Iterator[str]:
        for at, (narrow, broad) in enumerate(zip(*map(str.split, pair[:2]), strict=True)):
            tag = tags[at]
            gaps = {
                w: abs(log_count(w, tag) - log_count(broad, tag))
                for w in offered(at, narrow, broad)
            }
            near = sorted((round(gap, 6), w) for w, gap in gaps.items() if gap <= MATCH_TOLERANCE)
            fresh = (
                w for _, w in near if w not in (narrow, broad) and not entailed(narrow, w, tag)
            )
            yield next(fresh, broad)

    def entailed(narrow: str, broad: str, tag: str) -> bool:
        found = known.relations((narrow, tag), (broad, tag))
        return found["synonym"] + found["hypernym"] > _NEGLIGIBLE

    offers: dict[str, Callable[[int, str, str], list[str]]] = {
        "sibling": lambda at, narrow, broad: known.siblings(narrow, tags[at]),
        "antonym": lambda at, *words: [w for own in words for w in known.antonyms(own, tags[at])],
        "unrelated": lambda at, narrow, broad: [
            word
            for word in pools[at]
            if abs(log_count(word, tags[at]) - log_count(broad, tags[at])) <= MATCH_TOLERANCE
            and max(known.relations((narrow, tags[at]), (word, tags[at])).values()) <= _NEGLIGIBLE
        ],
    }
    kinds: dict[str, list[Pair]] = {kind: [] for kind in HARD_KINDS}
    for pair in positives:
        kinds["reverse"] += [pair, Pair(pair.second, pair.first, False, shape=task)]
        seconds = {kind: " ".join(replaced(pair, offered)) for kind, offered in offers.items()}
        if task == "svo":
            seconds["swapped"] = " ".join(reversed(pair.second.split()))
        for kind, second in seconds.items():
            if second != pair.second:
                kinds[kind] += [pair, Pair(pair.first, second, False, shape=task)]
    return {kind: pairs for kind, pairs in kinds.items() if pairs}
