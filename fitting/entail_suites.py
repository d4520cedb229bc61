"""The suites of labelled pairs that `judge` is fitted to, and those that no fit sees.

SHARED holds sick/SICK_train.txt and SICK_trial.txt (Marelli et al. 2014), and inference/fracas.tsv
(Cooper et al. 1996) and med.tsv (Yanaka et al. 2019), with the columns first, second and label.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from entail_templates import template_pairs
from jaxtyping import Bool

from entail.pairs.files import PairRow, read_rows
from entail.pairs.labels import ENTAILS, NOT_ENTAILED, VERDICTS, label_of

ROOT = Path(__file__).parents[1]


class Suite(NamedTuple):
    name: str
    rows: list[PairRow]
    weight: float = 1
    """How many pairs each of its own counts for, so that no large suite drowns the others."""


def fitting_suites(shared: Path) -> list[Suite]:
    written = ROOT / "fitting" / "inference"
    return [
        Suite("SICK", read_rows(shared / "sick" / "SICK_train.txt", labelled=True), 0.3),
        Suite("MED", _med(shared, is_held_out=False)),
        Suite("FraCaS", read_rows(shared / "inference" / "fracas.tsv", labelled=True), 2),
        Suite("Templates", _templates(315, seed=0), 0.5),
        Suite("Constructions", read_rows(written / "constructions.tsv", labelled=True)),
        Suite("Natural", read_rows(written / "natural.tsv", labelled=True)),
        Suite("Misleading", read_rows(written / "misleading.tsv", labelled=True)),
        Suite("Textbook", read_rows(written / "textbook.tsv", labelled=True)),
    ]


def held_out_suites(shared: Path) -> list[Suite]:
    written = ROOT / "benchmarks" / "inference"
    return [
        Suite("SICK", read_rows(shared / "sick" / "SICK_trial.txt", labelled=True)),
        Suite("MED", _med(shared, is_held_out=True)),
        Suite("Templates", _templates(420, seed=1)),
        Suite("Constructions", read_rows(written / "constructions.tsv", labelled=True)),
        Suite("Natural", read_rows(written / "natural.tsv", labelled=True)),
    ]


def allowed_verdicts(rows: list[PairRow]) -> Bool[np.ndarray, "pair verdict"]:
    """Mark the verdicts that are right by each row's label."""
    return np.array(
        [
            [
                row.label == verdict or (row.label == NOT_ENTAILED and verdict != ENTAILS)
                for verdict in VERDICTS
            ]
            for row in rows
        ]
    )


def _med(shared: Path, is_held_out: bool) -> list[PairRow]:
    """Every third row is held out. MED's `neutral` means "does not entail"."""
    rows = read_rows(shared / "inference" / "med.tsv", labelled=True)
    return [
        row if row.label == ENTAILS else row._replace(label=NOT_ENTAILED)
        for number, row in enumerate(rows)
        if (number % 3 == 0) == is_held_out
    ]


def _templates(count: int, seed: int) -> list[PairRow]:
    return [
        PairRow(first, second, label_of(label))
        for first, second, label, _ in template_pairs(count, seed)
    ]
