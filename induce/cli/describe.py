"""The commands that answer questions about a language: `induce sketch` and `induce search`."""

import logging
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

from induce import texts
from induce.cli.options import (
    Drawings,
    OutFile,
    argument,
    check_out,
    choice,
    drawings,
    load_grammar,
    option,
    write_result,
)
from induce.editor.store import is_project
from induce.output import matches as written
from induce.output.example import Example, example_of
from induce.output.matches import MATCH_FORMATS
from induce.output.tex.examples import examples_document
from induce.query.matching import QueryMatch
from induce.run.folder import GRAMMAR_FILE, RUN_FILES
from induce.system.collector import collector_paused
from induce.system.errors import InputError
from induce.system.overwrite import refuse_overwrite

log = logging.getLogger("induce")

Source = Annotated[
    Path, argument("A project, the folder of a run, or a CoNLL-U file.", "PROJECT_OR_RUN")
]
_SKETCH_ENDINGS = {".html": "html", ".md": "markdown", ".tex": "latex", ".json": "json"}
_MATCH_ENDINGS = {".conllu": "conllu", ".csv": "csv", ".tex": "gb4e", ".html": "html"}


def sketch(
    source: Source,
    format: Annotated[
        str | None,
        option(
            "[default: by the ending of --out; else html in a file, and markdown without one]",
            metavar="|".join(_SKETCH_ENDINGS.values()),
        ),
    ] = None,
    out: OutFile = None,
) -> None:
    """Write a short descriptive grammar, with counts, examples and queries."""
    from induce.output.sketch import SKETCH_FORMATS

    usual = "html" if out and str(out) != "-" else "markdown"
    format = choice(format or _by_ending(out, _SKETCH_ENDINGS, usual), SKETCH_FORMATS, "--format")
    _check_out(out, source)
    made = texts.sketch_grammar(source)
    write_result([SKETCH_FORMATS[format](made)], out)
    log.info("The data answer %d of %d questions.", len(made.claims), len(made.findings))


@collector_paused()
def search(
    source: Source,
    query: Annotated[
        str, argument("As in Grew-match: 'V -[obj]-> O; O << V'. Or plain words.", "QUERY")
    ],
    format: Annotated[
        str | None,
        option(
            "html is for a word processor. [default: by the ending of --out, or text]",
            metavar="|".join(MATCH_FORMATS),
        ),
    ] = None,
    count: Annotated[bool, option("Print only how many there are.", "--count")] = False,
    by: Annotated[
        list[str] | None,
        option("Group by V.lemma, S#V#O or 'O << V'. Repeatable.", metavar="KEY"),
    ] = None,
    checked: Annotated[bool, option("Only the checked sentences.", "--checked")] = False,
    limit: Annotated[
        int | None, option("Write at most N matches, of each group.", metavar="N", min=1)
    ] = None,
    draw: Drawings = None,
    out: OutFile = None,
) -> None:
    """Find, count and group structures, and write them as examples."""
    format = choice(format or _by_ending(out, _MATCH_ENDINGS, "text"), MATCH_FORMATS, "--format")
    drawn = drawings(draw, format)
    if count and format not in ("text", "csv"):
        raise InputError("--count goes with --format text or csv.")
    if "derivation" in drawn and not _has_grammar(source):
        raise InputError("A derivation needs a grammar. Search a project or the folder of a run.")
    _check_out(out, source)
    found = texts.search(source, query, by or ())
    groups = {
        key: kept
        for key, members in (found.groups if by else {(): list(found)}).items()
        if (kept := [match for match in members if match.tree.is_checked or not checked])
    }
    shown = [match for members in groups.values() for match in members[:limit]]
    chunks: Iterator[str]
    if count:
        total = f"{sum(map(len, groups.values()))}\n"
        chunks = written.count_table(by, groups, format == "csv") if by else iter([total])
    elif by and format in ("text", "csv"):
        chunks = written.in_groups(groups, limit, format == "csv")
    elif drawn:
        chunks = examples_document(format, _drawn_examples(shown, source, drawn), drawn)
    else:
        chunks = MATCH_FORMATS[format](shown)
    write_result(chunks, out)
    summary = written.summary([match for members in groups.values() for match in members])
    log.info("%s", " ".join([summary, *found.hints]))


def _drawn_examples(
    matches: Sequence[QueryMatch], source: Path, drawn: Sequence[str]
) -> Iterator[Example]:
    if "derivation" not in drawn:
        return map(example_of, matches)
    trees = dict.fromkeys(match.tree for match in matches)
    parses = load_grammar(source).parse((tree.sentence for tree in trees), keep_heads=True)
    derivations = {tree: parse.derivation for tree, parse in zip(trees, parses, strict=True)}
    return (example_of(match, derivations[match.tree]) for match in matches)


def _by_ending(out: Path | None, formats: dict[str, str], usual: str) -> str:
    return formats.get(out.suffix.lower(), usual) if out else usual


def _has_grammar(source: Path) -> bool:
    return is_project(source) or (source / GRAMMAR_FILE).is_file()


def _check_out(out: Path | None, source: Path) -> None:
    check_out(out, source, [] if _has_grammar(source) else [source])
    refuse_overwrite([out], [source / name for name in RUN_FILES])
