"""No command destroys its input, and no kill or failed write loses the training."""

import errno
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from induce import Grammar


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


@pytest.mark.parametrize(
    "command",
    [
        "parse run gold.conllu --out gold.conllu",
        "parse run gold.conllu --out link",
        "parse run . --out gold.conllu",
        "parse run gold.conllu --out run/grammar.npz",
        "parse run/grammar.npz gold.conllu --out run/grammar.npz",
        "lexicon run --out run/grammar.npz",
        "lexicon run --format nltk --corpus gold.conllu --out run/../gold.conllu",
        "sample run/grammar.npz --out run/grammar.npz",
        "--train run/predictions.conllu --out run",
        "--train gold.conllu --test run/predictions.conllu --out run",
        "--train gold.conllu --constraints run/report.html --out run",
        "--train gold.conllu --tag-map run/metrics.json --out run",
    ],
)
def test_an_output_that_is_an_input_is_refused(
    induce, toy, toy_run, tmp_path, monkeypatch, command
):
    monkeypatch.chdir(tmp_path)
    run = shutil.copytree(toy_run, tmp_path / "run")
    Path("link").symlink_to(shutil.copy(toy, "gold.conllu"))
    before = contents(tmp_path), contents(run)
    assert "is also an input" in induce(*command.split(), status=2).err
    assert (contents(tmp_path), contents(run)) == before


def test_a_run_in_its_own_corpus_folder_can_be_repeated(induce, toy, toy_run, tmp_path):
    run = shutil.copytree(toy_run, tmp_path / "run")
    shutil.copy(toy, tmp_path)
    induce("--train", tmp_path, "--out", run)
    assert contents(run)["grammar.npz"] == contents(toy_run)["grammar.npz"]


def test_a_full_disk_after_training_keeps_the_grammar(induce, toy, toy_run, tmp_path):
    from induce.run import experiment as run

    def full(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    shutil.copytree(toy_run, tmp_path, dirs_exist_ok=True)
    command = ("--train", toy, "--test", toy, "--out", tmp_path)
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(run.FORMATS, "conllu", full)
        patch.setattr("induce.cli.command._discard_output", lambda: None)
        assert "No space left" in induce(*command, status=2).err
    assert set(contents(tmp_path)) == {"grammar.npz", "checkpoint.npz"}
    assert "Resuming" in induce(*command).err
    assert contents(tmp_path) == contents(toy_run)


KILLED = """
import os, pathlib, signal
from induce.cli import main
from induce.inference.checkpoint import Checkpoint
from induce.scoring.tally import Tally

def kill(owner, name, when):
    proper = getattr(owner, name)
    setattr(owner, name, lambda *args, **more: (
        os.kill(os.getpid(), signal.SIGKILL) if when(*args) else proper(*args, **more)
    ))

kill({})
main()
"""
PLACING = "pathlib.Path, 'replace', lambda partial, target: target.name == '{}'"
PHASES = {
    "training": "Checkpoint, 'save', lambda self, done, *_: done > 2",
    "saving": PLACING.format("grammar.npz"),
    "parsing": "Tally, 'add', lambda self, parse: self.sentences == 20",
    "writing": PLACING.format("predictions.conllu"),
    "reporting": PLACING.format("report.html"),
}


@pytest.mark.slow
@pytest.mark.parametrize("phase", PHASES)
def test_a_kill_in_any_phase_loses_no_training(induce, toy, toy_run, tmp_path, phase):
    command = ("--train", toy, "--test", toy, "--out", tmp_path)
    script = [sys.executable, "-c", KILLED.format(PHASES[phase]), *command]
    done = subprocess.run(script, capture_output=True, text=True)
    assert done.returncode == -signal.SIGKILL, done.stderr
    if phase not in ("training", "saving"):
        assert Grammar.load(tmp_path).elbo == Grammar.load(toy_run).elbo
    if phase == "parsing":
        assert set(contents(tmp_path)) == {"grammar.npz", "checkpoint.npz"}
    assert "Resuming" in induce(*command).err
    assert contents(tmp_path) == contents(toy_run)
