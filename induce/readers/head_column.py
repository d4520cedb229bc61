"""Read the HEAD column, whose cells are heads or say that a word is not annotated."""

import re
from collections.abc import Sequence
from dataclasses import replace

from induce.corpus.relations import NO_RELATION
from induce.corpus.sentence import MAX_SENTENCE_WORDS, Sentence
from induce.readers.source import CorpusFile, Results, Rootless, SentenceFault

NO_HEAD = re.compile(r"[-_]|-1|(?i:nan?|<na>|none|null)")
"""How editors, data frames and scripts write a head that is not known."""
_HEADS = {str(number): number for number in range(MAX_SENTENCE_WORDS + 1)}
_FLOAT = re.compile(r"(-?[0-9]+)[.,]0+")
_MOST_WAITING = 100


def without_decimals(cell: str) -> str:
    """Turn `2.0` into `2`. A data frame writes decimals in a column of numbers that has gaps."""
    whole = _FLOAT.fullmatch(cell) if cell[-1:] == "0" else None
    return whole[1] if whole else cell


def read_heads(
    cells: Sequence[str], relations: Sequence[str], numbers: Sequence[int], file: CorpusFile
) -> tuple[int | None, ...]:
    """Return each word's head, or None where it is not annotated. `numbers` are line numbers."""
    heads = list(map(_HEADS.get, cells))
    if None in heads or max(map(_HEADS.__getitem__, cells)) > len(cells):
        heads = _spelled_heads(list(map(without_decimals, cells)), relations, numbers, file)
    if 0 not in heads and None not in heads:
        raise _rootless(file.place(numbers[0]), "the tree has no root")
    if heads.count(0) > 1:  # editors give the head 0 and no label to each word not yet attached
        arcs = zip(heads, relations, strict=True)
        return tuple(None if head == 0 and label == NO_RELATION else head for head, label in arcs)
    return tuple(heads)


def _spelled_heads(
    cells: Sequence[str], relations: Sequence[str], numbers: Sequence[int], file: CorpusFile
) -> list[int | None]:
    heads: list[int | None] = []
    for number, cell in zip(numbers, cells, strict=True):
        head = _HEADS.get(cell.lstrip("0") or "0")
        if (head is None and not NO_HEAD.fullmatch(cell)) or (head or 0) > len(cells):
            raise file.fault(
                number,
                f"head {cell[:40]!r} is not one of the sentence's {len(cells)} words. Restore any "
                "missing rows, or write a word's number, 0 or _. --columns says which column "
                "holds the heads.",
            )
        heads.append(head)
    # Where words count from 0, the root has -1, and every other head would be read one too low.
    if cells.count("-1") == 1 == heads.count(None):
        root = cells.index("-1")
        heads_itself = any(head == word for word, head in enumerate(heads, 1))
        if heads_itself or relations[root].lower() == "root":
            raise _rootless(file.place(numbers[root]), "the root seems to have the head -1")
    return heads


def _rootless(place: str, cause: str) -> Rootless:
    return Rootless(
        f"{place}: {cause}. Count the words from 1, and give the root the head 0. If these are "
        "not heads, write _ for their column in --columns."
    )


def settle_lone_roots(results: Results) -> Results:
    """Drop the unlabelled head 0 of a one-word sentence whose neighbour is not annotated.

    The neighbour is the longer sentence before it, or at the start of a file the one after it.
    """
    waiting: list[Sentence | SentenceFault] = []
    is_annotated: bool | None = None
    for result in results:
        if isinstance(result, Sentence) and len(result) > 1:
            is_annotated = bool(result.heads or result.partial_heads)
        waiting.append(result)
        if is_annotated is not None or len(waiting) > _MOST_WAITING:
            yield from map(_without_lone_root, waiting) if is_annotated is False else waiting
            waiting = []
    yield from waiting


def _without_lone_root(result: Sentence | SentenceFault) -> Sentence | SentenceFault:
    if isinstance(result, Sentence) and result.heads == (0,) and result.relations is None:
        return replace(result, heads=None)
    return result
