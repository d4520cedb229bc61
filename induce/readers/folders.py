"""Which files of a folder are the corpus."""

import logging
import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from induce.system.errors import InputError
from induce.system.text import counted

log = logging.getLogger("induce")

Paths = Path | str | Iterable[Path | str]

_NAMES_SHOWN = 10
_CONLL_FILE = re.compile(r"\.conll(u|x|up)?(\.gz|\.xz|\.bz2)?$", re.IGNORECASE)
_NOT_CORPUS = re.compile(
    r"(?i:(readme|licen[cs]es?|changelog)(?![a-z])|thumbs\.db|desktop\.ini|~\$)"
    r"|(CONTENTS|COPYING|COPYRIGHT|MANIFEST|CITATION|CONTRIBUTING|AUTHORS|NOTICE)(\.\w+)?$"
    r"|.*(?i:~|\.(pdf|html?|png|jpe?g|xlsx?|ods|docx?|zip|npz|py|sh))$"
)
_INDEX = re.compile(r"((all)?cats|categories|index|files)\.(txt|tsv|csv)", re.IGNORECASE)
_OF_A_RUN = re.compile(r"((predictions|taught)(\.kept-\d+)?\.conllu|metrics(\.kept-\d+)?\.json)")


def path_list(paths: Paths) -> list[Path]:
    return list(map(Path, [paths] if isinstance(paths, str | os.PathLike) else paths))


def corpus_files(paths: Paths, quiet: bool = False) -> list[Path]:
    """`paths`, with each folder replaced by its CoNLL files or, if it has none, its other texts.

    Unless `quiet`, a warning names the files that are passed over.
    """
    files = []
    for path in path_list(paths):
        if str(path) != "-" and not path.exists():
            raise InputError(f"{path}: there is no such file or folder. Check the path.")
        if not path.is_dir():
            files.append(path)
            continue
        visible = sorted(
            file
            for file in path.rglob("*")
            if file.is_file()
            and not any(part.startswith(".") for part in file.relative_to(path).parts)
        )
        found = [file for file in visible if not _is_aside(file)]
        found = [file for file in found if not _is_of_a_run(file)] or found
        found = [file for file in found if _CONLL_FILE.search(file.name)] or found
        if not found:
            raise InputError(f"{path}: the folder holds no corpus files. Check the path.")
        if not quiet:
            report_passed(path, sorted(set(visible) - set(found)), "not taken for corpus files")
        files += found
    return files


def report_passed(folder: Path, files: Sequence[Path], cause: str) -> None:
    if files:
        names = ", ".join(str(file.relative_to(folder)) for file in files[:_NAMES_SHOWN])
        more = f" and {len(files) - _NAMES_SHOWN:,} more" if len(files) > _NAMES_SHOWN else ""
        log.warning(
            "%s: passed over %s, %s: %s%s. Name a file to have it read.",
            *(folder, counted(len(files), "file"), cause, names, more),
        )


def _is_aside(file: Path) -> bool:
    """Whether it only accompanies a corpus. `licensed.conllu` does not, whatever its name."""
    if _CONLL_FILE.search(file.name) and not file.name.startswith("~$"):
        return False
    return bool(_NOT_CORPUS.match(file.name)) or _is_index(file)


def _is_index(file: Path) -> bool:
    """Whether it lists the folder's other files, as the `cats.txt` of NLTK's corpora does."""
    if not _INDEX.fullmatch(file.name):
        return False
    with file.open(encoding="utf-8", errors="replace") as stream:
        first = re.split(r"[\s,;\0]", stream.readline(200))[0]
    return os.path.isfile(file.parent / first)


def _is_of_a_run(file: Path) -> bool:
    """A run's `--out` may lie in the folder that it trained on, and must not be trained on next."""
    return bool(_OF_A_RUN.fullmatch(file.name)) and file.with_name("grammar.npz").exists()
