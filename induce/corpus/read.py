"""Read sentences from CoNLL-U, CoNLL-X, word/tag columns, `word/TAG` lines or plain text."""

import logging
import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from pathlib import Path

from induce.corpus.detect import CONLLU, WORD_ID, Lines, Table, detect_layout
from induce.corpus.sentence import MAX_SENTENCE_WORDS, MAX_TAGS, NO_TAG, Sentence
from induce.corpus.tagsets import FINE_TAGS_KEPT
from induce.system.errors import InputError
from induce.system.text import check_text, display_name, numbered_lines, split_row

log = logging.getLogger("induce")

_SAMPLE_LINES = 200
_SKIPS_SHOWN = 5
_CONLL_FILE = re.compile(r"\.conll[ux]?(\.gz|\.xz|\.bz2)?$", re.IGNORECASE)
_NOT_CORPUS = re.compile(r"(readme|licen[cs]e|changelog|thumbs\.db|desktop\.ini|~\$)|.*~$", re.I)

NumberedLines = Iterable[tuple[int, str]]


def read_corpus(
    paths: Path | str | Iterable[Path | str],
    *,
    encoding: str = "utf-8",
    skip_bad: bool = False,
    untagged: bool = False,
) -> Iterator[Sentence]:
    """Stream the sentences of files, folders or standard input (`-`), in order.

    Each file's format is recognised from its content. A faulty sentence raises `InputError`;
    with `skip_bad` it is left out, and the number left out is logged. With `untagged`, plain
    tokenised text is read too, one sentence a line, and a missing tag is `_`.
    """
    tags: set[str] = set()
    skipped = 0
    for path in corpus_files(paths):
        for sentence in _read_file(path, encoding, untagged):
            if isinstance(sentence, InputError):
                if not skip_bad:
                    raise InputError(f"{sentence} (--skip-bad leaves such sentences out.)")
                skipped += 1
                if skipped <= _SKIPS_SHOWN:
                    log.warning("%s", sentence)
                continue
            tags.update(sentence.tags)
            if len(tags) > MAX_TAGS:
                raise InputError(
                    f"{sentence.place}: the corpus has more than {MAX_TAGS:,} different tags. "
                    "Check that each word comes before its tag, or use coarser tags."
                )
            yield sentence
    if skipped:
        log.warning("Skipped %d bad sentence%s.", skipped, "s" * (skipped > 1))


def corpus_files(paths: Path | str | Iterable[Path | str]) -> list[Path]:
    """`paths`, with each folder replaced by its CoNLL files or, if it has none, all its files."""
    files = []
    for path in map(Path, [paths] if isinstance(paths, str | os.PathLike) else paths):
        if str(path) != "-" and not path.exists():
            raise InputError(f"{path}: there is no such file or folder. Check the path.")
        if not path.is_dir():
            files.append(path)
            continue
        found = sorted(
            file
            for file in path.rglob("*")
            if file.is_file()
            and not _NOT_CORPUS.match(file.name)
            and not any(part.startswith(".") for part in file.relative_to(path).parts)
        )
        if not found:
            raise InputError(f"{path}: the folder holds no corpus files. Check the path.")
        files += [file for file in found if _CONLL_FILE.search(file.name)] or found
    return files


def _read_file(path: Path, encoding: str, untagged: bool) -> Iterator[Sentence | InputError]:
    name = display_name(path)
    lines = numbered_lines(path, encoding)
    sample: list[tuple[int, str]] = []
    while chunk := list(islice(lines, _SAMPLE_LINES)):
        sample += chunk
        if any(line.strip() and not line.startswith("# ") for _, line in chunk):
            break
    else:
        return
    layout = detect_layout([line[:2000] for _, line in sample])
    if untagged:
        # Short sentences can look like a few columns between spaces or commas.
        if isinstance(layout, Table) and layout.delimiter != "\t" and layout.columns != CONLLU:
            layout = layout if layout.header else Lines()
    elif layout == Lines() or any("\0" in line for _, line in sample[:2]):
        for number, line in sample:
            try:
                check_text(line, encoding)
            except InputError as error:
                raise InputError(f"{name}, line {number}: {error}") from None
        number, line = next((n, text) for n, text in sample if text.strip() and text[:2] != "# ")
        raise InputError(
            f"{name}, line {number}: found no tags in {line[:60]!r}. Give CoNLL-U, a word and "
            "its tag on each line, or sentences such as 'I/PRON ate/VERB'. For plain text, start "
            "with `induce classes FILE`."
        )
    if isinstance(layout, Lines):
        yield from _read_lines(chain(sample, lines), name, layout.mark, encoding)
        return
    for block in _blocks(chain(sample, lines), name, layout, encoding):
        try:
            yield _sentence(block, name, untagged)
        except InputError as error:
            yield error


def _read_lines(
    lines: NumberedLines, name: str, mark: str, encoding: str
) -> Iterator[Sentence | InputError]:
    for number, line in lines:
        words = tuple(line.split())
        if not words or (mark and line.lstrip().startswith("#") and mark not in words[0]):
            continue
        place = f"{name}, line {number}"
        try:
            check_text(line, encoding)
            if len(words) > MAX_SENTENCE_WORDS:
                raise InputError(
                    f"the sentence has more than {MAX_SENTENCE_WORDS:,} words. "
                    "Give one sentence a line."
                )
            if mark:
                yield replace(Sentence.from_text(line, mark), place=place)
            else:
                yield Sentence(words, (NO_TAG,) * len(words), place=place)
        except InputError as error:
            yield InputError(f"{place}: {error}")


@dataclass
class _Block:
    """The rows of one sentence. Each is (line number, the ten CoNLL-U cells)."""

    comments: list[str] = field(default_factory=list)
    rows: list[tuple[int, list[str]]] = field(default_factory=list)
    words: int = 0
    fault: InputError | None = None


def _blocks(lines: NumberedLines, name: str, table: Table, encoding: str) -> Iterator[_Block]:
    """Group rows into sentences. A block is yielded at its first fault, and its rest dropped."""
    numbered = "id" in table.columns
    block, after_gap, label, started = _Block(), False, "", False
    comments: list[str] = []
    for number, line in islice(lines, table.header, None):
        cells = split_row(line, table.delimiter)
        if not cells:
            after_gap = True
            continue
        is_comment = cells[0].startswith("#") and (
            table.columns[0] == "id" or len(cells) != len(table.columns) or " " in cells[0]
        )
        row = dict(zip(table.columns, cells, strict=False))
        word_id = row.get("id", "")
        if table.columns[0] == "id" and not (started or is_comment or word_id[:1].isdigit()):
            log.warning("%s, line %d: read as a title, and ignored.", name, number)
            continue
        if numbered:
            # IDs outrank blank lines, which editors add and drop.
            first = word_id.partition("-")[0]
            goes_on = first == str(block.words + 1) and not comments
            ends = (after_gap and not goes_on) or (first == "1" and block.words > 0)
        else:
            ends = after_gap and "sentence" not in table.columns
        if not is_comment:
            own = unicodedata.normalize("NFKC", row.get("sentence", ""))
            ends, label = ends or own not in ("", label), own or label
        if ends and (block.rows or block.fault):
            if not block.fault:
                yield block
            block = _Block()
        if block.fault:
            if not is_comment:
                after_gap, block.words = False, max(block.words, 1)
            continue
        try:
            check_text(line, encoding)
            if is_comment:
                comments.append(line.strip() if table.delimiter in "\t " else " ".join(cells))
                continue
            block.comments += comments
            comments, started = [], True
            _add_row(block, number, row, len(cells), table)
        except InputError as error:
            block.fault, comments = InputError(f"{name}, line {number}: {error}"), []
            yield block
        after_gap = False
    if block.rows and not block.fault:
        yield block


def _add_row(block: _Block, number: int, row: dict[str, str], width: int, table: Table) -> None:
    expected = len(table.columns)
    # Under a header, a spreadsheet's empty cells at the end of a row are ordinary.
    if width != expected and not (table.header and width < expected):
        separator = {"\t": "tabs", " ": "spaces", ",": "commas", ";": "semicolons"}
        raise InputError(
            f"the row has {width} column{'s' * (width > 1)}, not {expected}. Complete or remove "
            f"it, separate columns with {separator[table.delimiter]}, and write _ in an empty one."
        )
    word_id = row.setdefault("id", str(block.words + 1))
    if not WORD_ID.fullmatch(word_id):
        raise InputError(f"{word_id[:40]!r} is not a word ID. Use 1, 2, 3, a range 1-2, or 1.1.")
    if word_id.isdigit():
        if int(word_id) != block.words + 1:
            raise InputError(
                f"word {word_id} comes where word {block.words + 1} should. Restore the missing "
                "row, or number the words of each sentence from 1."
            )
        if not row.get("form"):
            raise InputError("the row has no word. Add it, or remove the row.")
        block.words += 1
    if block.words > MAX_SENTENCE_WORDS or len(block.rows) > 3 * MAX_SENTENCE_WORDS:
        raise InputError(
            f"the sentence has more than {MAX_SENTENCE_WORDS:,} words. Put a blank line after each "
            "sentence, or split this one."
        )
    if row.get("deps", "").isdigit():  # CoNLL-X keeps a second tree in its last two columns
        row["deps"] = row["misc"] = "_"
    block.rows.append((number, [row.get(column) or "_" for column in CONLLU]))


def _sentence(block: _Block, name: str, untagged: bool) -> Sentence:
    if block.fault:
        raise block.fault
    place = f"{name}, line {block.rows[0][0]}"
    rows = [(number, cells) for number, cells in block.rows if cells[0].isdigit()]
    if not rows:
        raise InputError(f"{place}: the sentence has no words. Add them, or remove the row.")
    tags = []
    for number, (_, word, _, coarse, fine, _, head, *_) in rows:
        tag = fine if coarse == "_" or fine.upper() in FINE_TAGS_KEPT else coarse
        tags.append(tag)
        if tag == "_" and not untagged:
            raise InputError(f"{name}, line {number}: {word[:40]!r} has no tag. Tag every word.")
        if head not in ("_", "-") and not (
            head.isdecimal() and len(head) < 9 and int(head) <= len(rows)
        ):
            raise InputError(
                f"{name}, line {number}: head {head[:40]!r} is not one of the sentence's "
                f"{len(rows)} words. Restore any missing rows, or write a word's number, 0 or _."
            )
    _, words, lemmas, _, fine_tags, features, heads, relations, _, _ = zip(
        *(cells for _, cells in rows), strict=True
    )
    known = tuple(int(head) if head.isdecimal() else None for head in heads)
    has_tree = None not in known

    def given(column: tuple[str, ...]) -> tuple[str, ...] | None:
        return column if set(column) != {"_"} else None

    return Sentence(
        words,
        tuple(tags),
        features=given(features),
        lemmas=given(lemmas),
        heads=tuple(map(int, heads)) if has_tree else None,
        relations=given(relations),
        partial_heads=known if not has_tree and set(known) != {None} else None,
        fine_tags=given(fine_tags),
        source=(*block.comments, *("\t".join(cells) for _, cells in block.rows)),
        place=place,
    )
