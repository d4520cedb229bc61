"""The scores of labelled pairs: as AUCs, as JSON and as a table."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

import numpy as np
from jaxtyping import Bool, Float

from entail.phrases import Pair
from entail.scoring.statistics import auc
from entail.scoring.uncertainty import sampled_auc
from entail.settings import Settings
from induce.ccg.drawing.terminal import terminal_word
from induce.output.screen import table
from induce.scoring.bootstrap import interval

_SKIPS_SHOWN = 10
Cell = tuple[str, str]
"""A model and a measure."""


@dataclass(frozen=True, eq=False, repr=False)
class Results:
    """The result of `evaluate`. `print` it for the table."""

    pairs: list[Pair]
    """The pairs that were scored, each with its shape."""
    skipped: list[tuple[Pair, str]]
    """The others, each with the words that the space lacks or that a score cannot follow."""
    scores: dict[Cell, Float[np.ndarray, " pair"]]
    frequency: Float[np.ndarray, " pair"]
    """A baseline: log of how many times commoner the second phrase's words are, multiplied."""
    entropy: Float[np.ndarray, " pair"]
    """A second baseline with no notion of inclusion: general words have more varied contexts."""
    default: Cell
    settings: Settings
    combined: Float[np.ndarray, " pair"]
    """p(each word entails the word in its role), as `judge` has it without WordNet."""
    kinds: dict[str, list[int]]
    """The places in `pairs` of each named group."""
    words: list[frozenset[str]]
    """The lemmas of each pair."""
    development: "Results | None" = None
    """The scores of other pairs, on which the best cell is picked."""

    @cached_property
    def labels(self) -> Bool[np.ndarray, " pair"]:
        return np.array([pair.entails for pair in self.pairs], bool)

    @cached_property
    def auc(self) -> dict[str, dict[str, float]]:
        """The AUC of each cell, by model and then by measure."""
        return _nested({cell: auc(self.labels, scores) for cell, scores in self.scores.items()})

    @property
    def frequency_baseline(self) -> float:
        """The AUC of guessing that the phrase with the commoner words is the more general."""
        return auc(self.labels, self.frequency)

    @property
    def entropy_baseline(self) -> float:
        return auc(self.labels, self.entropy)

    @property
    def combined_auc(self) -> float:
        return auc(self.labels, self.combined)

    @cached_property
    def _systems(self) -> dict[Any, Float[np.ndarray, " pair"]]:
        """The scores of the two baselines, of each cell, and of all the evidence combined."""
        baselines: dict[Any, np.ndarray] = {"frequency": self.frequency, "entropy": self.entropy}
        return baselines | self.scores | {"combined": self.combined}

    @property
    def by_kind(self) -> dict[str, dict[str, float]]:
        """For each group that has both labels, its size and four AUCs."""
        systems = {"frequency": self.frequency, "entropy": self.entropy}
        systems |= {"default": self.scores[self.default], "combined": self.combined}
        return {
            kind: {"pairs": len(rows)}
            | {name: auc(self.labels[rows], scores[rows]) for name, scores in systems.items()}
            for kind, rows in self.kinds.items()
            if len(set(self.labels[rows])) == 2
        }

    @property
    def best(self) -> Cell:
        """The cell with the highest AUC on the development pairs. Without those, the default."""
        if self.development is None:
            return self.default
        table = self.development.auc
        return max([self.default, *self.scores], key=lambda cell: table[cell[0]][cell[1]])

    def resampled(self, cells: Iterable[Cell]) -> Float[np.ndarray, "system draw"]:
        """Draw the AUCs of frequency, entropy and each cell jointly, over vocabularies.

        The central 95% of a row, or of the difference of two, is its confidence interval.
        """
        return np.array([self._draws[name] for name in ("frequency", "entropy", *cells)])

    @cached_property
    def _draws(self) -> dict[Any, Float[np.ndarray, " draw"]]:
        draws = sampled_auc(self.labels, list(self._systems.values()), self.words)
        return dict(zip(self._systems, draws, strict=True))

    def spearman(self, scores: Float[np.ndarray, " pair"]) -> float | None:
        """Rank correlation with the pairs' graded judgements; None where it is not defined."""
        grades = [pair.grade for pair in self.pairs]
        if None in grades or len(set(grades)) < 2 or len(np.unique(scores)) < 2:
            return None
        from scipy.stats import spearmanr

        return float(spearmanr(grades, scores).statistic)

    def to_dict(self) -> dict[str, Any]:
        """Return the values that `--json` prints."""
        sampled = self._draws

        def describe(cell: Cell) -> dict[str, Any]:
            return {
                "model": cell[0],
                "measure": cell[1],
                "auc": self.auc[cell[0]][cell[1]],
                "interval": interval(sampled[cell]),
                "gain_over_frequency_interval": interval(sampled[cell] - sampled["frequency"]),
            }

        summary = {
            "pairs": len(self.pairs),
            "skipped": len(self.skipped),
            "shapes": sorted({str(pair.shape) for pair in self.pairs}),
            "default": describe(self.default),
            "best": describe(self.best),
            "development_pairs": len(self.development.pairs) if self.development else 0,
            "frequency_baseline": self.frequency_baseline,
            "frequency_baseline_interval": interval(sampled["frequency"]),
            "entropy_baseline": self.entropy_baseline,
            "entropy_baseline_interval": interval(sampled["entropy"]),
            "auc": self.auc,
            "intervals": _nested({cell: interval(sampled[cell]) for cell in self.scores}),
            "settings": asdict(self.settings),
            "skipped_pairs": [
                {"first": pair.first, "second": pair.second, "unknown": unknown}
                for pair, unknown in self.skipped
            ],
            "combined": {
                "auc": self.combined_auc,
                "interval": interval(sampled["combined"]),
                "spearman": self.spearman(self.combined),
            },
        }
        if self.kinds:
            summary["kinds"] = self.by_kind
        if (correlation := self.spearman(self.frequency)) is not None:
            summary["frequency_baseline_spearman"] = correlation
            summary["entropy_baseline_spearman"] = self.spearman(self.entropy)
            summary["spearman"] = _nested({c: self.spearman(s) for c, s in self.scores.items()})
        return summary

    def __str__(self) -> str:
        settings, shapes = self.settings, sorted({str(pair.shape) for pair in self.pairs})
        contexts = "syntactic " if settings.contexts == "syntactic" else ""
        gain = auc(self.labels, self.scores[self.default]) - self.frequency_baseline
        low, high = interval(self._draws[self.default] - self._draws["frequency"])
        parts = [
            f"{len(self.pairs):,} pairs ({', '.join(shapes)}), {len(self.skipped):,} skipped; "
            f"{settings.weighting} weighting, {settings.dimensions:,} {contexts}dimensions",
            _cell_table(self),
            _interval_table(self),
            f"The default less frequency: {gain:+.2f} ({low:+.2f} to {high:+.2f}). "
            + (
                f"The best cell was picked on {len(self.development.pairs):,} development pairs."
                if self.development
                else "No cell is starred: there are no separate development pairs to pick one on."
            ),
        ]
        if kinds := self.by_kind:
            rows = [["Negatives", "rows", "frequency", "entropy", "default", "all evidence"]]
            for kind, figures in kinds.items():
                size, *aucs = figures.values()
                rows.append([kind, f"{size:,}", *(f"{value:.2f}" for value in aucs)])
            parts.append(table(rows, "<>>>>>"))
        if self.skipped:
            lines = ["Skipped, for these words:"]
            for pair, unknown in self.skipped[:_SKIPS_SHOWN]:
                lines.append(terminal_word(f"  {pair.first} / {pair.second}: {unknown}"))
            if (unlisted := len(self.skipped) - _SKIPS_SHOWN) > 0:
                lines.append(f"  and {unlisted:,} more; --json and --out list them all")
            parts.append("\n".join(lines))
        return "\n\n".join(parts)


def _nested(cells: dict[Cell, Any]) -> dict[str, dict[str, Any]]:
    table: dict[str, dict[str, Any]] = {}
    for (model, measure), value in cells.items():
        table.setdefault(model, {})[measure] = value
    return table


def _cell_table(results: Results) -> str:
    starred = results.best if results.development else None

    def entry(*cell: str) -> str:
        text = f"{'*' if cell == starred else ''}{results.auc[cell[0]][cell[1]]:.2f}"
        return f"[{text}]" if cell == results.default else f"{text} "

    measures = list(next(iter(results.auc.values())))
    rows = [["AUC", *(f"{measure} " for measure in measures)]]
    rows += [[model, *(entry(model, measure) for measure in measures)] for model in results.auc]
    return table(rows, "<" + ">" * len(measures))


def _interval_table(results: Results) -> str:
    shown: dict[str, Any] = {"frequency baseline": "frequency", "entropy baseline": "entropy"}
    shown[f"[default] {', '.join(results.default)}"] = results.default
    if results.development:
        shown[f"*best {', '.join(results.best)}"] = results.best
    shown["all evidence, role by role"] = "combined"
    is_graded = results.spearman(results.frequency) is not None
    rows = [["", "AUC", "95% interval", "Spearman" if is_graded else ""]]
    for name, system in shown.items():
        scores, (low, high) = results._systems[system], interval(results._draws[system])
        correlation = results.spearman(scores)
        ranks = "" if correlation is None else f"{correlation:.2f}"
        rows.append([name, f"{auc(results.labels, scores):.2f}", f"{low:.2f}-{high:.2f}", ranks])
    return table(rows, "<>>>")
