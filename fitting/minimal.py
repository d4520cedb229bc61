"""Calibrate the confidences of `--knowledge minimal`, whose grammars are surer than they are right.

The arc model is the scheme-neutral one, which was fitted to the parses of better grammars.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from fitting.arcs import CALIBRATION_SCALE
from fitting.parses import ParsedTreebank
from fitting.word_order import fit_word_order
from induce.trees.calibration import Calibration
from induce.trees.design import known_heads
from induce.trees.learning import HeldOut
from induce.trees.model import ArcModel, head_evidence
from induce.trees.stored import NEUTRAL_FILE, fitted_arc_model, save_minimal_calibration
from induce.trees.words import Words


def _outcomes(language: ParsedTreebank, model: ArcModel) -> HeldOut:
    """Which heads were right. No labels are scored, so their calibration stays as it is."""
    words = Words.of_chart(language.parses, lambda tag: tag)
    gold = known_heads(words, language.trees)
    options, probabilities, _ = replace(model, head_final=language.head_final).weigh(words, None)
    known = gold >= 0
    return HeldOut(
        head_evidence(words, words.derived.heads, options, probabilities)[known],
        (words.derived.heads == gold)[known],
        np.where(words.is_mark, -1, 0)[known],
        np.zeros((0, len(model.calibration.labels + model.calibration.labels_in_doubt))),
        np.zeros(0, bool),
    )


def fit_minimal(languages: Sequence[ParsedTreebank], folder: Path) -> None:
    """Calibrate the arc model in `folder` on the parses of minimal grammars."""
    model = fitted_arc_model(folder, NEUTRAL_FILE)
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
    calibration = calibrated(outcomes)._replace(spread=spread)
    word_order = fit_word_order(replace(model, calibration=calibration), languages, ())
    save_minimal_calibration(folder, calibration._replace(word_order=word_order))
