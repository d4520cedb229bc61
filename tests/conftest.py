"""The two commands in this process, and one toy grammar: each new shape is slow to compile."""

import io
import logging
import shutil
import signal
import subprocess
import sys
import warnings
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

import pytest
from jaxtyping import install_import_hook

from induce import configure

pytest_plugins = ["no_skips"]

# Every call into `models` is checked against its annotations, shapes included.
install_import_hook("models", "beartype.beartype")
configure()
TOY = Path(__file__).parent / "fixtures" / "toy.conllu"


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


def run_command(package, *words, status=0):
    main = import_module(f"{package}.cli").main
    out, err, on_kill = io.StringIO(), io.StringIO(), signal.getsignal(signal.SIGTERM)
    with pytest.MonkeyPatch.context() as patch, warnings.catch_warnings():
        patch.setattr(sys, "argv", [package, *map(str, words)])
        for logger in map(logging.getLogger, ("induce", "entail")):
            for name in ("handlers", "propagate", "level"):
                patch.setattr(logger, name, getattr(logger, name))
        with redirect_stdout(out), redirect_stderr(err), pytest.raises(SystemExit) as stop:
            main()
    signal.signal(signal.SIGTERM, on_kill)
    logger.setLevel(logger.level)  # Only this clears what all loggers have cached of their levels.
    assert stop.value.code == status, err.getvalue()
    return Outcome(stop.value.code, out.getvalue(), err.getvalue())


@pytest.fixture(scope="session")
def induce():
    """`induce("parse", ..., status=0)` checks the exit status, and returns what was printed."""
    return partial(run_command, "induce")


@pytest.fixture(scope="session")
def entail():
    return partial(run_command, "entail")


@pytest.fixture(scope="session")
def toy():
    return TOY


@pytest.fixture(scope="session")
def toy_run(tmp_path_factory):
    """The `--out` folder of a default run on the toy treebank."""
    folder = tmp_path_factory.mktemp("toy")
    run_command("induce", "--train", TOY, "--test", TOY, "--out", folder)
    return folder


@pytest.fixture(scope="session")
def toy_grammar(toy_run):
    from induce import Grammar

    return Grammar.load(toy_run / "grammar.npz")


@pytest.fixture(scope="session")
def certificates(tmp_path_factory):
    """A folder with two unrelated self-signed certificates for 127.0.0.1, and their keys."""
    if not shutil.which("openssl"):
        pytest.skip("needs openssl")
    folder = tmp_path_factory.mktemp("certificates")
    for name in ("ours", "other"):
        command = (
            "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 "
            f"-subj /CN={name} -addext subjectAltName=IP:127.0.0.1 "
            f"-keyout {name}.key -out {name}.pem"
        )
        subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    return folder


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("needs chromium")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program, args=["--disable-quic"])
