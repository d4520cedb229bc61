"""The files of `--out`: the pairs, every score, and two figures."""

import csv
import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from entail.phrases import Pair
from entail.scoring.results import Results
from entail.scoring.statistics import auc, roc
from induce.system.outputs import output_file
from induce.system.text import spreadsheet_text


def write_results(results: Results, summary: dict[str, Any], folder: Path) -> None:
    names = ["first", "second", "label"]
    graded = ((*_cells(pair), pair.shape, pair.grade) for pair in results.pairs)
    _write_csv(folder / "pairs.csv", [*names, "shape", "grade"], graded)
    columns = {"frequency": results.frequency, "entropy": results.entropy}
    columns |= {"/".join(cell): scores for cell, scores in results.scores.items()}
    columns["combined"] = results.combined
    scored = zip(results.pairs, *columns.values(), strict=True)
    rows = ((*_cells(pair), pair.shape, *scores) for pair, *scores in scored)
    _write_csv(folder / "scores.csv", [*names, "shape", *columns], rows)
    skipped = ((*_cells(pair), unknown) for pair, unknown in results.skipped)
    _write_csv(folder / "skipped.csv", [*names, "unknown"], skipped)
    with output_file(folder / "results.json") as stream:
        print(json.dumps(summary, indent=2, ensure_ascii=False), file=stream)
    for name, draw in (("auc.png", _heat_map), ("roc.png", _curves)):
        with output_file(folder / name, "wb") as stream:
            draw(results).savefig(stream, format="png", dpi=120)


def _cells(pair: Pair) -> tuple[str, str, str]:
    return pair.first, pair.second, "T" if pair.entails else "F"


def _write_csv(path: Path, names: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    with output_file(path) as stream:
        csv.writer(stream).writerows(
            [spreadsheet_text(cell) if isinstance(cell, str) else cell for cell in row]
            for part in ([names], rows)
            for row in part
        )


def _heat_map(results: Results) -> Figure:
    measures = list(next(iter(results.auc.values())))
    values = [list(row.values()) for row in results.auc.values()]
    values.append([results.frequency_baseline] * len(measures))
    figure = Figure((9, 1.8 + 0.4 * len(values)), layout="constrained")
    axes = figure.subplots()
    figure.colorbar(axes.imshow(values, "RdBu", vmin=0, vmax=1, aspect="auto"), label="AUC")
    axes.set_xticks(range(len(measures)), measures, rotation=35, ha="right")
    axes.set_yticks(range(len(values)), [*results.auc, "frequency alone"])
    axes.axhline(len(values) - 1.5, color="white", linewidth=4)
    axes.set_title(f"AUC on {len(results.pairs):,} pairs; 0.5 is chance")
    for y, row in enumerate(values):
        for x, value in enumerate(row):
            colour = "white" if abs(value - 0.5) > 0.27 else "black"
            axes.text(x, y, f"{value:.2f}", ha="center", va="center", color=colour)
    return figure


def _curves(results: Results) -> Figure:
    figure = Figure((7, 7), layout="constrained")
    axes = figure.subplots()
    cells = [results.default, results.best, *((m, results.default[1]) for m in results.auc)]
    curves = {", ".join(cell): results.scores[cell] for cell in cells}
    for rank, (name, scores) in enumerate(curves.items()):
        label = f"{name}{'' if rank else ' (default)'}: {auc(results.labels, scores):.2f}"
        dashes = "-" if rank < 10 else "-."  # the colours repeat after ten
        axes.plot(*roc(results.labels, scores), dashes, label=label, linewidth=1 if rank else 2.5)
    label = f"frequency alone: {results.frequency_baseline:.2f}"
    axes.plot(*roc(results.labels, results.frequency), "k--", label=label)
    axes.plot([0, 1], [0, 1], ":", color="grey")
    axes.set(xlabel="False positive rate", ylabel="True positive rate", xlim=(0, 1), ylim=(0, 1))
    axes.legend(loc="lower right", fontsize="small")
    return figure
