"""Real worker processes: joblib's, and a Dask cluster on loopback."""

import logging
import os
import pickle
import signal
import subprocess
import sys
from pathlib import Path

import dask
import numpy as np
import pytest
from distributed import LocalCluster

from entail import Space, build_space
from entail.building import build
from entail.building.shard import Shard
from entail.text import reading
from induce import InputError
from induce.runtime.workers import check_scheduler, map_in_order


@pytest.fixture(autouse=True)
def small_shards(monkeypatch):
    monkeypatch.setattr(reading, "PIECE_WORDS", 70)


@pytest.fixture
def die_once(monkeypatch, tmp_path):
    """The worker that meets the last shard first is killed."""
    analyser, mark = build._Analyser, tmp_path / "died"

    class Mortal(analyser):
        def __call__(self, task):
            if "fade" in task[1].content[-1].words and not mark.exists():
                mark.touch()
                os.kill(os.getpid(), signal.SIGKILL)
            return analyser.__call__(self, task)

    monkeypatch.setattr(build, "_Analyser", Mortal)
    return mark


@pytest.fixture(scope="module")
def cluster():
    options = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": logging.CRITICAL}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as running:
        yield running.scheduler_address


def test_two_processes_count_like_one(corpus, space, same_space):
    same_space(build_space(corpus, min_count=1, jobs=2), space)


def test_a_dead_process_stops_the_build_and_it_resumes(
    corpus, space, same_space, die_once, tmp_path, caplog
):
    out = tmp_path / "out"
    with pytest.raises(InputError, match=r"worker process died.*resume"):
        build_space(corpus, out, min_count=1, jobs=2)
    assert not (out / "space.npz").exists()
    with caplog.at_level(logging.INFO):
        build_space(corpus, out, min_count=1, jobs=1)
    assert "Reused" in caplog.text
    same_space(Space.load(out), space)


@pytest.mark.slow
def test_a_cluster_counts_like_one_process_though_a_worker_dies(
    corpus, space, same_space, cluster, die_once
):
    same_space(build_space(corpus, min_count=1, scheduler=cluster), space)
    assert die_once.exists()


def test_a_cluster_works_in_other_processes_and_keeps_the_order(cluster):
    results = list(map_in_order(lambda n: (n, os.getpid()), range(20), 1, cluster))
    assert [n for n, _ in results] == list(range(20))
    assert os.getpid() not in {pid for _, pid in results}


def test_a_bad_address_is_named():
    with pytest.raises(InputError, match="no Dask scheduler at nonsense://"):
        list(map_in_order(abs, [1], 1, "nonsense://"))


# `check_scheduler` reads only the address and Dask's settings: it opens no connection.
@pytest.mark.parametrize("address", ["tcp://first.invalid:8786", "192.0.2.1:8786", "tcp://:8786"])
def test_another_host_needs_tls_unless_dask_is_told_otherwise(address):
    with pytest.raises(InputError, match="has no TLS"):
        check_scheduler(address)
    with dask.config.set({"distributed.comm.require-encryption": False}):
        check_scheduler(address)


@pytest.mark.parametrize("address", ["tcp://127.0.0.1:8786", "localhost:8786", "tcp://[::1]:8786"])
def test_loopback_needs_no_tls_unless_dask_is_told_otherwise(address):
    check_scheduler(address)
    with (
        dask.config.set({"distributed.comm.require-encryption": True}),
        pytest.raises(InputError, match="has no TLS"),
    ):
        check_scheduler(address)


def test_missing_certificates_are_named(tmp_path):
    with pytest.raises(InputError, match="needs certificates"):
        check_scheduler("tls://127.0.0.1:8786")
    files = {f"distributed.comm.tls.{k}": str(tmp_path / "no") for k in ("ca-file", "client.cert")}
    with dask.config.set(files), pytest.raises(InputError, match="TLS files cannot be used"):
        check_scheduler("tls://127.0.0.1:8786")


def test_workers_import_nothing_from_the_working_folder(tmp_path):
    (tmp_path / "shared").mkdir()
    (tmp_path / "shared" / "joblib.py").write_text("open('ran', 'w').close()")
    (tmp_path / "script.py").write_text(
        "from induce.runtime.workers import map_in_order\n"
        "assert list(map_in_order(abs, [-1, -2], 2, None)) == [1, 2]"
    )
    subprocess.run([sys.executable, tmp_path / "script.py"], cwd=tmp_path / "shared", check=True)
    assert not (tmp_path / "shared" / "ran").exists()


def test_a_saved_shard_runs_no_code(tmp_path):
    class Payload:
        def __reduce__(self):
            return Path.touch, (tmp_path / "ran",)

    (tmp_path / "pickle.npz").write_bytes(pickle.dumps(Payload()))
    np.savez(tmp_path / "objects.npz", readings=np.array([Payload()]))
    for name in ("pickle.npz", "objects.npz"):
        with pytest.raises(InputError, match=f"{name} is a damaged shard"):
            Shard.load(tmp_path / name)
    assert not (tmp_path / "ran").exists()
