"""Cut a corpus into pieces that can be analysed apart."""

import html
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from induce.corpus.orthography import is_mark
from induce.corpus.sentence import NO_TAG, Sentence, blocks
from induce.readers.interlinear.formats import interlinear_format
from induce.readers.layout import format_named
from induce.readers.read import CorpusReader
from induce.readers.xml_file import opening_lines
from induce.system.errors import InputError
from induce.system.text import checked_lines, mostly
from induce.tagging.wrapping import separate_lines

PIECE_WORDS = 250_000
_CHARACTERS_PER_WORD = 6
_ESCAPE = re.compile(r"&(?:amp;)?(?:#\d{1,7}|#x[0-9a-fA-F]{1,6}|[a-zA-Z]{2,8});")
_HTML_TAG = re.compile(r"&lt;/?[a-z]+(?: ?/| [a-z]+=[^&]{0,200})?&gt;")


def is_tagged(path: Path, reader: CorpusReader) -> bool:
    """Whether a file is in one of the formats of tagged or interlinear text; else it is plain."""
    if not path.is_file():
        raise InputError(f"{path} is a stream, and a corpus is read twice. Save it to a file.")
    if named := format_named(reader.input_format):
        return named != "text"
    if reader.columns or ".conll" in path.name.lower():
        return True
    if interlinear_format(opening_lines(path), path):
        return True
    first = next((line for _, line in checked_lines(path, reader.encoding) if line.strip()), "")
    if _is_json(first) or (first.startswith("<doc id=") and " url=" in first):
        return False
    layout = reader.layout(path)
    return layout is not None and layout.is_tagged


def text_lines(files: Iterable[Path], encoding: str) -> Iterator[str]:
    """Read the lines of plain text, or of WikiExtractor's output with or without its `--json`.

    Wrapped sentences are joined, and a blank line keeps each line from running on into the next.
    """
    for path in files:
        yield from separate_lines(_file_lines(path, encoding))


def _file_lines(path: Path, encoding: str) -> Iterator[str]:
    as_json = None
    for number, line in checked_lines(path, encoding):
        if as_json is None and line.strip():
            as_json = _is_json(line)
        if as_json and line.strip():
            yield from map(unescaped, _article(line, f"{path}, line {number}"))
        else:
            yield unescaped(line)


def unescaped(line: str) -> str:
    """Undo WikiExtractor 3's escapes of HTML, some of them double, and drop its escaped tags."""
    if "&" not in line:
        return line
    line = _HTML_TAG.sub(" ", line)
    return _ESCAPE.sub(lambda escape: html.unescape(html.unescape(escape[0])), line)


def _is_json(line: str) -> bool:
    return re.match(r'\s*\{\s*"\w+"\s*:', line) is not None


def _article(line: str, place: str) -> list[str]:
    """Turn an article in JSON into the lines that WikiExtractor writes without `--json`."""
    try:
        article = json.loads(line)
        text = f"{article.get('title', '')}\n\n{article['text'].strip()}\n\n"
        return text.encode(errors="replace").decode().splitlines()
    except (AttributeError, KeyError, RecursionError, ValueError):
        raise InputError(
            f'{place}: the file starts as JSON, but this line is no object with a "text". Give '
            "one such object a line, as WikiExtractor's --json writes, or plain text."
        ) from None


def text_pieces(lines: Iterable[str], words: int) -> Iterator[str]:
    """Join lines into pieces of about `words` words, cut where a sentence ends if one does soon."""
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


def tagged_pieces(files: list[Path], reader: CorpusReader, words: int) -> Iterator[list[Sentence]]:
    """Read tagged files in pieces of about `words` words, with only the columns that count."""
    sentences = reader.stream(files) if files else ()
    for number, piece in enumerate(blocks(map(_bare, sentences), words)):
        tags = (tag for sentence in piece for tag in sentence.tags if tag != "PUNCT")
        if number == 0 and mostly(tag == NO_TAG for tag in tags):
            raise InputError(
                f"{files[0]}: most words of the corpus have no tag. Tag them with `induce --train "
                "FILE --out run`, and give run/predictions.conllu."
            )
        yield [
            replace(s, tags=tuple("X" if tag == NO_TAG else tag for tag in s.tags))
            if NO_TAG in s.tags
            else s
            for s in piece
        ]


def _bare(s: Sentence) -> Sentence:
    """Keep the columns that count, and tag the marks, which interlinear text leaves untagged."""
    tags = s.tags
    if NO_TAG in tags:
        pairs = zip(s.words, tags, strict=True)
        tags = tuple("PUNCT" if tag == NO_TAG and is_mark(word) else tag for word, tag in pairs)
    return Sentence(s.words, tags, s.features, s.lemmas, s.heads, s.relations)
