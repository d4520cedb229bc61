"""The data cache, and the sources that fill it.

`HDP_CCG_CACHE` moves the cache. `HDP_CCG_SOURCE` is `auto`, `upstream`, `conda-forge` or `none`.
The cache and NLTK's data path are searched under every source.
"""

import logging
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from xml.etree import ElementTree

import platformdirs

from induce.system.download import Unavailable, download
from induce.system.errors import InputError
from induce.system.lock import locked
from induce.system.write_errors import errors_named

log = logging.getLogger("induce")

NLTK_URL = "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages"
SOURCES = ("auto", "upstream", "conda-forge", "none")

_PENN_SAMPLE = "Penn Treebank sample, (C) LDC 1995, non-commercial use only"
_UNSTATED = "no licence stated; see its README"
NLTK_LICENCES = {
    "corpora/conll2007": "CC BY-NC-ND, (C) the University of the Basque Country",
    "corpora/universal_treebanks_v20": "CC BY-NC-SA 3.0 US",
    "corpora/dependency_treebank": _PENN_SAMPLE,
    "corpora/treebank": _PENN_SAMPLE,
    "corpora/conll2000": _UNSTATED,
    "corpora/brown": "non-commercial use only",
    "corpora/reuters": "Reuters-21578, Distribution 1.0; research use only",
    "corpora/gutenberg": "public domain",
    "corpora/abc": _UNSTATED,
    "corpora/webtext": _UNSTATED,
    "corpora/movie_reviews": "CC BY 4.0, Bo Pang and Lillian Lee",
    "corpora/state_union": "public domain",
    "corpora/inaugural": "public domain",
    "corpora/europarl_raw": _UNSTATED,
    "corpora/wordnet": "WordNet 3.0 licence, (C) Princeton University",
    "corpora/omw-1.4": "one licence per wordnet, each allowing redistribution",
    "corpora/stopwords": _UNSTATED,
    "taggers/universal_tagset": "CC BY-SA 4.0",
}
"""The licence of every NLTK resource that either command uses."""
_KEPT_PARTS = {"corpora/universal_treebanks_v20": ("std/sv/", "README", "LICENSE")}


def cache_dir() -> Path:
    moved = os.environ.get("HDP_CCG_CACHE")
    return Path(moved).expanduser().absolute() if moved else platformdirs.user_cache_path("hdp-ccg")


def nltk_folder(name: str) -> Path:
    """Where the cache keeps NLTK's resource `name`. The folder exists only once it is whole."""
    return cache_dir() / "nltk_data" / name


def nltk_resource(name: str) -> Path:
    """The folder of an NLTK resource such as `corpora/brown`, fetched on first use.

    Once NLTK is imported, the cache goes first on its data path: its readers open nothing else.
    """
    source, target = _source(), nltk_folder(name)
    root = str(nltk_folder(""))
    if target.is_dir() and "nltk" not in sys.modules:
        return target  # Importing NLTK takes over a second.
    import nltk.data

    if not target.is_dir():
        with _locked():
            if not target.is_dir():  # another run may have fetched it while this one waited
                _fetch_nltk(name, source, [Path(path) for path in nltk.data.path if path])
    if root not in nltk.data.path:
        nltk.data.path.insert(0, root)
    return target


def cached_download(url: str, target: Path, sha256: str, licence: str) -> Path:
    """Return `target`, after downloading it from `url` and checking it if it is not there yet."""
    source = _source()
    if target.is_file():
        return target
    try:
        if source not in ("auto", "upstream"):
            raise Unavailable(f"HDP_CCG_SOURCE is {source}, and only upstream has this file")
        with _locked():
            if not target.is_file():
                log.info("Downloading %s (%s).", target.name, licence)
                with _scratch() as scratch:
                    file = download(url, scratch / target.name, f"sha256:{sha256}")
                    _make_folder(target.parent)
                    file.replace(target)
    except Unavailable as cause:
        raise InputError(
            f"Could not get {target.name}: {cause}. Download {url} and save it as {target}, or "
            "name the folder that holds it with --data-dir."
        ) from None
    return target


def _source() -> str:
    source = os.environ.get("HDP_CCG_SOURCE", "").strip().lower() or "auto"
    if source not in SOURCES:
        raise InputError(f"HDP_CCG_SOURCE is '{source}'. Set it to one of {', '.join(SOURCES)}.")
    return source


@contextmanager
def _locked() -> Iterator[None]:
    with errors_named(f"the cache in {cache_dir()} (HDP_CCG_CACHE moves it)", cache_dir()):
        _make_folder(cache_dir())
        with locked(cache_dir() / "data.lock", "fetching data"):
            for leftover in cache_dir().glob("partial-*"):  # from a run that was killed
                shutil.rmtree(leftover, ignore_errors=True)
            yield


@contextmanager
def _scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="partial-", dir=cache_dir()) as folder:
        yield Path(folder)


def _fetch_nltk(name: str, source: str, roots: list[Path]) -> None:
    causes = []
    for root in [nltk_folder(""), *roots]:
        for origin in (root / name, root / f"{name}.zip"):
            try:
                if origin.exists():
                    return _install(origin, name)
            except Unavailable as cause:
                causes.append(str(cause))
    for route, fetch in (("upstream", _from_upstream), ("conda-forge", _from_conda_forge)):
        if source in ("auto", route):
            try:
                return fetch(name)
            except Unavailable as cause:
                causes.append(f"{route}: {cause}")
                if source == "auto" and route == "upstream":
                    log.info("Upstream failed: %s.", cause)
    raise InputError(
        f"Could not get NLTK's {name} ({'; '.join(causes) or 'HDP_CCG_SOURCE is none'}). "
        f"Download {NLTK_URL}/packages/{name}.zip and save it as {nltk_folder(name)}.zip, or set "
        "NLTK_DATA to a folder that has it."
    )


def _from_upstream(name: str) -> None:
    log.info("Downloading NLTK's %s (%s).", name, NLTK_LICENCES.get(name, _UNSTATED))
    with _scratch() as scratch:
        # NLTK revises its packages in place, so the checksum comes from its index.
        index = download(f"{NLTK_URL}/index.xml", scratch / "index.xml", None)
        try:
            package = ElementTree.parse(index).find(f".//package[@id='{Path(name).name}']")
        except ElementTree.ParseError:
            package = None
        if package is None:
            raise Unavailable("NLTK's index does not list it")
        url, checksum = f"{NLTK_URL}/packages/{name}.zip", f"md5:{package.get('checksum')}"
        _install(download(url, scratch / "package.zip", checksum), name)


def _from_conda_forge(name: str) -> None:
    program = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    if program is None:
        raise Unavailable("none of micromamba, mamba and conda is on PATH")
    log.info(
        "Fetching conda-forge's nltk_data with %s: 500 MB and about three minutes, once. Only "
        "the corpora that hdp-ccg uses are kept; `induce data` lists their licences. %s: %s.",
        Path(program).name,
        name,
        NLTK_LICENCES.get(name, _UNSTATED),
    )
    with _scratch() as scratch:
        options = ["--yes", "--quiet", "--no-deps", "--override-channels", "-c", "conda-forge"]
        done = subprocess.run(
            [program, "create", *options, "--prefix", str(scratch / "env"), "nltk_data"],
            env=os.environ | {"CONDA_PKGS_DIRS": str(scratch / "packages")},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
        )
        if done.returncode:
            last = (done.stderr.strip().splitlines() or ["no message"])[-1].strip()
            raise Unavailable(f"{Path(program).name} failed: {last}")
        roots = [*scratch.glob("env/nltk_data"), *scratch.glob("env/*/nltk_data")]
        for wanted in {name, *NLTK_LICENCES}:
            for root in roots:
                if (root / wanted).is_dir() and not nltk_folder(wanted).is_dir():
                    _install(root / wanted, wanted)
    if not nltk_folder(name).is_dir():
        raise Unavailable("its nltk_data does not have it")


def _install(origin: Path, name: str) -> None:
    """Copy a folder or a zip into the cache, in one step.

    NLTK refuses files that are hard-linked or group-writable, as conda's are, so every file is
    written anew with plain rights.
    """
    with _scratch() as scratch:
        try:
            if origin.is_file():
                with zipfile.ZipFile(origin) as archive:
                    archive.extractall(scratch / "unzipped")
        except (zipfile.BadZipFile, zlib.error, EOFError):
            raise Unavailable(f"{origin} is damaged") from None
        folder = scratch / "unzipped" / Path(name).name if origin.is_file() else origin
        for file in folder.rglob("*"):
            part = PurePosixPath(*file.relative_to(folder).parts)
            if file.is_file() and str(part).startswith(_KEPT_PARTS.get(name, "")):
                copy = scratch / "copy" / part
                _make_folder(copy.parent)
                shutil.copyfile(file, copy).chmod(0o644)
        if not (scratch / "copy").is_dir():
            raise Unavailable(f"{origin} does not hold it")
        _make_folder(nltk_folder(name).parent)
        (scratch / "copy").rename(nltk_folder(name))


def _make_folder(folder: Path) -> None:
    """Make `folder` and its parents, none of them group-writable whatever the umask."""
    if not folder.is_dir():
        _make_folder(folder.parent)
        folder.mkdir(mode=0o755, exist_ok=True)
