"""Read word lists: rows of word and tag, and LIFT and Toolbox dictionaries."""

import logging
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from induce.corpus.sentence import NO_TAG
from induce.corpus.word_list import MAX_ENTRIES, Entry
from induce.readers.folders import Paths, corpus_files
from induce.readers.word_lists.lift import read_lift
from induce.readers.word_lists.mdf import read_mdf
from induce.readers.word_lists.rows import read_rows
from induce.readers.word_lists.source import ListFile, tags_in
from induce.system.errors import InputError
from induce.system.text import HEADER_REACH, checked_lines, counted, display_name, mostly

log = logging.getLogger("induce")

_TAGS_SHOWN = 8
_MAX_LINES = 20 * MAX_ENTRIES
_XML = re.compile(r"\s*<(\?xml|lift|!--|!DOCTYPE)")
_FIELD = re.compile(r"\\(_sh|[a-z]+)(\s|$)")


def read_word_list(paths: Paths, encoding: str = "utf-8") -> list[Entry]:
    """Return the entries of word lists and dictionaries, in order and without repeats.

    Each file's format is told from its content, and what was read is logged.
    """
    entries: dict[Entry, None] = {}
    for path in corpus_files(paths):
        file = ListFile(display_name(path))
        found: dict[Entry, None] = {}
        for entry in _entries(path, encoding, file):
            found[entry] = entries[entry] = None
            if len(entries) > MAX_ENTRIES:
                raise file.too_long()
        if not found:
            raise InputError(
                f"{file.name}: read as {file.layout}, no word has a tag or a gloss. Give a word "
                "and its tag on each line, such as 'dog NOUN', or a LIFT or Toolbox dictionary."
            )
        _report(file, list(found))
    return list(entries)


def _entries(path: Path, encoding: str, file: ListFile) -> Iterator[Entry]:
    """Yield an entry for each tag of each reading that the file's reader finds."""
    lines = checked_lines(path, encoding)
    is_lift = ".lift" in map(str.lower, path.suffixes)
    head = [] if is_lift else list(islice(lines, 5 * HEADER_REACH))
    filled = [line for _, line in head if line.strip()]
    if is_lift or (filled and _XML.match(filled[0])):
        readings = read_lift(path, chain(head, lines), file)
    elif mostly(map(_FIELD.match, filled), 0.25):
        readings = read_mdf(file.limited(chain(head, lines), _MAX_LINES), file)
    else:
        readings = read_rows(file.limited(chain(head, lines), 2 * MAX_ENTRIES), file)
    for form, cell, gloss in readings:
        tags = tags_in(cell)
        if not form:
            continue
        if tags or gloss not in ("", "_"):
            yield from (Entry(form, tag, gloss or "_") for tag in tags or [NO_TAG])
        else:
            file.left_out["without a tag or a gloss"] += 1


def _report(file: ListFile, entries: list[Entry]) -> None:
    tags = Counter(entry.tag for entry in entries if entry.tag != NO_TAG)
    shown = ", ".join(tag for tag, _ in tags.most_common(_TAGS_SHOWN))
    glossed = {entry.form for entry in entries if entry.gloss != "_"}
    left_out = ", ".join(f"{count:,} {cause}" for cause, count in file.left_out.items())
    log.info(
        "Read %s from %s (%s): %s%s, %s glossed.%s",
        *(counted(len({entry.form for entry in entries}), "word"), file.name, file.layout),
        counted(len(tags), "tag"),
        f" ({shown}{', ...' if len(tags) > _TAGS_SHOWN else ''})" if tags else "",
        counted(len(glossed), "word"),
        f" Left out: {left_out}." if left_out else "",
    )
