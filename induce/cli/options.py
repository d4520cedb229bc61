"""Command-line options that several commands share, and what turns them into values."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperGroup

from induce.editor.store import PROJECT_FILE, is_project
from induce.output.tex.examples import DRAWINGS, PACKAGES
from induce.readers.folders import corpus_files
from induce.readers.layout import INPUT_FORMATS
from induce.run.folder import GRAMMAR_FILE
from induce.system.errors import InputError
from induce.system.outputs import output_file
from induce.system.overwrite import refuse_overwrite

if TYPE_CHECKING:
    from induce.grammar.grammar import Grammar

MANY_VALUES = (
    *("--train", "--test", "--lang", "--nouns", "--verbs", "--coordinators", "--corpus"),
    *("--trees", "--word-list"),
    *("--noun-words", "--verb-words", "--coordinator-words", "--other-words"),
)
"""Options that take every word up to the next option, as in `--train *.conllu`."""


def option(text: str, *names: str, **more: Any) -> Any:
    return typer.Option(*names, help=text, **more)


def argument(text: str, metavar: str) -> Any:
    return typer.Argument(help=text, metavar=metavar, show_default=False)


def _seeds(kind: str) -> Any:
    return option(f"Plain text: a few {kind}.", metavar="WORD...")


GrammarFile = Annotated[Path, argument("A grammar.npz, a run's folder, or a project.", "GRAMMAR")]
Encoding = Annotated[str, option("The encoding of files that are not UTF-8.", metavar="NAME")]
SkipBad = Annotated[bool, option("Leave out faulty sentences, and count them.", "--skip-bad")]
InputFormat = Annotated[
    str | None, option(f"{', '.join(INPUT_FORMATS)}. [default: inferred]", metavar="NAME")
]
Columns = Annotated[
    str | None,
    option("What each column holds, such as id,word,_,tag; _ is not read.", metavar="A,B"),
]
Tiers = Annotated[
    str | None,
    option("Interlinear text: words=NAME,morphemes=,gloss=,tag=,translation=.", metavar="A=B,C=D"),
]
Letters = Annotated[
    str, option("Marks that this orthography uses as letters.", metavar="CHARACTERS")
]
AsJson = Annotated[bool, option("Print the result as JSON.", "--json")]
Seed = Annotated[int, option("The same seed gives the same output.", metavar="N", min=0)]
MaxLength = Annotated[
    int | None,
    option("The longest sentence to train on. [default: 20; if minimal, 10]", metavar="N"),
]
OutFile = Annotated[Path | None, option("Write here, not to standard output.", metavar="FILE")]
Classes = Annotated[int, option("Plain text: how many word classes.", "--classes", metavar="N")]
NounWords = Annotated[list[str] | None, _seeds("nouns")]
VerbWords = Annotated[list[str] | None, _seeds("verbs")]
CoordinatorWords = Annotated[list[str] | None, _seeds("words like 'and'")]
OtherWords = Annotated[list[str] | None, _seeds("words of none of these kinds")]
Drawings = Annotated[
    list[str] | None,
    option("gb4e and expex: draw this under each example.", "--draw", metavar="|".join(DRAWINGS)),
]
DataDir = Annotated[Path | None, option("Look here before downloading.", metavar="DIR")]


class ManyValues(TyperGroup):
    """Commands with MANY_VALUES. Passing `args` to the app would stop wildcards on Windows."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        return super().parse_args(ctx, spread_values(args))


def new_app() -> typer.Typer:
    return typer.Typer(
        cls=ManyValues,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )


def spread_values(words: Sequence[str]) -> list[str]:
    """Rewrite `--train a b` as `--train a --train b`, which is the form that Typer reads."""
    result: list[str] = []
    flag = ""
    for word in words:
        if word.startswith("-") and word != "-":
            flag = word.partition("=")[0]
        elif flag in MANY_VALUES and result[-1] != flag:
            result.append(flag)
        result.append(word)
    return result


def choice(value: str, choices: Iterable[str], flag: str) -> Any:
    """`value` in lower case, if it is one of `choices`."""
    if value.lower() not in choices:
        raise InputError(f"{flag} cannot be '{value}'. Choose from {', '.join(choices)}.")
    return value.lower()


def drawings(values: Iterable[str] | None, format: str) -> list[str]:
    chosen = [choice(value, DRAWINGS, "--draw") for value in comma_list(values)]
    if chosen and format not in PACKAGES:
        raise InputError(f"--draw goes with --format {' or '.join(PACKAGES)}.")
    return chosen


def comma_list(values: Iterable[str] | None) -> list[str]:
    return [item for value in values or () for item in value.replace(",", " ").split()]


Jobs = Annotated[int, option("Processes to use; -1 is one for each core.", metavar="N")]
Scheduler = Annotated[
    str | None, option("Work on the Dask cluster with this scheduler.", metavar="ADDRESS")
]


def write_result(chunks: Iterable[str], out: Path | None) -> None:
    if out is None or str(out) == "-":
        sys.stdout.writelines(chunks)
    else:
        with output_file(out) as stream:
            stream.writelines(chunks)


def check_out(out: Path | None, grammar: Path, corpus: Sequence[Path] | None = None) -> None:
    """Refuse an `--out` file that is a folder, the grammar, or in the corpus."""
    if out is not None and str(out) != "-" and out.is_dir():
        raise InputError(f"--out {out} is a folder. Name a file.")
    file = grammar / GRAMMAR_FILE if grammar.is_dir() else grammar
    refuse_overwrite([out], [file, grammar / PROJECT_FILE, *corpus_files(corpus or (), quiet=True)])


def load_grammar(path: Path) -> "Grammar":
    """Load a grammar. If a project has changed since its grammar was saved, train that again."""
    if is_project(path):
        from induce.editor.project import Project
        from induce.editor.snapshot import current_grammar

        with Project(path) as project:
            return current_grammar(project.folder, project.teaching())

    from induce.grammar.grammar import Grammar

    return Grammar.load(path)
