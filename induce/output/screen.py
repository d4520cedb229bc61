"""Tables for the terminal."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rich.cells import cell_len

from induce.ccg.drawing.terminal import terminal_word
from induce.output.lexicon import By, Row, column_names
from induce.output.order import order_row
from induce.scoring.accuracy import LENGTHS

SCORE_HEADINGS = [f"≤{name}" if name.isdigit() else name for name in LENGTHS]


def table(rows: Sequence[Sequence[str]], alignment: str) -> str:
    """Align columns by `<` or `>`. No cell is cut or wrapped, so that the text can be piped."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        cells = []
        for cell, width, side in zip(row, widths, alignment, strict=True):
            padding = " " * (width - cell_len(cell))
            cells.append(cell + padding if side == "<" else padding + cell)
        lines.append("  ".join(cells).rstrip())
    return "\n".join(lines)


def lexicon_table(groups: Mapping[str, Sequence[Row]], by: By) -> str:
    name, value, examples = column_names(by)
    interval = "" if by == "category" else "95% interval"
    lines = [(name, value, "p", interval, "count", examples)]
    lines += [
        (
            terminal_word(row.name),
            terminal_word(row.value),
            f"{row.probability:.2f}",
            "" if row.low is None else f"{row.low:.2f}-{row.high:.2f}",
            f"{row.expected_count:.1f}",
            " ".join(map(terminal_word, row.examples)),
        )
        for rows in groups.values()
        for row in rows
    ]
    return table(lines, "<<>>><")


def lexicon_digest(groups: Iterable[Sequence[Row]]) -> str:
    """Tabulate each tag's two likeliest categories on one line, each with example words."""
    lines = []
    for rows in groups:
        cells = [terminal_word(rows[0].name)]
        for row, words in zip(rows, (2, 1), strict=False):
            if row is not rows[0] and not row.examples:
                break  # only the prior speaks for it
            examples = ", ".join(terminal_word(word[:12]) for word in row.examples[:words])
            cells += [row.value, f"{row.probability:.2f}", examples]
        lines.append([*cells, "", "", ""][:7])
    return table(lines, "<<><<><") if lines else ""


def class_table(members: Mapping[str, Counter[str]], top: int) -> str:
    lines = [
        (
            name,
            f"{words.total():,}",
            f"{len(words):,}",
            " ".join(terminal_word(word) for word, _ in words.most_common(top)),
        )
        for name, words in members.items()
    ]
    return table([("class", "tokens", "words", "commonest"), *lines], "<>><")


def word_order_table(word_order: Sequence[Mapping[str, Any]]) -> str:
    """Tabulate a run's `word_order`, with its intervals and any gold shares."""
    rows = list(map(order_row, word_order))
    width = 5 if any(row.gold for row in rows) else 4
    shares = [f"{row.share:4.0%}{f' {row.side}' if row.unclear else ''}" for row in rows]
    cells = [
        (row.phrase, share, row.interval, row.cases, row.gold)
        for row, share in zip(rows, shares, strict=True)
    ]
    lines = [("estimated order", "share", "95% interval", "cases", "gold"), *cells]
    return table([line[:width] for line in lines], "<<>>>"[:width]) if rows else "(too few cases)"


def score_table(title: str, scores: Mapping[str, Mapping[str, float | str]]) -> str:
    def cell(value: float | str) -> str:
        return value if isinstance(value, str) else f"{value:.1f}"

    lines = [[title, *SCORE_HEADINGS]]
    lines += [[name, *(cell(row.get(key, "-")) for key in LENGTHS)] for name, row in scores.items()]
    return table(lines, "<>>>>")


def baseline_rows(baselines: Mapping[str, Mapping[str, float]]) -> dict[str, Mapping[str, float]]:
    return {name.replace("_", " "): scores for name, scores in baselines.items()}


def run_scores(metrics: Mapping[str, Any]) -> str:
    """Report a run's accuracy: measured where there is gold, and estimated."""
    lines = ["No accuracy: these sentences have no gold heads."]
    if metrics["taught"]["not_scored"]:
        lines = ["No accuracy: no sentence has gold heads but those that were taught."]
    if metrics["accuracy"]:
        rows = {"HDP-CCG": metrics["accuracy"]}
        if metrics["labelled_accuracy"]:
            rows["HDP-CCG, labelled"] = metrics["labelled_accuracy"]
        for name, scores in baseline_rows(metrics["baselines"]).items():
            rows[f"baseline: {name}"] = scores
        lines = [score_table("Directed accuracy", rows)]
    notes = []
    if estimate := metrics["estimated_accuracy"]:
        form = "Estimated without gold: {accuracy:.0f}% ({low:.0f}-{high:.0f}) of heads right."
        notes.append(form.format(**estimate))
    if metrics["calibration_error"] is not None:
        notes.append(f"Calibration error: {metrics['calibration_error']:.1f}.")
    return "\n".join([*lines, " ".join(notes)]).rstrip()


def relation_table(relations: Mapping[str, Mapping[str, Any]]) -> str:
    """Tabulate the result of `by_relation`, in percent."""
    lines = [
        (
            terminal_word(name),
            f"{row['words']:,}",
            *(f"{100 * row[key] / row['words']:.1f}" for key in ("heads_right", "both_right")),
            ", ".join(f"{terminal_word(taken)} {n:,}" for taken, n in row["confusions"].items()),
        )
        for name, row in relations.items()
    ]
    return table([("Gold relation", "words", "head", "labelled", "taken for"), *lines], "<>>><")
