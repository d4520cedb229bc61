"""What the commands read: a saved grammar, and text that may have no tags."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from induce.corpus.sentence import Sentence
from induce.readers.read import CorpusReader
from induce.tagging.plain_text import read_prose, split_text

if TYPE_CHECKING:
    from induce.grammar.grammar import Grammar


def load_grammar(path: Path) -> "Grammar":
    from induce.grammar.grammar import Grammar

    return Grammar.load(path)


def read_to_parse(
    reader: CorpusReader, files: Sequence[Path], grammar: "Grammar"
) -> Iterator[Sentence]:
    """Read text for a grammar. Plain text is split into words, unless it has word classes."""
    if grammar.classes:
        return map(grammar.annotations.resplit, reader.stream(files, untagged=True))
    return map(grammar.annotations.resplit, _stream(reader, files, grammar.tag))


def read_to_train(
    reader: CorpusReader, files: Sequence[Path], annotations: Collection[Sentence]
) -> Iterable[Sentence]:
    """Read training files. Plain text is split as the other files and the annotations are."""
    # A pipe may be plain text. If it has tags, it keeps them.
    plain = [file for file in files if _untagged_format(reader, file) in ("text", "stream")]
    others = [file for file in files if file not in plain]
    if not (others or annotations):
        return reader.kept(files)
    split = read_to_test(reader, others, ()) if others else []
    return [*split, *read_to_test(reader, plain, [*split, *annotations])] if plain else split


def read_to_test(
    reader: CorpusReader, files: Sequence[Path], tokenised: Iterable[Sentence]
) -> Iterable[Sentence]:
    """Read test files. Plain text is split as `tokenised` is, which is read only for that."""
    if all(_untagged_format(reader, file) in ("", "conllu") for file in files):
        return reader.kept(files)

    @cache
    def forms() -> set[str]:
        return {word for sentence in tokenised for word in sentence.words}

    return list(_stream(reader, files, lambda text: split_text(text, forms())))


def _stream(
    reader: CorpusReader, files: Sequence[Path], split: Callable[[str], list[Sentence]]
) -> Iterator[Sentence]:
    reader = replace(reader, prose=partial(read_prose, tag=split))
    for format, group in groupby(files, lambda file: _untagged_format(reader, file)):
        yield from reader.stream(list(group), untagged=bool(format) or reader.is_tokenised)


def _untagged_format(reader: CorpusReader, file: Path) -> str:
    """The format of a file that may lack tags, `stream` for a pipe, and otherwise nothing."""
    if not file.is_file():
        return "" if file.is_dir() else "stream"
    layout = reader.layout(file)
    # CoNLL-U has a column for tags, which may be empty.
    is_tagged = layout and layout.is_tagged and layout.format != "conllu"
    return "" if layout is None or is_tagged else layout.format
