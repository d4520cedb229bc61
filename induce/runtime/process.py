"""Tune the interpreter for our commands. A program that imports us keeps its own settings."""

import atexit
import ctypes
import gc
import platform
import sys

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
_KEPT_BYTES = 32 << 20


def tune() -> None:
    gc.set_threshold(200_000)  # A run makes millions of small objects, and hardly any cycles.
    atexit.register(gc.freeze)  # This spares the last collection.
    sys.setswitchinterval(0.0005)  # Compiled code on other threads waits this long for Python.
    if sys.platform == "linux" and platform.libc_ver()[0] == "glibc":
        # It would hand every freed array back to the system, and then fault the pages in again.
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_MMAP_THRESHOLD, _KEPT_BYTES)
        mallopt(_M_TRIM_THRESHOLD, 2 * _KEPT_BYTES)
