"""What the commands read: a saved grammar, and text that may have no tags."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from induce.corpus.read import CorpusReader
from induce.corpus.sentence import NO_TAG, Sentence
from induce.experiments.run import CLASSES_FILE
from induce.plain_text.classes import WordClasses, are_class_tags
from induce.plain_text.tagger import Tagger, train_tagger
from induce.plain_text.typed import read_prose, read_typed, tag_untagged
from induce.system.errors import InputError

if TYPE_CHECKING:
    from induce.grammar import Grammar

log = logging.getLogger("induce")


def load_grammar(path: Path) -> "Grammar":
    from induce.grammar import Grammar

    return Grammar.load(path)


def classes_beside(path: Path, grammar: "Grammar") -> WordClasses | None:
    """The word classes that tag for a grammar learned from plain text."""
    if not are_class_tags(grammar.tags):
        return None
    file = (path if path.is_dir() else path.parent) / CLASSES_FILE
    found = WordClasses.load(file) if file.is_file() else None
    if found is None or found.tags != grammar.tags:
        raise InputError(
            f"{path} was learned from plain text, and needs the {CLASSES_FILE} of the same run. "
            f"Copy that file to {file}."
        )
    return found


def to_parse(
    reader: CorpusReader, files: Sequence[Path], grammar: "Grammar", classes: WordClasses | None
) -> Iterator[Sentence]:
    """Plain text is split into words and tagged, unless word classes will take it as it stands."""
    if classes:
        yield from reader.stream(files, untagged=True)
        return
    reader = replace(reader, prose=partial(read_prose, tag=grammar.tag))
    for format, group in groupby(files, lambda file: _untagged_format(reader, file)):
        yield from reader.stream(list(group), untagged=bool(format) or reader.is_tokenised)


def to_train(
    reader: CorpusReader, files: Sequence[Path], trees: Sequence[Sentence]
) -> Iterable[Sentence]:
    """Plain text beside tagged sentences or trees is tagged by a tagger that learns from those."""
    # A pipe may be plain text. If it has tags, it keeps them.
    plain = [file for file in files if _untagged_format(reader, file) in ("text", "stream")]
    tagged = [file for file in files if file not in plain]
    if not plain or not (tagged or trees):
        return reader.kept(files)
    sentences = list(reader.stream(tagged)) if tagged else []

    @cache
    def tagger() -> Tagger:
        log.info("Tagging the plain text, from %d tagged sentences.", len(sentences) + len(trees))
        return train_tagger([*sentences, *trees])

    prose = partial(read_prose, tag=lambda text: read_typed(tagger(), text, ()))
    rest = list(replace(reader, prose=prose).stream(plain, untagged=True))
    if any(NO_TAG in sentence.tags for sentence in rest):
        rest = tag_untagged(tagger(), rest)
    return sentences + rest


def _untagged_format(reader: CorpusReader, file: Path) -> str:
    """Empty for a folder or a tagged file. A pipe cannot be looked at beforehand."""
    if not file.is_file():
        return "" if file.is_dir() else "stream"
    layout = reader.layout(file)
    # CoNLL-U has a column for tags, which may be empty.
    is_tagged = layout and layout.is_tagged and layout.format != "conllu"
    return "" if layout is None or is_tagged else layout.format
