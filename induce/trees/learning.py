"""Fit the arc model to known trees, and calibrate it by cross-validation."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from jaxtyping import Bool, Float, Int
from scipy.special import softmax

from induce.corpus.relations import NO_RELATION, label_set, one_spelling
from induce.corpus.sentence import Sentence
from induce.derivations.pieces import ChartParse
from induce.maths import posterior_mode
from induce.trees import templates
from induce.trees.calibration import Calibration
from induce.trees.design import Design, design, known_heads, label_slots, logistic
from induce.trees.labels import Labeller, arcs_of
from induce.trees.model import ArcModel, choose_trees, head_evidence, label_evidence, options_of
from induce.trees.table import NO_WEIGHTS
from induce.trees.words import Words

FOLDS = 4
ARC_SCALE, LABEL_SCALE, CALIBRATION_SCALE = 0.35, 0.9, 0.5
"""The standard deviations of the Gaussian priors, around the weights from other languages."""
CALIBRATION_WORDS = 3_000
"""Folds are held out for calibration until they have this many words."""
SINGLETON_WORDS = 25_000
"""The most taught words at which a feature that occurs only once still gets a weight."""


class HeldOut(NamedTuple):
    """How the model did on words whose trees it had not seen."""

    head_features: Float[np.ndarray, "word feature"]
    head_right: Bool[np.ndarray, " word"]
    group: Int[np.ndarray, " word"]
    """Each word's sentence or language, within which errors go together. Punctuation has -1."""
    label_features: Float[np.ndarray, "labelled feature"]
    label_right: Bool[np.ndarray, " labelled"]

    def calibrated(self, before: Calibration, scale: float) -> Calibration:
        """Fit a calibration, with a Gaussian prior around `before`."""

        def refit(
            inputs: np.ndarray, right: np.ndarray, *means: tuple[float, ...]
        ) -> list[tuple[float, ...]]:
            mean = means[0] + means[1]
            weights = (mean + posterior_mode(logistic(inputs, right, mean), scale)).round(4)
            return [tuple(part.tolist()) for part in np.split(weights, [len(means[0])])]

        heads, heads_in_doubt = refit(
            self.head_features, self.head_right, before.heads, before.heads_in_doubt
        )
        labels, labels_in_doubt = refit(
            self.label_features, self.label_right, before.labels, before.labels_in_doubt
        )
        return Calibration(heads, labels, before.spread, heads_in_doubt, labels_in_doubt)

    def surplus(self, calibration: Calibration) -> tuple[np.ndarray, np.ndarray]:
        """For each group, how many more heads were right than was claimed, and its words."""
        is_word = self.group >= 0
        group = np.unique(self.group[is_word], return_inverse=True)[1]
        gaps = (self.head_right - calibration.of_heads(self.head_features))[is_word]
        return np.bincount(group, gaps), np.bincount(group)


class Examples:
    """Parses beside their true trees, which the grammar that made the parses must not have seen."""

    def __init__(
        self,
        parses: Sequence[ChartParse],
        trees: Sequence[Sentence],
        universal: Callable[[str], str],
        head_final: bool | Bool[np.ndarray, "word 1"],
    ) -> None:
        self.words, self._head_final = Words(parses, universal), head_final
        self.heads = known_heads(self.words, trees)
        labels = [label for tree in trees for label in tree.relations or [NO_RELATION] * len(tree)]
        self.labels = np.array(list(map(one_spelling(labels).get, labels)))
        self.options, self._unused = options_of(self.words, head_final)

    def arcs(self, mean: ArcModel, names: Sequence[str], least: int) -> Design:
        offsets = mean.arcs.scores(self.options) + self._unused
        right = self.options.heads == self.heads[:, None]
        return design(names, partial(self.options.slots, names), offsets, right, least)

    def relations(self, mean: Labeller, names: Sequence[str], least: int) -> Design:
        heads = np.where(self.heads < 0, self.words.heads, self.heads)
        arcs = arcs_of(self.words, heads, self._head_final)
        right = self.labels[:, None] == np.array(mean.labels)
        slots = partial(label_slots, arcs, names, len(mean.labels))
        return design(names, slots, mean.scores(arcs), right, least)

    def held_out(
        self,
        by_head: Float[np.ndarray, "word option"],
        by_label: Float[np.ndarray, "word label"],
        labels: Design,
        was_held_out: Bool[np.ndarray, " word"],
        group: Int[np.ndarray, " word"],
        overrules: bool = True,
    ) -> HeldOut:
        """Score the heads and labels that cross-validated probabilities choose."""
        words = self.words
        heads = choose_trees(words, self.options.heads, by_head) if overrules else words.heads
        scored = was_held_out & (self.heads >= 0)
        labelled = scored & (heads == self.heads) & (self.labels != NO_RELATION)
        label_right = labels.choices.counted & (by_label.argmax(1) == labels.choices.chosen)
        return HeldOut(
            head_evidence(words, heads, self.options, by_head)[scored],
            (heads == self.heads)[scored],
            np.where(words.is_mark, -1, group)[scored],
            label_evidence(words, heads, by_label.max(1))[labelled],
            label_right[labelled],
        )


def fit(data: Design, scale: float, words: Bool[np.ndarray, " word"] | bool = True) -> np.ndarray:
    return posterior_mode(data.choices._replace(counted=data.choices.counted & words), scale)


def cross_validated(
    data: Design, scale: float, fold: np.ndarray
) -> Float[np.ndarray, "word option"]:
    """Each word's probabilities, from a fit without its fold. Fold -1 is never held out."""
    scores = data.choices.offsets.copy()
    for number in range(fold.max() + 1):
        scores[fold == number] = data.choices.scores(fit(data, scale, fold != number))[
            fold == number
        ]
    return softmax(scores, 1)


def teach(
    untaught: ArcModel,
    parses: Sequence[ChartParse],
    trees: Sequence[Sentence],
    universal: Callable[[str], str],
    retagged: Sequence[ChartParse] = (),
    names: Sequence[str] = templates.TAUGHT,
) -> ArcModel:
    """Fit the model to `trees`, with the untaught weights as the mean of the prior.

    `retagged` are more parses of the first trees, from predicted tags. If there are any, they alone
    calibrate the confidences.
    """
    numbers = [*range(len(trees)), *range(len(retagged))]
    examples = Examples(
        [*parses, *retagged], [trees[n] for n in numbers], universal, untaught.head_final
    )
    words, least = examples.words, 2 if examples.words.size > SINGLETON_WORDS else 1
    labeller = Labeller(untaught.labeller.universal, label_set(examples.labels.tolist()))
    features = templates.TAUGHT_LABELS if labeller.refines_ud else templates.CUSTOM_LABELS
    arc_scale, label_scale = ARC_SCALE, LABEL_SCALE
    if retagged:
        # Each tree now counts twice, so the priors' variances are halved.
        arc_scale, label_scale = ARC_SCALE / np.sqrt(2), LABEL_SCALE / np.sqrt(2)
        names, features = (
            (*names, *templates.IN_DOUBT),
            tuple(dict.fromkeys(features + templates.LABELS_IN_DOUBT)),
        )
    if words.columns["meaning"].any():
        names, features = (*names, *templates.GLOSSED), features + templates.GLOSSED_LABELS
    arcs = examples.arcs(untaught, names, least)
    labels = examples.relations(labeller, features, least)

    sentence = np.repeat(numbers, words.lengths)
    fold = sentence % FOLDS
    is_scored = words.index >= (words.starts[len(trees)] if retagged else 0)
    before = np.cumsum([0, *np.bincount(fold, is_scored & (examples.heads >= 0))])
    fold[before[fold] >= CALIBRATION_WORDS] = -1
    by_head = cross_validated(arcs, arc_scale, fold)
    by_label = cross_validated(labels, label_scale, fold)
    held_out = examples.held_out(by_head, by_label, labels, is_scored & (fold >= 0), sentence)
    calibration = held_out.calibrated(untaught.calibration, CALIBRATION_SCALE)
    surplus, sizes = held_out.surplus(calibration)
    # Two pseudo-sentences, as far off as an untaught language, widen the spread of very few trees.
    variance = np.square(surplus).sum() + 2 * (20 * untaught.calibration.spread) ** 2
    spread = np.sqrt(variance) / max(sizes.sum(), 20)
    return replace(
        untaught,
        arcs=arcs.table(fit(arcs, arc_scale), untaught.arcs),
        labeller=replace(labeller, taught=labels.table(fit(labels, label_scale), NO_WEIGHTS)),
        calibration=calibration._replace(spread=round(float(spread), 4)),
        overrules=True,
    )
