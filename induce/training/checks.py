"""Check the user's trees, and report those that are left out."""

import logging
from collections.abc import Iterable, Mapping
from pathlib import Path

from induce.corpus.annotations import Annotations
from induce.corpus.relations import MAX_LABELS, label_set
from induce.corpus.review import HOW_TO_MARK
from induce.corpus.sentence import Sentence
from induce.corpus.word_list import Entry
from induce.readers.word_lists import read_word_list
from induce.system.errors import InputError
from induce.system.text import counted

log = logging.getLogger("induce")


def as_entries(word_list: Path | str | Mapping[str, str] | Iterable[Entry]) -> list[Entry]:
    """Read a word list from a file, from each word's tag, or from rows of word, tag and gloss."""
    if isinstance(word_list, Path | str):
        return read_word_list(word_list)
    rows = word_list.items() if isinstance(word_list, Mapping) else word_list
    return [Entry(form, tag.upper(), *gloss) for form, tag, *gloss in rows]


def checked_annotations(trees: Iterable[Sentence]) -> Annotations:
    """Merge `trees` into new annotations, unless they are merged already."""
    if isinstance(trees, Annotations):
        return trees
    add_trees(annotations := Annotations(), trees)
    return annotations


def add_trees(annotations: Annotations, trees: Iterable[Sentence]) -> None:
    """Merge `trees` into `annotations`, and say what was left out or replaced."""
    annotations.unchecked = annotations.revised = empty = number = 0
    first = ""
    for number, tree in enumerate(trees, 1):
        first = first or tree.place or "Tree 1"
        annotations.add(tree, f"Tree {number}")
        empty += tree.is_bare
    if empty and empty == number:
        raise InputError(
            f"{first}: no sentence there has a tag, a head or a label to learn from. Give --trees "
            "CoNLL-U with some of those filled in, and text without them to --train."
        )
    if empty:
        log.warning("Left out of the trees: %s with nothing filled in.", counted(empty, "sentence"))
    if annotations.unchecked:
        log.warning(
            "Left out of the trees: %s that the parser proposed, and nobody changed or marked as "
            "checked. %s",
            counted(annotations.unchecked, "sentence"),
            HOW_TO_MARK,
        )
    if annotations.revised:
        log.info(
            "Corrected again: %s. Where two cells differ, the later one counts.",
            counted(annotations.revised, "sentence"),
        )
    labels = {label for tree in annotations for label in tree.relations or ()}
    if len(label_set(labels)) > MAX_LABELS:
        raise InputError(f"The trees have over {MAX_LABELS} labels. Check which column is DEPREL.")
