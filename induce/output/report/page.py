"""Fill the report's template, and put its styles and scripts inside it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from induce.ccg.derivation import Parse
from induce.output.lexicon import lexicon_rows
from induce.output.order import order_row
from induce.output.pages import inlined, template
from induce.output.report.data import PageData
from induce.output.report.plots import calibration_plot, objective_plot
from induce.output.report.training import convergence, settings_used
from induce.output.screen import SCORE_HEADINGS, baseline_rows
from induce.output.tagging_note import knows_little, tagging_note
from induce.scoring.accuracy import LENGTHS
from induce.system.collector import collector_paused
from induce.system.text import counted

if TYPE_CHECKING:
    from induce.grammar.grammar import Grammar

_SCRIPTS = (
    "elements.js",
    "shared.js",
    "drawing.js",
    "figure.js",
    "sentences.js",
    "lexicon.js",
    "navigation.js",
)
_STICK_SETS, _STICKS, _RELATIONS = 60, 10, 100


@collector_paused()
def render_report(grammar: Grammar, metrics: Mapping[str, Any], parses: Sequence[Parse]) -> str:
    """Render the page, under 5 MB. `parses` are those of a `ReportSample`, with any gold trees."""
    summary = grammar.summary()
    words, tags = (lexicon_rows(grammar, by, summary=summary) for by in ("word", "tag"))
    data = PageData(parses, words, tags, score_labels=bool(metrics["labelled_accuracy"]))
    return template("report.html").render(
        title=_title(metrics),
        metrics=metrics,
        lengths=dict(zip(LENGTHS, SCORE_HEADINGS, strict=True)),
        baselines=baseline_rows(metrics["baselines"] or {}),
        relations=list((metrics["by_relation"] or {}).items()),
        relations_shown=_RELATIONS,
        calibration=calibration_plot(metrics["calibration"] or ()),
        word_order=list(map(order_row, metrics["word_order"])),
        tagging_note=tagging_note(metrics),
        knows_little=knows_little(metrics),
        summary=summary,
        data=data,
        words_left_out=len(words) - len(data.words),
        tags_left_out=len(tags) - len(data.tags),
        convergence=convergence(metrics),
        curve=objective_plot(metrics["elbo"]),
        settings=settings_used(metrics["settings"]),
        stick_sets=_STICK_SETS,
        sticks_shown=_STICKS,
        styles=inlined("report.css"),
        scripts=inlined(*_SCRIPTS),
    )


def _title(metrics: Mapping[str, Any]) -> str:
    trees = metrics["taught"]["trees"]
    return f"{metrics['corpus']}, {counted(trees, 'tree') + ' taught' if trees else 'untaught'}"
