"""The scores of labelled pairs: as AUCs, as JSON and as a table."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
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
    """What `evaluate` found. `print` it for the table."""

    pairs: list[Pair]
    """Those that were scored, each with its shape."""
    skipped: list[tuple[Pair, str]]
    """The others, each with the words that the space lacks or that a score cannot follow."""
    scores: dict[Cell, Float[np.ndarray, " pair"]]
    frequency: Float[np.ndarray, " pair"]
    """The baseline's scores."""
    entropy: Float[np.ndarray, " pair"]
    """A second baseline with no notion of inclusion: general words have more varied contexts."""
    default: Cell
    settings: Settings
    combined: Float[np.ndarray, " pair"] | None = None
    """p(each word entails the word in its role), as `judge` has it without WordNet."""
    kinds: dict[str, list[int]] = field(default_factory=dict)
    """The places in `pairs` of each named group."""
    words: list[frozenset[str]] | None = None
    """The lemmas of each pair; by default, its words as they are written."""
    development: "Results | None" = None
    """The scores of other pairs, on which the best cell is picked."""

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
    def combined_auc(self) -> float | None:
        return None if self.combined is None else auc(self.labels, self.combined)

    @property
    def by_kind(self) -> dict[str, dict[str, float]]:
        """For each group that has both labels, its size and four AUCs."""
        systems = {"frequency": self.frequency, "entropy": self.entropy}
        systems["default"] = self.scores[self.default]
        systems |= {} if self.combined is None else {"combined": self.combined}
        return {
            kind: {"pairs": len(rows)}
            | {name: auc(self.labels[rows], own[rows]) for name, own in systems.items()}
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
        """Joint draws of the AUCs of frequency, entropy and each cell, over vocabularies.

        The central 95% of a row, or of the difference of two, is its confidence interval.
        """
        return np.array([self._draws[name] for name in ("frequency", "entropy", *cells)])

    @cached_property
    def _draws(self) -> dict[Any, Float[np.ndarray, " draw"]]:
        systems: dict[Any, np.ndarray] = {"frequency": self.frequency, "entropy": self.entropy}
        systems |= self.scores
        if self.combined is not None:
            systems["combined"] = self.combined
        words = self.words or [
            frozenset(f"{p.first} {p.second}".lower().split()) for p in self.pairs
        ]
        draws = sampled_auc(self.labels, list(systems.values()), words)
        return dict(zip(systems, draws, strict=True))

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
            "development_pairs": len(self.development.pairs) if self.development else 0,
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
        if self.combined is not None:
            summary["combined"] = {
                "auc": self.combined_auc,
                "interval": interval(self._draws["combined"]),
                "spearman": self.spearman(self.combined),
            }
        if self.kinds:
            summary["kinds"] = self.by_kind
        if (correlation := self.spearman(self.frequency)) is not None:
            summary["frequency_baseline_spearman"] = correlation
            summary["entropy_baseline_spearman"] = self.spearman(self.entropy)
            summary["spearman"] = _nested({c: self.spearman(s) for c, s in self.scores.items()})
        return summary

    def __str__(self) -> str:
        return _text(self)


def _nested(cells: dict[Cell, Any]) -> dict[str, dict[str, Any]]:
    table: dict[str, dict[str, Any]] = {}
    for (model, measure), value in cells.items():
        table.setdefault(model, {})[measure] = value
    return table


def _text(results: Results) -> str:
    auc, cells = results.auc, {"[default]": results.default}
    if results.development:
        cells["*best"] = results.best

    def entry(model: str, measure: str) -> str:
        text = "*" * ((model, measure) == cells.get("*best")) + f"{auc[model][measure]:.2f}"
        return f"[{text}]" if (model, measure) == results.default else f"{text} "

    measures = list(next(iter(auc.values())))
    rows = [["AUC", *(f"{measure} " for measure in measures)]]
    rows += [[model, *(entry(model, measure) for measure in measures)] for model in auc]

    graded = results.spearman(results.frequency) is not None
    lines = [["", "AUC", "95% interval", "Spearman" * graded]]
    names = ["frequency baseline", "entropy baseline"]
    names += [f"{name} {', '.join(cell)}" for name, cell in cells.items()]
    values = [results.frequency_baseline, results.entropy_baseline]
    values += [auc[model][measure] for model, measure in cells.values()]
    scores = [results.frequency, results.entropy, *(results.scores[c] for c in cells.values())]
    samples = list(results.resampled(cells.values()))
    if results.combined is not None and results.combined_auc is not None:
        names.append("all evidence, role by role")
        values.append(results.combined_auc)
        scores.append(results.combined)
        samples.append(results._draws["combined"])
    for name, value, own, sampled in zip(names, values, scores, samples, strict=True):
        correlation = results.spearman(own)
        ranks = "" if correlation is None else f"{correlation:.2f}"
        lines.append([name, f"{value:.2f}", "{:.2f}-{:.2f}".format(*interval(sampled)), ranks])
    low, high = interval(samples[2] - samples[0])

    settings, shapes = results.settings, sorted({str(pair.shape) for pair in results.pairs})
    contexts = "syntactic " * (settings.contexts == "syntactic")
    parts = [
        f"{len(results.pairs):,} pairs ({', '.join(shapes)}), {len(results.skipped):,} skipped; "
        f"{settings.weighting} weighting, {settings.dimensions:,} {contexts}dimensions",
        table(rows, "<" + ">" * len(measures)),
        table(lines, "<>>>"),
        f"The default less frequency: {values[2] - values[0]:+.2f} ({low:+.2f} to {high:+.2f}). "
        + (
            f"The best cell was picked on {len(results.development.pairs):,} development pairs."
            if results.development
            else "No cell is starred: there are no separate development pairs to pick one on."
        ),
    ]
    if kinds := results.by_kind:
        rows = [["Negatives", "rows", "frequency", "entropy", "default", "all evidence"]]
        rows += [
            [kind, f"{size:,}", *(f"{value:.2f}" for value in aucs)]
            for kind, own in kinds.items()
            for size, *aucs in [own.values()]
        ]
        parts.append(table(rows, "<>>>>>"))
    if results.skipped:
        listed = [
            terminal_word(f"  {pair.first} / {pair.second}: {unknown}")
            for pair, unknown in results.skipped[:_SKIPS_SHOWN]
        ]
        rest = len(results.skipped) - len(listed)
        listed += [f"  and {rest:,} more; --json and --out list them all"] * (rest > 0)
        parts.append("\n".join(["Skipped, for these words:", *listed]))
    return "\n\n".join(parts)
