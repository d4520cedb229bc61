"""Stream the sentences of corpus files, and say what was read."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path

from induce.corpus.sentence import Sentence
from induce.readers.brackets import read_brackets
from induce.readers.detection.detect import detect_layout
from induce.readers.detection.first_sentences import checked
from induce.readers.folders import Paths, corpus_files, path_list, report_ignored
from induce.readers.interlinear.formats import FORMATS, XML_FORMATS, interlinear_format
from induce.readers.interlinear.sentences import read_records
from induce.readers.interlinear.source import InterlinearFile, tiers_named
from induce.readers.layout import (
    HOW_TO_NAME,
    INPUT_FORMATS,
    FileLayout,
    UnknownFormat,
    columns_named,
    format_named,
)
from induce.readers.lines import read_lines
from induce.readers.report import ReadingReport
from induce.readers.source import CorpusFile, SentenceFault
from induce.readers.table import read_rows
from induce.readers.xml_file import OPENING, opening_lines
from induce.system.errors import InputError
from induce.system.text import display_name, numbered_lines

_READERS = {"rows": read_rows, "lines": read_lines, "brackets": read_brackets}
_SAMPLE_LINES, _SAMPLE_WIDTH = 200, 2000
_KEPT_IN_MEMORY = 20_000_000
"""The most bytes of text that are kept in memory. A larger corpus is read again for each pass."""

_Lines = Iterator[tuple[int, str]]


def read_corpus(
    paths: Paths,
    *,
    encoding: str = "utf-8",
    skip_bad: bool = False,
    untagged: bool = False,
    input_format: str | None = None,
    columns: str | Sequence[str] | None = None,
    tiers: str | None = None,
    letters: str = "",
) -> Iterator[Sentence]:
    """Stream the sentences of files, folders or standard input (`-`), in order.

    `input_format` names the format, and `columns` what each column holds, as in `"word,_,tag"`.
    What they leave open is inferred from each file's first lines, and what was read is logged. A
    file with two plausible readings, or none, raises `InputError`. So does a faulty sentence; with
    `skip_bad` it is left out, and the number left out is logged. With `untagged`, plain tokenised
    text is read too, one sentence a line, and a missing tag is `_`.

    Interlinear text needs no tags. `tiers` names its tiers, as in `"words=tx,gloss=ge"`, and
    `letters` the marks that are not to be split off its words.
    """
    reader = CorpusReader(encoding, skip_bad, input_format, columns, tiers, letters)
    return reader.stream(paths, untagged)


@dataclass(frozen=True)
class CorpusReader:
    """How to read corpus files: the options of `read_corpus` that every command has."""

    encoding: str = "utf-8"
    skip_bad: bool = False
    input_format: str | None = None
    columns: str | Sequence[str] | None = None
    tiers: str | None = None
    letters: str = ""
    """The marks that this orthography uses as letters."""
    spares_conllu: bool = False
    """Whether a file that is CoNLL-U is read as such, whatever format and columns are named."""
    prose: Callable[[_Lines, CorpusFile], Iterator[Sentence]] | None = None
    """What splits plain text into sentences and words, unless it is named as tokenised."""

    def __post_init__(self) -> None:
        format, columns = format_named(self.input_format), columns_named(self.columns)
        tiers_named(self.tiers)
        if format == "text" and columns not in ((), ("word",)):
            raise InputError("Plain text has no columns. Leave out --columns or --input-format.")

    @property
    def is_tokenised(self) -> bool:
        """Whether plain text is to be taken as it stands: a sentence a line, words at spaces."""
        return format_named(self.input_format) == "text"

    def stream(
        self, paths: Paths, untagged: bool = False, quiet: bool = False
    ) -> Iterator[Sentence]:
        """Yield the sentences once. If `quiet`, nothing is logged."""
        report = ReadingReport(quiet)
        groups = [(path, corpus_files(path, quiet)) for path in path_list(paths)]
        for path, files in groups:
            # Beside a folder's corpus there may be notes, which are passed over, and named.
            unknown: dict[Path, UnknownFormat] = {}
            before = report.sentences
            for file in files:
                try:
                    yield from self._read_file(file, untagged, report)
                except UnknownFormat as error:
                    unknown[file] = error
            if unknown and report.sentences == before:
                raise next(iter(unknown.values()))
            if not quiet:
                report_ignored(path, list(unknown), "in which no words with tags were found")
        report.log()

    def kept(self, paths: Paths, untagged: bool = False) -> Iterable[Sentence]:
        """Return the sentences in a form that allows any number of passes."""
        files = corpus_files(paths := path_list(paths), quiet=True)
        if all(map(os.path.isfile, files)) and sum(map(_text_size, files)) > _KEPT_IN_MEMORY:
            return _Reread(self, paths, untagged)
        return list(self.stream(paths, untagged))

    def across(self, paths: Paths) -> "CorpusReader":
        """Return the reader for a command's files. If only some are CoNLL-U, it spares those."""
        if not (self.input_format or self.columns):
            return self
        files = [corpus_files(path, quiet=True)[0] for path in path_list(paths)]
        are_conllu = (file.is_file() and _is_conllu(self._head(file)) for file in files)
        return replace(self, spares_conllu=len(files) > 1 and not all(are_conllu))

    def layout(self, path: Path) -> FileLayout | None:
        """Return how a file would be read if it may be untagged, or None if it has no text."""
        file = CorpusFile(display_name(path), self.encoding, untagged=True)
        return self._layout(path, self._head(path), file)

    def _head(self, path: Path) -> list[tuple[int, str]]:
        with closing(self._lines(path)) as lines:
            return _sample(lines)

    def _lines(self, path: Path) -> Generator[tuple[int, str], None, None]:
        """Yield a file's lines. Of XML, whose reader takes bytes, the opening stands for them."""
        head = opening_lines(path) if path.is_file() else []
        format = interlinear_format(head, path)
        if format in XML_FORMATS and format_named(self.input_format) in (None, *XML_FORMATS):
            yield from enumerate(head, 1)
        else:
            yield from numbered_lines(path, self.encoding)

    def _layout(
        self, path: Path, sample: list[tuple[int, str]], file: CorpusFile
    ) -> FileLayout | None:
        filled = [(number, line) for number, line in sample if line.strip()]
        if not filled:
            return None
        number, line = next(((n, text) for n, text in filled if text[:2] != "# "), filled[0])
        format, columns = format_named(self.input_format), columns_named(self.columns)
        if self.spares_conllu and _is_conllu(sample):
            format, columns = None, ()
        elif line[:2] == "# " and not (format or columns or file.untagged):
            format = "conllu"  # it has nothing but comments
        format = format or interlinear_format([line[:OPENING] for _, line in sample], path)
        if format in FORMATS:
            return INPUT_FORMATS[format]
        try:
            layout = detect_layout(_clipped(sample), format, columns, file.untagged)
            if layout.is_tagged or file.untagged or layout.header:
                if any("\0" in line for _, line in sample[:2]):
                    file.check(sample)
                return layout
            if format or columns:
                raise InputError(
                    f"read as {layout}, the words have no tags. Name a tag column with --columns."
                )
            raise UnknownFormat(
                f"found no tags in {line[:60]!r}. Give CoNLL-U, a word and its tag on each line, "
                f"or sentences such as 'I/PRON ate/VERB'. {HOW_TO_NAME}"
            )
        except SentenceFault:
            raise
        except InputError as error:
            file.check(sample)  # the likelier cause
            raise type(error)(f"{file.place(number)}: {error}") from None

    def _read_file(self, path: Path, untagged: bool, report: ReadingReport) -> Iterator[Sentence]:
        file = CorpusFile(display_name(path), self.encoding, untagged)
        with closing(self._lines(path)) as lines:
            sample = _sample(lines)
            layout = self._layout(path, sample, file)
            if layout is None:
                return
            if self.prose and layout.format == "text" and not self.is_tokenised:
                yield from self.prose(chain(sample, lines), file)
                return
            rows = chain(sample[layout.start :], lines)
            if layout.family == "interlinear":
                source = InterlinearFile(path, file, rows, tiers_named(self.tiers), self.letters)
                report.begin_interlinear(file, layout.format, source.taken)
                results = report.watch(read_records(FORMATS[layout.format].read(source), source))
            else:
                report.begin(file, layout, sample)
                results = report.watch(_READERS[layout.family](rows, layout, file))
                results = checked(
                    results,
                    layout,
                    file,
                    report,
                    names_format=bool(self.input_format),
                    names_columns=bool(self.columns),
                    skip_bad=self.skip_bad,
                )
            for sentence in results:
                if isinstance(sentence, Sentence):
                    yield sentence
                elif self.skip_bad:
                    report.skip(sentence)
                else:
                    raise InputError(f"{sentence} (--skip-bad leaves such sentences out.)")


@dataclass
class _Reread:
    reader: CorpusReader
    paths: list[Path]
    untagged: bool
    was_read: bool = False

    def __iter__(self) -> Iterator[Sentence]:
        yield from self.reader.stream(self.paths, self.untagged, quiet=self.was_read)
        self.was_read = True


def _sample(lines: _Lines) -> list[tuple[int, str]]:
    """Take the first lines, and more while there are only blank ones and comments."""
    sample: list[tuple[int, str]] = []
    while chunk := list(islice(lines, _SAMPLE_LINES)):
        sample += chunk
        if sum(bool(line.strip()) and line[:2] != "# " for _, line in chunk) > _SAMPLE_LINES // 10:
            break
    return sample


def _clipped(sample: list[tuple[int, str]]) -> list[str]:
    return [line[:_SAMPLE_WIDTH] for _, line in sample]


def _is_conllu(sample: list[tuple[int, str]]) -> bool:
    try:
        return detect_layout(_clipped(sample)).format == "conllu"
    except InputError:
        return False


def _text_size(file: Path) -> int:
    if interlinear_format(opening_lines(file), file) in XML_FORMATS:
        return 0  # its reader holds it all in memory, so reading it again would save none
    return file.stat().st_size * (8 if file.suffix in (".gz", ".xz", ".bz2") else 1)
