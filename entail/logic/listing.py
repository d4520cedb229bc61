"""The verdicts of a file: as a table, and beside its labels."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from entail.logic.verdict import Verdict
from entail.pairs.files import PairRow
from entail.pairs.labels import ENTAILS, NOT_ENTAILED, VERDICTS
from entail.scoring.statistics import auc
from induce.ccg.drawing.terminal import terminal_word
from induce.output.screen import table
from induce.system.text import spreadsheet_text


def verdict_table(verdicts: Sequence[Verdict]) -> str:
    """With tabs, for a spreadsheet or `cut`."""
    lines = ["verdict\tprobability\tp_entails\tfirst\tsecond\treason\tunknown"]
    for own in verdicts:
        texts = own.first, own.second, own.reason, " ".join(own.unknown)
        cells = [_quoted(spreadsheet_text(terminal_word(text))) for text in texts]
        lines.append(
            "\t".join([own.verdict, f"{own.probability:.3f}", f"{own.p_entails:.3f}", *cells])
        )
    return "\n".join(lines)


def agreement(rows: Sequence[PairRow], verdicts: Sequence[Verdict]) -> dict[str, Any] | None:
    """Scores on the rows that have a label. Beside a two-way label, any non-entailment is right."""
    labelled = [(row.label, own) for row, own in zip(rows, verdicts, strict=True) if row.label]
    if not labelled:
        return None
    gold = np.array([label for label, _ in labelled])
    given = np.array([own.verdict for _, own in labelled])
    classes: Sequence[str] = VERDICTS
    if NOT_ENTAILED in gold:
        classes = ENTAILS, NOT_ENTAILED
        gold, given = (np.where(own == ENTAILS, *classes) for own in (gold, given))
    entails, scores = gold == ENTAILS, np.array([own.p_entails for _, own in labelled])
    return {
        "pairs": len(gold),
        "accuracy": float(np.mean(gold == given)),
        "commonest": max(float(np.mean(gold == name)) for name in classes),
        "auc": auc(entails, scores) if 0 < entails.sum() < len(gold) else None,
        "classes": {
            name: {
                "pairs": int(np.sum(gold == name)),
                "precision": _share(gold[given == name], name),
                "recall": _share(given[gold == name], name),
            }
            for name in classes
        },
    }


def agreement_text(scores: dict[str, Any]) -> str:
    rows = [["label", "pairs", "precision", "recall"]]
    for name, own in scores["classes"].items():
        shares = ("-" if own[key] is None else f"{own[key]:.1%}" for key in ("precision", "recall"))
        rows.append([name, f"{own['pairs']:,}", *shares])
    ranking = "" if scores["auc"] is None else f" The AUC of p_entails is {scores['auc']:.3f}."
    return (
        f"{scores['accuracy']:.1%} of {scores['pairs']:,} labelled pairs are right, where the "
        f"commonest label has {scores['commonest']:.1%}.{ranking}\n{table(rows, '<>>>')}"
    )


def _share(labels: np.ndarray, name: str) -> float | None:
    return float(np.mean(labels == name)) if len(labels) else None


def _quoted(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"' if cell.startswith('"') else cell
