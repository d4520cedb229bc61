"""Predicate-argument structure: the slots of each word's category, and the words that fill them.

The derivation says which slot a phrase fills. Every filler is an edge of the enhanced graph, which
also supplies the further conjuncts, the controllers, and the nouns of relative clauses.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from induce.ccg.category import Category
from induce.ccg.slots import Linking, Position, arguments
from induce.corpus.enhanced.graph import CONTROLLED
from induce.corpus.enhanced.relatives import SUBJECTS
from induce.corpus.enhanced.tree import BasicTree, Edge
from induce.corpus.relations import base

_CORE = ("nsubj", "csubj", "iobj", "obj", "ccomp", "xcomp")
"""From the argument that a verb takes last to those that it takes first."""
_CLAUSAL = ("csubj", "ccomp", "xcomp")
_FUNCTION_WORDS = ("aux", "cop", "mark", "case")
_ATTRIBUTIVE = ("acl", "amod")


class Filler(NamedTuple):
    id: int
    """The word's number, from 1."""
    word: str
    relation: str
    """The label of its edge with the predicate, or with the head of a function word."""
    through: str | None
    """`coordination`, `control` or `relative`; None for an arc of the tree."""


class ArgumentSlot(NamedTuple):
    number: int | None
    """From 1, the argument taken last. None for an argument that the category does not take."""
    category: Category | None
    fillers: tuple[Filler, ...]
    """Several are conjuncts. There is none where the argument is left unsaid."""


class Predicate(NamedTuple):
    id: int
    """The word's number, from 1."""
    word: str
    category: Category
    slots: tuple[ArgumentSlot, ...]


def predicates_of(linking: Linking, graph: Sequence[Sequence[Edge]]) -> tuple[Predicate, ...]:
    """List the words that take something, given each word's edges in the enhanced `graph`."""
    tree, categories, supplied = linking.tree, linking.categories, linking.supplied
    edges, words = _Edges(tree, graph), tree.sentence.words
    slots = [
        [] if category.atom else _slots(edges, word, category, supplied)
        for word, category in enumerate(categories, 1)
    ]
    for word, groups in edges.arguments.items():
        _fill_gaps(edges, linking, word, groups, slots)
    return tuple(
        [
            Predicate(word, words[word - 1], categories[word - 1], tuple(found))
            for word, found in enumerate(slots, 1)
            if found
        ]
    )


class _Edges:
    """The enhanced graph, arranged for looking up what joins two words."""

    def __init__(self, tree: BasicTree, graph: Sequence[Sequence[Edge]]) -> None:
        self.tree, self.words = tree, ("", *tree.sentence.words)
        self.labels: dict[tuple[int, int], str] = {}
        """The label from a head to a word."""
        self.antecedents: dict[int, int] = {}
        self.arguments: dict[int, dict[str, list[int]]] = {}
        """Each word's core arguments, and the noun of its relative clause, by relation."""
        for word, edges in enumerate(graph, 1):
            for head, label in edges:
                self.labels.setdefault((head, word), label)
                kind = base(label)
                if kind == "ref":
                    self.antecedents[word] = head
                elif head and (kind in _CORE or (kind == "obl" and self._is_above(word, head))):
                    self.labels[head, word] = label
                    self.arguments.setdefault(head, {}).setdefault(kind, []).append(word)

    def fillers(self, predicate: int, word: int) -> tuple[Filler, ...]:
        """Return `word` and its conjuncts, so far as the graph joins them to the predicate."""
        tree = self.tree
        while True:
            if tree.heads[word] == predicate and (predicate, word) not in self.labels:
                word = self.antecedents.get(word, word)
            if first := self.filler(predicate, word):
                break
            if tree.heads[predicate] == word:
                return (Filler(word, self.words[word], tree.labels[predicate], None),)
            if not (tree.kinds[predicate] in _FUNCTION_WORDS or predicate in self.antecedents):
                return ()
            # A function word takes its outer arguments on behalf of its head.
            if not (predicate := tree.heads[predicate]):
                return ()
        if word not in tree.conjuncts or first.relation.startswith("conj"):
            return (first,)
        others = (self.filler(predicate, other) for other in tree.conjuncts[word])
        return tuple(sorted([first, *filter(None, others)]))

    def filler(self, predicate: int, word: int) -> Filler | None:
        edge = (predicate, word) if (predicate, word) in self.labels else (word, predicate)
        if not (label := self.labels.get(edge)):
            return None
        is_basic = self.tree.heads[edge[1]] == edge[0]
        return Filler(word, self.words[word], label, None if is_basic else self._through(*edge))

    def _through(self, head: int, word: int) -> str:
        tree, label = self.tree, self.labels[head, word]
        if label.endswith(CONTROLLED) or (tree.kinds[head] == "xcomp" and base(label) in SUBJECTS):
            return "control"
        is_relative = (
            label == "ref" or self._is_above(word, head) or head in self.antecedents.values()
        )
        return "relative" if is_relative and tree.kinds[word] != "conj" else "coordination"

    def _is_above(self, word: int, other: int) -> bool:
        depths, heads = self.tree.depths, self.tree.heads
        while depths[other] > depths[word]:
            other = heads[other]
        return other == word


def _slots(
    edges: _Edges, word: int, category: Category, supplied: Mapping[Position, int]
) -> list[ArgumentSlot]:
    """List a word's slots. Those inside a modifier's result belong to its host."""
    taken, first, is_clause = _shape(category)
    if first > 1 and edges.tree.heads[supplied.get((word, first), 0)] == word:
        first = 1  # a control verb, which only looks like a modifier
    slots = []
    for number in range(first, len(taken) + 1):
        filler = supplied.get((word, number))
        fillers = edges.fillers(word, filler) if filler else ()
        if is_clause and fillers and base(fillers[0].relation) in _ATTRIBUTIVE:
            # A participle's gap, which UD shows only by the arc from the noun.
            fillers = (fillers[0]._replace(through="relative"),)
        slots.append(ArgumentSlot(number, taken[number - 1], fillers))
    return slots


@lru_cache(1 << 12)
def _shape(category: Category) -> tuple[tuple[Category, ...], int, bool]:
    """Return the arguments, the number of the first outside a modifier, and if they give an S."""
    first = max(len(arguments(category.core)), 1)
    return arguments(category), first, category.target.atom == "S"


def _fill_gaps(
    edges: _Edges,
    linking: Linking,
    word: int,
    groups: dict[str, list[int]],
    slots: list[list[ArgumentSlot]],
) -> None:
    """Put the arguments that no rule supplied into the open slots of `word` and its auxiliaries."""
    taken = {filler.id for slot in slots[word - 1] for filler in slot.fillers}
    if all(map(taken.issuperset, groups.values())):
        return
    placed: set[Filler] = set()
    kinds = [kind for kind in (*_CORE, "obl") if kind in groups]
    fillers = {k: tuple(filter(None, (edges.filler(word, w) for w in groups[k]))) for k in kinds}
    for carrier in linking.carriers(word):
        found = slots[carrier - 1]
        filled = {filler for slot in found for filler in slot.fillers}
        placed |= filled
        gaps = [index for index, slot in enumerate(found) if not slot.fillers]
        if not gaps:
            continue
        missing = [kind for kind in kinds if filled.isdisjoint(fillers[kind])]
        if linking.categories[carrier - 1].target.atom == "S" and not any(
            base(filler.relation) in SUBJECTS for filler in filled
        ):
            # The first gap is the subject's, whether or not the sentence names one.
            subject = gaps.pop(0)
            if kind := next((kind for kind in missing if kind in SUBJECTS), None):
                found[subject] = found[subject]._replace(fillers=fillers[kind])
        for kind in reversed([kind for kind in missing if kind not in SUBJECTS]):
            if gap := [index for index in gaps if _suits(found[index], kind)]:
                gaps.remove(gap[-1])
                found[gap[-1]] = found[gap[-1]]._replace(fillers=fillers[kind])
        placed.update(filler for slot in found for filler in slot.fillers)
    for kind in kinds:
        if left := tuple(filler for filler in fillers[kind] if filler not in placed):
            slots[word - 1].append(ArgumentSlot(None, None, left))


def _suits(slot: ArgumentSlot, kind: str) -> bool:
    return slot.category is not None and (slot.category.target.atom == "S") == (kind in _CLAUSAL)
