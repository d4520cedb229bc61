"""Fit how far the shares of a sketch may lie from those that parses show.

python -m fitting.sketch DIR --texts FOLDER [--out FILE]

DIR has subfolders of treebanks. Only the training files of `LANGUAGES` are read, and each is parsed
with weights that never saw it. Run this after `fitting.fit` and `fitting.tagger`.
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy import optimize

import induce
from fitting.sketch_texts import GOLD, PARSED, Evidence, parsed_text
from induce.query.tree import written_trees
from induce.sketch.counting import TextCounts
from induce.sketch.findings import LEAST_CASES
from induce.sketch.intervals import BEND, WEIGHTS_FILE, parts_for, squeezed
from induce.sketch.topics import TOPICS
from induce.trees.order_share import LOG_ODDS, Sides

LANGUAGES = """ancient-greek armenian bhojpuri bororo breton classical-armenian classical-chinese
coptic egyptian georgian greek haitian-creole hindi javanese khoekhoe lithuanian manx marathi
sanskrit scottish-gaelic sindhi telugu thai urdu""".split()  # noqa: SIM905
"""None is among the 24 that the benchmark scores, or a close relative of one."""
SPREAD = 0.5
"""The prior's standard deviation for the weights of a part, other than the one for all."""

Row = tuple[tuple[str, ...], np.ndarray, Sides, Sides]
"""A share's parts, its features, and its counts in the taught trees and in the gold ones."""


def evidence_for(number: int) -> list[Evidence]:
    untaught = Evidence("words", 0, listed=100 * (number % 2))
    return [Evidence("tags", 50), Evidence("tags", 0), Evidence("words", 50), untaught]


def counts_of(file: Path) -> TextCounts:
    return TextCounts(list(written_trees(file.read_text("utf-8"))))


def rows_of(folder: Path) -> Iterator[Row]:
    parsed, gold = counts_of(folder / PARSED), counts_of(folder / GOLD)
    for question in (q for topic in TOPICS.values() for q in topic.questions(parsed)):
        # Only the shares that might be claimed count, and of two opposites only one.
        named = {name for hypothesis in question.hypotheses for name in hypothesis.bounds}
        cases = {name: parsed.cases(question.shares[name]) for name in sorted(named)}
        if question.hypotheses and len(question.hypotheses[0].bounds) == 1:
            best = max(cases, key=lambda name: len(cases[name].supporting))
            cases = {best: cases[best]}
        for name, found in cases.items():
            if found.total >= LEAST_CASES and any(found.parsed.cases):
                truth = Sides(*map(len, gold.cases(question.shares[name])[:2]))
                parts = parts_for(question.shares[name].kind or question.kind, parsed)
                yield parts, found.parsed.features, found.checked, truth


def fit(rows: list[Row]) -> dict[str, list[float]]:
    """The weights under which the gold counts are likeliest, given the parses and taught trees."""
    names = sorted({part for parts, *_ in rows for part in parts})
    uses = np.array([[name in parts for name in names] for parts, *_ in rows], float)
    features = np.array([row[1] for row in rows])
    taught = np.array([sides.log_likelihood for _, _, sides, _ in rows])
    gold = np.array([sides.log_likelihood for _, _, _, sides in rows])
    precision = np.array([[0.25 if name == "all" else SPREAD**-2] for name in names])

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        weights = flat.reshape(len(names), -1)
        centre, log_scale = np.split(
            (features * (uses @ weights).reshape(features.shape)).sum(-1), 2, -1
        )
        z = (squeezed(LOG_ODDS) - squeezed(centre)) / np.exp(log_scale)
        before = taught - 2.5 * np.log1p(z**2 / 4)  # the density of `order_share.log_prior`
        totals = [np.logaddexp.reduce(logs, 1, keepdims=True) for logs in (before, before + gold)]
        pull = (np.exp(before - totals[0]) - np.exp(before + gold - totals[1])) * 5 * z / (4 + z**2)
        of_centre = pull / np.exp(log_scale) / np.hypot(1, centre / BEND)
        slopes = np.stack([of_centre.sum(1), (pull * z).sum(1)], 1)
        gradient = uses.T @ (slopes[..., None] * features).reshape(len(rows), -1)
        value = (totals[0] - totals[1]).sum() + (precision * weights**2).sum() / 2
        return value, (gradient + precision * weights).ravel()

    found = optimize.minimize(loss, np.zeros(8 * len(names)), jac=True, method="L-BFGS-B")
    return dict(zip(names, found.x.reshape(len(names), -1).round(3).tolist(), strict=True))


def main() -> None:
    options = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    options.add_argument("data", metavar="DIR")
    options.add_argument("--texts", type=Path, required=True, help="where the parses are kept")
    options.add_argument("--out", type=Path, default=WEIGHTS_FILE)
    args = options.parse_args()
    induce.configure()
    rows = [
        row
        for number, name in enumerate(LANGUAGES)
        for evidence in evidence_for(number)
        for row in rows_of(parsed_text(name, evidence, "train", args.data, args.texts))
    ]
    lines = (f" {json.dumps(name)}: {values}" for name, values in fit(rows).items())
    args.out.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
    print(f"Fitted to {len(rows):,} shares, and wrote {args.out}.")


if __name__ == "__main__":
    main()
