"""Fit the arc model to known trees, and calibrate it by cross-validation."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from jaxtyping import Bool, Float, Int
from scipy.special import softmax

from induce.corpus.relations import NO_RELATION, UD_RELATIONS, label_set, one_spelling
from induce.corpus.sentence import Sentence
from induce.derivations.pieces import ChartParse
from induce.maths import posterior_mode
from induce.network.coding import CodedText, coded
from induce.network.scorer import Network, Opinion
from induce.trees import templates
from induce.trees.advice import Advice
from induce.trees.calibration import Calibration
from induce.trees.conventions import broken_bans
from induce.trees.design import Design, design, known_heads, label_slots, logistic
from induce.trees.labels import Labeller, arcs_of
from induce.trees.model import ArcModel, Candidates, choose_trees, head_evidence, label_evidence
from induce.trees.table import NO_WEIGHTS
from induce.trees.words import Words

FOLDS, NETWORK_FOLDS = 4, 8
ARC_SCALE, LABEL_SCALE, CALIBRATION_SCALE = 0.35, 0.9, 0.5
"""The standard deviations of the Gaussian priors, around the weights from other languages."""
ADVISED_SHRINKAGE = 0.75
"""The factor on the first two where a network advises."""
LEAST_CONTEXT, FEW_WORDS = 40, 5_000
"""From how many taught heads the network reads the user's trees in place of its own guesses, and up
to how many words the smaller sets of features serve."""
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
    """Parses beside their true trees, which the grammar that made the parses must not have seen."""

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
        self.options, self._unused, self._advised = Candidates.of(words, head_final, advice)

    def arcs(self, mean: ArcModel, names: Sequence[str], least: int) -> Design:
        offsets = mean.arcs.scores(self.options) + mean.trust * self._advised + self._unused
        right = self.options.heads == self.heads[:, None]
        slots = partial(self.options.slots, names)
        return design(names, slots, offsets, right, self._advised, least)

    def relations(self, mean: Labeller, names: Sequence[str], least: int) -> Design:
        heads = np.where(self.heads < 0, self.words.heads, self.heads)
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


def held_out_opinion(
    network: Network, trees: CodedText, text: CodedText, numbers: Sequence[int]
) -> Opinion:
    """The network's opinion of each sentence without its own tree, which `numbers` names."""
    opinions: dict[int, Opinion] = {}
    folds = np.array(numbers) % NETWORK_FOLDS
    for fold in np.unique(folds).tolist():
        others = network.taught(trees.take(trees.sentence % NETWORK_FOLDS != fold))
        held_out = others.opinions(text.take(folds[text.sentence] == fold))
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
    return tuple(dict.fromkeys(arcs)), tuple(dict.fromkeys(labels))


def teach(
    untaught: ArcModel,
    parses: Sequence[ChartParse],
    trees: Sequence[Sentence],
    universal: Callable[[str], str],
    retagged: Sequence[ChartParse] = (),
) -> ArcModel:
    """Fit the model to `trees`, with the untaught weights as the mean of the prior.

    `retagged` are more parses of the first trees, from predicted tags. If there are any, they alone
    calibrate the confidences.
    """
    numbers = [*range(len(trees)), *range(len(retagged))]
    words, network = Words([*parses, *retagged], universal), untaught.network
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
    by_head = cross_validated(arcs, arc_scale, fold)
    by_label = cross_validated(labels, label_scale, fold)
    held_out = examples.held_out(by_head, by_label, labels, is_scored & (fold >= 0), sentence)
    calibration = held_out.calibrated(untaught.calibration, CALIBRATION_SCALE)
    surplus, sizes = held_out.surplus(calibration)
    # Two pseudo-sentences, as far off as an untaught language, widen the spread of very few trees.
    variance = np.square(surplus).sum() + 2 * (20 * untaught.calibration.spread) ** 2
    spread = np.sqrt(variance) / max(sizes.sum(), 20)
    of_arcs, of_labels, waived = fit(arcs, arc_scale), fit(labels, label_scale), untaught.waived
    if waived is not None:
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
