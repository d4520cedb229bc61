"""Tasks whose negative pairs are near misses, each as frequent as its positive pair."""

from collections.abc import Iterator

import numpy as np

from entail.lexical.wordnet import WordNet, wordnet
from entail.pairs.hypernyms import Hypernyms
from entail.pairs.tasks import MATCH_TOLERANCE, MIN_FREQUENCY, make_task
from entail.phrases import ROLES, Pair
from entail.space import Space

_REPLACING_KINDS = ("sibling", "antonym", "unrelated")
HARD_KINDS = ("reverse", *_REPLACING_KINDS, "swapped")
_LINKS = ("synonym", "hypernym", "hyponym", "antonym", "sibling", "derived")
_NEGLIGIBLE = 0.01


def hard_task(
    space: Space,
    task: str,
    *,
    split: str = "test",
    hypernyms: Hypernyms | None = None,
    relatives: WordNet | None = None,
) -> dict[str, list[Pair]]:
    """List, for each kind of negative, the matched task's positives, each followed by its negative.

    A negative keeps the first phrase, and has each hypernym replaced, where there is a word of
    that kind and of about its frequency. A pair with no such word is left out of that kind.
    """
    positives = make_task(space, task, matched=True, split=split, hypernyms=hypernyms)[::2]
    known, tags = relatives or wordnet(), ROLES[task]
    # Other pairs' hypernyms are as general as a pair's own, so only relatedness tells them apart.
    pools = [sorted({pair.second.split()[slot] for pair in positives}) for slot in range(len(tags))]

    def log_count(word: str, tag: str) -> float:
        row = space.rows.get((word, tag))
        count = 0 if row is None else int(space.frequencies[row])
        return float(np.log(count)) if count >= MIN_FREQUENCY else np.inf

    def gap(word: str, other: str, tag: str) -> float:
        return abs(log_count(word, tag) - log_count(other, tag))

    def offered(kind: str, slot: int, narrow: str, broad: str) -> list[str]:
        """List the words of one kind that are about as frequent as `broad`."""
        tag = tags[slot]
        if kind == "sibling":
            words = known.siblings(narrow, tag)
        elif kind == "antonym":
            words = known.antonyms(narrow, tag) + known.antonyms(broad, tag)
        else:
            words = pools[slot]
        return [word for word in words if gap(word, broad, tag) <= MATCH_TOLERANCE]

    def is_negative(kind: str, narrow: str, word: str, tag: str) -> bool:
        chances = known.relations((narrow, tag), (word, tag))
        if kind == "unrelated" and max(chances.get(link, 0) for link in _LINKS) > _NEGLIGIBLE:
            return False
        return chances["synonym"] + chances["hypernym"] <= _NEGLIGIBLE

    def replaced(pair: Pair, kind: str) -> Iterator[str]:
        for slot, (narrow, broad) in enumerate(zip(*map(str.split, pair[:2]), strict=True)):
            tag, words = tags[slot], set(offered(kind, slot, narrow, broad)) - {narrow, broad}
            nearest = sorted((round(gap(word, broad, tag), 6), word) for word in words)
            yield next((word for _, word in nearest if is_negative(kind, narrow, word, tag)), broad)

    kinds: dict[str, list[Pair]] = {kind: [] for kind in HARD_KINDS}
    for pair in positives:
        kinds["reverse"] += [pair, Pair(pair.second, pair.first, False, shape=task)]
        seconds = {kind: " ".join(replaced(pair, kind)) for kind in _REPLACING_KINDS}
        if task == "svo":
            seconds["swapped"] = " ".join(reversed(pair.second.split()))
        for kind, second in seconds.items():
            if second != pair.second:
                kinds[kind] += [pair, Pair(pair.first, second, False, shape=task)]
    return {kind: pairs for kind, pairs in kinds.items() if pairs}
