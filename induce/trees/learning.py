"""Fit the arc model to known trees, and calibrate it by cross-validation."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from jaxtyping import Bool, Float, Int

from induce.corpus.relations import NO_RELATION, UD_RELATIONS, label_set, one_spelling
from induce.corpus.sentence import Sentence
from induce.maths import posterior_mode
from induce.network.coding import CodedText, coded
from induce.network.scorer import Network, Opinion
from induce.trees import templates
from induce.trees.advice import Advice
from induce.trees.calibration import Calibration
from induce.trees.conventions import broken_bans
from induce.trees.design import Design, design, known_heads, label_slots, logistic
from induce.trees.labels import Labeller, arcs_of
from induce.trees.model import (
    LEAST_CONTEXT,
    ArcModel,
    Candidates,
    choose_trees,
    head_evidence,
    label_evidence,
    softmax,
)
from induce.trees.table import NO_WEIGHTS
from induce.trees.words import Words

FOLDS, NETWORK_FOLDS = 4, 8
ARC_SCALE, LABEL_SCALE, CALIBRATION_SCALE = 0.35, 0.9, 0.5
"""The standard deviations of the Gaussian priors, around the weights from other languages."""
ADVISED_SHRINKAGE = 0.75
"""The factor on the first two where a network advises."""
FEW_WORDS = 5_000
"""Up to how many taught words the smaller sets of features serve."""
CALIBRATION_WORDS = 3_000
"""Folds are held out for calibration until they have this many words."""
TOLERANCE = 1e-4
"""A fit stops when a step gains less than this share of its loss."""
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
        return before._replace(
            heads=heads,
            labels=labels,
            heads_in_doubt=heads_in_doubt,
            labels_in_doubt=labels_in_doubt,
        )

    def surplus(self, calibration: Calibration) -> tuple[np.ndarray, np.ndarray]:
        """For each group, how many more heads were right than was claimed, and its words."""
        is_word = self.group >= 0
        group = np.unique(self.group[is_word], return_inverse=True)[1]
        gaps = (self.head_right - calibration.of_heads(self.head_features))[is_word]
        return np.bincount(group, gaps), np.bincount(group)


class Examples:
    """Words beside their true trees, which a grammar that parsed the words must not have seen."""

    def __init__(
        self,
        words: Words,
        trees: Sequence[Sentence],
        head_final: bool | Bool[np.ndarray, "word 1"],
        advice: Advice | None = None,
    ) -> None:
        self.words, self._head_final, self._advice = words, head_final, advice
        self.heads = known_heads(self.words, trees)
        labels = [label for tree in trees for label in tree.relations or [NO_RELATION] * len(tree)]
        self.labels = np.array(list(map(one_spelling(labels).get, labels)))
        candidates = Candidates.of(words, head_final, advice, bool(words.chart))
        self.options, self._unused, self._advised = candidates

    def arcs(self, mean: ArcModel, names: Sequence[str], least: int) -> Design:
        offsets = mean.arcs.scores(self.options) + mean.trust * self._advised + self._unused
        right = self.options.heads == self.heads[:, None]
        slots = partial(self.options.slots, names)
        return design(names, slots, offsets, right, self._advised, least)

    def relations(self, mean: Labeller, names: Sequence[str], least: int) -> Design:
        heads = np.where(self.heads < 0, self.options.heads[:, 0], self.heads)
        arcs = arcs_of(self.words, heads, self._head_final)
        right = self.labels[:, None] == np.array(mean.labels)
        slots = partial(label_slots, arcs, names, len(mean.labels))
        advised = np.zeros((self.words.size, len(UD_RELATIONS)), np.float32)
        if self._advice and mean.refines_ud:
            advised = self._advice.of_labels(heads)
        by_label = advised[:, list(map(UD_RELATIONS.index, mean.relations))]
        return design(names, slots, mean.scores(arcs, advised), right, by_label, least)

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
        heads = (
            choose_trees(words, self.options.heads, by_head) if overrules else words.derived.heads
        )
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


def fit(
    data: Design,
    scale: float,
    words: Bool[np.ndarray, " word"] | bool = True,
    start: np.ndarray | None = None,
) -> np.ndarray:
    choices = data.choices._replace(counted=data.choices.counted & words)
    return posterior_mode(choices, scale, start, TOLERANCE)


def cross_validated(
    data: Design, scale: float, fold: np.ndarray
) -> tuple[Float[np.ndarray, "word option"], Float[np.ndarray, " weight"]]:
    """Each word's probabilities from a fit without its fold, and the weights of a fit to all.

    Fold -1 is never held out.
    """
    scores, weights = data.choices.offsets.copy(), None
    for number in range(fold.max() + 1):
        weights = fit(data, scale, fold != number)
        scores[fold == number] = data.choices.scores(weights)[fold == number]
    return softmax(scores, 1), fit(data, scale, start=weights)


def held_out_opinion(
    network: Network, trees: CodedText, text: CodedText, numbers: Sequence[int]
) -> Opinion:
    """The network's opinion of each sentence without its own tree, which `numbers` names."""
    opinions: dict[int, Opinion] = {}
    folds = np.array(numbers) % NETWORK_FOLDS
    for fold in np.unique(folds).tolist():
        others = network.taught(trees.take(trees.sentence % NETWORK_FOLDS != fold))
        part = text.take(folds[text.sentence] == fold)
        held_out = others.opinion(part).by_sentence(part)
        opinions.update(zip(np.flatnonzero(folds == fold).tolist(), held_out, strict=True))
    return Opinion.joined([opinions[number] for number in range(len(numbers))])


def feature_templates(
    words: Words, labeller: Labeller, are_few: bool, are_in_doubt: bool
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The templates of arcs, and of labels."""
    arcs, labels = templates.TAUGHT, templates.TAUGHT_LABELS
    if are_few:
        arcs, labels = templates.FEW_TREES, templates.FEW_TREES_LABELS
    elif not labeller.refines_ud:
        labels = templates.CUSTOM_LABELS
    if are_in_doubt:
        arcs, labels = arcs + templates.IN_DOUBT, labels + templates.LABELS_IN_DOUBT
    if words.columns["meaning"].any():
        arcs, labels = arcs + templates.GLOSSED, labels + templates.GLOSSED_LABELS
    if not words.chart:
        arcs, labels = map(templates.without_chart, (arcs, labels))
    return tuple(dict.fromkeys(arcs)), tuple(dict.fromkeys(labels))


def teach(untaught: ArcModel, words: Words, trees: Sequence[Sentence]) -> ArcModel:
    """Fit the model to `trees`, with the untaught weights as the mean of the prior.

    `words` has the sentences of the trees, and may go on with the first ones again, under predicted
    tags. If it does, those alone calibrate the confidences.
    """
    retagged = range(len(words.sentences) - len(trees))
    numbers, network, universal = [*range(len(trees)), *retagged], untaught.network, words.universal
    known = coded(trees, universal)
    if network and known.has_head.sum() >= LEAST_CONTEXT:
        opinion = held_out_opinion(network, known, coded(words.sentences, universal), numbers)
        advice: Advice | None = Advice(words, network, opinion)
        network = network.taught(known)
    else:
        advice = untaught.advice(words)
    examples = Examples(words, [trees[n] for n in numbers], untaught.head_final, advice)
    least = 2 if words.size > SINGLETON_WORDS else 1
    labeller = replace(untaught.labeller, labels=label_set(examples.labels.tolist()))
    is_advised = bool(network) and labeller.refines_ud
    names, features = feature_templates(
        words, labeller, is_advised and len(known.tag) <= FEW_WORDS, bool(retagged)
    )
    # A retagged tree counts twice, so the priors' variances are then halved.
    shrinkage = (ADVISED_SHRINKAGE if is_advised else 1) / np.sqrt(2 if retagged else 1)
    arc_scale, label_scale = shrinkage * ARC_SCALE, shrinkage * LABEL_SCALE
    arcs = examples.arcs(untaught, names, least)
    labels = examples.relations(labeller, features, least)

    sentence = np.repeat(numbers, words.lengths)
    fold = sentence % FOLDS
    is_scored = words.index >= (words.starts[len(trees)] if retagged else 0)
    before = np.cumsum([0, *np.bincount(fold, is_scored & (examples.heads >= 0))])
    fold[before[fold] >= CALIBRATION_WORDS] = -1
    by_head, of_arcs = cross_validated(arcs, arc_scale, fold)
    by_label, of_labels = cross_validated(labels, label_scale, fold)
    held_out = examples.held_out(by_head, by_label, labels, is_scored & (fold >= 0), sentence)
    calibration = held_out.calibrated(untaught.calibration, CALIBRATION_SCALE)
    surplus, sizes = held_out.surplus(calibration)
    # Two pseudo-sentences, as far off as an untaught language, widen the spread of very few trees.
    variance = np.square(surplus).sum() + 2 * (20 * untaught.calibration.spread) ** 2
    spread = np.sqrt(variance) / max(sizes.sum(), 20)
    if (waived := untaught.waived) is not None:
        waived = tuple(sorted({ban for tree in trees for ban in broken_bans(tree, universal)}))
    return replace(
        untaught,
        arcs=arcs.table(of_arcs, untaught.arcs),
        trust=arcs.trust(of_arcs, untaught.trust),
        labeller=replace(
            labeller,
            taught=labels.table(of_labels, NO_WEIGHTS),
            trust=labels.trust(of_labels, labeller.trust),
        ),
        network=network,
        waived=waived,
        calibration=calibration._replace(spread=round(float(spread), 4)),
        overrules=True,
    )
