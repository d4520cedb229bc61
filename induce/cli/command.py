"""What both command lines do around a command: messages, exit codes and signals."""

import contextlib
import io
import logging
import os
import signal
import sys
import warnings
from collections.abc import Callable, Iterable
from typing import Any, NoReturn, TextIO

from induce.runtime import jax_setup
from induce.system.errors import InputError
from induce.system.write_errors import errors_named, explain

_STANDARD_OUTPUT = "standard output"


class _Messages(logging.Handler):
    """Prints plainly. A warning shows once, though a large corpus is read several times."""

    def __init__(self) -> None:
        super().__init__()
        self.warned: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage()
        if record.levelno >= logging.WARNING:
            if message in self.warned:
                return
            self.warned.add(message)
            message = f"Warning: {message}"
        # Looks up sys.stderr each time, because a progress bar redirects it.
        print(message, file=sys.stderr)


class _NamedOutput:
    """Standard output, with errors that name it."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        with errors_named(_STANDARD_OUTPUT):
            return self._stream.write(text)

    def writelines(self, lines: Iterable[str]) -> None:
        for line in lines:
            self.write(line)

    def flush(self) -> None:
        with errors_named(_STANDARD_OUTPUT):
            self._stream.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def run(app: Callable[[], Any]) -> NoReturn:
    """Run a Typer app. Bad input exits with 2, Ctrl-C with 130, a closed pipe with 141."""
    jax_setup.may_configure.set()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")
    for package in ("induce", "entail"):
        logger = logging.getLogger(package)
        logger.handlers, logger.propagate = [_Messages()], False
        logger.setLevel(logging.INFO)
    warnings.showwarning = lambda message, *_, **__: print(f"Warning: {message}", file=sys.stderr)
    # A kill unwinds like Ctrl-C, so that partial files are removed.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        with contextlib.redirect_stdout(_NamedOutput(sys.stdout or io.StringIO())):
            try:
                app()
            finally:
                sys.stdout.flush()
    except InputError as error:
        _stop(f"Error: {error}", 2)
    except BrokenPipeError:
        _discard_output()
        sys.exit(141)
    except OSError as error:
        if error.filename == _STANDARD_OUTPUT:
            _discard_output()
        _stop(f"Error: {explain(error)}", 2)
    except KeyboardInterrupt:
        _stop("Interrupted.", 130)
    except SystemExit as stop:
        # Typer catches both of these itself, and exits without a word.
        if isinstance(stop.__context__, BrokenPipeError):
            _discard_output()
            sys.exit(141)
        if stop.code == 130:
            _stop("Interrupted.", 130)
        raise
    sys.exit(0)


def _discard_output() -> None:
    """Keep Python's last flush, at exit, from failing again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)


def _stop(message: str, status: int) -> NoReturn:
    print(message, file=sys.stderr)
    sys.exit(status)
