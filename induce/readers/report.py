"""Count and log what one pass over a corpus read, passed over and skipped."""

import logging
from collections import Counter
from dataclasses import dataclass, field
from itertools import islice

from induce.corpus.sentence import MAX_TAGS, Sentence
from induce.readers.layout import FileLayout
from induce.readers.markers import marker
from induce.readers.source import CorpusFile, Results, SentenceFault
from induce.system.errors import InputError
from induce.system.text import counted, is_empty_row

log = logging.getLogger("induce")

_SHOWN = 5


@dataclass
class _Group:
    """The files that have one layout."""

    files: list[CorpusFile] = field(default_factory=list)
    sentences: int = 0
    words: int = 0
    tiers: list[dict[str, str]] = field(default_factory=list)
    """The tiers that were taken from each interlinear file, by role."""

    def described_tiers(self) -> str:
        roles: dict[str, dict[str, None]] = {}
        for taken in self.tiers:
            for role, name in taken.items():
                roles.setdefault(role, {})[name] = None
        named = (f"{role}={' or '.join(islice(names, _SHOWN))}" for role, names in roles.items())
        return f" ({', '.join(named)})" if roles else ""


class ReadingReport:
    def __init__(self, quiet: bool) -> None:
        self._quiet, self._skipped = quiet, 0
        self._groups: dict[str, _Group] = {}
        self._group = _Group()
        self._tags: set[str] = set()

    @property
    def sentences(self) -> int:
        return sum(group.sentences for group in self._groups.values())

    def begin(self, file: CorpusFile, layout: FileLayout, sample: list[tuple[int, str]]) -> None:
        self._group = self._groups.setdefault(str(layout), _Group())
        self._group.files.append(file)
        file.ignored["header"] = 1 if layout.header and layout.format != "conllu" else 0
        for number, line in sample[: layout.start - 1 if layout.header else layout.start]:
            if kind := "comment line" if line.startswith("#") else marker(line):
                file.ignored[kind] += 1
            elif not is_empty_row(line):
                file.ignored["title line"] += 1
                self.warn(f"{file.place(number)}: read as a title, and ignored.")

    def begin_interlinear(self, file: CorpusFile, format: str, taken: dict[str, str]) -> None:
        """Begin a file whose reader fills in `taken`, the tiers by their roles, as it reads."""
        self._group = self._groups.setdefault(format, _Group())
        self._group.files.append(file)
        self._group.tiers.append(taken)

    def watch(self, results: Results) -> Results:
        """Count the sentences of the file just begun, and hold the corpus to the limit on tags."""
        for sentence in results:
            if isinstance(sentence, Sentence):
                self._group.sentences += 1
                self._group.words += len(sentence)
                self._tags.update(sentence.tags)
                if len(self._tags) > MAX_TAGS:
                    raise InputError(
                        f"{sentence.place}: the corpus has more than {MAX_TAGS:,} different tags. "
                        "Check that each word comes before its tag (--columns names another "
                        "order), or use coarser tags."
                    )
            yield sentence

    def skip(self, fault: SentenceFault) -> None:
        self._skipped += 1
        if self._skipped <= _SHOWN:
            self.warn(str(fault))

    def warn(self, message: str) -> None:
        if not self._quiet:
            log.warning("%s", message)

    def log(self) -> None:
        if self._quiet:
            return
        for layout, group in self._groups.items():
            others = len(group.files) - 1
            ignored = sum((file.ignored for file in group.files), Counter[str]())
            kinds = ", ".join(counted(number, kind) for kind, number in ignored.items())
            log.info(
                "Read %s as %s: %s, %s%s.",
                group.files[0].name + (f" and {counted(others, 'more file')}" if others else ""),
                layout + group.described_tiers(),
                counted(group.sentences, "sentence"),
                counted(group.words, "word"),
                f"; passed over {kinds}" if kinds else "",
            )
            faults = [f"{file.name}, {fault}" for file in group.files for fault in file.misaligned]
            for fault in faults[:_SHOWN]:
                self.warn(f"{fault}.")
            if faults:
                self.warn(
                    f"The tiers do not line up in {counted(len(faults), 'record')}. The words are "
                    "kept, and any gloss that cannot be placed is left off them."
                )
        if self._skipped:
            self.warn(f"Skipped {counted(self._skipped, 'bad sentence')}.")
