"""Choose the files of a folder that are its corpus."""

import logging
import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from induce.readers.interlinear.formats import interlinear_format
from induce.readers.xml_file import opening_lines
from induce.system.errors import InputError
from induce.system.text import counted

log = logging.getLogger("induce")

Paths = Path | str | Iterable[Path | str]

_NAMES_SHOWN = 10
_CONLL_FILE = re.compile(r"\.conll(u|x|up)?(\.gz|\.xz|\.bz2)?$", re.IGNORECASE)
_NOT_CORPUS = re.compile(
    r"(?i:(readme|licen[cs]es?|changelog)(?![a-z])|thumbs\.db|desktop\.ini|~\$)"
    r"|(CONTENTS|COPYING|COPYRIGHT|MANIFEST|CITATION|CONTRIBUTING|AUTHORS|NOTICE)(\.\w+)?$"
    r"|.*(?i:~|\.(pdf|html?|png|jpe?g|xlsx?|ods|docx?|zip|npz|sqlite(-\w+)?|py|sh|etf|eaf\.\d+))$"
)
_INDEX = re.compile(r"((all)?cats|categories|index|files)\.(txt|tsv|csv)", re.IGNORECASE)
_RUN_OUTPUT = re.compile(
    r"(predictions|taught|metrics|taught-words|tag-map|(to-correct|words-to-tag)(-\d+)?)"
    r"(\.kept-\d+)?\.(conllu|json|tsv)"
)


def path_list(paths: Paths) -> list[Path]:
    return list(map(Path, [paths] if isinstance(paths, str | os.PathLike) else paths))


def corpus_files(paths: Paths, quiet: bool = False) -> list[Path]:
    """Replace each folder among `paths` by its CoNLL files, or else its interlinear or other texts.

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
        chosen = [file for file in visible if not _accompanies_corpus(file)]
        chosen = [file for file in chosen if not _is_run_output(file)] or chosen
        conll = [file for file in chosen if _CONLL_FILE.search(file.name)]
        chosen = conll or _interlinear(chosen) or chosen
        if not chosen:
            raise InputError(f"{path}: the folder holds no corpus files. Check the path.")
        if not quiet:
            datasets = _cldf_folders(chosen)
            others = (file for file in visible if datasets.isdisjoint(file.parents))
            report_ignored(path, sorted(set(others) - set(chosen)), "not taken for corpus files")
        files += chosen
    return files


def report_ignored(folder: Path, files: Sequence[Path], cause: str) -> None:
    if files:
        names = ", ".join(str(file.relative_to(folder)) for file in files[:_NAMES_SHOWN])
        more = f" and {len(files) - _NAMES_SHOWN:,} more" if len(files) > _NAMES_SHOWN else ""
        log.warning(
            "%s: passed over %s, %s: %s%s. Name a file to have it read.",
            *(folder, counted(len(files), "file"), cause, names, more),
        )


def _interlinear(files: list[Path]) -> list[Path]:
    """Keep the interlinear files. CLDF's metadata stands for all the files in its folder."""
    files = [file for file in files if interlinear_format(opening_lines(file), file)]
    datasets = _cldf_folders(files)
    return [file for file in files if file.suffix == ".json" or datasets.isdisjoint(file.parents)]


def _cldf_folders(files: list[Path]) -> set[Path]:
    metadata = (file for file in files if file.suffix == ".json")
    return {file.parent for file in metadata if interlinear_format(opening_lines(file), file)}


def _accompanies_corpus(file: Path) -> bool:
    """Whether a file only accompanies a corpus. `licensed.conllu` does not, whatever its name."""
    if _CONLL_FILE.search(file.name) and not file.name.startswith("~$"):
        return False
    return bool(_NOT_CORPUS.match(file.name)) or _is_index(file)


def _is_index(file: Path) -> bool:
    """Whether a file lists its folder's other files, as the `cats.txt` of NLTK's corpora does."""
    if not _INDEX.fullmatch(file.name):
        return False
    with file.open(encoding="utf-8", errors="replace") as stream:
        first_cell = re.split(r"[\s,;\0]", stream.readline(200))[0]
    return os.path.isfile(file.parent / first_cell)


def _is_run_output(file: Path) -> bool:
    """Whether a run wrote the file. Its `--out` may lie in the folder that it trained on."""
    return bool(_RUN_OUTPUT.fullmatch(file.name)) and file.with_name("grammar.npz").exists()
