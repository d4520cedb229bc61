"""A file that is replaced keeps its rights."""

import os
import struct
import sys

import pytest

from induce.system.atomic import atomic_write

pytestmark = pytest.mark.skipif(os.name != "posix", reason="platform: needs POSIX rights")
needs_root = pytest.mark.skipif(
    os.name != "posix" or os.geteuid() != 0, reason="platform: only root can give a file away"
)
STRANGER = 54321


@pytest.fixture
def file(tmp_path):
    (tmp_path / "file").write_text("old")
    umask = os.umask(0o022)
    yield tmp_path / "file"
    os.umask(umask)


def mode_after_writing(path):
    with atomic_write(path) as stream:
        stream.write("new")
    assert path.read_text() == "new"
    return path.stat().st_mode & 0o777


@pytest.mark.parametrize("mode", [0o600, 0o640, 0o666, 0o400, 0o755], ids=oct)
def test_the_mode_is_kept_and_is_never_wider(file, monkeypatch, mode):
    file.chmod(mode)
    created, proper = [], os.open

    def watched(path, *arguments):
        descriptor = proper(path, *arguments)
        if str(path).endswith(".partial"):
            created.append(os.fstat(descriptor).st_mode & 0o777)
        return descriptor

    monkeypatch.setattr(os, "open", watched)
    assert mode_after_writing(file) == mode
    assert created == [mode & 0o600]


def test_a_new_file_follows_the_umask_and_a_link_leads_to_its_file(file):
    assert mode_after_writing(file.with_name("new")) == 0o644
    file.chmod(0o600)
    file.with_name("link").symlink_to(file)
    assert mode_after_writing(file.with_name("link")) == 0o600 and file.read_text() == "new"


@needs_root
def test_owner_and_group_are_kept(file):
    os.chown(file, STRANGER, STRANGER)
    file.chmod(0o640)
    assert mode_after_writing(file) == 0o640
    assert (file.stat().st_uid, file.stat().st_gid) == (STRANGER, STRANGER)


@needs_root
@pytest.mark.parametrize(("old", "new"), [(0o640, 0o600), (0o664, 0o644), (0o604, 0o600)])
def test_where_the_group_cannot_be_kept_nobody_gains(file, monkeypatch, old, new):
    def refuse(*_):
        raise PermissionError

    os.chown(file, -1, STRANGER)
    file.chmod(old)
    monkeypatch.setattr(os, "fchown", refuse)
    assert mode_after_writing(file) == new


@pytest.mark.skipif(sys.platform != "linux", reason="platform: needs Linux's access lists")
def test_an_access_list_is_kept_and_none_is_gained(file):
    # user::rw- user:STRANGER:r-- group::--- mask::r-- other::---
    entries = [(1, 6, -1), (2, 4, STRANGER), (4, 0, -1), (16, 4, -1), (32, 0, -1)]
    access = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)
    file.chmod(0o640)
    try:
        os.setxattr(file.parent, "system.posix_acl_default", access)
    except OSError:
        pytest.skip("platform: this disk has no access lists")
    assert mode_after_writing(file) == 0o640
    assert "system.posix_acl_access" not in os.listxattr(file)
    os.setxattr(file, "system.posix_acl_access", access)
    assert mode_after_writing(file) == 0o640
    assert os.getxattr(file, "system.posix_acl_access") == access
