"""One run of `induce`: train, parse, score, and write the output folder."""

from __future__ import annotations

import logging
import os
from collections.abc import Generator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from induce.ccg.derivation import Parse
from induce.experiments.blind import RunCorpus, parse_blind, train_blind
from induce.experiments.metrics import RunScores, metrics_json
from induce.knowledge.constraints import Constraint
from induce.output import FORMATS
from induce.settings import Settings
from induce.system.atomic import atomic_write, remove_partials
from induce.system.errors import InputError
from induce.system.progress import progress_bar
from induce.system.text import counted

if TYPE_CHECKING:
    from induce.grammar import Grammar

log = logging.getLogger("induce")

CHECKPOINT, GRAMMAR_FILE, CLASSES_FILE = "checkpoint.npz", "grammar.npz", "classes.npz"
PREDICTIONS_FILE = "predictions.conllu"
_RESULTS = (PREDICTIONS_FILE, "metrics.json", "report.html")
RUN_FILES = (CHECKPOINT, GRAMMAR_FILE, CLASSES_FILE, *_RESULTS)
"""All that a run may write or remove in its folder."""
_EXAMPLE_LENGTHS = (6, 4, 8, 5, 10, 7, 12, 3, 15, 20)


@dataclass(frozen=True)
class Result:
    grammar: Grammar
    metrics: dict[str, Any]
    examples: list[Parse]


def run_experiment(
    corpus: RunCorpus,
    settings: Settings,
    constraints: Sequence[Constraint] = (),
    out: Path | None = None,
) -> Result:
    """Train and score.

    The grammar is saved as soon as it is learned. The checkpoint stays until all else is written,
    so the same command after a kill does not train again.
    """
    if out:
        _check_folder(out)
    to_parse = corpus.train if corpus.test is None else corpus.test
    total = sum(1 for _ in to_parse)  # also meets a fault in the test file before training
    if not total:
        raise InputError("The test files have no sentences. Check them, or leave out --test.")

    from induce.output.report import ReportSample, render_report

    with progress_bar("Training") as advance:
        checkpoint = out / CHECKPOINT if out else None
        grammar = train_blind(
            corpus,
            settings,
            constraints,
            checkpoint=checkpoint,
            keep_checkpoint=True,
            progress=advance,
        )
    if out:
        _save(grammar, corpus, out)

    log.info(
        "Trained on the %s of at most %d words (--max-length).",
        counted(grammar.diagnostics["training"]["sentences"], "sentence"),
        settings.max_length,
    )

    _log_taught(grammar.diagnostics["taught"])

    scores, sample = RunScores(corpus, grammar), ReportSample()
    examples: dict[int, Parse] = {}

    def parses() -> Generator[Parse, None, None]:
        with progress_bar("Parsing") as advance:
            for parse in parse_blind(grammar, to_parse, corpus.classes):
                sentence = parse.sentence
                scores.add(parse)
                sample.add(parse)
                # The first of each length, so that examples are not picked for being right.
                known = examples.get(len(sentence))
                if known is None or parse.complete > known.complete:
                    examples[len(sentence)] = parse
                advance(scores.tally.sentences, total)
                yield parse

    with (
        atomic_write(out / PREDICTIONS_FILE if out else os.devnull) as predictions,
        closing(parses()) as found,
    ):
        predictions.writelines(FORMATS["conllu"](found))
    scores.tally.log(grammar.tags)

    metrics = scores.metrics()
    result = Result(grammar, metrics, _chosen(examples))
    if out:
        with atomic_write(out / "metrics.json") as stream:
            stream.write(metrics_json(metrics))
        with atomic_write(out / "report.html") as stream:
            stream.write(render_report(grammar, metrics, sample.parses))
        (out / CHECKPOINT).unlink(missing_ok=True)
        files = f"{GRAMMAR_FILE}, {CLASSES_FILE}" if corpus.classes else GRAMMAR_FILE
        log.info("Wrote %s, predictions.conllu, metrics.json and report.html to %s.", files, out)
    return result


def _log_taught(taught: Mapping[str, Any]) -> None:
    if taught["trees"]:
        log.info(
            "Taught %(trees)d trees of %(words)d words: %(partial)d partial, %(non_projective)d "
            "with crossing arcs, %(underivable)d that the grammar cannot derive.",
            taught,
        )


def _save(grammar: Grammar, corpus: RunCorpus, out: Path) -> None:
    """An earlier run's results go with its grammar: the folder never mixes two runs."""
    grammar.save(out / GRAMMAR_FILE)
    for name in (*_RESULTS, CLASSES_FILE):
        (out / name).unlink(missing_ok=True)
    if corpus.classes:
        corpus.classes.save(out / CLASSES_FILE)
    for name in RUN_FILES:
        remove_partials(out / name)


def _chosen(by_length: Mapping[int, Parse]) -> list[Parse]:
    lengths = [length for length in _EXAMPLE_LENGTHS if length in by_length] or [min(by_length)]
    return sorted((by_length[length] for length in lengths), key=lambda parse: not parse.complete)


def _check_folder(out: Path) -> None:
    nearest = next(path for path in (out, *out.absolute().parents) if path.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise InputError(f"{nearest} is not a folder that you can write to. Choose another --out.")
