"""The treebanks behind `--lang`: where each comes from, its split and its head scheme."""

import csv
import difflib
from dataclasses import dataclass
from importlib import resources
from itertools import groupby
from pathlib import Path

from induce.corpus.sentence import Sentence
from induce.readers.read import read_corpus
from induce.system import cache as data
from induce.system.errors import InputError

UD_URL = "https://raw.githubusercontent.com/UniversalDependencies"


@dataclass(frozen=True)
class Treebank:
    name: str
    train: list[Sentence]
    test: list[Sentence]
    heads: str
    """The head scheme that describes its annotation."""


@dataclass(frozen=True)
class NltkSource:
    origin: str
    heads: str
    train: tuple[str, ...]
    test: tuple[str, ...]
    encoding: str = "utf-8"

    @property
    def licence(self) -> str:
        return data.NLTK_LICENCES[self.origin]

    def is_cached(self) -> bool:
        return data.nltk_folder(self.origin).is_dir()

    def files(self, data_dir: Path | None) -> tuple[list[Path], list[Path]]:
        places = [data_dir / part for part in (self.origin, Path(self.origin).name, "") if data_dir]
        copies = (place for place in places if (place / self.train[0]).is_file())
        folder = next(copies, None) or data.nltk_resource(self.origin)
        return [folder / name for name in self.train], [folder / name for name in self.test]


@dataclass(frozen=True)
class UdSource:
    origin: str
    heads: str
    licence: str
    commit: str
    checksums: dict[str, str]
    encoding: str = "utf-8"

    def is_cached(self) -> bool:
        return all(self._cached(name).is_file() for name in self.checksums)

    def files(self, data_dir: Path | None) -> tuple[list[Path], list[Path]]:
        # A user's own copy may be another release, so it is taken as it is.
        pattern = next(iter(self.checksums)).partition("-")[0] + "-ud-*.conllu"
        places = [data_dir / part for part in (self.origin, "") if data_dir]
        places += sorted(data_dir.glob(f"*/{self.origin}")) if data_dir else []
        files = next(filter(None, (sorted(place.glob(pattern)) for place in places)), None) or [
            data.cached_download(
                f"{UD_URL}/{self.origin}/{self.commit}/{name}",
                self._cached(name),
                sha256,
                f"{self.origin}, {self.licence}",
            )
            for name, sha256 in self.checksums.items()
        ]
        test = [file for file in files if "test" in file.name]
        if len(test) in (0, len(files)):
            raise InputError(
                f"{files[0].parent} needs both training and test files. "
                f"Add the rest of {', '.join(self.checksums)}."
            )
        return [file for file in files if file not in test], test

    def _cached(self, name: str) -> Path:
        return data.cache_dir() / "treebanks" / self.origin / name


def _ud_sources() -> dict[str, UdSource]:
    table = resources.files("induce.readers").joinpath("ud_files.tsv").read_text("utf-8")
    sources = {}
    rows = csv.DictReader(table.splitlines(), delimiter="\t")
    for name, group in groupby(rows, lambda row: row["name"]):
        files = list(group)
        sources[name] = UdSource(
            origin=files[0]["repository"],
            heads="padt" if name == "arabic" else "ud",  # Arabic is PADT in release 1.2
            licence=files[0]["licence"],
            commit=files[0]["commit"],
            checksums={row["file"]: row["sha256"] for row in files},
        )
    return dict(sorted(sources.items()))


TREEBANKS: dict[str, NltkSource | UdSource] = {
    # NLTK's own reader declares ISO-8859-2 for these files, which garbles ñ.
    "basque": NltkSource("corpora/conll2007", "prague", ("eus.train",), ("eus.test",), "cp1252"),
    "swedish": NltkSource(
        "corpora/universal_treebanks_v20",
        "stanford",
        ("std/sv/sv-universal-train.conll",),
        ("std/sv/sv-universal-test.conll",),
    ),
    "english": NltkSource(
        "corpora/dependency_treebank",
        "penn",
        tuple(f"wsj_{number:04}.dp" for number in range(1, 121)),
        tuple(f"wsj_{number:04}.dp" for number in range(121, 200)),
    ),
    **_ud_sources(),
}


def treebank_name(name: str) -> str:
    """Return the catalogue's spelling of `name`."""
    key = name.strip().lower().replace("_", "-")
    if key not in TREEBANKS:
        close = difflib.get_close_matches(key, TREEBANKS, 1)
        raise InputError(
            f"There is no treebank '{name}'. {f'Did you mean {close[0]}? ' if close else ''}"
            f"Choose from {', '.join(TREEBANKS)}, or give your own files with --train."
        )
    return key


def load_treebank(name: str, data_dir: Path | str | None = None) -> Treebank:
    """Read a treebank from `data_dir` if it is there, or else from the cache, fetching it."""
    name = treebank_name(name)
    if data_dir is not None and not Path(data_dir).is_dir():
        raise InputError(f"{data_dir}: there is no such folder. Check --data-dir.")
    source = TREEBANKS[name]
    train, test = source.files(None if data_dir is None else Path(data_dir))
    return Treebank(
        name,
        list(read_corpus(train, encoding=source.encoding)),
        list(read_corpus(test, encoding=source.encoding)),
        source.heads,
    )
