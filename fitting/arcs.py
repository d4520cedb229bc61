"""Fit the weights of arcs, labels and confidences that serve where no tree is taught.

They weigh a grammar and a network that are both new to the sentences. Confidences are calibrated on
languages that were left out of a second fit of the weights.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from fitting.parses import ParsedTreebank, words_of
from fitting.word_order import fit_word_order
from induce.network.coding import coded
from induce.network.scorer import Network, Opinion
from induce.trees import templates
from induce.trees.advice import Advice
from induce.trees.calibration import Calibration
from induce.trees.labels import Labeller
from induce.trees.learning import Examples, cross_validated
from induce.trees.model import ArcModel
from induce.trees.table import NO_WEIGHTS
from induce.trees.words import Words

FITTED_WORDS = 1_500
"""How many words of each language the weights of arcs and labels are fitted to."""
ARC_SCALE, CALIBRATION_SCALE = 0.15, 10.0
_ADVISED = templates.ADVISED, templates.ADVISED_LABELS, 0.05
_ALONE = templates.ALONE, templates.ALONE_LABELS, 0.05
_NEUTRAL = templates.NEUTRAL, templates.UNIVERSAL_LABELS, 0.15
"""The features of arcs and of labels, and the scale of the prior on the latter's weights."""
LEAST_COUNT, LEAST_WEIGHT, FOLDS = 4, 0.01, 3


class _AdviceByLanguage(Advice):
    """The advice on several languages' words, each from a network of its own."""

    def __init__(
        self, words: Words, languages: Sequence[ParsedTreebank], networks: Sequence[Network]
    ) -> None:
        self._networks = networks
        self._opinions = [
            network.opinion(coded(language.trees))
            for language, network in zip(languages, networks, strict=True)
        ]
        super().__init__(words, networks[0], Opinion.joined(self._opinions))

    def _label_scores(self, heads: np.ndarray) -> np.ndarray:
        start, scores = 0, []
        for network, opinion in zip(self._networks, self._opinions, strict=True):
            scores.append(
                network.label_scores(opinion, heads[start:][: len(opinion.labels)] - start)
            )
            start += len(opinion.labels)
        return np.concatenate(scores)


def fit_arcs(languages: Sequence[ParsedTreebank], networks: Sequence[Network] = ()) -> ArcModel:
    """Fit the model for UD's conventions, given each language's network, or else the neutral one.

    The treebanks must have UD's tags and conventions.
    """
    parts = [language.first(FITTED_WORDS) for language in languages]
    sizes = [sum(map(len, part.trees)) for part in parts]
    language = np.repeat(np.arange(len(parts)), sizes)
    words = words_of(parts)
    examples = Examples(
        words,
        [tree for part in parts for tree in part.trees],
        np.repeat([part.head_final for part in parts], sizes)[:, None],
        _AdviceByLanguage(words, parts, networks) if networks else None,
    )
    trust, overrules = (0.7, True) if networks else (0.0, False)
    start = ArcModel(NO_WEIGHTS, Labeller(NO_WEIGHTS, trust=trust), Calibration(), trust=trust)
    names, label_names, label_scale = (
        (_ADVISED if words.chart else _ALONE) if networks else _NEUTRAL
    )
    arcs = examples.arcs(start, names, LEAST_COUNT)
    labels = examples.relations(start.labeller, label_names, LEAST_COUNT)

    fold = language % FOLDS
    by_head, of_arcs = cross_validated(arcs, ARC_SCALE, fold)
    by_label, of_labels = cross_validated(labels, label_scale, fold)
    held_out = examples.held_out(by_head, by_label, labels, fold >= 0, language, overrules)
    calibration = held_out.calibrated(start.calibration, CALIBRATION_SCALE)
    spread = np.sqrt(np.square(np.divide(*held_out.surplus(calibration))).mean())
    model = ArcModel(
        arcs.table(of_arcs, NO_WEIGHTS, LEAST_WEIGHT),
        Labeller(
            labels.table(of_labels, NO_WEIGHTS, LEAST_WEIGHT), trust=labels.trust(of_labels, trust)
        ),
        calibration._replace(spread=round(float(spread), 4)),
        overrules,
        trust=arcs.trust(of_arcs, trust),
        reads_chart=bool(words.chart),
    )
    word_order = fit_word_order(model, languages, networks)
    return replace(model, calibration=model.calibration._replace(word_order=word_order))
