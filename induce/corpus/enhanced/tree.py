"""A labelled tree, arranged for the questions that the enhancements ask of it."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Protocol

from induce.corpus.relations import base
from induce.corpus.sentence import Sentence
from induce.corpus.trees import top_down

Edge = tuple[int, str]
"""A head, counted from 1 with 0 for the root, and a label."""


class DerivedLinks(Protocol):
    """What a derivation has decided where its tree is silent. Words count from 1."""

    def is_relative(self, word: int) -> bool:
        """Whether the word has the category of a relative pronoun."""

    def has_gap(self, verb: int) -> bool:
        """Whether the verb has a slot that nothing in its own clause fills."""

    def fills(self, word: int, predicate: int) -> bool:
        """Whether the word fills a slot of the predicate, or of its auxiliary."""


class BasicTree:
    """Words count from 1, as heads do, so that each column opens with a cell for the root."""

    def __init__(
        self,
        sentence: Sentence,
        tags: Sequence[str],
        heads: Sequence[int],
        relations: Sequence[str],
    ) -> None:
        self.sentence = sentence
        self.tags = ("", *tags)
        self.heads = (0, *heads)
        self.labels = ("", *relations)
        self.kinds = ("", *map(base, relations))
        """The labels without their subtypes."""

    @cached_property
    def children(self) -> list[list[int]]:
        children: list[list[int]] = [[] for _ in self.heads]
        for word, head in enumerate(self.heads[1:], 1):
            children[head].append(word)
        return children

    def top_down(self) -> list[int]:
        """List the words, each after its head."""
        return top_down(self.children, 0)

    @cached_property
    def depths(self) -> list[int]:
        depths = [0] * len(self.heads)
        for word in self.top_down():
            depths[word] = depths[self.heads[word]] + 1
        return depths

    @cached_property
    def conjuncts(self) -> dict[int, list[int]]:
        """The conjuncts under each word that has some, directly or through one another."""
        found: dict[int, list[int]] = {}
        for word in (word for word, kind in enumerate(self.kinds) if kind == "conj"):
            first = word
            while self.kinds[first] == "conj":
                first = self.heads[first]
                found.setdefault(first, []).append(word)
        return found

    def child(self, word: int, kinds: Collection[str]) -> int:
        """Return the first dependent of `word` with one of these relations, or 0."""
        for child in self.children[word]:
            if self.kinds[child] in kinds:
                return child
        return 0

    def features(self, word: int) -> Mapping[str, str]:
        cells = self.sentence.features
        return read_features(cells[word - 1]) if cells else {}

    def is_predicate(self, word: int) -> bool:
        return self.tags[word] in ("VERB", "AUX") or bool(self.child(word, ("cop", "aux")))

    def inflection(self, word: int, name: str) -> str:
        """Return a feature of a predicate, which an auxiliary may carry for it."""
        for child in self.children[word]:
            if self.kinds[child] in ("aux", "cop") and name in self.features(child):
                return self.features(child)[name]
        return self.features(word).get(name, "") if self.tags[word] in ("VERB", "AUX") else ""


@lru_cache(1 << 14)
def read_features(cell: str) -> Mapping[str, str]:
    return dict(item.partition("=")[::2] for item in cell.split("|"))
