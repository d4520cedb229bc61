"""A known tree, whole or in part, as soft evidence on the derivations of its sentence.

The chart knows spans and not arcs. A span can be a dependent only if it is a whole subtree whose
head lies on its sister's side, and a head only if its top word has a dependent on that side.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from jaxtyping import Bool, Int

from induce.ccg.category import N, S
from induce.ccg.combinators import GAPPED, Symbol
from induce.corpus.morphology import universal_of, word_class
from induce.corpus.relations import are_ud, base
from induce.corpus.sentence import Sentence
from induce.corpus.trees import ROOT, UNKNOWN_HEAD, crossing, word_heads
from induce.heads import Scheme
from induce.hypotheses.vocabulary import Reading, TagSet
from induce.maths import TreeFactors

AGAINST_SPAN, AGAINST_FRAME = 0.01, 0.1
"""The factors on a span that the tree rules out, and on a category that its labels do."""
_MARKERS = {
    "adposition": ("ADP", "PART", "?"),
    "subordinator": ("SCONJ", "PART", "?"),
    "copula": ("AUX",),
}
_CORE = ("nsubj", "obj", "iobj")
_MODIFYING = {("ADJ", "amod"), ("DET", "det"), ("NUM", "nummod"), ("ADV", "advmod")}


class KnownTree(NamedTuple):
    """The arcs of a given tree that a derivation could have, over the words without punctuation."""

    heads: Int[np.ndarray, " word"]
    markers: Bool[np.ndarray, " word"]
    """Function words that a derivation may make the functor of their head."""
    classes: list[str]
    labels: list[str]
    """UD's relations without subtypes. The list is empty unless the whole tree is labelled."""

    def cut(self, start: int, end: int) -> "KnownTree":
        if end - start == len(self.heads):
            return self
        heads = self.heads[start:end]
        inside = (start <= heads) & (heads < end)
        return KnownTree(
            np.where(inside, heads - start, UNKNOWN_HEAD),
            self.markers[start:end],
            self.classes[start:end],
            [],
        )


def known_tree(sentence: Sentence, tagset: TagSet, reading: Reading, scheme: Scheme) -> KnownTree:
    given = word_heads(sentence.given_heads, reading.positions)
    features, relations = sentence.features or ("_",) * len(sentence), sentence.given_relations
    classes = [
        word_class(tagset.universal(sentence.tags[word]), sentence.tags[word], features[word])
        for word in reading.positions
    ]
    tags, words = np.array(list(map(universal_of, classes))), np.arange(len(given))
    labels = [base(relations[word]) for word in reading.positions]
    labels = labels if (given != UNKNOWN_HEAD).all() and are_ud(labels, 1.0) else []

    heads = given.copy()
    heads[np.flatnonzero(heads == ROOT)[1:]] = UNKNOWN_HEAD
    # Where a scheme departs from the derivation's own heads, the tree says nothing of them.
    for word in np.flatnonzero(tags == "CCONJ"):
        if scheme.coordination != "first" or given[word] < word:
            heads[(words == word) | (given == word)] = UNKNOWN_HEAD
        if scheme.coordination == "last":
            heads[(given == given[word]) & (words < word)] = UNKNOWN_HEAD
    if scheme.flattens_names:
        runs = np.cumsum(tags != "PROPN")
        is_name, head = tags == "PROPN", given.clip(0)
        heads[is_name & (given >= 0) & is_name[head] & (runs == runs[head])] = UNKNOWN_HEAD
    heads[crossing(heads)] = UNKNOWN_HEAD

    markers = np.isin(tags, [tag for name in scheme.demoted for tag in _MARKERS.get(name, ())])
    if "subordinator" in scheme.demoted:
        markers |= np.array(classes) == "PRON:relative"
    return KnownTree(heads, markers, classes, labels)


class Frames:
    """Turns known trees into factors, for a grammar with these symbols."""

    def __init__(self, symbols: Sequence[Symbol], against_span: float = AGAINST_SPAN) -> None:
        frames = [[argument for _, argument in symbol.arguments] for symbol in symbols]
        self._nouns = np.array([frame.count(N) for frame in frames])
        self._clause = np.array([S in frame for frame in frames])
        self._gapped = np.array([any(gap in frame for gap in GAPPED) for frame in frames])
        self._modifier = np.array([symbol.is_modifier for symbol in symbols])
        self._penalty = np.float32(np.log(against_span) if against_span else -np.inf)

    def __call__(self, tree: KnownTree) -> TreeFactors:
        faults = np.zeros((len(tree.heads), len(self._nouns)), np.float32)
        for word, name in enumerate(tree.classes if tree.labels else ()):
            if universal_of(name) == "VERB":
                faults[word] = self._verb_faults(tree, word)
            elif (name, tree.labels[word]) in _MODIFYING:
                faults[word] = ~self._modifier
            elif name == "PRON:relative" and tree.labels[word] in _CORE and tree.heads[word] >= 0:
                faults[word] = self._gapped != (tree.labels[tree.heads[word]] == "acl")
        return TreeFactors(
            np.where(ruled_out(tree), self._penalty, np.float32(0)),
            faults * np.float32(np.log(AGAINST_FRAME)),
        )

    def _verb_faults(self, tree: KnownTree, verb: int) -> np.ndarray:
        """For each symbol, in how many ways its arguments are not those that the labels give."""

        def dependents(head: int, *labels: str) -> list[int]:
            children = np.flatnonzero(tree.heads == head).tolist()
            return [word for word in children if tree.labels[word] in labels]

        def has_subject(word: int) -> bool:
            """Whether the verb has a subject, or shares that of the verb that controls it."""
            while (
                not dependents(word, "nsubj")
                and tree.labels[word] == "xcomp"
                and tree.heads[word] >= 0
            ):
                word = tree.heads[word]
            return bool(dependents(word, "nsubj"))

        core = dependents(verb, *_CORE)
        shared = has_subject(verb) and not dependents(verb, "nsubj")
        # A noun with a case marker is the marker's argument, and a relative clause may have a gap.
        least = sum(not dependents(word, "case") for word in core) + shared
        most = len(core) + (shared or tree.labels[verb] == "acl")
        clauses = dependents(verb, "ccomp", "xcomp")
        verbs = [word for word in clauses if tree.classes[word].startswith("VERB")]
        controls = any(tree.labels[word] == "xcomp" for word in verbs) and has_subject(verb)
        faults = ((self._nouns < least) | (self._nouns > most)).astype(int)
        return faults + (
            (self._gapped != controls) | (self._clause != (bool(verbs) and not controls))
        )


def ruled_out(tree: KnownTree) -> Bool[np.ndarray, "start end role side"]:
    """Whether the tree rules out a span as head or as dependent, with its sister on either side."""
    heads, size = tree.heads, len(tree.heads)
    words, edges = np.arange(size), np.arange(size + 1)
    start, end = edges[:, None, None], edges[None, :, None]
    inside = (start <= words) & (words < end)
    unknown, head_inside = heads == UNKNOWN_HEAD, (start <= heads) & (heads < end)
    tops = inside & ~unknown & ~head_inside
    entering = ~inside & head_inside
    count, top = tops.sum(2), tops.argmax(2)
    # Only the top word can have a dependent outside, and a word with a head inside is not the top.
    could_be_top = np.where(count[..., None] > 0, heads == top[..., None], unknown[heads.clip(0)])
    broken = (count > 1) | (entering & ~could_be_top).any(2)

    result = np.empty((size + 1, size + 1, 2, 2), bool)
    for side, beyond in enumerate((words >= end, words < start)):
        head_there = (tops & (heads >= 0) & beyond[..., heads.clip(0)]).any(2)
        as_head = ((entering | unknown) & beyond).any(2) | (head_there & tree.markers[top])
        marked = ((entering | unknown) & beyond & tree.markers).any(2)
        as_dependent = ((head_there | (count == 0)) & ~entering.any(2)) | marked
        result[:, :, 0, side] = broken | ~(as_head | (count == 0))
        result[:, :, 1, side] = broken | ~as_dependent
    return result
