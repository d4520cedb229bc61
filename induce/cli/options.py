"""Command-line options that several commands share, and what turns them into values."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

from induce.corpus.read import corpus_files, read_corpus
from induce.corpus.sentence import Sentence
from induce.system.atomic import atomic_write
from induce.system.errors import InputError

MANY_VALUES = (
    *("--train", "--test", "--lang", "--nouns", "--verbs", "--coordinators", "--corpus"),
    *("--noun-words", "--verb-words", "--coordinator-words", "--other-words"),
)
"""Options that take every word up to the next option, as in `--train *.conllu`."""
_KEPT_IN_MEMORY = 20_000_000
"""Bytes on disk. A larger corpus is read again for each pass."""


def option(text: str, *names: str, **more: Any) -> Any:
    return typer.Option(*names, help=text, **more)


def argument(text: str, metavar: str) -> Any:
    return typer.Argument(help=text, metavar=metavar, show_default=False)


def _seeds(kind: str) -> Any:
    return option(f"Plain text: a few {kind}.", metavar="WORD...")


GrammarFile = Annotated[Path, argument("A grammar.npz, or the --out folder with it.", "GRAMMAR")]
Encoding = Annotated[str, option("The encoding of the corpus files.", metavar="NAME")]
SkipBad = Annotated[bool, option("Leave out faulty sentences, and count them.", "--skip-bad")]
AsJson = Annotated[bool, option("Print the result as JSON.", "--json")]
Seed = Annotated[int, option("The same seed gives the same output.", metavar="N", min=0)]
OutFile = Annotated[Path | None, option("Write here, not to standard output.", metavar="FILE")]
Classes = Annotated[int, option("Plain text: how many word classes.", "--classes", metavar="N")]
NounWords = Annotated[list[str] | None, _seeds("nouns")]
VerbWords = Annotated[list[str] | None, _seeds("verbs")]
CoordinatorWords = Annotated[list[str] | None, _seeds("words like 'and'")]
OtherWords = Annotated[list[str] | None, _seeds("words of none of these kinds")]
DataDir = Annotated[Path | None, option("Look here before downloading.", metavar="DIR")]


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


def comma_list(values: Iterable[str] | None) -> list[str]:
    return [item for value in values or () for item in value.replace(",", " ").split()]


def write_result(chunks: Iterable[str], out: Path | None) -> None:
    if out is None or str(out) == "-":
        for chunk in chunks:
            sys.stdout.write(chunk)
            sys.stdout.flush()
    else:
        with atomic_write(out) as stream:
            stream.writelines(chunks)


@dataclass(frozen=True)
class _Files:
    files: list[Path]
    options: dict[str, Any]

    def __iter__(self) -> Iterator[Sentence]:
        return read_corpus(self.files, **self.options)


def rereadable(paths: Sequence[Path], **options: Any) -> Iterable[Sentence]:
    """The sentences of `paths`, for any number of passes. `options` go to `read_corpus`."""
    files = corpus_files(paths)
    corpus = _Files(files, options)
    if all(map(os.path.isfile, files)) and sum(map(_text_size, files)) > _KEPT_IN_MEMORY:
        return corpus
    return list(corpus)


def _text_size(file: Path) -> int:
    return file.stat().st_size * (8 if file.suffix in (".gz", ".xz", ".bz2") else 1)
