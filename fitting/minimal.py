"""Calibrate the confidences of `--knowledge minimal`, whose grammars are surer than they are right.

That holds most where verbs come last, as its categories favour the other order. So head-final
languages have an intercept and a spread of their own.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from fitting.arcs import CALIBRATION_SCALE, Drafts
from induce.arcs.calibration import head_signs
from induce.arcs.design import known_heads, logistic
from induce.arcs.model import ArcModel, options_of, softmax
from induce.arcs.pairs import Shares
from induce.arcs.stored import fitted_arc_model, save_minimal_calibrations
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
        signs, known = head_signs(probability, posterior, words.is_mark), gold >= 0
        self.signs = np.column_stack([signs, np.full(words.size, language.head_final)])[known]
        self.right = (words.heads == gold)[known]
        self.is_word = ~words.is_mark[known]

    def surplus(self, weights: np.ndarray) -> float:
        """The accuracy less the mean confidence."""
        return float((self.right - 1 / (1 + np.exp(-self.signs @ weights)))[self.is_word].mean())


def _regress(outcomes: Sequence[_Outcomes]) -> np.ndarray:
    signs = np.concatenate([language.signs for language in outcomes])
    right = np.concatenate([language.right for language in outcomes])
    return posterior_mode(logistic(signs, right, [0.0] * signs.shape[1]), CALIBRATION_SCALE)


def fit_minimal(languages: Sequence[Drafts], folder: Path) -> None:
    """From the parses of minimal grammars, for the scheme-neutral arc model in `folder`."""
    model = fitted_arc_model(folder, universal=False)
    outcomes = [_Outcomes(language, model) for language in languages]
    # The spread is measured on each language with a regression that left it out.
    surplus = np.array(
        [left.surplus(_regress([o for o in outcomes if o is not left])) for left in outcomes]
    )
    is_head_final = np.array([language.head_final for language in languages])
    intercept, *slopes, shift = _regress(outcomes).tolist()
    calibrations = {}
    for head_final in (False, True):
        weights = (intercept + shift if head_final else intercept, *slopes)
        spread = np.sqrt(np.square(surplus[is_head_final == head_final]).mean())
        calibrations[head_final] = model.calibration._replace(
            heads=tuple(round(weight, 4) for weight in weights), spread=round(float(spread), 4)
        )
    save_minimal_calibrations(folder, calibrations)
