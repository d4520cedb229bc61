"""Cut a corpus into pieces that can be analysed apart."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from induce.corpus.detect import CONLLU, Lines, detect_layout, split_row
from induce.corpus.read import read_corpus
from induce.corpus.sentence import Sentence
from induce.corpus.tagsets import UNKNOWN, guess_universal
from induce.system.errors import InputError
from induce.system.text import checked_lines

PIECE_WORDS = 250_000
_CHARACTERS_PER_WORD = 6


def is_tagged(path: Path, encoding: str) -> bool:
    """Whether a file is CoNLL, columns of words and tags, or `word/TAG` text; else it is plain."""
    if not path.is_file():
        raise InputError(f"{path} is a stream, and a corpus is read twice. Save it to a file.")
    if ".conll" in path.name.lower():
        return True
    filled = (line[:2000] for _, line in checked_lines(path, encoding) if line.strip())
    lines = list(islice(filled, 200))
    if not lines:
        return False
    layout = detect_layout(lines)
    if isinstance(layout, Lines):
        return bool(layout.mark)
    if layout.header or (layout.columns == CONLLU and layout.delimiter == "\t"):
        return True
    # Prose with commas can pass for columns, so the supposed tags must look like tags.
    column = layout.columns.index("upos")
    rows = [split_row(line, layout.delimiter) for line in lines]
    tags = [row[column] for row in rows if len(row) > column and row[column].isalnum()]
    return 2 * sum(tag.isupper() or guess_universal(tag) != UNKNOWN for tag in tags) > len(lines)


def text_lines(files: Iterable[Path], encoding: str) -> Iterator[str]:
    for path in files:
        yield from (line for _, line in checked_lines(path, encoding))
        yield ""


def text_pieces(lines: Iterable[str], words: int) -> Iterator[str]:
    """Runs of lines, cut where a sentence ends if that comes soon enough."""
    piece: list[str] = []
    size, limit = 0, words * _CHARACTERS_PER_WORD
    for line in lines:
        piece.append(line)
        size += len(line) + 1
        if size >= limit and (line[-1:] in ".!?" or size >= 2 * limit):
            yield "\n".join(piece)
            piece, size = [], 0
    if piece:
        yield "\n".join(piece)


def tagged_pieces(
    files: list[Path], encoding: str, skip_bad: bool, words: int
) -> Iterator[list[Sentence]]:
    piece: list[Sentence] = []
    size = 0
    for s in read_corpus(files, encoding=encoding, skip_bad=skip_bad):
        piece.append(Sentence(s.words, s.tags, s.features, s.lemmas, s.heads, s.relations))
        size += len(s)
        if size >= words:
            yield piece
            piece, size = [], 0
    if piece:
        yield piece
