"""`report.html`: one page about a run, with nothing to fetch."""

from __future__ import annotations

import io
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import jinja2
from markupsafe import Markup

from induce.ccg.derivation import Parse
from induce.drawing.proof import is_right_to_left
from induce.drawing.svg import draw_svg
from induce.output.lexicon import lexicon_rows
from induce.output.screen import SCORE_HEADINGS, baseline_rows
from induce.scoring.accuracy import LENGTHS

if TYPE_CHECKING:
    from induce.grammar import Grammar

_WORDS = 20_000
_STICK_SETS, _STICKS = 24, 10


def render_report(grammar: Grammar, metrics: Mapping[str, Any], examples: Sequence[Parse]) -> str:
    summary = grammar.summary()
    words = list(lexicon_rows(grammar, "word", 0.05, top=4).values())
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("induce.output"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("report.html").render(
        metrics=metrics,
        lengths=dict(zip(LENGTHS, SCORE_HEADINGS, strict=True)),
        baselines=baseline_rows(metrics["baselines"] or {}),
        word_order=summary.word_order,
        type_changes=[change for change in summary.type_changes if change[2] > 0.5],
        tags=lexicon_rows(grammar, "tag", 0.02, top=5),
        words=[
            [
                r.name,
                r.value,
                *(round(p or 0, 2) for p in (r.probability, r.low, r.high)),
                r.examples,
            ]
            for rows in words[:_WORDS]
            for r in rows
        ],
        words_left_out=max(0, len(words) - _WORDS),
        curve=_curve(metrics["elbo"]),
        sticks=summary.sticks[:_STICK_SETS],
        sticks_shown=_STICKS,
        derivations=[
            {
                "parse": parse,
                "mirrored": is_right_to_left(" ".join(parse.sentence.words)),
                "svg": Markup(draw_svg(parse.derivation, parse.heads, parse.head_confidence)),
            }
            for parse in examples
        ],
    )


def _curve(trace: Sequence[float]) -> Markup:
    if not trace:
        return Markup()
    import matplotlib
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

    grey = "#7d8590"  # legible on light and dark pages
    ink = ("axes.edgecolor", "axes.labelcolor", "xtick.color", "ytick.color")
    # A fixed salt and no metadata make equal runs give equal bytes.
    style: Any = {"svg.hashsalt": "report", "svg.fonttype": "none", **dict.fromkeys(ink, grey)}
    with matplotlib.rc_context(style):
        figure = Figure(figsize=(7, 2.4), layout="constrained")
        axes = figure.subplots()
        axes.plot(range(1, len(trace) + 1), trace, ".-", color="#2a78d6", markersize=3)
        axes.set(xlabel="step", ylabel="objective")
        axes.ticklabel_format(axis="y", useOffset=False)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.spines[["top", "right"]].set_visible(False)
        drawing = io.StringIO()
        metadata = dict.fromkeys(("Creator", "Date", "Format", "Type"))
        figure.savefig(drawing, format="svg", transparent=True, metadata=metadata)
    return Markup("<svg" + drawing.getvalue().partition("<svg")[2])
