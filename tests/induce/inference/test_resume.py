"""Training that is stopped goes on to the result that it would have had."""

import signal
import subprocess
import sys

import pytest

from induce import Grammar, Settings, induce_grammar, read_corpus
from induce.preferences import Preferences
from induce.preferences.span_bias import SpanBias

# The run stops itself once a step is saved, so that the test does not depend on timing.
STOPS_ITSELF = """
import os, signal, sys
from induce.inference.checkpoint import Checkpoint
from induce.cli import main

number, save = int(sys.argv.pop()), Checkpoint.save

def save_and_stop(self, *state, **options):
    save(self, *state, **options)
    os.kill(os.getpid(), number)

signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
Checkpoint.save = save_and_stop
main()
"""


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def test_from_python(toy, toy_run, tmp_path, caplog):
    def interrupt(done, total):
        if done >= 8:
            raise KeyboardInterrupt

    caplog.set_level("INFO", "induce")
    checkpoint = tmp_path / "checkpoint.npz"
    with pytest.raises(KeyboardInterrupt):
        induce_grammar(read_corpus(toy), checkpoint=checkpoint, progress=interrupt)
    induce_grammar(read_corpus(toy), checkpoint=checkpoint).save(tmp_path / "grammar.npz")
    assert "Resuming" in caplog.text and not checkpoint.exists()
    assert (tmp_path / "grammar.npz").read_bytes() == (toy_run / "grammar.npz").read_bytes()


@pytest.mark.slow
def test_a_checkpoint_is_not_resumed_under_other_span_factors(toy, tmp_path, caplog):
    options = {"checkpoint": tmp_path / "checkpoint.npz", "keep_checkpoint": True}
    for preferences in Preferences(), Preferences(spans=SpanBias()):
        induce_grammar(read_corpus(toy), Settings(iterations=1), preferences=preferences, **options)
    assert "from other data or settings" in caplog.text


def test_a_foreign_checkpoint_outlasts_a_whole_training(toy, toy_run, tmp_path):
    (tmp_path / "checkpoint.npz").write_text("my notes")
    grammar = induce_grammar(read_corpus(toy), checkpoint=tmp_path / "checkpoint.npz")
    assert grammar.elbo == Grammar.load(toy_run).elbo
    assert [path.read_text() for path in tmp_path.iterdir()] == ["my notes"]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="platform: needs POSIX signals")
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGTERM", 143), ("SIGKILL", -9)])
def test_after_a_signal(induce, toy, toy_run, tmp_path, name, status):
    options = ["--train", toy, "--test", toy, "--out", tmp_path]
    (tmp_path / "metrics.json").write_text("old")
    stopped = subprocess.run(
        [sys.executable, "-c", STOPS_ITSELF, *options, str(int(getattr(signal, name)))],
        capture_output=True,
        text=True,
    )
    assert stopped.returncode == status and "Traceback" not in stopped.stderr
    assert files(tmp_path).keys() == {"checkpoint.npz", "metrics.json"}
    assert (tmp_path / "metrics.json").read_text() == "old"

    assert "Resuming" in induce(*options).err
    assert files(tmp_path) == files(toy_run) | {"metrics.kept-1.json": b"old"}
