"""The parsed text of a run, which a search and a sketch read without loading its grammar."""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from induce.corpus.conllu_lines import DECLARATION
from induce.corpus.sentence import Sentence
from induce.query.tree import TextTree, written_trees
from induce.readers.read import CorpusReader
from induce.run.folder import METRICS_FILE, PREDICTIONS_FILE, TAUGHT_PARSES_FILE
from induce.system.outputs import is_replaceable, was_written


def trees_of(sentences: Iterable[Sentence]) -> list[TextTree]:
    return [TextTree.of(sentence, number) for number, sentence in enumerate(sentences, 1)]


def file_trees(path: Path, reader: CorpusReader) -> list[TextTree]:
    """A file that still is as a run wrote it is read without the checks that others need."""
    if path.name in (PREDICTIONS_FILE, TAUGHT_PARSES_FILE) and _is_untouched(path):
        text = path.read_text("utf-8")
        if not text.startswith(DECLARATION):
            return list(written_trees(text))
    return trees_of(reader.stream(path, untagged=True, quiet=True))


def run_trees(folder: Path) -> list[TextTree]:
    """The predictions, and then the taught sentences that are not among them."""
    files = (folder / name for name in (PREDICTIONS_FILE, TAUGHT_PARSES_FILE))
    reader = CorpusReader(input_format="conllu")
    return [tree for file in files if file.is_file() for tree in file_trees(file, reader)]


class RunFacts(NamedTuple):
    """What a sketch takes from `metrics.json`."""

    corpus: str = ""
    has_test: bool = False
    word_order: list[dict[str, Any]] | None = None
    """None if the rows have no intervals, or the parses were edited since."""


def run_facts(folder: Path) -> RunFacts:
    with suppress(OSError, ValueError, KeyError, TypeError):
        metrics = json.loads((folder / METRICS_FILE).read_bytes())
        rows = metrics["word_order"]
        holds = _is_untouched(folder / PREDICTIONS_FILE) and all("low" in row for row in rows)
        return RunFacts(metrics["corpus"], metrics["parsed"] == "test", rows if holds else None)
    return RunFacts()


def _is_untouched(path: Path) -> bool:
    return path.is_file() and was_written(path) and is_replaceable(path)
