"""The parsed text of a run, which a search and a sketch read without loading its grammar."""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from induce.corpus.conllu_lines import CONLLU_NAMES, DECLARATION, HEAD, ID, UPOS
from induce.corpus.review import has_proposals
from induce.corpus.sentence import MAX_SENTENCE_WORDS, Sentence
from induce.corpus.tag_names import UNIVERSAL
from induce.corpus.trees import on_cycle
from induce.query.tree import TextTree, written_trees
from induce.readers.read import CorpusReader
from induce.run.folder import METRICS_FILE, PREDICTIONS_FILE, TAUGHT_PARSES_FILE
from induce.system.outputs import is_replaceable, was_written

_NUMBERS = tuple(map(str, range(MAX_SENTENCE_WORDS + 1)))
_ONLY_TEST = (
    "This run parsed its test text, so only that and the taught sentences count. A run without "
    "--test parses the training text."
)
_NOT_UD = (
    "This run does not choose heads as Universal Dependencies does, which the questions assume. "
    "Run with --heads ud for a sketch that can be trusted."
)


def trees_of(sentences: Iterable[Sentence]) -> list[TextTree]:
    return [TextTree.of(sentence, number) for number, sentence in enumerate(sentences, 1)]


def file_trees(path: Path, reader: CorpusReader) -> list[TextTree]:
    """Read regular CoNLL-U directly, unless a person may have changed our parses in it.

    That takes a fifth of the time of the reader, which mends or refuses whatever else there is.
    """
    if path.suffix == ".conllu" and path.is_file():
        text = path.read_text("utf-8", errors="replace")
        if "\ufffd" not in text and (not has_proposals(text) or _is_untouched(path)):
            trees = list(written_trees(text))
            if DECLARATION not in text and all(map(_is_regular, trees)):
                return trees
    return trees_of(reader.stream(path, untagged=True, quiet=True))


def _is_regular(tree: TextTree) -> bool:
    """Whether it is a named tree with universal tags, whose rows are as CoNLL-U has them."""
    if not 0 < len(tree) <= MAX_SENTENCE_WORDS or set(map(len, tree.rows)) != {len(CONLLU_NAMES)}:
        return False
    columns, numbers = list(zip(*tree.words, strict=True)), _NUMBERS[: len(tree) + 1]
    return (
        columns[ID] == numbers[1:]
        and set(columns[HEAD]).issubset(numbers)
        and set(columns[UPOS]).issubset(UNIVERSAL)
        and all(map(all, columns))
        and not on_cycle(tree.heads[1:])
        and bool(tree.name)
    )


def run_trees(folder: Path) -> list[TextTree]:
    """The predictions, and then the taught sentences that are not among them."""
    files = (folder / name for name in (PREDICTIONS_FILE, TAUGHT_PARSES_FILE))
    reader = CorpusReader(input_format="conllu")
    return [tree for file in files if file.is_file() for tree in file_trees(file, reader)]


class RunFacts(NamedTuple):
    """What a sketch takes from `metrics.json`."""

    corpus: str = ""
    cautions: tuple[str, ...] = ()
    word_order: list[dict[str, Any]] | None = None
    """None if the rows have no intervals, or the parses were edited since."""


def run_facts(folder: Path) -> RunFacts:
    with suppress(OSError, ValueError, KeyError, TypeError):
        metrics = json.loads((folder / METRICS_FILE).read_bytes())
        rows = metrics["word_order"]
        holds = _is_untouched(folder / PREDICTIONS_FILE) and all("low" in row for row in rows)
        is_so = {
            _ONLY_TEST: metrics["parsed"] == "test",
            _NOT_UD: metrics["settings"]["heads"] != "ud",
        }
        return RunFacts(metrics["corpus"], tuple(filter(is_so.get, is_so)), rows if holds else None)
    return RunFacts()


def _is_untouched(path: Path) -> bool:
    return path.is_file() and was_written(path) and is_replaceable(path)
