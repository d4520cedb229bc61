"""Calibrate the confidences of `--knowledge minimal`, whose grammars are surer than they are right.

The arc model is the scheme-neutral one, which was fitted to the parses of better grammars.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from fitting.arcs import CALIBRATION_SCALE, Drafts
from induce.trees.calibration import Calibration, head_features
from induce.trees.design import known_heads
from induce.trees.learning import HeldOut
from induce.trees.model import ArcModel, options_of, softmax
from induce.trees.pairs import Shares
from induce.trees.stored import fitted_arc_model, save_minimal_calibration
from induce.trees.words import Words


def _outcomes(language: Drafts, model: ArcModel) -> HeldOut:
    """Of the heads alone: with no labels to go by, their calibration stays as it is."""
    words = Words(language.drafts, lambda tag: tag)
    gold = known_heads(words, language.trees)
    options, unused = options_of(words, language.head_final)
    probabilities = softmax(model.arcs.scores(options) + unused, 1)
    probability = (probabilities * (options.heads == words.heads[:, None])).sum(1)
    posterior = Shares(words, words.votes)(words.index, words.heads)
    known = gold >= 0
    return HeldOut(
        head_features(probability, posterior, words.is_mark)[known],
        (words.heads == gold)[known],
        np.where(words.is_mark, -1, 0)[known],
        np.zeros(0),
        np.zeros(0, bool),
    )


def fit_minimal(languages: Sequence[Drafts], folder: Path) -> None:
    """From the parses of minimal grammars, for the arc model in `folder`."""
    model = fitted_arc_model(folder, universal=False)
    outcomes = [_outcomes(language, model) for language in languages]

    def calibrated(chosen: Sequence[HeldOut]) -> Calibration:
        together = HeldOut(*map(np.concatenate, zip(*chosen, strict=True)))
        return together.calibrated(model.calibration, CALIBRATION_SCALE)

    # The spread is measured on each language with a calibration that left it out.
    surplus = [
        np.divide(*left_out.surplus(calibrated(outcomes[:index] + outcomes[index + 1 :])))
        for index, left_out in enumerate(outcomes)
    ]
    spread = round(float(np.sqrt(np.square(surplus).mean())), 4)
    save_minimal_calibration(folder, calibrated(outcomes)._replace(spread=spread))
