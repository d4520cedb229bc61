"""Write word lists as tab-separated rows, which `--word-list` reads back."""

from collections.abc import Iterable, Iterator

from induce.corpus.word_list import Entry, SuggestedWord
from induce.system.text import spreadsheet_text


def word_list_rows(entries: Iterable[Entry]) -> Iterator[str]:
    """Yield a header, and a row for each entry."""
    yield _row("word", "tag", "gloss")
    for entry in entries:
        yield _row(*entry)


def suggested_rows(words: Iterable[SuggestedWord]) -> Iterator[str]:
    """Yield a header, and a row for each word, in which the user corrects the second column.

    Only the first two columns are read back, so a row whose tag is erased teaches nothing.
    """
    yield _row("word", "tag", "confidence", "count", "glossed as", "examples")
    for word in words:
        gloss = "" if word.gloss == "_" else word.gloss
        numbers = f"{word.confidence:.2f}", str(word.count)
        yield _row(word.form, word.tag, *numbers, gloss, " | ".join(word.examples))


def _row(*cells: str) -> str:
    return "\t".join(map(_cell, cells))


def _cell(text: str) -> str:
    """Write a cell that is neither run as a formula, nor read as a comment or a quotation."""
    text = " ".join(text.replace("\t", " ").splitlines())
    # The reader takes one apostrophe from before a formula's sign, so `'-a` needs a second.
    bare = text.lstrip("'")
    text = text.removesuffix(bare) + spreadsheet_text(bare)
    return '"' + text.replace('"', '""') + '"' if '"' in text or text[:1] == "#" else text
