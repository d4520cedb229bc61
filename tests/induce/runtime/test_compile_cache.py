"""Compiled code comes only from a folder that no other user can write."""

import os
import shutil
import subprocess
import sys

import pytest

from induce.runtime import compile_cache

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="platform: needs Linux's folders")
STRANGER = 54321


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """`HDP_CCG_CACHE`, with an entry of compiled code in it."""
    cache = tmp_path / "above" / "cache"
    for folder in (cache.parent, cache, cache / "compiled"):
        folder.mkdir(0o755)
    (cache / "compiled" / "entry").touch(0o644)
    monkeypatch.setenv("HDP_CCG_CACHE", str(cache))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "home"))
    return cache


@pytest.fixture
def fallback(tmp_path):
    return tmp_path / "home" / "hdp-ccg-compiled"


def open_up(path, how):
    if how != "owner":
        path.chmod(path.stat().st_mode | {"group": 0o020, "others": 0o002}[how])
    elif os.geteuid() == 0:
        os.lchown(path, STRANGER, -1)
    else:
        pytest.skip("platform: only root can give a file away")


def test_a_private_folder_is_used_and_closed(cache):
    cache.parent.chmod(0o1777)
    assert compile_cache.prepare_folder() == cache / "compiled"
    assert (cache / "compiled").stat().st_mode & 0o777 == 0o700
    assert (cache / "compiled" / "entry").exists()


@pytest.mark.parametrize("how", ["group", "others", "owner"])
@pytest.mark.parametrize("where", ["compiled", ".", ".."])
def test_a_folder_that_others_can_change_is_left_alone(cache, fallback, where, how):
    open_up(cache / where, how)
    assert compile_cache.prepare_folder() == fallback
    assert fallback.stat().st_mode & 0o777 == 0o700
    assert os.listdir(cache / "compiled") == ["entry"]
    assert not compile_cache.is_safe(cache / "compiled")


def test_a_sticky_folder_of_code_is_not_private(cache, fallback):
    (cache / "compiled").chmod(0o1777)
    assert compile_cache.prepare_folder() == fallback


@pytest.mark.parametrize("how", ["group", "others", "owner", "link", "folder"])
def test_an_entry_that_others_can_change_is_removed(cache, tmp_path, how):
    entry = cache / "compiled" / "foreign"
    elsewhere = shutil.copy(cache / "compiled" / "entry", tmp_path)
    if how == "link":
        entry.symlink_to(elsewhere)
    elif how == "folder":
        entry.mkdir()
        shutil.copy(elsewhere, entry)
        open_up(entry, "others")
    else:
        shutil.copy(elsewhere, entry)
        open_up(entry, how)
    assert not compile_cache.is_safe(cache / "compiled")
    assert compile_cache.prepare_folder() == cache / "compiled"
    assert os.listdir(cache / "compiled") == ["entry"]
    assert os.path.exists(elsewhere) and compile_cache.is_safe(cache / "compiled")


@pytest.mark.parametrize("fault", [None, "target", "holder", "link", "circle"])
def test_a_link_is_followed_only_if_nobody_can_turn_it(
    cache, fallback, tmp_path, monkeypatch, fault
):
    link = tmp_path / "holder" / "link"
    link.parent.mkdir(0o755)
    link.symlink_to("link" if fault == "circle" else "../above/cache")
    monkeypatch.setenv("HDP_CCG_CACHE", str(link))
    if fault == "link":
        open_up(link, "owner")
    elif fault in ("target", "holder"):
        open_up(cache.parent if fault == "target" else link.parent, "others")
    assert compile_cache.prepare_folder() == (fallback if fault else cache / "compiled")


def test_without_a_private_place_there_is_no_cache(cache, tmp_path, caplog):
    caplog.set_level("INFO", "induce")
    open_up(tmp_path, "others")
    assert compile_cache.prepare_folder() is None
    assert "Compiled code is not kept" in caplog.text and not (tmp_path / "home").exists()


@pytest.mark.parametrize("platform", ["darwin", "win32"])
def test_other_systems_keep_code_in_the_users_own_cache(cache, tmp_path, monkeypatch, platform):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        if platform == "win32":
            patch.delattr(os, "geteuid")
        folder = compile_cache.prepare_folder()
    assert folder == tmp_path / "home" / "hdp-ccg" / "compiled"


def test_past_its_limit_the_cache_drops_what_was_used_longest_ago(cache, monkeypatch):
    folder = cache / "compiled"
    for name, read_and_written in {"new": (3, 3), "used": (4, 1), "entry": (2, 2)}.items():
        (folder / name).touch(0o644)
        (folder / name).write_bytes(bytes(100))
        os.utime(folder / name, read_and_written)
    monkeypatch.setattr(compile_cache, "MAX_BYTES", 250)
    compile_cache.prepare_folder()
    assert set(os.listdir(folder)) == {"new", "used"}


PROGRAM = """
import os, jax, numpy, induce
os.umask(0o002)
induce.configure()
from induce.runtime.programs import Program

def double(x):
    print("traced")
    return 2 * x

jax.monitoring.register_event_listener(lambda name, **_: "cache_hits" in name and print("hit"))
assert Program(double)(numpy.ones(1)) == 2
"""


@pytest.fixture
def compiles(tmp_path):
    """Run a program. "traced" shows that our entry was not loaded, and "hit" that JAX's was."""
    (tmp_path / "program.py").write_text(PROGRAM)

    def run(**variables):
        variables |= {"JAX_PERSISTENT_CACHE_MIN_COMPILE_TIME_SECS": "0"}
        command = [sys.executable, tmp_path / "program.py"]
        done = subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    return run


@pytest.mark.slow
def test_no_entry_is_loaded_once_others_could_write_it(cache, compiles):
    assert [compiles(), compiles()] == ["traced", ""]
    for entry in (cache / "compiled").iterdir():
        open_up(entry, "others")
    assert compiles() == "traced"
    open_up(cache, "group")
    assert [compiles(), compiles()] == ["traced", ""]


@pytest.mark.slow
def test_jaxs_own_variable_is_followed_only_to_a_private_folder(cache, compiles, tmp_path):
    chosen = {"JAX_COMPILATION_CACHE_DIR": str(tmp_path / "chosen")}
    compiles(**chosen)
    for entry in (tmp_path / "chosen").iterdir():
        entry.chmod(0o644)
    assert compiles(**chosen).split() == ["traced", "hit"]
    open_up(tmp_path / "chosen", "others")
    assert compiles(**chosen) == "traced"
