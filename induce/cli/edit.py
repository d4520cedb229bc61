"""The commands of a project: `induce edit` and `induce export`."""

import logging
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from induce.cli.options import (
    Columns,
    Encoding,
    InputFormat,
    Letters,
    OutFile,
    SkipBad,
    Tiers,
    argument,
    check_out,
    choice,
    load_grammar,
    option,
    write_result,
)
from induce.editor.exporting import EXPORT_FORMATS, export_project, export_run
from induce.editor.importing import add, read_texts
from induce.editor.project import Project
from induce.editor.snapshot import current_grammar
from induce.editor.store import is_project
from induce.readers.read import CorpusReader
from induce.readers.tag_map import read_tag_map
from induce.readers.word_lists import read_word_list

log = logging.getLogger("induce")


def edit(
    folder: Annotated[
        Path, argument("The project's folder, which is made if it is new.", "PROJECT")
    ],
    files: Annotated[
        list[Path] | None, argument("Texts or trees to add: files or folders.", "[FILE]...")
    ] = None,
    port: Annotated[
        int,
        option(
            "Listen here. [default: a free port]",
            metavar="N",
            min=0,
            max=65_535,
            show_default=False,
        ),
    ] = 0,
    no_browser: Annotated[bool, option("Only print the address.", "--no-browser")] = False,
    no_trees: Annotated[
        bool, option("Leave out the files' heads and labels.", "--no-trees")
    ] = False,
    word_list: Annotated[
        list[Path] | None, option("Words with their tags, or a dictionary.", metavar="FILE...")
    ] = None,
    tag_map: Annotated[
        Path | None, option("A tag and its universal tag on each line.", metavar="FILE")
    ] = None,
    encoding: Encoding = "utf-8",
    skip_bad: SkipBad = False,
    input_format: InputFormat = None,
    columns: Columns = None,
    tiers: Tiers = None,
    letters: Letters = "",
) -> None:
    """Correct trees in the browser, while the parser learns from each."""
    from induce.editor.server import serve

    reader = CorpusReader(encoding, skip_bad, input_format, columns, tiers, letters)
    settings: dict[str, Any] = {"letters": letters} if letters else {}
    if tag_map:
        settings["tag_map"] = read_tag_map(tag_map, encoding)
    words = read_word_list(word_list, encoding) if word_list else []
    with ExitStack() as stack:
        # A new project is made only once its files have been read.
        project = stack.enter_context(Project(folder)) if is_project(folder) else None
        addition = read_texts(project, reader, files or (), not no_trees)
        project = project or stack.enter_context(Project(folder, may_create=True))
        if addition.texts or words or settings:
            summary = add(project, replace(addition, word_list=words, settings=settings))
            if addition.texts or words:
                log.info("%s", summary)
        serve(project, port, not no_browser)


def export(
    folder: Annotated[Path, argument("A project, or the folder of a run.", "PROJECT_OR_RUN")],
    checked: Annotated[bool, option("Only the checked sentences.", "--checked")] = False,
    format: Annotated[
        str, option("given is CoNLL-U with no guess in it.", metavar="|".join(EXPORT_FORMATS))
    ] = "conllu",
    out: OutFile = None,
) -> None:
    """Write the whole text: your corrections where you gave them, and parses elsewhere."""
    format = choice(format, EXPORT_FORMATS, "--format")
    check_out(out, folder)
    if not is_project(folder):
        return write_result(export_run(folder, load_grammar(folder), format, checked), out)
    with Project(folder) as project:
        teaching = project.teaching()
    chunks = export_project(teaching, lambda: current_grammar(folder, teaching), format, checked)
    write_result(chunks, out)
