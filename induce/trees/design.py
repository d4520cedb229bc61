"""Design matrices: parses with known trees, as the data of `models.choice`."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from jaxtyping import Bool, Float, Int
from scipy import sparse

from induce.corpus.sentence import Sentence
from induce.corpus.trees import UNKNOWN_HEAD, word_heads
from induce.maths import Choices
from induce.trees.table import SLOTS, HashedWeights, Options
from induce.trees.words import Words

_ADVICE_UNIT = 0.3
"""The factor on the network's log probabilities, which gives their weight a tight prior."""


class Design(NamedTuple):
    """One choice for each word, with the hashed slot and the template of each feature.

    One more feature, the last, is the network's log probability.
    """

    choices: Choices
    templates: tuple[str, ...]
    slots: Int[np.ndarray, " weight"]
    template_of: Int[np.ndarray, " weight"]

    def table(
        self, weights: Float[np.ndarray, " weight"], mean: HashedWeights, least: float = 0.005
    ) -> HashedWeights:
        """Add `weights` to `mean`, whose templates must be among those of this design."""
        dense = np.zeros(SLOTS, np.float32)
        dense[mean.slots] = mean.weights
        dense[self.slots] += weights[:-1]
        slots = np.flatnonzero(np.abs(dense) >= least)
        return HashedWeights(
            self.templates, slots.astype(np.int32), dense[slots].astype(np.float16)
        )

    @staticmethod
    def trust(weights: Float[np.ndarray, " weight"], mean: float) -> float:
        return round(mean + _ADVICE_UNIT * float(weights[-1]), 4)


def known_heads(words: Words, trees: Sequence[Sentence]) -> Int[np.ndarray, " word"]:
    """Each word's head in `trees`, or -1. As in scoring, a mark hands its dependents up."""
    by_sentence = []
    for tree, start in zip(trees, words.starts.tolist(), strict=True):
        marks, heads = words.is_mark[start : start + len(tree)], list(tree.given_heads)
        positions = np.flatnonzero(~marks).tolist()
        for word, head in zip(positions, word_heads(heads, positions).tolist(), strict=True):
            heads[word] = None if head == UNKNOWN_HEAD else positions[head] + 1 if head >= 0 else 0
        by_sentence.append(heads)
    return words.places(by_sentence)


def design(
    templates: Sequence[str],
    slots: Callable[[], Iterable[Int[np.ndarray, "word option"]]],
    offsets: Float[np.ndarray, "word option"],
    right: Bool[np.ndarray, "word option"],
    advised: Float[np.ndarray, "word option"],
    least: int = 1,
) -> Design:
    """Build the design matrix. A feature needs `least` options that are right, or nearly chosen."""
    right = right & np.isfinite(offsets)
    known = right.any(1)
    rival = (offsets > offsets.max(1, keepdims=True) - 1.5) & (offsets != 0)
    shown = right | (rival & known[:, None])
    seen = [np.unique(of_template[shown], return_counts=True) for of_template in slots()]
    kept = [distinct[counts >= least] for distinct, counts in seen]
    active, first = np.unique(np.concatenate(kept), return_index=True)
    column = np.full(SLOTS, -1, np.int32)
    column[active] = np.arange(len(active))

    cells = np.empty((offsets.size, len(templates)), np.int32)
    for template, of_template in enumerate(slots()):
        cells[:, template] = column.take(of_template).ravel()
    cells[np.isneginf(offsets).ravel()] = -1
    used = cells >= 0
    rows = np.append(0, np.cumsum(used.sum(1))).astype(np.int32)
    cells = cells[used]
    features = sparse.csr_array(
        (np.ones(rows[-1], np.float32), cells, rows), (offsets.size, len(active))
    )
    advice = sparse.csr_array(np.float32(_ADVICE_UNIT) * advised.reshape(-1, 1))
    features = sparse.hstack([features, advice], "csr")
    template_of = np.repeat(np.arange(len(kept)), list(map(len, kept)))[first]
    return Design(
        Choices(features, offsets, right.argmax(1), known), tuple(templates), active, template_of
    )


def label_slots(arcs: Options, templates: Sequence[str], labels: int) -> Iterable[np.ndarray]:
    return (first + np.arange(labels, dtype=first.dtype) for first in arcs.slots(templates))


def logistic(
    inputs: Float[np.ndarray, "case input"], right: Bool[np.ndarray, " case"], mean: Sequence[float]
) -> Choices:
    """Pose a logistic regression as a choice between two options, of which the second scores 0."""
    features = (
        np.stack([inputs, np.zeros_like(inputs)], 1).reshape(-1, inputs.shape[1]).astype(np.float32)
    )
    offsets = (features @ np.array(mean, np.float32)).reshape(-1, 2)
    return Choices(
        sparse.csr_array(features), offsets, (~right).astype(int), np.ones(len(right), bool)
    )
