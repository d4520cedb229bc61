"""The tables of docs/entailment-results.md, as Markdown, on the test pairs of one space.

python benchmarks/entail_results.py [--space DIR] [--tables] [--lexical DIR] [--pairs-of DIR]
"""

import argparse
import csv
from collections.abc import Iterable
from itertools import product
from pathlib import Path
from statistics import fmean as mean

from entail import Pair, Results, Settings, Space, default_space, evaluate, make_task, read_pairs
from entail.pairs.tasks import TASKS
from induce.scoring.bootstrap import interval

PAPER = Settings("ppmi", 300)
COLUMNS = ("Rows", "Default (95%)", "Frequency", "Default less frequency", "Entropy", "Best cell")


def row(*cells: object) -> None:
    print("|", " | ".join(f"{c:.2f}" if isinstance(c, float) else str(c) for c in cells), "|")


def heading(*names: str) -> None:
    print()
    row(*names)
    row(*["---"] * len(names))


def summary(name: str, results: Results) -> list[object]:
    frequency, _, default = results.resampled([results.default])
    ours, best = (results.auc[model][measure] for model, measure in (results.default, results.best))
    skipped = f" (+{len(results.skipped)} skipped)" if results.skipped else ""
    return [
        name,
        f"{len(results.pairs):,}{skipped}",
        "{:.2f} ({:.2f}-{:.2f})".format(ours, *interval(default)),
        results.frequency_baseline,
        "{:+.2f} to {:+.2f}".format(*interval(default - frequency)),
        results.entropy_baseline,
        f"{best:.2f} {', '.join(results.best)}" if results.development else "",
    ]


def full_table(name: str, tables: Iterable[Results]) -> None:
    """Print every model and measure. Each cell holds one AUC from each of `tables`."""
    aucs = [results.auc for results in tables]
    heading(name, *aucs[0]["add"])
    for model, measures in aucs[0].items():
        row(model, *(" / ".join(f"{auc[model][m]:.2f}"[1:] for auc in aucs) for m in measures))


def claims(tables: dict[str, list[Results]]) -> None:
    """Print the mean AUC over the three tasks and the paper's nine measures, or over its models."""
    families = {
        "Intersective": ("multiply", "min", "relational", "copy-", "frobenius-"),
        "Union-based": ("add", "max", "projective"),
        "Verb only": ("verb",),
        "Least squares": ("least-squares",),
    }
    heading("Setting", *families, "Best measures")
    for name, tasks in tables.items():
        cells = [
            (model, measure, auc)
            for results in tasks
            for model, aucs in results.auc.items()
            for measure, auc in aucs.items()
            if measure not in ("invcl", "cosine", "slqs")
        ]
        means = {m: mean(auc for _, measure, auc in cells if measure == m) for _, m, _ in cells}
        best = sorted(means, key=means.__getitem__, reverse=True)[:2]
        row(
            name,
            *(
                mean(auc for model, _, auc in cells if model.startswith(f))
                for f in families.values()
            ),
            ", ".join(f"{measure} {means[measure]:.2f}" for measure in best),
        )


def phrase_tasks(space: Space, source: Space, tables: bool) -> None:
    scored, as_paper = {}, []
    heading("Task", *COLUMNS, "`--paper`, multiply, sapinc")
    for matched, task in product((False, True), TASKS):
        pairs = make_task(source, task, matched=matched)
        development = make_task(source, task, matched=matched, split="dev")
        scored[task, matched] = evaluate(space, pairs, development=development)
        paper = evaluate(space, pairs, PAPER)
        as_paper += [] if matched else [paper]
        name = f"{task} matched" if matched else task
        row(*summary(name, scored[task, matched]), paper.auc["multiply"]["sapinc"])
    plain, matched = ([scored[task, m] for task in TASKS] for m in (False, True))
    claims({"default": plain, "default, matched": matched, "`--paper`": as_paper})
    for task in TASKS if tables else ():
        full_table(task, (scored[task, m] for m in (False, True)))


def word_pairs(space: Space, folder: Path) -> None:
    """Score the public word pairs. BIBLESS has WBLESS's positives, so it tests direction only."""
    rows = csv.DictReader((folder / "bibless.tsv").read_text().splitlines(), delimiter="\t")
    directed = [
        Pair(record["word1"], record["word2"], record["label"] == "1", shape="n")
        for record in rows
        if record["label"] != "0"
    ]
    heading("Data", *COLUMNS)
    for name, pairs in {
        "WBLESS": read_pairs(folder / "wbless.tsv", shape="n"),
        "BIBLESS, direction": directed,
        "HyperLex": read_pairs(folder / "hyperlex_rnd.tsv"),
    }.items():
        row(*summary(name, results := evaluate(space, pairs)))
    scores = results.scores[results.default], results.frequency, results.entropy
    ranks = (f"{results.spearman(system):.2f}" for system in scores)
    print("\nHyperLex, Spearman of the default, frequency and entropy:", *ranks)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--space", type=Path)
    parser.add_argument("--tables", action="store_true", help="every model and measure")
    parser.add_argument("--lexical", type=Path, help="the folder of WBLESS, BIBLESS and HyperLex")
    parser.add_argument("--pairs-of", type=Path, help="take the tasks of this other space")
    options = parser.parse_args()
    space = Space.load(options.space) if options.space else default_space()
    if options.tables or not options.lexical:
        source = Space.load(options.pairs_of) if options.pairs_of else space
        phrase_tasks(space, source, options.tables)
    if options.lexical:
        word_pairs(space, options.lexical)


if __name__ == "__main__":
    main()
