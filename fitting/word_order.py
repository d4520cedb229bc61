"""Fit how far a language's word order may lie from the one that its untaught parses show."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

import numpy as np
from scipy import optimize

from fitting.parses import ParsedTreebank, words_of
from induce.network.scorer import Network
from induce.preferences.word_order import PAIRINGS
from induce.trees.model import ArcModel
from induce.trees.order_share import Parsed, Sides, log_prior
from induce.trees.word_order import LEAST_CASES, OrderTally

SHORT_TEXT = 0.2
"""The rows of this share of each text count as well, so that the fit sees rows with few cases."""


def _rows(model: ArcModel, language: ParsedTreebank) -> Iterator[tuple[Parsed, Sides]]:
    tally, count = OrderTally(str, model.calibration.word_order), len(language.trees)
    trees = model.trees(words_of([language]))
    for number, (gold, tree) in enumerate(zip(language.trees, trees, strict=True), 1):
        confidence = tree.head_confidence * tree.label_confidence
        tally.add_parsed(gold, tree.heads.tolist(), tree.relations.tolist(), confidence.tolist())
        tally.add_gold(gold)
        if number in (round(SHORT_TEXT * count), count):
            yield from ((tally.parsed(name), tally.gold(name)) for name in PAIRINGS)


def fit_word_order(
    model: ArcModel, languages: Sequence[ParsedTreebank], networks: Sequence[Network]
) -> tuple[float, ...]:
    """The weights of `log_prior` under which the gold trees' orders are likeliest."""
    rows = [
        (parsed.features, gold.log_likelihood)
        for language, network in zip_longest(languages, networks)
        for parsed, gold in _rows(
            replace(model, head_final=language.head_final, network=network, waived=()), language
        )
        if sum(parsed.cases) >= LEAST_CASES
    ]
    features, likelihood = map(np.array, zip(*rows, strict=True))

    def loss(weights: Sequence[float]) -> float:
        fit = np.logaddexp.reduce(log_prior(features, weights) + likelihood, 1).sum()
        return np.square(weights).sum() / 8 - fit

    return tuple(
        optimize.minimize(loss, model.calibration.word_order, tol=0.01).x.round(4).tolist()
    )
