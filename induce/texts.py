"""Search or sketch a text, whether it is a project, a run, a file or some parses."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, cast

from induce.ccg.derivation import Parse
from induce.corpus.sentence import Sentence
from induce.editor import snapshot
from induce.editor.parsed import project_trees
from induce.editor.project import Project
from induce.editor.store import is_project
from induce.output.conllu import conllu
from induce.query.features import FROM_CATEGORIES
from induce.query.results import Matches, run_query
from induce.query.tree import TextTree, written_trees
from induce.readers.read import CorpusReader
from induce.run.folder import GRAMMAR_FILE, PREDICTIONS_FILE
from induce.run.parsed import RunFacts, file_trees, run_facts, run_trees, trees_of
from induce.system.errors import InputError
from induce.system.text import display_name, readable_name

if TYPE_CHECKING:
    from induce.sketch.sketch import Sketch

Text = Path | str | Iterable[Parse] | Iterable[Sentence]


def search(text: Text, query: str, by: str | Sequence[str] = ()) -> Matches:
    """Find a structure in a project, a run's folder, a corpus file, or some parses or sentences.

    `query` is in the syntax of Grew-match, or is plain words. `by` has keys to group by, such as
    `V.lemma`. A query that cannot be read raises `InputError`, which gives the place and the cause.
    """

    def trees(features: set[str]) -> list[TextTree]:
        return _trees(text, needs_categories=not FROM_CATEGORIES.isdisjoint(features))

    return run_query(query, [by] if isinstance(by, str) else by, trees)


def sketch_grammar(text: Text) -> Sketch:
    """Describe the language of any text that `search` takes, as far as its trees show it."""
    from induce.sketch.sketch import make_sketch

    if not isinstance(text, str | os.PathLike):
        return make_sketch("The text", _trees(text, needs_categories=True))
    path = Path(text)
    if is_project(path):
        with Project(path) as project:
            teaching = project.teaching()
        if snapshot.learned_from(path) != teaching.digest:
            snapshot.current_grammar(path, teaching)
        run, trees = RunFacts(), project_trees(path, teaching, needs_categories=True)
    else:
        run, trees = run_facts(path), _trees(path, needs_categories=True)
    name = run.corpus or display_name(path if str(path) == "-" else path.resolve().name)
    sketch = make_sketch(readable_name(name), trees, run.word_order)
    return replace(sketch, cautions=[*run.cautions, *sketch.cautions])


def _trees(text: Text, needs_categories: bool) -> list[TextTree]:
    if not isinstance(text, str | os.PathLike):
        items = list(text)
        if all(isinstance(item, Sentence) for item in items):
            return trees_of(cast(list[Sentence], items))
        if not all(isinstance(item, Parse) for item in items):
            raise InputError("Give a path, or only parses, or only sentences.")
        best = (replace(parse, alternatives=()) for parse in cast(list[Parse], items))
        return list(written_trees("".join(conllu(best))))
    path = Path(text)
    if is_project(path):
        with Project(path) as project:
            return project_trees(path, project.teaching(), needs_categories)
    if (path / PREDICTIONS_FILE).is_file():
        return run_trees(path)
    if (path / GRAMMAR_FILE).is_file() or path.suffix == ".npz":
        raise InputError(
            f"{path} has a grammar, but no parsed text. Name a project or the folder of a finished "
            "run, or write a file with induce parse and name that."
        )
    try:
        trees = file_trees(path, CorpusReader())
    except InputError as error:
        if " --" not in str(error):
            raise
        raise InputError(
            f"{error} Give that option to induce convert, and name its result here."
        ) from None
    if not trees:
        raise InputError(f"{display_name(path)} has no sentences. Check that it is the right one.")
    return trees
