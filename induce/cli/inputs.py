"""What the commands read: a saved grammar, and text that may have no tags."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from induce.corpus.sentence import Sentence
from induce.readers.read import CorpusReader
from induce.run.folder import CLASSES_FILE
from induce.system.errors import InputError
from induce.tagging.classes import WordClasses, are_class_tags
from induce.tagging.plain_text import read_prose, split_typed

if TYPE_CHECKING:
    from induce.grammar.grammar import Grammar


def load_grammar(path: Path) -> "Grammar":
    from induce.grammar.grammar import Grammar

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
        return reader.stream(files, untagged=True)
    return _stream(reader, files, grammar.tag)


def to_train(
    reader: CorpusReader, files: Sequence[Path], annotations: Collection[Sentence]
) -> Iterable[Sentence]:
    """Plain text is split into words as the other files and the annotations are."""
    # A pipe may be plain text. If it has tags, it keeps them.
    plain = [file for file in files if _untagged_format(reader, file) in ("text", "stream")]
    others = [file for file in files if file not in plain]
    if not (others or annotations):
        return reader.kept(files)
    split = to_test(reader, others, ()) if others else []
    return [*split, *to_test(reader, plain, [*split, *annotations])] if plain else split


def to_test(
    reader: CorpusReader, files: Sequence[Path], tokenised: Iterable[Sentence]
) -> Iterable[Sentence]:
    """Any plain text is split into words as `tokenised` is, which is read only then."""
    if all(_untagged_format(reader, file) in ("", "conllu") for file in files):
        return reader.kept(files)

    @cache
    def forms() -> set[str]:
        return {word for sentence in tokenised for word in sentence.words}

    return list(_stream(reader, files, lambda text: split_typed(text, forms())))


def _stream(
    reader: CorpusReader, files: Sequence[Path], split: Callable[[str], list[Sentence]]
) -> Iterator[Sentence]:
    reader = replace(reader, prose=partial(read_prose, tag=split))
    for format, group in groupby(files, lambda file: _untagged_format(reader, file)):
        yield from reader.stream(list(group), untagged=bool(format) or reader.is_tokenised)


def _untagged_format(reader: CorpusReader, file: Path) -> str:
    """Empty for a folder or a tagged file. A pipe cannot be looked at beforehand."""
    if not file.is_file():
        return "" if file.is_dir() else "stream"
    layout = reader.layout(file)
    # CoNLL-U has a column for tags, which may be empty.
    is_tagged = layout and layout.is_tagged and layout.format != "conllu"
    return "" if layout is None or is_tagged else layout.format
