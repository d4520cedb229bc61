"""The plots of `induce compare`."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator

from induce.compare.sharing import Comparison
from induce.system.outputs import output_file

BLUE, ORANGE, GREY = "#0072b2", "#d55e00", "#777777"


def write_plots(comparisons: Sequence[Comparison], folder: Path) -> list[str]:
    """Plot the runs of the first `--knowledge` setting, and return the files' names."""
    runs = [run for run in comparisons if run["knowledge"] == comparisons[0]["knowledge"]]
    figures = {"training-size.png": training_size(runs)}
    # English verbs are the easiest to read.
    with_verbs = [run for run in runs if run["verbs"]]
    if with_verbs:
        chosen = max(with_verbs, key=lambda run: (run["language"] == "english", run["fraction"]))
        figures["verbs.png"] = verbs(chosen)
    for name, figure in figures.items():
        with output_file(folder / name, "wb") as stream:
            figure.savefig(stream, format="png", dpi=100, metadata={"Software": None})
    return list(figures)


def training_size(runs: Sequence[Comparison]) -> Figure:
    """Plot accuracy and the gain in likelihood against the size of the training text.

    Likelihoods themselves do not compare across sizes, since all unseen words count as one event.
    """
    languages = list(dict.fromkeys(run["language"] for run in runs))
    figure = Figure(figsize=(max(1.5 + 2.6 * len(languages), 6), 5), layout="constrained")
    axes = figure.subplots(2, len(languages), sharex="col", sharey="row", squeeze=False)
    by_fraction = sorted(runs, key=lambda run: run["fraction"])
    for language, (above, below) in zip(languages, axes.T, strict=True):
        series = [run for run in by_fraction if run["language"] == language]
        sizes = [run["training_sentences"] for run in series]
        _band(above, sizes, [run["accuracy"]["sharing"] for run in series], BLUE, "HDP-CCG")
        _band(above, sizes, [run["accuracy"]["no_sharing"] for run in series], ORANGE, "No sharing")
        baseline = max(series[0]["accuracy"][side] for side in ("attach_left", "attach_right"))
        above.axhline(baseline, color=GREY, linestyle=":", label="Attach to a neighbour")
        _band(below, sizes, [run["log_likelihood_per_word"]["gain"] for run in series], BLUE, "")
        below.axhline(0, color=ORANGE)
        above.set_title(language)
        below.set(xscale="log", xlabel="Training sentences")
        below.set_xticks(sizes, [f"{size:,}" for size in sizes])
        below.xaxis.set_minor_locator(NullLocator())
    axes[0, 0].set_ylabel("Directed accuracy, length 10")
    axes[1, 0].set_ylabel("Gain in log-likelihood\nper word (nats)")
    figure.legend(*axes[0, 0].get_legend_handles_labels(), loc="outside upper center", ncols=3)
    return figure


def verbs(run: Comparison) -> Figure:
    verb = run["verbs"]
    panels = [(f"Base distribution\n{run['language']} {verb['tag']}", verb["base"], GREY)] + [
        (f"{row['category']}\nused {row['count']:,.0f} times", row["probabilities"], BLUE)
        for row in verb["categories"]
    ]
    figure = Figure(figsize=(1 + 2.4 * len(panels), 3.8), layout="constrained")
    (axes,) = figure.subplots(1, len(panels), sharex=True, sharey=True, squeeze=False)
    places = np.arange(len(verb["words"]))
    for axis, (title, probabilities, colour) in zip(axes, panels, strict=True):
        axis.barh(places, probabilities, color=colour)
        if colour == BLUE:
            axis.plot(verb["base"], places, "k|", markersize=10, label="base")
        axis.set_title(title, parse_math=False, fontsize=10)
        axis.set_xlabel("p(word)")
    axes[0].set_yticks(places, verb["words"], parse_math=False)
    axes[0].invert_yaxis()
    axes[-1].legend(loc="lower right")
    return figure


def _band(axis: Axes, sizes: list[int], estimates: list[dict], colour: str, label: str) -> None:
    middle, low, high = (
        [estimate[key] for estimate in estimates] for key in ("value", "low", "high")
    )
    axis.plot(sizes, middle, "o-", color=colour, label=label)
    axis.fill_between(sizes, low, high, color=colour, alpha=0.15, linewidth=0)
