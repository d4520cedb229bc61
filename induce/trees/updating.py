"""Teach a fitted arc model a few more trees, with its present weights as the prior's mean."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from induce.corpus.relations import MAX_LABELS, label_set
from induce.corpus.sentence import Sentence
from induce.network.coding import coded
from induce.system.errors import InputError
from induce.trees.advice import Advice
from induce.trees.conventions import broken_bans
from induce.trees.design import Design
from induce.trees.labels import Labeller
from induce.trees.learning import (
    ARC_SCALE,
    FEW_WORDS,
    LABEL_SCALE,
    Examples,
    feature_templates,
    fit,
    held_out_opinion,
)
from induce.trees.model import LEAST_CONTEXT, ArcModel
from induce.trees.words import Words

ARC_STEP, LABEL_STEP = 0.1, 0.45
"""The priors' standard deviations where the network advises. It learns from the same trees, and
wider priors count those twice."""


def updated(
    model: ArcModel,
    read: Callable[[Sequence[Sentence]], Words],
    new: Sequence[Sentence],
    anchors: Sequence[Sentence],
    others: Sequence[Sentence],
    universal: Callable[[str], str],
) -> ArcModel:
    """Fit `model` to `new` trees, which neither it nor its grammar has seen.

    `anchors` are some of the trees that it was fitted to, whose scores are to change little. `read`
    gives the words of trees as the model is to see them. The network also reads the `others`.
    """
    trees = [*new, *anchors]
    known, network = coded([*trees, *others], universal), model.network
    has_context = known.has_head.sum() >= LEAST_CONTEXT
    taught = replace(model, network=network.taught(known)) if network and has_context else model
    if not new:
        return taught
    words, are_few = read(trees), len(known.tag) <= FEW_WORDS
    if network and has_context and are_few:
        text = coded(words.sentences, universal)
        opinion = held_out_opinion(network, known, text, range(len(trees)))
        advice: Advice | None = Advice(words, network, opinion)
    else:
        advice = model.advice(words)  # Among many trees, the new ones hardly change its opinion.
    examples = Examples(words, trees, model.head_final, advice)
    labeller = _with_labels(model.labeller, examples.labels.tolist())
    is_advised = bool(network) and labeller.refines_ud
    of_arcs, of_labels = feature_templates(words, labeller, is_advised, False)
    arcs = examples.arcs(model, _union(model.arcs.templates, of_arcs), 1)
    labels = examples.relations(labeller, _union(labeller.taught.templates, of_labels), 1)
    is_new = words.index < sum(map(len, new))
    # The anchors stand for the other trees too.
    anchored = ~is_new * np.float32(1 + sum(map(len, others)) / max((~is_new).sum(), 1))
    by_arc = _step(arcs, ARC_STEP if network else ARC_SCALE, anchored)
    by_label = _step(labels, LABEL_STEP if is_advised else LABEL_SCALE, anchored)
    broken = {ban for tree in new for ban in broken_bans(tree, universal)}
    return replace(
        taught,
        arcs=arcs.table(by_arc, model.arcs),
        trust=arcs.trust(by_arc, model.trust),
        labeller=replace(
            labeller,
            taught=labels.table(by_label, labeller.taught),
            trust=labels.trust(by_label, labeller.trust),
        ),
        waived=None if model.waived is None else tuple(sorted({*model.waived, *broken})),
        overrules=True,
    )


def _step(data: Design, scale: float, anchored: np.ndarray) -> np.ndarray:
    choices = data.choices._replace(anchored=anchored * data.choices.counted)
    return fit(data._replace(choices=choices), scale, anchored == 0)


def _union(first: Sequence[str], second: Sequence[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*first, *second]))


def _with_labels(labeller: Labeller, used: list[str]) -> Labeller:
    """A label's weights are found by its place, so new labels come after the taught ones."""
    if labeller.taught.templates:
        labels = _union(labeller.labels, [label for label in label_set(used) if label in used])
    else:
        labels = label_set(used)
    if len(labels) > MAX_LABELS:
        raise InputError(f"The trees have over {MAX_LABELS} labels. Check which column is DEPREL.")
    return replace(labeller, labels=labels)
