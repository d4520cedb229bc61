"""Score labelled pairs with every model and measure, beside word frequency alone."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from jaxtyping import Bool, Float

from entail.judging.composer import Composer, chosen_model, models_for
from entail.judging.statistics import auc, interval, resampled_auc
from entail.measures import MEASURES
from entail.pairs.lookup import UnknownWords, find_pair, shapes_of
from entail.phrases import Pair, Phrase
from entail.settings import Settings
from entail.space import Space
from induce.system.errors import InputError

Cell = tuple[str, str]
"""A model and a measure."""


@dataclass(frozen=True, eq=False, repr=False)
class Results:
    """What `evaluate` found. `print` it for the table."""

    pairs: list[Pair]
    """Those that were scored, each with its shape."""
    skipped: list[tuple[Pair, str]]
    """The others, each with the words that the space lacks."""
    scores: dict[Cell, Float[np.ndarray, " pair"]]
    frequency: Float[np.ndarray, " pair"]
    """The baseline's scores."""
    entropy: Float[np.ndarray, " pair"]
    """A second baseline with no notion of inclusion: general words have more varied contexts."""
    default: Cell
    settings: Settings

    @cached_property
    def labels(self) -> Bool[np.ndarray, " pair"]:
        return np.array([pair.entails for pair in self.pairs], bool)

    @cached_property
    def auc(self) -> dict[str, dict[str, float]]:
        """By model, then by measure."""
        return _nested({cell: auc(self.labels, scores) for cell, scores in self.scores.items()})

    @property
    def frequency_baseline(self) -> float:
        """The AUC of guessing that the phrase with the commoner words is the more general."""
        return auc(self.labels, self.frequency)

    @property
    def entropy_baseline(self) -> float:
        return auc(self.labels, self.entropy)

    @property
    def best(self) -> Cell:
        """It is picked on these very pairs, so its AUC flatters."""
        return max(self.scores, key=lambda cell: self.auc[cell[0]][cell[1]])

    def resampled(self, cells: Iterable[Cell]) -> Float[np.ndarray, "system resample"]:
        """Bootstrap AUCs of frequency, entropy and each cell. A pair is drawn with its reverse."""
        index: dict[frozenset[str], int] = {}
        keys = (frozenset((pair.first.lower(), pair.second.lower())) for pair in self.pairs)
        groups = np.array([index.setdefault(key, len(index)) for key in keys])
        columns = np.column_stack(
            [self.frequency, self.entropy, *map(self.scores.__getitem__, cells)]
        )
        return resampled_auc(self.labels, columns, groups)

    def spearman(self, scores: Float[np.ndarray, " pair"]) -> float | None:
        """Rank correlation with the pairs' graded judgements; None where it is not defined."""
        grades = [pair.grade for pair in self.pairs]
        if None in grades or len(set(grades)) < 2 or len(np.unique(scores)) < 2:
            return None
        from scipy.stats import spearmanr

        return float(spearmanr(grades, scores).statistic)

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        baseline, entropy, *samples = self.resampled(self.scores)
        sampled = dict(zip(self.scores, samples, strict=True))

        def describe(cell: Cell) -> dict[str, Any]:
            return {
                "model": cell[0],
                "measure": cell[1],
                "auc": self.auc[cell[0]][cell[1]],
                "interval": interval(sampled[cell]),
                "gain_over_frequency_interval": interval(sampled[cell] - baseline),
            }

        summary = {
            "pairs": len(self.pairs),
            "skipped": len(self.skipped),
            "shapes": sorted({str(pair.shape) for pair in self.pairs}),
            "default": describe(self.default),
            "best": describe(self.best),
            "frequency_baseline": self.frequency_baseline,
            "frequency_baseline_interval": interval(baseline),
            "entropy_baseline": self.entropy_baseline,
            "entropy_baseline_interval": interval(entropy),
            "auc": self.auc,
            "intervals": _nested({cell: interval(sampled[cell]) for cell in sampled}),
            "settings": asdict(self.settings),
            "skipped_pairs": [
                {"first": pair.first, "second": pair.second, "unknown": unknown}
                for pair, unknown in self.skipped
            ],
        }
        if (correlation := self.spearman(self.frequency)) is not None:
            summary["frequency_baseline_spearman"] = correlation
            summary["entropy_baseline_spearman"] = self.spearman(self.entropy)
            summary["spearman"] = _nested({c: self.spearman(s) for c, s in self.scores.items()})
        return summary

    def __str__(self) -> str:
        from entail.judging.screen import results_text

        return results_text(self)


def evaluate(space: Space, pairs: Iterable[Pair], settings: Settings | None = None) -> Results:
    """Score `pairs`. One with a word that the space lacks goes to `Results.skipped`."""
    pairs, settings = list(pairs), settings or Settings()
    _check_labels(pairs, "")
    kept, skipped, phrases = [], [], []
    shapes = shapes_of(space, pairs)
    for pair, shape in zip(pairs, shapes, strict=True):
        try:
            phrases.append(find_pair(space, pair, shape))
            kept.append(pair._replace(shape=shape))
        except UnknownWords as unknown:
            skipped.append((pair, str(unknown)))
    if skipped:
        _check_labels(
            kept,
            f" {len(skipped):,} of {len(pairs):,} were left out for words that the space lacks, "
            f"such as the {skipped[0][1]}. Check the shape, or build a space from more text.",
        )
    model, models = chosen_model(settings, shapes[0]), models_for(shapes[0])
    composer = Composer(space, settings)
    table = np.empty((len(kept), len(models), len(MEASURES)), np.float32)
    for shape in sorted({first.shape for first, _ in phrases}):
        rows = [row for row, (first, _) in enumerate(phrases) if first.shape == shape]
        table[rows] = composer.scores([phrases[row] for row in rows], models)
    scores = {
        (name, measure): table[:, row, column]
        for row, name in enumerate(models)
        for column, measure in enumerate(MEASURES)
    }
    frequency = np.array([frequency_score(space, *sides) for sides in phrases])
    words = np.array([[side.words for side in sides] for sides in phrases])
    distinct, index = np.unique(words, return_inverse=True)
    entropy = space.entropies(distinct)[index.reshape(words.shape)].sum(axis=2) @ [-1, 1]
    used = replace(settings, dimensions=composer.size)
    return Results(kept, skipped, scores, frequency, entropy, (model, settings.measure), used)


def frequency_score(space: Space, first: Phrase, second: Phrase) -> float:
    """Log of how many times commoner the second phrase's words are, multiplied together."""
    return space.log_frequency(second.words) - space.log_frequency(first.words)


def _check_labels(pairs: list[Pair], cause: str) -> None:
    if not pairs:
        raise InputError(f"There are no pairs to score.{cause}")
    if len({bool(pair.entails) for pair in pairs}) == 1:
        raise InputError(
            f"Every pair is labelled {bool(pairs[0].entails)}, and AUC needs both labels."
            + (cause or " Add pairs with the other label, such as the reversed ones.")
        )


def _nested(cells: dict[Cell, Any]) -> dict[str, dict[str, Any]]:
    table: dict[str, dict[str, Any]] = {}
    for (model, measure), value in cells.items():
        table.setdefault(model, {})[measure] = value
    return table
