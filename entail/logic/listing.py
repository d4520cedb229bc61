"""The verdicts of a file: as a table, and beside its labels."""

import logging
from collections.abc import Sequence

import numpy as np

from entail.logic.verdict import ERROR, Verdict
from entail.pairs.files import PairRow
from entail.pairs.labels import ENTAILS, NOT_ENTAILED, VERDICTS
from entail.scoring.statistics import auc
from induce.ccg.drawing.terminal import terminal_word
from induce.output.screen import table
from induce.system.text import counted, spreadsheet_text

log = logging.getLogger("entail")


def verdict_table(verdicts: Sequence[Verdict]) -> str:
    """Write one row for each verdict, with tabs, for a spreadsheet or `cut`."""
    lines = ["verdict\tprobability\tp_entails\tfirst\tsecond\treason\tunknown"]
    for verdict in verdicts:
        texts = verdict.first, verdict.second, verdict.reason, " ".join(verdict.unknown)
        cells = [_quoted(spreadsheet_text(terminal_word(text))) for text in texts]
        numbers = [
            "" if verdict.verdict == ERROR else f"{p:.3f}"
            for p in (verdict.probability, verdict.p_entails)
        ]
        lines.append("\t".join([verdict.verdict, *numbers, *cells]))
    return "\n".join(lines)


def warn_of_errors(verdicts: Sequence[Verdict]) -> None:
    if errors := [verdict.reason for verdict in verdicts if verdict.verdict == ERROR]:
        count = counted(len(errors), "row")
        log.warning(
            "There is an error in place of a verdict in %s. The first: %s", count, errors[0]
        )


def agreement(rows: Sequence[PairRow], verdicts: Sequence[Verdict]) -> str | None:
    """Report accuracy on the labelled rows. Beside a two-way label, any non-entailment is right."""
    pairs = [(r, v) for r, v in zip(rows, verdicts, strict=True) if r.label and v.verdict != ERROR]
    if not pairs:
        return None
    gold, labelled = np.array([row.label for row, _ in pairs]), [verdict for _, verdict in pairs]
    given = np.array([verdict.verdict for verdict in labelled])
    classes: Sequence[str] = VERDICTS
    if NOT_ENTAILED in gold:
        classes = ENTAILS, NOT_ENTAILED
        gold, given = (np.where(labels == ENTAILS, *classes) for labels in (gold, given))
    lines = [["label", "pairs", "precision", "recall"]]
    for name in classes:
        precision, recall = _share(gold[given == name], name), _share(given[gold == name], name)
        lines.append([name, f"{np.sum(gold == name):,}", precision, recall])
    entails, scores = gold == ENTAILS, np.array([verdict.p_entails for verdict in labelled])
    has_both = 0 < entails.sum() < len(gold)
    ranking = f" The AUC of p_entails is {auc(entails, scores):.3f}." if has_both else ""
    commonest = max(np.mean(gold == name) for name in classes)
    return (
        f"{np.mean(gold == given):.1%} of {len(gold):,} labelled pairs are right, where the "
        f"commonest label has {commonest:.1%}.{ranking}\n{table(lines, '<>>>')}"
    )


def _share(labels: np.ndarray, name: str) -> str:
    return f"{np.mean(labels == name):.1%}" if len(labels) else "-"


def _quoted(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"' if cell.startswith('"') else cell
