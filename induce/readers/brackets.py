"""Read bracketed trees, as in the Penn Treebank. Only their words and tags are read."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from induce.corpus.sentence import MAX_SENTENCE_WORDS, Sentence
from induce.readers.layout import FileLayout
from induce.readers.markers import marker
from induce.readers.source import CorpusFile, Results, SentenceFault, sentence_or_fault
from induce.system.text import MAX_LINE, NO_BREAK, Lines

_TOKEN = rf"(?:[^\s()]|[{NO_BREAK}])+"

_Lines = list[tuple[int, str]]


def read_brackets(lines: Lines, layout: FileLayout, file: CorpusFile) -> Results:
    for group in _grouped(lines, layout, file):
        try:
            for tree in _trees(group, file):
                yield sentence_or_fault(_sentence, tree, group[0][0], layout, file)
        except SentenceFault as fault:
            yield fault


def _grouped(lines: Lines, layout: FileLayout, file: CorpusFile) -> Iterator[_Lines]:
    """Yield the lines of each tree. An unclosed one does not swallow those that follow it."""
    group: _Lines = []
    depth = size = 0
    after_gap = False
    for number, line in lines:
        text = line.strip()
        if not text:
            after_gap = True
            continue
        kind = "comment line" if text.startswith(("#", "*x*", ";;")) else marker(text)
        if kind and (depth <= 0 or not line[0].isspace()):
            file.ignored[kind] += 1
            after_gap = True
            continue
        # A stray bracket on a line of its own is the fault of the tree before it.
        is_new = depth <= 0 and text[0] != ")" and not (depth < 0 and line[0].isspace())
        if group and line[0] == "(":
            is_whole = line.count("(") == line.count(")") > 1
            is_alike = is_whole or _label(line) == _label(group[0][1])
            is_new |= after_gap or (is_alike and "line" in layout.ends)
        if group and (is_new or size > MAX_LINE):
            yield from _at_margins(group) if depth > 0 and "line" in layout.ends else [group]
            group, depth, size = [], 0, 0
        group.append((number, line))
        depth, size = depth + line.count("(") - line.count(")"), size + len(line)
        after_gap = False
    if group:
        yield from _at_margins(group) if depth > 0 and "line" in layout.ends else [group]


def _at_margins(lines: _Lines) -> list[_Lines]:
    """Split the lines of indented trees wherever a bracket opens at the margin."""
    starts = [index for index, (_, line) in enumerate(lines) if index == 0 or line[0] == "("]
    return [lines[start:end] for start, end in pairwise([*starts, len(lines)])]


def _label(line: str) -> str:
    return re.split(r"[\s()]", line.strip()[1:])[0]


def _trees(lines: _Lines, file: CorpusFile) -> list[Any]:
    from nltk.tree import Tree  # importing NLTK takes a second

    file.check(lines)
    text = " ".join(line for _, line in lines)
    try:
        trees = Tree.fromstring(f"(LINES {text})", leaf_pattern=_TOKEN)
    except ValueError:
        trees = None
    if trees is None or any(isinstance(tree, str) for tree in trees):
        raise file.fault(
            lines[0][0],
            f"the tree from here to line {lines[-1][0]} has brackets that do not match. Close each "
            "one, and write the words ( and ) as -LRB- and -RRB-.",
        )
    return list(trees)


def _sentence(tree: Any, number: int, layout: FileLayout, file: CorpusFile) -> Sentence:
    rows, waiting = [], [tree]
    while waiting:
        node = waiting.pop()
        cells = [node.label(), *(child for child in node if isinstance(child, str))]
        if len(node) and len(cells) == 1:
            waiting += reversed(node)
        elif cells[0] == "-NONE-" or cells[1:] == ["*0*"]:
            file.ignored["empty element"] += 1
        elif cells[0] and len(cells) == len(node) + 1 <= len(layout.columns):
            # A punctuation mark may stand for its own tag: (.)
            rows.append([*(cells if len(node) else cells * 2), "_"][:3])
        else:
            fix = "Write each word as (TAG word), or pass --columns tag,word,lemma for lemmas."
            raise file.fault(number, f"'{cells[-1][:40]}' has no tag of its own. {fix}")
    if len(rows) > MAX_SENTENCE_WORDS:
        raise file.too_long(number, "Split it.")
    if not rows:
        raise file.fault(number, "the tree has no words. Add them, or remove it.")
    tags, words, lemmas = zip(*rows, strict=True)
    return Sentence(
        words, tags, lemmas=lemmas if set(lemmas) != {"_"} else None, place=file.place(number)
    )
