"""A sentence or a match laid out as an interlinear example, for any writer."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Iterator
from itertools import tee
from typing import NamedTuple

from rich.cells import cell_len

from induce.ccg.derivation import Derivation, Parse
from induce.ccg.drawing.interlinear import recording
from induce.ccg.drawing.proof import printable
from induce.ccg.drawing.terminal import terminal_word
from induce.corpus.conllu_lines import FEATS, FORM, MISC, UPOS
from induce.corpus.metadata import metadata_of
from induce.corpus.orthography import is_mark
from induce.output.conllu import conllu
from induce.query.features import column
from induce.query.matching import QueryMatch
from induce.query.tree import TextTree, written_trees
from induce.tagging.glosses.features import abbreviated
from induce.tagging.glosses.reading import typeset_runs

LINE_WIDTH = 78

Runs = list[tuple[str, bool]]
"""The parts of a gloss, each with whether it is set in small capitals."""


class ExampleWord(NamedTuple):
    forms: list[str]
    """The word with its punctuation and, if the sentence has any, its morphemes."""
    gloss: Runs
    name: str
    """What the query calls it, if it matched."""

    @property
    def cells(self) -> list[str]:
        return [*self.forms, "".join(text for text, _ in self.gloss)]


class Example(NamedTuple):
    words: list[ExampleWord]
    translations: list[str]
    reference: str
    standing: str
    """`checked`, or how sure the parser is."""
    tree: TextTree
    derivation: Derivation | None = None

    @property
    def has_gloss(self) -> bool:
        return any(word.gloss for word in self.words)

    def wrapped(self, width: int = LINE_WIDTH) -> list[list[ExampleWord]]:
        """The words in lines of at most so many characters."""
        lines: list[list[ExampleWord]] = []
        left = 0
        for word in self.words:
            needed = max(map(cell_len, [*word.cells, word.name])) + 2
            if needed > left:
                lines.append([])
                left = width
            lines[-1].append(word)
            left -= needed
        return lines


def example_of(match: QueryMatch, derivation: Derivation | None = None) -> Example:
    """A sentence without glosses has its tags and features in their place."""
    tree = match.tree
    names = {word: name for name, word in reversed(match.words.items())}
    glosses, morphemes = column(tree, "gloss"), column(tree, "morphemes")
    is_glossed = any(glosses)
    is_cut = any(
        cut and cut != row[FORM] for cut, row in zip(morphemes[1:], tree.words, strict=True)
    )
    words: list[ExampleWord] = []
    opening = ""
    for number, row in enumerate(tree.words, 1):
        form, gloss = row[FORM], glosses[number]
        is_unglossed = gloss in (None, "PUNCT") or is_mark(gloss or "")
        is_punctuation = row[UPOS] in ("PUNCT", "_") and is_mark(form) and is_unglossed
        if is_punctuation and number not in names and (words or number < len(tree)):
            if number < len(tree) and (not words or _opens(tree, number)):
                opening += form
            else:
                words[-1].forms[0] += opening + form
                opening = ""
            continue
        runs = typeset_runs(gloss or "") if is_glossed else _analysis(row[UPOS], row[FEATS])
        forms = [opening + form, *([morphemes[number] or form] if is_cut else [])]
        words.append(ExampleWord(forms, runs, names.get(number, "")))
        opening = ""
    reference = ", ".join(filter(None, [tree.name, *recording(tree.sentence)]))
    translations = list(metadata_of(tree.sentence).translations.values())
    return Example(words, translations, reference, standing(match), tree, derivation)


def examples_of(parses: Iterable[Parse]) -> Iterator[Example]:
    first, second = tee(parses)
    analyses = (parse for best in second for parse in (best, *best.alternatives))
    for block, parse in zip(conllu(first), analyses, strict=True):
        yield example_of(QueryMatch(next(written_trees(block)), {}), parse.derivation)


def standing(match: QueryMatch) -> str:
    if match.tree.is_checked:
        return "checked"
    if not match.tree.is_parsed:
        return "not parsed"
    return f"parsed, {match.confidence:.0%} sure" if match.words else "parsed"


def plain_lines(example: Example) -> list[str]:
    """Align the words over their glosses, under the names of those that matched."""
    lines = []
    for words in example.wrapped():
        columns = [[word.name, *map(terminal_word, word.cells)] for word in words]
        widths = [max(map(cell_len, cells)) + 2 for cells in columns]
        for row in zip(*columns, strict=True):
            cells = zip(row, widths, strict=True)
            if any(row):
                lines.append(
                    "".join(cell + " " * (n - cell_len(cell)) for cell, n in cells).rstrip()
                )
        lines.append("")
    return [*lines[:-1], *(f"‘{printable(text)}’" for text in example.translations)]


def _opens(tree: TextTree, number: int) -> bool:
    """Whether a mark belongs to the word after it."""
    before, row = tree.words[number - 2], tree.words[number - 1]
    if "SpaceAfter=No" in before[MISC] + row[MISC]:
        return "SpaceAfter=No" not in before[MISC]
    return unicodedata.category(row[FORM][0]) in ("Ps", "Pi") or row[FORM] in ("¿", "¡")


def _analysis(tag: str, features: str) -> Runs:
    text = ".".join(filter(None, [tag.strip("_"), abbreviated(features)]))
    return [(text, True)] if text else []
