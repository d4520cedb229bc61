"""Calibrate the confidences of `--knowledge minimal`, whose grammars are surer than they are right.

The arc model is the scheme-neutral one, which was fitted to the parses of better grammars.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from fitting.arcs import CALIBRATION_SCALE, Drafts
from induce.arcs.calibration import Calibration, head_signs
from induce.arcs.design import known_heads, logistic
from induce.arcs.model import ArcModel, options_of, softmax
from induce.arcs.pairs import Shares
from induce.arcs.stored import fitted_arc_model, save_minimal_calibration
from induce.arcs.words import Words
from induce.maths import posterior_mode


class _Outcomes:
    """For each word of a language: what a confidence is made from, and if its head was right."""

    def __init__(self, language: Drafts, model: ArcModel) -> None:
        words = Words(language.drafts, lambda tag: tag)
        gold = known_heads(words, language.trees)
        options, unused = options_of(words, language.head_final)
        probabilities = softmax(model.arcs.scores(options) + unused, 1)
        probability = (probabilities * (options.heads == words.heads[:, None])).sum(1)
        posterior = Shares(words, words.votes)(words.index, words.heads)
        known = gold >= 0
        self.signs = head_signs(probability, posterior, words.is_mark)[known]
        self.right = (words.heads == gold)[known]
        self.is_word = ~words.is_mark[known]

    def surplus(self, calibration: Calibration) -> float:
        """The accuracy less the mean confidence."""
        return float((self.right - calibration.of_heads(self.signs))[self.is_word].mean())


def _calibrate(outcomes: Sequence[_Outcomes], before: Calibration) -> Calibration:
    signs = np.concatenate([language.signs for language in outcomes])
    right = np.concatenate([language.right for language in outcomes])
    change = posterior_mode(logistic(signs, right, before.heads), CALIBRATION_SCALE)
    return before._replace(heads=tuple((before.heads + change).round(4).tolist()))


def fit_minimal(languages: Sequence[Drafts], folder: Path) -> None:
    """From the parses of minimal grammars, for the arc model in `folder`."""
    model = fitted_arc_model(folder, universal=False)
    outcomes = [_Outcomes(language, model) for language in languages]
    # The spread is measured on each language with a calibration that left it out.
    surplus = [
        left_out.surplus(_calibrate([o for o in outcomes if o is not left_out], model.calibration))
        for left_out in outcomes
    ]
    spread = round(float(np.sqrt(np.square(surplus).mean())), 4)
    save_minimal_calibration(
        folder, _calibrate(outcomes, model.calibration)._replace(spread=spread)
    )
