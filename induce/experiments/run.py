"""One run of `induce`: train, parse, score, and write the output folder."""

from __future__ import annotations

import json
import logging
import math
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass, replace
from itertools import tee
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rich.console import Console
from rich.progress import Progress, TimeElapsedColumn

from induce.ccg.derivation import Parse
from induce.corpus.sentence import NO_TAG, Sentence, without_tree
from induce.knowledge.constraints import Constraint
from induce.output import FORMATS, screen
from induce.output.lexicon import lexicon_rows
from induce.output.text import draw_text
from induce.parsing.tally import Tally
from induce.scoring import accuracy as evaluate
from induce.settings import Settings
from induce.system.errors import InputError
from induce.system.files import atomic_write

if TYPE_CHECKING:
    from collections.abc import Callable

    from induce.grammar import Grammar
    from induce.plain_text.classes import WordClasses

log = logging.getLogger("induce")

CHECKPOINT, CLASSES_FILE = "checkpoint.npz", "classes.npz"
_EXAMPLE_LENGTHS = (6, 4, 8, 5, 10, 7, 12, 3, 15, 20)
_TAGS_ON_SCREEN = 8


@dataclass(frozen=True)
class Corpus:
    """What a run works on. `train` and `test` are iterated more than once."""

    name: str
    train: Iterable[Sentence]
    test: Iterable[Sentence] | None
    tags: Mapping[str, str]
    """Each tag's universal tag."""
    classes: WordClasses | None = None
    """If given, these tag the words, and the corpus's own tags serve only for scoring."""


@dataclass(frozen=True)
class Result:
    grammar: Grammar
    metrics: dict[str, Any]
    examples: list[Parse]


def train_blind(
    corpus: Corpus, settings: Settings, constraints: Sequence[Constraint] = (), **options: Any
) -> Grammar:
    """Train with the gold trees hidden."""
    from induce.fit.train import induce_grammar

    sentences = _blind(corpus.train, corpus.classes)
    return induce_grammar(sentences, settings, tags=corpus.tags, constraints=constraints, **options)


def parse_blind(
    grammar: Grammar,
    sentences: Iterable[Sentence],
    classes: WordClasses | None = None,
    **options: Any,
) -> Iterator[Parse]:
    """Parse with the gold trees hidden from the grammar, then put each sentence back."""
    hidden, shown = tee(sentences)
    parses = grammar.parse(_blind(hidden, classes), **options)
    for parse, sentence in zip(parses, shown, strict=True):
        if NO_TAG in sentence.tags:
            sentence = replace(sentence, tags=parse.sentence.tags)
        others = tuple(replace(other, sentence=sentence) for other in parse.alternatives)
        yield replace(parse, sentence=sentence, alternatives=others)


def run_experiment(
    corpus: Corpus,
    settings: Settings,
    constraints: Sequence[Constraint] = (),
    out: Path | None = None,
) -> Result:
    """Train and score. The files in `out` are replaced together, once all are complete."""
    if out:
        _check_folder(out)
    to_parse = corpus.train if corpus.test is None else corpus.test
    total = sum(1 for _ in to_parse)  # also meets a fault in the test file before training
    if not total:
        raise InputError("The test files have no sentences. Check them, or leave out --test.")

    from induce.output.report import render_report

    with _progress_bar("Training") as advance:
        checkpoint = out / CHECKPOINT if out else None
        grammar = train_blind(
            corpus, settings, constraints, checkpoint=checkpoint, progress=advance
        )

    log.info(
        "Trained on the %s sentences of at most %d words (--max-length).",
        f"{grammar.diagnostics['training']['sentences']:,}",
        settings.max_length,
    )

    with ExitStack() as outputs:
        predictions = outputs.enter_context(
            atomic_write(out / "predictions.conllu" if out else os.devnull)
        )
        tally, gold, trees = Tally(), [], []
        examples: dict[int, Parse] = {}
        with _progress_bar("Parsing") as advance:
            for parse in tally.watch(parse_blind(grammar, to_parse, corpus.classes)):
                predictions.writelines(FORMATS["conllu"]([parse]))
                sentence = parse.sentence
                if sentence.heads is not None:
                    gold.append(Sentence(sentence.words, sentence.tags, heads=sentence.heads))
                    trees.append(parse.heads)
                # The first of each length, so that examples are not picked for being right.
                known = examples.get(len(sentence))
                if known is None or parse.complete > known.complete:
                    examples[len(sentence)] = parse
                advance(tally.sentences, total)
        tally.log(grammar.tags)

        metrics = _json_ready(_metrics(corpus, grammar, tally, gold, trees))
        result = Result(grammar, metrics, _chosen(examples))
        if out:
            page = render_report(grammar, metrics, result.examples)
            outputs.enter_context(atomic_write(out / "report.html")).write(page)
            outputs.enter_context(atomic_write(out / "metrics.json")).write(metrics_json(metrics))
            grammar.save(out / "grammar.npz")
            if corpus.classes:
                corpus.classes.save(out / CLASSES_FILE)
            else:
                (out / CLASSES_FILE).unlink(missing_ok=True)
    if out:
        (out / CHECKPOINT).unlink(missing_ok=True)
        files = f"grammar.npz, {CLASSES_FILE}" if corpus.classes else "grammar.npz"
        log.info("Wrote %s, predictions.conllu, metrics.json and report.html to %s.", files, out)
    return result


def metrics_json(metrics: Mapping[str, Any]) -> str:
    return json.dumps(metrics, indent=2, ensure_ascii=False) + "\n"


def one_screen(result: Result) -> str:
    """The lexicon, the word order, one derivation and the scores."""
    grammar, metrics = result.grammar, result.metrics
    tags = lexicon_rows(grammar, "tag", 0.02, top=2)
    common = [rows for tag, rows in tags.items() if grammar.tags.get(tag) != "PUNCT"]
    drawings = [draw_text(parse.derivation) for parse in result.examples]
    fitting = (text for text in drawings if max(map(len, text.splitlines())) <= 80)
    sections = [
        f"Lexicon: p(category given tag)\n{screen.lexicon_digest(common[:_TAGS_ON_SCREEN])}",
        f"Word order\n{screen.word_order_table(grammar.summary().word_order)}",
        f"A {metrics['parsed']} sentence\n{next(fitting, drawings[0])}",
    ]
    coverage = (
        f"Coverage: {metrics['coverage']:.1%} of {metrics['sentences']:,} {metrics['parsed']} "
        "sentences got a full derivation."
    )
    if metrics["accuracy"]:
        rows = {"HDP-CCG": metrics["accuracy"], **screen.baseline_rows(metrics["baselines"])}
        sections.append(f"{screen.score_table('Directed accuracy', rows)}\n{coverage}")
    else:
        sections.append(f"No accuracy: these sentences have no gold heads.\n{coverage}")
    return "\n\n".join(sections)


def _metrics(
    corpus: Corpus, grammar: Grammar, tally: Tally, gold: list[Sentence], trees: evaluate.Trees
) -> dict[str, Any]:
    if 0 < len(gold) < tally.sentences:
        log.warning("Only %d of %d sentences have gold heads to score.", len(gold), tally.sentences)
    if corpus.test is None:
        held_out = {"log_likelihood_per_word": None, "note": "No test file was given."}
    else:
        held_out = grammar.held_out(_blind(corpus.test, corpus.classes))
    return {
        "corpus": corpus.name,
        "parsed": "training" if corpus.test is None else "test",
        "sentences": tally.sentences,
        "scored_sentences": len(gold),
        "accuracy": evaluate.accuracy(gold, trees) if gold else None,
        "accuracy_interval": evaluate.bootstrap_interval(gold, trees) if gold else None,
        "undirected_accuracy": evaluate.accuracy(gold, trees, directed=False) if gold else None,
        "baselines": evaluate.baselines(gold) if gold else None,
        "coverage": round(tally.complete / tally.sentences, 4),
        "words": tally.words,
        "unseen_words": tally.unseen_words,
        "unseen_tags": dict(tally.unseen_tags.most_common()),
        "held_out": held_out,
        "settings": asdict(grammar.settings),
        "diagnostics": grammar.diagnostics,
        "elbo": list(grammar.elbo),
    }


def _json_ready(value: Any) -> Any:
    """`value` with null for NaN and infinity, which JSON lacks."""
    if isinstance(value, Mapping):
        return {key: _json_ready(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_json_ready(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _chosen(by_length: Mapping[int, Parse]) -> list[Parse]:
    lengths = [length for length in _EXAMPLE_LENGTHS if length in by_length] or [min(by_length)]
    return sorted((by_length[length] for length in lengths), key=lambda parse: not parse.complete)


def _blind(sentences: Iterable[Sentence], classes: WordClasses | None) -> Iterator[Sentence]:
    return map(classes.tag if classes else without_tree, sentences)


def _check_folder(out: Path) -> None:
    nearest = next(path for path in (out, *out.absolute().parents) if path.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise InputError(f"{nearest} is not a folder that you can write to. Choose another --out.")


@contextmanager
def _progress_bar(title: str) -> Iterator[Callable[[int, int], None]]:
    columns = (*Progress.get_default_columns()[:3], TimeElapsedColumn())
    with Progress(*columns, console=Console(stderr=True), redirect_stdout=False) as bar:
        task = bar.add_task(f"{title:8}", total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
