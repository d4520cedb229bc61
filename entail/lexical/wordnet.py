"""How WordNet relates two English words, with each sense weighted by how common it is."""

import warnings
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from induce.system.cache import nltk_resource

PARTS_OF_SPEECH = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
RELATIONS = ("synonym", "hypernym", "hyponym", "antonym", "sibling", "derived")
_SENSE_TYPES = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}
_UNSEEN_USES = 2
"""Added to the first sense's count, half of it to the second's, and so on down WordNet's order."""
_COMMON = 0.3

_Senses = dict[Any, float]


class WordNet:
    def __init__(self) -> None:
        from nltk.corpus.reader import WordNetCorpusReader

        with warnings.catch_warnings(action="ignore"):  # that it has no other languages
            self.reader = WordNetCorpusReader(str(nltk_resource("corpora/wordnet")), None)
        self.uses: dict[str, dict[str, dict[int, tuple[int, int]]]] = {p: {} for p in "nvar"}
        """For a part of speech and a lemma, each synset's rank and count in sense-tagged text."""
        with self.reader.open("index.sense") as file:  # `Lemma.count` searches it for every call
            for key, offset, rank, count in map(str.split, file.read().splitlines()):
                lemma, _, sense = key.partition("%")
                own = self.uses[_SENSE_TYPES[sense[0]]].setdefault(lemma, {})
                own[int(offset)] = int(rank), int(count)
        self.senses, self.above = cache(self._senses), cache(self._above)
        self._reach = cache(self._reach_of)

    def _senses(self, lemma: str, tag: str) -> _Senses:
        """p(synset given the word)."""
        pos = PARTS_OF_SPEECH.get(tag, "n")
        uses = self.uses[pos].get(lemma, {})
        weights = {offset: count + _UNSEEN_USES / rank for offset, (rank, count) in uses.items()}
        synset, total = self.reader.synset_from_pos_and_offset, sum(weights.values())
        return {synset(pos, offset): weight / total for offset, weight in weights.items()}

    def _above(self, synset: Any) -> dict[Any, int]:
        """Everything that a synset entails, with the number of steps to it."""
        found: dict[Any, int] = {}
        level, steps = [synset], 0
        while level := [own for low in level for own in _parents(low) if own not in found]:
            steps += 1
            found |= dict.fromkeys(level, steps)
        return found

    def relations(self, first: tuple[str, str], second: tuple[str, str]) -> dict[str, float]:
        """For each of `RELATIONS`, the chance that senses drawn for the two words have it.

        The words are (lemma, tag). `hypernym` says that the second is above the first.
        """
        one, other = self._reach(*first), self._reach(*second)
        return {
            "synonym": _overlap(one["synonym"], other["own"]),
            "hypernym": _overlap(one["above"], other["own"]),
            "hyponym": _overlap(other["above"], one["own"]),
            "antonym": _overlap(one["antonym"], other["own"]),
            "sibling": max(
                _overlap(one["parent"], other["parent"]) - _overlap(one["own"], other["own"]), 0
            ),
            "derived": _overlap(one["derived"], other["own"]),
        }

    def _reach_of(self, lemma: str, tag: str) -> dict[str, dict[str, float]]:
        """For each kind of link, the synsets that it leads to, and the chance that it does."""
        links: dict[str, Callable[[Any], Iterable[Any]]] = {
            "own": lambda synset: [synset],
            "synonym": lambda synset: [synset, *synset.similar_tos()],
            "above": self.above,
            "parent": lambda synset: synset.hypernyms(),
            "antonym": _opposites,
            "derived": _derived,
        }
        reach: dict[str, dict[str, float]] = {kind: {} for kind in links}
        for synset, p in self.senses(lemma, tag).items():
            for kind, found in reach.items():
                for name in (own.name() for own in links[kind](synset)):
                    found[name] = found.get(name, 0) + p
        return reach

    def siblings(self, lemma: str, tag: str) -> list[str]:
        def beside(synset: Any) -> list[Any]:
            return [own for up in synset.hypernyms() for own in up.hyponyms() if own != synset]

        return self.reached(lemma, tag, beside)

    def antonyms(self, lemma: str, tag: str) -> list[str]:
        return self.reached(lemma, tag, _opposites)

    def reached(self, lemma: str, tag: str, step: Callable[[Any], Iterable[Any]]) -> list[str]:
        """The words that `step` leads to, from a common sense to a common sense."""
        starts = [synset for synset, p in self.senses(lemma, tag).items() if p >= _COMMON]
        return sorted(
            {
                name
                for start in starts
                for synset in step(start)
                for name in synset.lemma_names()
                if name.isalpha() and name.islower() and name != lemma
                if self.senses(name, tag).get(synset, 0) >= _COMMON
            }
        )


@cache
def wordnet() -> WordNet:
    return WordNet()


def _overlap(one: dict[str, float], other: dict[str, float]) -> float:
    return sum(one[name] * p for name, p in other.items() if name in one)


def _parents(synset: Any) -> list[Any]:
    return [*synset.hypernyms(), *synset.instance_hypernyms()]


@cache
def _opposites(synset: Any) -> frozenset[Any]:
    """With the satellites of an adjective's antonym: tiny is opposed to large as small is."""
    heads = [synset, *synset.similar_tos()] if synset.pos() == "s" else [synset]
    found = [other.synset() for head in heads for own in head.lemmas() for other in own.antonyms()]
    return frozenset([*found, *(near for own in found for near in own.similar_tos())])


@cache
def _derived(synset: Any) -> frozenset[Any]:
    lemmas = synset.lemmas()
    forms = (f for own in lemmas for f in (*own.derivationally_related_forms(), *own.pertainyms()))
    return frozenset(form.synset() for form in forms)
