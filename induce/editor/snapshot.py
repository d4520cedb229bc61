"""The grammar that a project keeps beside its file. It can always be learned again."""

from __future__ import annotations

import hashlib
import json
import logging
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from induce.corpus.annotations import Annotations
from induce.corpus.sentence import without_tree
from induce.corpus.tagsets import universal_tags
from induce.corpus.word_list import listed_sentences
from induce.editor.project import Teaching
from induce.run.folder import GRAMMAR_FILE
from induce.run.held_out_weights import choose_preferences
from induce.system.atomic import atomic_write
from induce.system.errors import InputError
from induce.system.progress import progress_bar
from induce.system.write_errors import explain

if TYPE_CHECKING:
    from collections.abc import Callable

    from induce.grammar.grammar import Grammar

log = logging.getLogger("induce")

_STAMP = ".learned.json"
"""Says from which state of the project the grammar was learned."""


def current_grammar(folder: Path, teaching: Teaching) -> Grammar:
    """The saved grammar if it knows all of `teaching`, and otherwise a new one."""
    if learned_from(folder) == teaching.digest and (grammar := saved_grammar(folder)):
        return grammar
    log.info("%s has changed since its grammar was learned, so that is learned again.", folder)
    with progress_bar("Training") as advance:
        grammar = train(teaching, advance)
    try:
        save(folder, grammar, teaching)
    except OSError as error:
        log.warning("The grammar was not saved. %s", explain(error))
    return grammar


def train(teaching: Teaching, progress: Callable[[int, int], None] | None = None) -> Grammar:
    """Learn from the text, the corrections and the word list, as a run does."""
    from induce.training.stages import induce_grammar
    from induce.training.tagger_fit import guess_tags

    if not teaching.drafts:
        raise InputError("The project has no text yet. Add some with: induce edit PROJECT FILE...")
    text = list(map(without_tree, teaching.text))
    tagged = chain(teaching.text, listed_sentences(teaching.word_list))
    return induce_grammar(
        teaching.text,
        tags=universal_tags(tagged, tag_map=teaching.settings.get("tag_map"), guess=guess_tags),
        trees=Annotations(draft.sentence for draft in teaching.taught),
        word_list=teaching.word_list,
        letters=teaching.settings.get("letters", ""),
        preferences=choose_preferences(text, None),
        progress=progress,
    )


def save(folder: Path, grammar: Grammar, teaching: Teaching) -> None:
    from filelock import FileLock

    # Two servers must not pair one's grammar with the other's stamp.
    with FileLock(folder / f"{_STAMP}.lock"):
        grammar.save(folder / GRAMMAR_FILE)
        with atomic_write(folder / _STAMP) as stream:
            json.dump({"teaching": teaching.digest, "grammar": _digest(folder)}, stream)


def saved_grammar(folder: Path) -> Grammar | None:
    from induce.grammar.grammar import Grammar

    with suppress(InputError, OSError):
        return Grammar.load(folder / GRAMMAR_FILE)
    return None


def learned_from(folder: Path) -> str | None:
    """The digest of the `Teaching` that the saved grammar knows."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        stamp = json.loads((folder / _STAMP).read_bytes())
        return stamp["teaching"] if stamp["grammar"] == _digest(folder) else None
    return None


def _digest(folder: Path) -> str:
    with (folder / GRAMMAR_FILE).open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
