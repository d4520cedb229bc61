"""How WordNet relates two English words, with each sense weighted by how common it is."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache, cached_property
from itertools import chain

from entail.lexical.wordnet_files import (
    ANTONYM,
    DERIVED,
    HYPERNYM,
    HYPONYM,
    INSTANCE_OF,
    MEMBER_OF,
    PART_OF,
    PERTAINS,
    SIMILAR,
    Synset,
    WordNetFiles,
)
from induce.system.cache import nltk_resource

PARTS_OF_SPEECH = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
_UNSEEN_USES = 2
"""Added to the first sense's count, half of it to the second's, and so on down WordNet's order."""
_COMMON = 0.3
_LISTED = 0.01
"""The least chance that two words which WordNet pairs as antonyms are meant so, side by side."""

_Senses = dict[Synset, float]


class WordNet:
    def __init__(self) -> None:
        self._files = WordNetFiles(nltk_resource("corpora/wordnet"))
        self.senses, self.above = cache(self._senses), cache(self._above)
        self._reach, self._listed_antonyms = cache(self._reach_of), cache(self._antonyms_of)

    @cached_property
    def uses(self) -> dict[str, dict[str, dict[int, tuple[int, int]]]]:
        """For a part of speech and a lemma, each synset's rank and count in sense-tagged text."""
        uses: dict[str, dict[str, dict[int, tuple[int, int]]]] = {pos: {} for pos in "nvar"}
        for lemma, pos, offset, rank, count in self._files.senses():
            uses[pos].setdefault(lemma, {})[offset] = rank, count
        return uses

    def _senses(self, lemma: str, tag: str) -> _Senses:
        """p(synset given the word)."""
        pos = PARTS_OF_SPEECH.get(tag, "n")
        weights = {
            self._files.synset(pos, sense.offset): sense.uses + _UNSEEN_USES / sense.rank
            for sense in self._files.senses(lemma)
            if sense.part_of_speech == pos
        }
        total = sum(weights.values())
        return {synset: weight / total for synset, weight in weights.items()}

    def _above(self, synset: Synset) -> dict[Synset, int]:
        """Everything that a synset entails, with the number of steps to it."""
        distances: dict[Synset, int] = {}
        level, steps = [synset], 0
        while level := [
            up for low in level for up in low.linked(HYPERNYM, INSTANCE_OF) if up not in distances
        ]:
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
        links = (link for sense in self.senses(lemma, tag) for link in sense.word_links(ANTONYM))
        return {antonym for word, _, antonym in links if word == lemma}

    def _reach_of(self, lemma: str, tag: str) -> dict[str, _Senses]:
        """For each kind of link, the synsets that it leads to, and the chance that it does."""
        links: dict[str, Callable[[Synset], Iterable[Synset]]] = {
            "same": lambda synset: [synset],
            "synonym": lambda synset: [synset, *synset.linked(SIMILAR)],
            "above": self.above,
            "well above": lambda synset: [
                up for up, steps in self.above(synset).items() if steps in (2, 3)
            ],
            "region": _regions,
            "parent": lambda synset: synset.linked(HYPERNYM),
            "antonym": _opposites,
            "derived": _derived,
        }
        reach: dict[str, _Senses] = {kind: {} for kind in links}
        for synset, p in self.senses(lemma, tag).items():
            for kind, chances in reach.items():
                for target in links[kind](synset):
                    chances[target] = chances.get(target, 0) + p
        return reach

    def kind(self, noun: str, is_name: bool) -> str:
        """Name the likeliest of WordNet's broad kinds for a noun, such as `person` or `place`."""
        chances: dict[str, float] = defaultdict(float)
        for synset, p in self.senses(noun, "NOUN").items():
            if bool(synset.linked(INSTANCE_OF)) or not is_name:
                name = synset.kind.removeprefix("noun.")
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
            if sense is None or sense.kind not in ("noun.animal", "noun.plant"):
                return False
            taxa.append(
                next((up for up in (sense, *self.above(sense)) if up.linked(MEMBER_OF)), None)
            )
        one, other = taxa
        if one is None or other is None or one == other:
            return False
        return one not in self.above(other) and other not in self.above(one)

    def siblings(self, lemma: str, tag: str) -> list[str]:
        def beside(synset: Synset) -> list[Synset]:
            return [
                down
                for up in synset.linked(HYPERNYM)
                for down in up.linked(HYPONYM)
                if down != synset
            ]

        return self.reached(lemma, tag, beside)

    def antonyms(self, lemma: str, tag: str) -> list[str]:
        return self.reached(lemma, tag, _opposites)

    def reached(
        self, lemma: str, tag: str, step: Callable[[Synset], Iterable[Synset]]
    ) -> list[str]:
        """The words that `step` leads to, from a common sense to a common sense."""
        starts = [synset for synset, p in self.senses(lemma, tag).items() if p >= _COMMON]
        return sorted(
            {
                name
                for start in starts
                for synset in step(start)
                for name in synset.words
                if name.isalpha() and name.islower() and name != lemma
                if self.senses(name, tag).get(synset, 0) >= _COMMON
            }
        )


@cache
def wordnet() -> WordNet:
    return WordNet()


def _overlap(one: _Senses, other: _Senses) -> float:
    return sum(one[synset] * p for synset, p in other.items() if synset in one)


def _regions(synset: Synset) -> list[Synset]:
    """List the places that a named place is in."""
    wholes = synset.linked(PART_OF) if synset.linked(INSTANCE_OF) else []
    return list(
        dict.fromkeys([*wholes, *(region for whole in wholes for region in _regions(whole))])
    )


@cache
def _opposites(synset: Synset) -> tuple[Synset, ...]:
    """Find a synset's antonyms and their satellites: tiny is opposed to large, as small is."""
    heads = [synset, *synset.linked(SIMILAR)] if synset.is_satellite else [synset]
    antonyms = [antonym for head in heads for _, antonym, _ in head.word_links(ANTONYM)]
    return tuple(dict.fromkeys(chain(antonyms, *(each.linked(SIMILAR) for each in antonyms))))


@cache
def _derived(synset: Synset) -> tuple[Synset, ...]:
    return tuple(dict.fromkeys(other for _, other, _ in synset.word_links(DERIVED, PERTAINS)))
