"""Who may use a file: handing its rights to its replacement, and telling who can change it."""

import contextlib
import os
import stat
import sys
from pathlib import Path
from typing import NamedTuple

_ACCESS_LIST = "system.posix_acl_access"
_OTHERS_WRITE = stat.S_IWGRP | stat.S_IWOTH


class Rights(NamedTuple):
    owner: int
    group: int
    mode: int
    access_list: bytes | None
    """Linux's ACL, where the file has one. The group's bits of `mode` are then its mask."""


def read_rights(path: Path) -> Rights | None:
    """Read a file's rights; None if it is missing, and on Windows, where its folder sets them."""
    if sys.platform == "win32" or not os.path.exists(path):
        return None
    status, access_list = path.stat(), None
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            access_list = os.getxattr(path, _ACCESS_LIST)
    return Rights(status.st_uid, status.st_gid, status.st_mode & 0o777, access_list)


def give_rights(descriptor: int, rights: Rights) -> None:
    """Give `rights` to an open file of mode 0600. Where one cannot be given, nobody gains by it."""
    with contextlib.suppress(OSError):
        os.fchown(descriptor, -1, rights.group)
    mode, access_list = rights.mode, rights.access_list
    if os.fstat(descriptor).st_gid != rights.group:
        # People move between "group" and "others", so both get only what both had.
        common = 0 if access_list else mode & (mode >> 3) & 0o7
        mode, access_list = (mode & 0o700) | (common << 3) | common, None
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            os.removexattr(descriptor, _ACCESS_LIST)  # inherited from the folder
    # Some disks, such as FAT, have no modes, and only root may give a file away.
    with contextlib.suppress(OSError):
        if sys.platform == "linux" and access_list:
            os.setxattr(descriptor, _ACCESS_LIST, access_list)
        os.fchmod(descriptor, mode)
        os.fchown(descriptor, rights.owner, -1)


def is_private(path: Path) -> bool:
    """Whether `path` is this user's, is no link, and can be written by nobody else.

    Windows has no owners or modes to read, so there only links are told apart.
    """
    status = path.lstat()
    if not (stat.S_ISDIR(status.st_mode) or stat.S_ISREG(status.st_mode)):
        return False
    if sys.platform == "win32":
        return True
    return status.st_uid == os.geteuid() and not status.st_mode & _OTHERS_WRITE


def make_guarded_folder(folder: Path) -> bool:
    """Make `folder` and return True, unless another user could put something else at that path.

    Every folder and link on the way must belong to this user or to root. A folder that others can
    write passes only if it is sticky, as /tmp is, for then they cannot move what is not theirs.
    Nothing is made below a step that fails.
    """
    for step in (*reversed(folder.parents), folder):
        if not os.path.lexists(step):
            step.mkdir(mode=0o700 if step == folder else 0o755, exist_ok=True)
        if not _is_guarded(step):
            return False
    return True


def _is_guarded(step: Path) -> bool:
    if sys.platform == "win32":
        return True
    status = step.lstat()
    if status.st_uid not in (0, os.geteuid()):
        return False
    if stat.S_ISLNK(status.st_mode):
        step.stat()  # raises if the link leads nowhere, or in a circle
        target = step.parent / step.readlink()
        return all(map(_is_guarded, (*reversed(target.parents), target)))
    return not status.st_mode & _OTHERS_WRITE or bool(status.st_mode & stat.S_ISVTX)
