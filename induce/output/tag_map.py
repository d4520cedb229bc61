"""The map from a corpus's tags to universal ones, for the screen and as a file to edit."""

import csv
from collections.abc import Mapping
from pathlib import Path

from induce.ccg.drawing.proof import printable
from induce.ccg.drawing.terminal import terminal_word
from induce.corpus.tagsets import MappedTag
from induce.output.screen import table
from induce.readers.tag_map import MISREAD_BY_SPREADSHEETS
from induce.system.outputs import output_file
from induce.system.text import counted

_HEADER = ("tag", "universal", "count", "decided by", "commonest words")
_ROWS_ON_SCREEN = 40


def has_other_tags(mapped: Mapping[str, MappedTag]) -> bool:
    """Whether some tag is not a universal one, so that the map is worth showing."""
    return any(tag != row.universal for tag, row in mapped.items())


def tag_map_table(mapped: Mapping[str, MappedTag]) -> str:
    """Tabulate the commonest tags."""
    rows = [
        (
            terminal_word(row.spelling[:30]),
            row.universal,
            f"{row.words.total():,}",
            row.decided,
            " ".join(terminal_word(word[:20]) for word, _ in row.words.most_common(4)),
        )
        for row in list(mapped.values())[:_ROWS_ON_SCREEN]
    ]
    rest = len(mapped) - len(rows)
    return table([_HEADER, *rows], "<<><<") + (
        f"\nand {counted(rest, 'rarer tag')}" if rest else ""
    )


def write_tag_map(mapped: Mapping[str, MappedTag], path: Path) -> None:
    """Write the map as a table that `read_tag_map` reads."""
    with output_file(path) as stream:
        stream.write("\ufeff")  # Without it, Excel does not read UTF-8.
        writer = csv.writer(stream, delimiter="\t", lineterminator="\n")
        writer.writerow(_HEADER)
        for row in mapped.values():
            words = " ".join(word[:40] for word, _ in row.words.most_common(8))
            tag, words = _as_text(row.spelling), _as_text(words)
            writer.writerow((tag, row.universal, row.words.total(), row.decided, words))


def _as_text(cell: str) -> str:
    cell = printable(cell.strip())
    return f"'{cell}" if MISREAD_BY_SPREADSHEETS.match(cell) else cell
