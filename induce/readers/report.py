"""The account of one pass over a corpus: what was read, passed over and skipped."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from induce.corpus.sentence import MAX_TAGS, Sentence
from induce.readers.layout import FileLayout
from induce.readers.markers import marker
from induce.readers.source import CorpusFile, SentenceFault
from induce.system.errors import InputError
from induce.system.text import counted

log = logging.getLogger("induce")

_SKIPS_SHOWN = 5


@dataclass
class _Group:
    """The files that have one layout."""

    files: list[CorpusFile] = field(default_factory=list)
    sentences: int = 0
    words: int = 0


class ReadingReport:
    def __init__(self, quiet: bool) -> None:
        self._quiet, self._skipped = quiet, 0
        self._groups: dict[str, _Group] = {}
        self._group = _Group()
        self._tags: set[str] = set()

    @property
    def sentences(self) -> int:
        return sum(group.sentences for group in self._groups.values())

    def begin(
        self, file: CorpusFile, layout: FileLayout, sample: Sequence[tuple[int, str]]
    ) -> None:
        self._group = self._groups.setdefault(str(layout), _Group())
        self._group.files.append(file)
        file.passed["header"] += bool(layout.header) and layout.format != "conllu"
        for number, line in sample[: layout.start - bool(layout.header)]:
            if kind := "comment line" if line.startswith("#") else marker(line):
                file.passed[kind] += 1
            elif line.strip(' \t,;"'):
                file.passed["title line"] += 1
                self.warn(f"{file.place(number)}: read as a title, and ignored.")

    def watch(
        self, found: Iterable[Sentence | SentenceFault]
    ) -> Iterator[Sentence | SentenceFault]:
        """Count the sentences of the file just begun, and hold the corpus to the limit on tags."""
        for item in found:
            if isinstance(item, Sentence):
                self._group.sentences += 1
                self._group.words += len(item)
                self._tags.update(item.tags)
                if len(self._tags) > MAX_TAGS:
                    raise InputError(
                        f"{item.place}: the corpus has more than {MAX_TAGS:,} different tags. "
                        "Check that each word comes before its tag (--columns names another "
                        "order), or use coarser tags."
                    )
            yield item

    def skip(self, fault: SentenceFault) -> None:
        self._skipped += 1
        if self._skipped <= _SKIPS_SHOWN:
            self.warn(str(fault))

    def warn(self, message: str) -> None:
        if not self._quiet:
            log.warning("%s", message)

    def log(self) -> None:
        for layout, group in () if self._quiet else self._groups.items():
            others = len(group.files) - 1
            passed = sum((file.passed for file in group.files), Counter[str]())
            kinds = ", ".join(counted(number, kind) for kind, number in passed.items())
            log.info(
                "Read %s as %s: %s, %s%s.",
                group.files[0].name + (f" and {counted(others, 'more file')}" if others else ""),
                layout,
                counted(group.sentences, "sentence"),
                counted(group.words, "word"),
                f"; passed over {kinds}" if kinds else "",
            )
        if self._skipped:
            self.warn(f"Skipped {counted(self._skipped, 'bad sentence')}.")
