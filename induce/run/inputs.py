"""Read text that may have no tags, or may not be split into words."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import chain, groupby
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING

from induce.corpus.annotations import Annotations
from induce.corpus.sentence import Sentence
from induce.readers.folders import corpus_files, report_ignored
from induce.readers.layout import UnknownFormat
from induce.readers.read import CorpusReader
from induce.readers.source import CorpusFile
from induce.system.text import numbered_lines
from induce.tagging.plain_text import read_prose
from induce.tagging.tokeniser import Tokeniser

if TYPE_CHECKING:
    from induce.grammar.grammar import Grammar

_TEXT, _PIPE = "text", "pipe"
_LEARNED_CHARACTERS = 2_000_000

_Lines = Iterator[tuple[int, str]]


def read_to_parse(
    reader: CorpusReader, files: Sequence[Path], grammar: "Grammar"
) -> Iterator[Sentence]:
    """Read text for a grammar, which splits plain text into words."""
    reader = replace(
        reader, prose=partial(read_prose, tag=partial(grammar.split, letters=reader.letters))
    )
    for format, group in _by_format(reader, files):
        sentences = reader.stream(group, untagged=bool(format))
        yield from map(grammar.annotations.resplit, sentences)


def read_to_train(
    reader: CorpusReader,
    files: Sequence[Path],
    annotations: Iterable[Sentence],
    forms: Iterable[str] = (),
) -> Iterable[Sentence]:
    """Read training files, which need no tags, in order.

    Plain text is split as the other files, the annotations, a word list's `forms` and the text
    itself show.
    """
    groups = _by_format(reader, files)
    # A pipe may be plain text. If it has tags, it keeps them.
    plain = [file for format, group in groups if format in (_TEXT, _PIPE) for file in group]
    others = {
        number: reader.kept(group, bool(format))
        for number, (format, group) in enumerate(groups)
        if format not in (_TEXT, _PIPE)
    }
    stored = {str(path): path for path in plain if path.is_file()}
    piped: list[tuple[int, str]] = []

    @cache
    def tokeniser() -> Tokeniser:
        lines = (line for path in stored.values() for line in numbered_lines(path, reader.encoding))
        text = "\n".join(line for _, line in _start(chain(piped, lines)))
        return Tokeniser.learn(chain(*others.values(), annotations), reader.letters, forms, text)

    def prose(lines: _Lines, file: CorpusFile) -> Iterator[Sentence]:
        if file.name not in stored:  # A pipe can be read only once.
            piped[:] = _start(lines)
            lines = chain(list(piped), lines)
        split = read_prose(lines, file, tokeniser().split)
        # A taught sentence is known by its ranges too, which training does not keep.
        return map(annotations.resplit, split) if isinstance(annotations, Annotations) else split

    of_prose = replace(reader, prose=prose)
    return _joined(
        [
            others[number] if number in others else of_prose.kept(group, untagged=True)
            for number, (_, group) in enumerate(groups)
        ]
    )


def read_to_test(
    reader: CorpusReader,
    files: Sequence[Path],
    tokenised: Iterable[Sentence],
    forms: Iterable[str] = (),
) -> Iterable[Sentence]:
    """Read test files. Plain text is split as `tokenised` and a word list's `forms` show."""
    tokeniser = cache(lambda: Tokeniser.learn(tokenised, reader.letters, forms))
    reader = replace(reader, prose=partial(read_prose, tag=lambda text: tokeniser().split(text)))
    return _joined(
        [reader.kept(group, bool(format)) for format, group in _by_format(reader, files)]
    )


def _joined(parts: Sequence[Iterable[Sentence]]) -> Iterable[Sentence]:
    return parts[0] if len(parts) == 1 else list(chain(*parts))


def _start(lines: _Lines) -> list[tuple[int, str]]:
    """Take the lines from which an orthography is learned."""
    start, size = [], 0
    for number, line in lines:
        start.append((number, line))
        if (size := size + len(line) + 1) > _LEARNED_CHARACTERS:
            break
    return start


def _by_format(reader: CorpusReader, paths: Sequence[Path]) -> list[tuple[str, list[Path]]]:
    """Group neighbouring files by their `_untagged_format`."""
    formats = [
        pair
        for path in paths
        for pair in (
            _folder(reader, path) if path.is_dir() else [(_untagged_format(reader, path), path)]
        )
    ]
    return [
        (format, [path for _, path in group]) for format, group in groupby(formats, itemgetter(0))
    ]


def _folder(reader: CorpusReader, folder: Path) -> list[tuple[str, Path]]:
    """A folder's plain texts, or else the folder: beside a corpus, plain text is only notes."""
    files, texts = corpus_files(folder, quiet=True), []
    for file in files:
        try:
            layout = reader.layout(file)
        except UnknownFormat:
            continue
        if layout and layout.format != _TEXT:
            return [(_untagged_format(reader, file), folder)]
        texts.append(file)
    if not texts:
        return [("", folder)]
    report_ignored(folder, sorted(set(corpus_files(folder)) - set(texts)), "not taken for text")
    return [(_TEXT, file) for file in texts]


def _untagged_format(reader: CorpusReader, file: Path) -> str:
    """The format of a file that may lack tags, `_PIPE` for a pipe, and otherwise nothing."""
    if not file.is_file():
        return _PIPE
    layout = reader.layout(file)
    # Interlinear text and CoNLL-U are read with or without tags in any case.
    return "" if layout is None or layout.is_tagged else layout.format
