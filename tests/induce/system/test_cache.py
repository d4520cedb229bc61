"""The cache and its sources, against a server on loopback and a stand-in for micromamba."""

import errno
import hashlib
import io
import os
import sys
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace

import nltk.data
import pytest
from nltk.corpus.reader import PlaintextCorpusReader

from induce import InputError
from induce.corpus.tagsets import UNKNOWN, universal_tags
from induce.readers import treebanks as catalogue
from induce.readers.treebanks import TREEBANKS, load_treebank
from induce.scoring.accuracy import baselines
from induce.system import cache as data

ROW = "1\tiruñeko\t_\tIZE\tIZE_LIB\t_\t0\tROOT\t_\t_\n"
CUT_SHORT = 200
SHARED = Path(__file__).parents[4] / "shared" / "treebanks"
CONDA = f"""#!{sys.executable}
import os, pathlib, sys
prefix = pathlib.Path(sys.argv[sys.argv.index("--prefix") + 1])
for name in ("abc", "brown", "unwanted"):
    file = prefix / "lib" / "nltk_data" / "corpora" / name / "a.txt"
    file.parent.mkdir(parents=True)
    file.write_text("some words")
    file.chmod(0o666)
    os.link(file, prefix / name)
"""


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


BASQUE = zipped({f"conll2007/eus.{part}": ROW.encode("cp1252") for part in ("train", "test")})


@pytest.fixture
def upstream(tmp_path, monkeypatch):
    """An empty cache, no conda, and a server whose `files` stand in for upstream."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.requests.append(self.path)
            fault = server.faults.pop(0) if server.faults else None
            content = server.files.get(self.path, b"")
            self.send_response(fault or (200 if self.path in server.files else 404))
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content[:-1] if fault == CUT_SHORT else content)

        def log_message(self, *_):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    index = f'<a><package id="conll2007" checksum="{hashlib.md5(BASQUE).hexdigest()}"/></a>'
    server.files = {"/index.xml": index.encode(), "/packages/corpora/conll2007.zip": BASQUE}
    server.requests, server.faults = [], []
    monkeypatch.setattr("pooch.core.time", SimpleNamespace(sleep=lambda seconds: None))
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setattr(data, "NLTK_URL", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setattr(catalogue, "UD_URL", data.NLTK_URL)
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path / "nltk_data")])
    monkeypatch.setenv("HDP_CCG_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("HDP_CCG_SOURCE", "auto")
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield server
    server.shutdown()
    server.server_close()


def test_first_runs_at_once_download_once(upstream, caplog):
    caplog.set_level("INFO", "induce")
    with ThreadPoolExecutor(4) as pool:
        treebanks = list(pool.map(load_treebank, ["Basque"] * 4))
    assert {treebank.train[0].words for treebank in treebanks} == {("iruñeko",)}
    assert upstream.requests.count("/packages/corpora/conll2007.zip") == 1
    assert "CC BY-NC-ND" in caplog.text


def test_a_corrupt_download_is_not_kept_and_the_advice_works(upstream, tmp_path):
    upstream.files["/packages/corpora/conll2007.zip"] = BASQUE[:-1]
    with pytest.raises(InputError, match=r"checksum.*Download http.*conll2007\.zip") as error:
        load_treebank("basque")
    assert {path.name for path in (tmp_path / "cache").iterdir()} <= {"data.lock"}
    advised = Path(str(error.value).split("save it as ")[1].split(", or set")[0])
    advised.parent.mkdir(parents=True)
    advised.write_bytes(BASQUE)
    assert load_treebank("basque").heads == "prague"


@pytest.mark.parametrize("faults", [[503], [429, 500, 502], [None, CUT_SHORT, 503]])
def test_a_passing_fault_is_tried_again(upstream, faults):
    upstream.faults = list(faults)
    assert len(load_treebank("basque").test) == 1
    assert len(upstream.requests) == 2 + sum(map(bool, faults))


@pytest.mark.parametrize(
    ("fault", "cause", "requests"),
    [
        (404, "404 Not Found;", 1),
        (403, "403 Forbidden;", 1),
        (429, r"429 Too Many Requests \(try again later\), 4 times", 4),
        (503, r"503 Service Unavailable \(try again later\), 4 times", 4),
        (CUT_SHORT, "cut short, 4 times", 4),
    ],
)
def test_a_lasting_fault_is_named(upstream, fault, cause, requests):
    upstream.faults = [fault] * 10
    with pytest.raises(InputError, match=cause):
        load_treebank("basque")
    assert len(upstream.requests) == requests


@pytest.mark.skipif(bool(find_spec("socks")), reason="PySocks is installed")
def test_a_socks_proxy_without_pysocks_is_named(upstream, monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("all_proxy", f"socks5://me:secret@127.0.0.1:{upstream.server_port}")
    with pytest.raises(InputError, match="pip install pysocks") as error:
        load_treebank("basque")
    assert "checksum" not in str(error.value) and "secret" not in str(error.value)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX rights")
def test_other_users_can_read_the_cache(upstream, tmp_path):
    file = data.cache_dir() / "ud" / "file"
    checksum = hashlib.sha256(upstream.files["/index.xml"]).hexdigest()
    umask = os.umask(0o022)
    try:
        data.cached_download(f"{data.NLTK_URL}/index.xml", file, checksum, "ours")
        load_treebank("basque")
    finally:
        os.umask(umask)
    modes = {(path.is_dir(), path.stat().st_mode & 0o777) for path in data.cache_dir().rglob("*")}
    assert file.is_file() and modes == {(True, 0o755), (False, 0o644)}


def test_a_full_cache_is_named_with_the_way_to_move_it(upstream, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(zipfile.ZipFile, "extractall", full)
    with pytest.raises(OSError, match=r"No space left.*the cache in .*HDP_CCG_CACHE moves it"):
        load_treebank("basque")


def test_nltks_own_zip_is_found_without_a_download(upstream, tmp_path):
    (tmp_path / "nltk_data" / "corpora").mkdir(parents=True)
    (tmp_path / "nltk_data" / "corpora" / "conll2007.zip").write_bytes(BASQUE)
    assert len(load_treebank("basque").test) == 1
    assert not upstream.requests


@pytest.mark.skipif(os.name != "posix", reason="the stand-in is a script")
def test_conda_forge_is_the_fallback_and_gives_files_that_nltk_accepts(upstream, tmp_path):
    (tmp_path / "micromamba").write_text(CONDA)
    (tmp_path / "micromamba").chmod(0o755)
    folder = data.nltk_resource("corpora/abc")
    assert upstream.requests == ["/index.xml"]
    assert sorted(path.name for path in folder.parent.iterdir()) == ["abc", "brown"]
    status = (folder / "a.txt").stat()
    assert (status.st_nlink, status.st_mode & 0o022) == (1, 0)
    assert PlaintextCorpusReader(str(folder), "a.txt").raw() == "some words"


@pytest.mark.parametrize("source", ["none", "conda-forge"])
@pytest.mark.parametrize("name", ["basque", "hebrew"])
def test_other_sources_never_reach_upstream(upstream, monkeypatch, source, name):
    monkeypatch.setenv("HDP_CCG_SOURCE", source)
    with pytest.raises(InputError, match=r"Download http.* and save it as"):
        load_treebank(name)
    assert not upstream.requests


def test_ud_files_are_fetched_at_their_commit_and_checked(upstream, monkeypatch):
    source = TREEBANKS["hebrew"]
    for name in source.checksums:
        upstream.files[f"/UD_Hebrew-HTB/{source.commit}/{name}"] = ROW.encode()
    with pytest.raises(InputError, match="checksum"):
        load_treebank("hebrew")
    checksums = dict.fromkeys(source.checksums, hashlib.sha256(ROW.encode()).hexdigest())
    monkeypatch.setitem(TREEBANKS, "hebrew", replace(source, checksums=checksums))
    assert "he_htb-ud-test.conllu" in load_treebank("hebrew").test[0].place
    assert TREEBANKS["hebrew"].is_cached()


def test_data_dir_needs_no_download(upstream, tmp_path):
    (tmp_path / "UD_Hebrew-HTB").mkdir()
    for part in ("train", "dev", "test"):
        (tmp_path / "UD_Hebrew-HTB" / f"he_htb-ud-{part}.conllu").write_text(ROW, "utf-8")
    treebank = load_treebank("hebrew", tmp_path)
    assert (len(treebank.train), len(treebank.test), upstream.requests) == (2, 1, [])


def test_unknown_names(upstream, monkeypatch):
    with pytest.raises(InputError, match="Did you mean basque"):
        load_treebank("bask")
    monkeypatch.setenv("HDP_CCG_SOURCE", "mirror")
    with pytest.raises(InputError, match="Set it to one of auto"):
        load_treebank("basque")


@pytest.mark.data
@pytest.mark.parametrize(
    ("name", "sentences", "attach_right"),
    [("basque", 580, 34.5), ("swedish", 1219, 28.7), ("english", 1202, 36.2)],
)
def test_real_treebanks(name, sentences, attach_right):
    try:
        TREEBANKS[name].files(None)
    except InputError as error:
        pytest.skip(str(error))
    treebank = load_treebank(name)
    assert len(treebank.test) == sentences
    assert baselines(treebank.test)["attach_right"]["10"] == pytest.approx(attach_right, abs=0.06)
    assert UNKNOWN not in universal_tags(treebank.train + treebank.test).values()


@pytest.mark.data
@pytest.mark.skipif(not SHARED.exists(), reason="needs ../shared")
def test_ud_checksums_match_the_real_files():
    sources = [source for source in TREEBANKS.values() if isinstance(source, catalogue.UdSource)]
    assert len(sources) == 20
    for source in sources:
        for name, sha256 in source.checksums.items():
            [file] = SHARED.parent.glob(f"*treebanks/{source.origin}/{name}")
            assert hashlib.sha256(file.read_bytes()).hexdigest() == sha256
