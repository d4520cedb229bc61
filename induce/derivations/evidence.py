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
    """Of a sentence without its punctuation, as far as a derivation could have it."""

    heads: Int[np.ndarray, " word"]
    markers: Bool[np.ndarray, " word"]
    """Function words that a derivation may make the functor of their head."""
    classes: list[str]
    labels: list[str]
    """UD's, without subtypes; or empty, unless every word has one and has a head."""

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
    features, relations = (
        own or ("_",) * len(sentence) for own in (sentence.features, sentence.relations)
    )
    classes = [
        word_class(tagset.universal(sentence.tags[at]), sentence.tags[at], features[at])
        for at in reading.positions
    ]
    tags, words = np.array(list(map(universal_of, classes))), np.arange(len(given))
    labels = [base(relations[at]) for at in reading.positions]
    labels = labels if (given != UNKNOWN_HEAD).all() and are_ud(labels, 1.0) else []

    heads = given.copy()
    heads[np.flatnonzero(heads == ROOT)[1:]] = UNKNOWN_HEAD
    # Where a scheme departs from the derivation's own heads, the tree says nothing of them.
    for at in np.flatnonzero(tags == "CCONJ"):
        if scheme.coordination != "first" or given[at] < at:
            heads[(words == at) | (given == at)] = UNKNOWN_HEAD
        if scheme.coordination == "last":
            heads[(given == given[at]) & (words < at)] = UNKNOWN_HEAD
    if scheme.flattens_names:
        runs = np.cumsum(tags != "PROPN")
        heads[
            (tags == "PROPN")
            & (given >= 0)
            & (tags[given.clip(0)] == "PROPN")
            & (runs == runs[given.clip(0)])
        ] = UNKNOWN_HEAD
    heads[crossing(heads)] = UNKNOWN_HEAD

    markers = np.isin(tags, [tag for name in scheme.demoted for tag in _MARKERS.get(name, ())])
    if "subordinator" in scheme.demoted:
        markers |= np.array(classes) == "PRON:relative"
    return KnownTree(heads, markers, classes, labels)


class Frames:
    """Turns known trees into factors, for a grammar with these symbols."""

    def __init__(self, symbols: Sequence[Symbol], against_span: float = AGAINST_SPAN) -> None:
        taken = [[own for _, own in symbol.arguments] for symbol in symbols]
        self._nouns = np.array([own.count(N) for own in taken])
        self._clause = np.array([S in own for own in taken])
        self._gapped = np.array([any(gap in own for gap in GAPPED) for own in taken])
        self._modifier = np.array([symbol.is_modifier for symbol in symbols])
        self._penalty = np.float32(np.log(against_span) if against_span else -np.inf)

    def __call__(self, tree: KnownTree) -> TreeFactors:
        faults = np.zeros((len(tree.heads), len(self._nouns)), np.float32)
        for at, name in enumerate(tree.classes if tree.labels else ()):
            if universal_of(name) == "VERB":
                faults[at] = self._verb_faults(tree, at)
            elif (name, tree.labels[at]) in _MODIFYING:
                faults[at] = ~self._modifier
            elif name == "PRON:relative" and tree.labels[at] in _CORE and tree.heads[at] >= 0:
                faults[at] = self._gapped != (tree.labels[tree.heads[at]] == "acl")
        return TreeFactors(
            np.where(ruled_out(tree), self._penalty, np.float32(0)),
            faults * np.float32(np.log(AGAINST_FRAME)),
        )

    def _verb_faults(self, tree: KnownTree, verb: int) -> np.ndarray:
        """For each symbol, in how many ways its arguments are not those that the labels give."""

        def dependents(head: int, *labels: str) -> list[int]:
            return [
                at
                for at in np.flatnonzero(tree.heads == head).tolist()
                if tree.labels[at] in labels
            ]

        def has_subject(at: int) -> bool:
            """Its own, or one that it shares with the verb that controls it."""
            while (
                not dependents(at, "nsubj") and tree.labels[at] == "xcomp" and tree.heads[at] >= 0
            ):
                at = tree.heads[at]
            return bool(dependents(at, "nsubj"))

        core = dependents(verb, *_CORE)
        shared = has_subject(verb) and not dependents(verb, "nsubj")
        # A noun with a case marker is the marker's argument, and a relative clause may have a gap.
        least = sum(not dependents(at, "case") for at in core) + shared
        most = len(core) + (shared or tree.labels[verb] == "acl")
        verbs = [
            at for at in dependents(verb, "ccomp", "xcomp") if tree.classes[at].startswith("VERB")
        ]
        controls = any(tree.labels[at] == "xcomp" for at in verbs) and has_subject(verb)
        faults = ((self._nouns < least) | (self._nouns > most)).astype(int)
        return faults + (
            (self._gapped != controls) | (self._clause != (bool(verbs) and not controls))
        )


def ruled_out(tree: KnownTree) -> Bool[np.ndarray, "start end role side"]:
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
        head_there = (
            tops
            & (heads >= 0)
            & np.take_along_axis(
                np.broadcast_to(beyond, inside.shape),
                np.broadcast_to(heads.clip(0), inside.shape),
                2,
            )
        ).any(2)
        as_head = ((entering | unknown) & beyond).any(2) | (head_there & tree.markers[top])
        marked = (entering & beyond & tree.markers).any(2) | (
            (unknown & beyond & tree.markers).any(2)
        )
        as_dependent = ((head_there | (count == 0)) & ~entering.any(2)) | marked
        result[:, :, 0, side] = broken | ~(as_head | (count == 0))
        result[:, :, 1, side] = broken | ~as_dependent
    return result
