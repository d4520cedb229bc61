"""The manual's recipe for a Dask cluster, run as it is written, on a free port of loopback."""

import os
import re
import socket
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from entail import Space

pytestmark = pytest.mark.external  # openssl and bash

MANUAL = (Path(__file__).parents[3] / "docs" / "clusters.md").read_text("utf-8")
SECTION = MANUAL.partition("### Dask")[2].partition("\n## ")[0]
MAKE_KEY, SETTINGS, COMMANDS = re.findall(r"```sh\n(.*?)```", SECTION, re.S)


def test_the_recipe_stays_on_loopback_and_admits_only_its_own_key(
    corpus, space, same_space, induce, toy, toy_run, tmp_path
):
    with socket.create_server(("127.0.0.1", 0)) as free:
        settings = SETTINGS.replace(":8786", f":{free.getsockname()[1]}")
    scheduler, worker, parse, build = COMMANDS.replace("auto", "1").splitlines()
    build = build.replace("corpus/", f"{corpus} --min-count 1")

    def start(home, command, **options):
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        env = os.environ | {"HOME": str(tmp_path / home), "PATH": path}
        script = f"{settings}exec {command}" if command != MAKE_KEY else command
        return subprocess.Popen(["bash", "-c", script], cwd=tmp_path, env=env, text=True, **options)

    for home in ("user", "stranger"):
        (tmp_path / home).mkdir()
        assert start(home, MAKE_KEY).wait() == 0
    servers = [start("user", command) for command in (scheduler, worker)]
    try:
        # The first try may come before the scheduler listens.
        assert any(start("user", build).wait() == 0 for _ in range(2))
        same_space(Space.load(tmp_path / "space"), space)
        assert start("user", parse.replace("run big.conllu", f"{toy_run} {toy}")).wait() == 0
        assert (tmp_path / "parsed.conllu").read_text() == induce("parse", toy_run, toy).out

        parents = [psutil.Process(server.pid) for server in servers]
        processes = parents + [child for parent in parents for child in parent.children(True)]
        sockets = [link for process in processes for link in process.net_connections()]
        assert {s.laddr.ip for s in sockets if s.status == psutil.CONN_LISTEN} == {"127.0.0.1"}
        assert (tmp_path / "user" / "dask" / "dask-scratch-space").is_dir()

        # This client trusts the cluster's certificate, but shows one of its own.
        trusting = f"env DASK_DISTRIBUTED__COMM__TLS__CA_FILE={tmp_path}/user/dask/cert.pem {build}"
        stranger = start("stranger", trusting, stderr=subprocess.PIPE)
        assert "same certificates" in stranger.communicate()[1]
        assert stranger.returncode == 2
    finally:
        for server in reversed(servers):
            server.terminate()
            server.wait()
