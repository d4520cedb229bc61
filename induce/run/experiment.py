"""One run of `induce`: train, parse, score, and write the output folder."""

from __future__ import annotations

import logging
import os
from collections.abc import Container, Generator, Mapping
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from induce.ccg.derivation import Parse
from induce.corpus.annotations import fingerprint
from induce.output import FORMATS
from induce.run.corpus import RunCorpus
from induce.run.folder import (
    CHECKPOINT,
    METRICS_FILE,
    PREDICTIONS_FILE,
    REPORT_FILE,
    RUN_FILES,
    TAUGHT_PARSES_FILE,
    save_grammar,
)
from induce.run.metrics import RunScores, metrics_json
from induce.settings import Settings
from induce.system.errors import InputError
from induce.system.outputs import output_file
from induce.system.progress import progress_bar
from induce.system.text import counted

if TYPE_CHECKING:
    from induce.grammar.grammar import Grammar

log = logging.getLogger("induce")

_EXAMPLE_LENGTHS = (6, 4, 8, 5, 10, 7, 12, 3, 15, 20)


@dataclass(frozen=True)
class Result:
    grammar: Grammar
    metrics: dict[str, Any]
    examples: list[Parse]


def run_experiment(
    corpus: RunCorpus, settings: Settings, out: Path | None, report_sentences: bool
) -> Result:
    """Train and score. The caller has claimed the folder `out`.

    The grammar is saved as soon as it is learned. The checkpoint stays until all else is written,
    so the same command after a kill does not train again.
    """
    to_parse = corpus.train if corpus.test is None else corpus.test
    total = sum(1 for _ in to_parse)  # also meets a fault in the test file before training
    if not total:
        raise InputError("The test files have no sentences. Check them, or leave out --test.")

    from induce.output.report import ReportSample, render_report
    from induce.output.report.training import convergence

    with progress_bar("Training") as advance:
        checkpoint = out / CHECKPOINT if out else None
        grammar = corpus.induce_grammar(
            settings, checkpoint=checkpoint, keep_checkpoint=True, progress=advance
        )
    if out:
        save_grammar(grammar, out)

    log.info(
        "Trained on the %s of at most %d words (--max-length).",
        counted(grammar.diagnostics["training"]["sentences"], "sentence"),
        settings.max_length,
    )

    _log_taught(grammar.diagnostics["taught"])

    scores, sample = RunScores(corpus, grammar), ReportSample()
    examples: dict[int, Parse] = {}
    unparsed = {fingerprint(sentence.words) for sentence in grammar.annotations}

    def parses() -> Generator[Parse, None, None]:
        with progress_bar("Parsing") as advance:
            sentences = map(grammar.annotations.resplit, to_parse)
            for parse in grammar.parse(sentences, retag=corpus.hides_tags):
                # No file shows the sentence's weight, and a kept parse would hold its whole block.
                sentence, parse = parse.sentence, replace(parse, chart_weight=None)
                scores.add(parse)
                sample.add(parse)
                if unparsed:
                    unparsed.discard(fingerprint(sentence.words))
                # The first of each length, so that examples are not picked for being right.
                known = examples.get(len(sentence))
                if known is None or parse.complete > known.complete:
                    examples[len(sentence)] = parse
                advance(scores.tally.sentences, total)
                yield parse

    with (
        output_file(out / PREDICTIONS_FILE if out else Path(os.devnull)) as predictions,
        closing(parses()) as parsed,
    ):
        predictions.writelines(FORMATS["conllu"](parsed))
    scores.tally.log(grammar.tags)

    metrics = scores.metrics()
    if settings.inference == "mcmc" and (verdict := convergence(metrics)).converged:
        log.info("%s", verdict.reason)
    result = Result(grammar, metrics, _pick_examples(examples))
    if out:
        if unparsed:
            _save_taught_parses(grammar, unparsed, out)
        with output_file(out / METRICS_FILE) as stream:
            stream.write(metrics_json(metrics))
        with output_file(out / REPORT_FILE) as stream:
            stream.write(render_report(grammar, metrics, sample.parses if report_sentences else ()))
        (out / CHECKPOINT).unlink(missing_ok=True)
        *files, last = (name for name in RUN_FILES if (out / name).exists())
        log.info("Wrote %s and %s to %s.", ", ".join(files), last, out)
        if report_sentences:
            log.info("%s quotes your sentences. --no-sentences writes it without.", REPORT_FILE)
    return result


def _save_taught_parses(grammar: Grammar, fingerprints: Container[int], out: Path) -> None:
    sentences = (
        replace(sentence, sent_id=sentence.sent_id or f"taught-{number}")
        for number, sentence in enumerate(grammar.annotations, 1)
        if fingerprint(sentence.words) in fingerprints
    )
    with output_file(out / TAUGHT_PARSES_FILE) as stream:
        stream.writelines(FORMATS["conllu"](grammar.parse(sentences, keep_heads=True)))


def _log_taught(taught: Mapping[str, Any]) -> None:
    if taught["trees"]:
        log.info(
            "Taught %(trees)d trees of %(words)d words: %(partial)d partial, %(non_projective)d "
            "with crossing arcs, %(underivable)d that the grammar cannot derive.",
            taught,
        )
    if taught["tagged_only"]:
        log.info("Taught the tags alone of %s.", counted(taught["tagged_only"], "sentence"))


def _pick_examples(by_length: Mapping[int, Parse]) -> list[Parse]:
    lengths = [length for length in _EXAMPLE_LENGTHS if length in by_length] or [min(by_length)]
    return sorted((by_length[length] for length in lengths), key=lambda parse: not parse.complete)
