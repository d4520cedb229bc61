"""Write a project's or a run's text: corrections where they were given, and parses elsewhere."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from induce.corpus.annotations import fingerprint
from induce.corpus.review import given_cells
from induce.corpus.sentence import with_heads
from induce.editor.draft import is_whole
from induce.editor.project import Teaching
from induce.editor.proposals import proposals
from induce.editor.remarks import with_remarks
from induce.output import FORMATS
from induce.output.conllu import annotations_conllu
from induce.readers.read import read_corpus
from induce.run.folder import PREDICTIONS_FILE
from induce.system.errors import InputError

if TYPE_CHECKING:
    from induce.grammar.grammar import Grammar

GIVEN = "given"
"""The format that has only the cells that a person gave, as CoNLL-U, and needs no grammar."""
EXPORT_FORMATS = (*FORMATS, GIVEN)
_NONE_CHECKED = "No sentence has been checked yet. Accept some, or export all."


def export_project(
    teaching: Teaching, grammar: Callable[[], Grammar], format: str, checked_only: bool
) -> Iterator[str]:
    drafts = list((teaching.checked if checked_only else teaching.drafts).values())
    if not drafts:
        raise InputError(_NONE_CHECKED if teaching.drafts else "The project has no text yet.")
    sentences = list(map(with_remarks, drafts))
    if format == GIVEN:
        return annotations_conllu(sentences)
    return FORMATS[format](proposals(grammar(), teaching, drafts, sentences))


def export_run(folder: Path, grammar: Grammar, format: str, checked_only: bool) -> Iterator[str]:
    """A run's text is that of its predictions, and then the other taught sentences."""
    taught = list(grammar.annotations)
    if checked_only:
        sentences = list(filter(is_whole, taught))
        if not sentences:
            raise InputError(f"{folder} was taught no whole tree. Leave out --checked.")
    else:
        if not (folder / PREDICTIONS_FILE).is_file():
            raise InputError(
                f"{folder} is neither a project nor the folder of a finished run. To parse a text "
                "with a grammar, use induce parse."
            )
        read = read_corpus(folder / PREDICTIONS_FILE, untagged=True, input_format="conllu")
        text = [with_heads(given_cells(s), [None] * len(s), None) for s in read]
        text = [grammar.annotations.applied(sentence, with_tree=True) for sentence in text]
        letters = {fingerprint(sentence.words) for sentence in text}
        sentences = list(chain(text, (s for s in taught if fingerprint(s.words) not in letters)))
    if format == GIVEN:
        return annotations_conllu(sentences)
    return FORMATS[format](grammar.parse(sentences, keep_heads=True))
