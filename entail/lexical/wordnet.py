"""How WordNet relates two English words, with each sense weighted by how common it is."""

import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from induce.system.cache import nltk_resource

PARTS_OF_SPEECH = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
_SENSE_TYPES = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}
_UNSEEN_USES = 2
"""Added to the first sense's count, half of it to the second's, and so on down WordNet's order."""
_COMMON = 0.3
_LISTED = 0.01
"""The least chance that two words which WordNet pairs as antonyms are meant so, side by side."""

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
                senses = self.uses[_SENSE_TYPES[sense[0]]].setdefault(lemma, {})
                senses[int(offset)] = int(rank), int(count)
        self.senses, self.above = cache(self._senses), cache(self._above)
        self._reach, self._listed_antonyms = cache(self._reach_of), cache(self._antonyms_of)

    def _senses(self, lemma: str, tag: str) -> _Senses:
        """p(synset given the word)."""
        pos = PARTS_OF_SPEECH.get(tag, "n")
        uses = self.uses[pos].get(lemma, {})
        weights = {offset: count + _UNSEEN_USES / rank for offset, (rank, count) in uses.items()}
        synset, total = self.reader.synset_from_pos_and_offset, sum(weights.values())
        return {synset(pos, offset): weight / total for offset, weight in weights.items()}

    def _above(self, synset: Any) -> dict[Any, int]:
        """Everything that a synset entails, with the number of steps to it."""
        distances: dict[Any, int] = {}
        level, steps = [synset], 0
        while level := [up for low in level for up in _parents(low) if up not in distances]:
            steps += 1
            distances |= dict.fromkeys(level, steps)
        return distances

    def relations(self, first: tuple[str, str], second: tuple[str, str]) -> dict[str, float]:
        """For each relation, compute the chance that senses drawn for the two words have it.

        The words are (lemma, tag). `hypernym` says that the second is above the first.
        """
        one, other = self._reach(*first), self._reach(*second)
        siblings = _overlap(one["parent"], other["parent"]) - _overlap(one["same"], other["same"])
        is_listed = first[1] == second[1] and second[0] in self._listed_antonyms(*first)
        return {
            "synonym": _overlap(one["synonym"], other["same"]),
            "hypernym": _overlap(one["above"], other["same"]),
            "hyponym": _overlap(other["above"], one["same"]),
            "antonym": max(_overlap(one["antonym"], other["same"]), _LISTED * is_listed),
            "sibling": max(siblings, 0),
            "derived": _overlap(one["derived"], other["same"]),
            "beside a hypernym": _overlap(one["well above"], other["parent"]),
            "region": _overlap(one["region"], other["same"]),
        }

    def _antonyms_of(self, lemma: str, tag: str) -> set[str]:
        entries = (
            e for synset in self.senses(lemma, tag) for e in synset.lemmas() if e.name() == lemma
        )
        return {antonym.name() for entry in entries for antonym in entry.antonyms()}

    def _reach_of(self, lemma: str, tag: str) -> dict[str, dict[str, float]]:
        """For each kind of link, the synsets that it leads to, and the chance that it does."""
        links: dict[str, Callable[[Any], Iterable[Any]]] = {
            "same": lambda synset: [synset],
            "synonym": lambda synset: [synset, *synset.similar_tos()],
            "above": self.above,
            "well above": lambda synset: [
                up for up, steps in self.above(synset).items() if steps in (2, 3)
            ],
            "region": _regions,
            "parent": lambda synset: synset.hypernyms(),
            "antonym": _opposites,
            "derived": _derived,
        }
        reach: dict[str, dict[str, float]] = {kind: {} for kind in links}
        for synset, p in self.senses(lemma, tag).items():
            for kind, chances in reach.items():
                for name in (target.name() for target in links[kind](synset)):
                    chances[name] = chances.get(name, 0) + p
        return reach

    def kind(self, noun: str, is_name: bool) -> str:
        """Name the likeliest of WordNet's broad kinds for a noun, such as `person` or `place`."""
        chances: dict[str, float] = defaultdict(float)
        for synset, p in self.senses(noun, "NOUN").items():
            if bool(synset.instance_hypernyms()) or not is_name:
                name = synset.lexname().removeprefix("noun.")
                is_place = name == "location" or (is_name and name == "object")
                chances["place" if is_place else name] += p
        return max(chances, key=chances.__getitem__, default="")

    def are_apart(self, *nouns: str) -> bool:
        """Whether two nouns, in their commonest senses, belong to taxa that do not overlap.

        A puppy and a poodle both belong to the dog, and a pet to no taxon below the animals.
        """
        taxa = []
        for senses in (self.senses(noun, "NOUN") for noun in nouns):
            sense = max(senses, key=senses.__getitem__, default=None)
            if sense is None or sense.lexname() not in ("noun.animal", "noun.plant"):
                return False
            taxa.append(
                next((up for up in (sense, *self.above(sense)) if up.member_holonyms()), None)
            )
        one, other = taxa
        if one is None or other is None or one == other:
            return False
        return one not in self.above(other) and other not in self.above(one)

    def siblings(self, lemma: str, tag: str) -> list[str]:
        def beside(synset: Any) -> list[Any]:
            return [down for up in synset.hypernyms() for down in up.hyponyms() if down != synset]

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


def _regions(synset: Any) -> list[Any]:
    """List the places that a named place is in."""
    wholes = synset.part_holonyms() if synset.instance_hypernyms() else []
    return list(
        dict.fromkeys([*wholes, *(region for whole in wholes for region in _regions(whole))])
    )


@cache
def _opposites(synset: Any) -> frozenset[Any]:
    """Find a synset's antonyms and their satellites: tiny is opposed to large, as small is."""
    heads = [synset, *synset.similar_tos()] if synset.pos() == "s" else [synset]
    lemmas = (lemma for head in heads for lemma in head.lemmas())
    antonyms = [antonym.synset() for lemma in lemmas for antonym in lemma.antonyms()]
    return frozenset(antonyms).union(*(antonym.similar_tos() for antonym in antonyms))


@cache
def _derived(synset: Any) -> frozenset[Any]:
    linked = (
        lemma.derivationally_related_forms() + lemma.pertainyms() for lemma in synset.lemmas()
    )
    return frozenset(form.synset() for forms in linked for form in forms)
