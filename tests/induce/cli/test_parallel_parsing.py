"""`induce parse` gives the same bytes whatever does the work: processes, or Dask on loopback."""

import logging
import os
import signal
from pathlib import Path

import pytest
from distributed import LocalCluster

from induce.run.parse_job import ParseJob

TOY = Path(__file__).parents[2] / "fixtures" / "toy.conllu"


@pytest.fixture(scope="module")
def taught(induce, tmp_path_factory):
    folder = tmp_path_factory.mktemp("taught")
    induce("--train", TOY, "--trees", TOY, "--out", folder / "run")
    return folder / "run"


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    monkeypatch.setattr("induce.grammar.pipeline.BLOCK_WORDS", 60)


@pytest.fixture
def dies_once(monkeypatch, tmp_path):
    """The first worker to get a block is killed."""
    mark = tmp_path / "died"

    class Mortal:
        def __init__(self, job):
            self.job = job

        def __call__(self, task):
            if not mark.exists():
                mark.touch()
                os.kill(os.getpid(), signal.SIGKILL)
            return self.job(task)

    from induce.run.parse_job import map_in_order

    def mortally(job: ParseJob, *arguments, **options):
        return map_in_order(Mortal(job), *arguments, **options)

    return lambda: monkeypatch.setattr("induce.run.parse_job.map_in_order", mortally) or mark


@pytest.mark.parametrize("format", ["conllu", "gb4e", pytest.param("json", marks=pytest.mark.slow)])
def test_two_processes_write_what_one_does(induce, taught, format):
    one, two = (induce("parse", taught, TOY, TOY, "--format", format, "--jobs", n) for n in (1, 2))
    assert one.out == two.out and one.err == two.err and "cookies" in one.out


def test_names_stay_unique_across_blocks(induce, taught):
    lines = induce("parse", taught, TOY, TOY, "--jobs", 1).out.splitlines()
    names = [line for line in lines if line.startswith("# sent_id")]
    assert len(set(names)) == len(names) == lines.count("")


def test_a_later_block_spells_a_tag_as_the_first_did(induce, tmp_path):
    def sentence(tags):
        rows = zip(("dogs", "bark"), tags, strict=True)
        return "".join(f"{n}\t{w}\t_\t{t}\t_\t_\t_\t_\t_\t_\n" for n, (w, t) in enumerate(rows, 1))

    train, text = tmp_path / "train.conllu", tmp_path / "text.conllu"
    train.write_text((sentence(["n", "v"]) + "\n") * 40)
    text.write_text(train.read_text() + sentence("__"))
    induce("--train", train, "--out", tmp_path / "run")
    last = induce("parse", tmp_path / "run", text, "--jobs", 1).out.strip().splitlines()[-1]
    assert last.split("\t")[3:5] == ["VERB", "v"]


def test_a_dead_process_is_reported_and_leaves_no_file(induce, taught, dies_once, tmp_path):
    dies_once()
    printed = induce("parse", taught, TOY, "--jobs", 2, "--out", tmp_path / "out", status=2)
    assert "worker process died" in printed.err and not (tmp_path / "out").exists()


@pytest.mark.slow
def test_a_cluster_writes_the_same_though_a_worker_dies(induce, taught, dies_once):
    alone = induce("parse", taught, TOY, "--jobs", 1).out
    options = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": logging.CRITICAL}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster:
        mark = dies_once()
        assert induce("parse", taught, TOY, "--scheduler", cluster.scheduler_address).out == alone
    assert mark.exists()


def test_no_jobs_is_refused(induce, taught):
    assert "at least 1" in induce("parse", taught, TOY, "--jobs", 0, status=2).err
