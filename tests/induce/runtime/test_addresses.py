"""Where a cluster listens. Its hosts are network namespaces that the tests make."""

import os
import shutil
import signal
import socket
import subprocess
import sys

import jax
import pytest

from induce import InputError
from induce.runtime import cluster_tls
from induce.runtime.addresses import (
    BIND_VARIABLE,
    address_for_rank_0,
    bind_address,
    bind_collectives,
    stays_on_loopback,
)

# Two hosts whose own names are 127.0.1.1, as on Debian.
# Each host is a network, mount and name space of its own, and a cable joins only these two.
NETWORK = """
set -e
become() {
    printf '127.0.0.1 localhost\\n127.0.1.1 %s\\n10.9.0.1 %s\\n' "$1" "$3" > "hosts-$1"
    mount --bind "hosts-$1" /etc/hosts
    hostname "$1"
    ip address add "$2/24" dev "to-$3"
    ip link set "to-$3" up
    ip link set lo up
}
mkfifo ready plugged
unshare -nmu bash -ec "$(declare -f become)"'
    echo > ready; read < plugged
    become second 10.9.0.2 first
    HDP_CCG_RANK=1 exec "$@"' second "$@" &
read < ready
ip link add name to-second type veth peer name to-first netns $!
become first 10.9.0.1 second
echo > plugged
HDP_CCG_RANK=0 "$@"
wait $!
"""


# The host's name leads to its network address, as on most servers. Rank 0 is on loopback.
ONE_HOST = """
set -e
printf '127.0.0.1 localhost\\n10.9.0.1 first\\n' > hosts
mount --bind hosts /etc/hosts
hostname first
ip link add name cable type veth peer name end
ip address add 10.9.0.1/24 dev cable
for link in lo cable end; do ip link set $link up; done
HDP_CCG_RANK=1 "$@" &
HDP_CCG_RANK=0 "$@"
wait $!
"""
LISTS_SOCKETS = """
import os, subprocess, numpy, induce
induce.configure()
from induce.runtime import hosts
from induce.maths import gather
with hosts.joined():
    gather(numpy.zeros(1))
    listing = subprocess.check_output(["ss", "--listening", "--tcp", "--numeric", "--no-header"])
    gather(numpy.zeros(1))
    assert os.environ["NCCL_SOCKET_IFNAME"] == "lo"
assert "NCCL_SOCKET_IFNAME" not in os.environ
print(listing.decode())
"""


def run_in_namespace(script, command, folder, variables):
    if sys.platform != "linux":
        pytest.skip("platform: only Linux has network namespaces")
    if not all(map(shutil.which, ("unshare", "ip", "ss"))):
        pytest.skip("needs unshare, ip and ss")
    probe = ["unshare", "-rnmu", "ip", "link", "add", "type", "veth"]
    if subprocess.run(probe, capture_output=True).returncode:
        pytest.skip("platform: the kernel does not let this user make a network")
    inherited = {name: value for name, value in os.environ.items() if "_proxy" not in name.lower()}
    with subprocess.Popen(
        ["unshare", "-rnmu", "bash", "-c", script, "first", *command],
        cwd=folder,
        env=inherited | variables | {"HDP_CCG_PROCESSES": "2"},
        stdout=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as hosts:
        try:
            printed = hosts.communicate(timeout=300)[0]
        except subprocess.TimeoutExpired:
            os.killpg(hosts.pid, signal.SIGKILL)
            raise
    assert hosts.returncode == 0
    return printed


@pytest.mark.external
@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_a_cluster_on_loopback_listens_nowhere_else(tmp_path, host):
    command = [sys.executable, "-c", LISTS_SOCKETS]
    variables = {"HDP_CCG_COORDINATOR": f"{host}:8476"}
    lines = run_in_namespace(ONE_HOST, command, tmp_path, variables).splitlines()
    sockets = {line.split()[3] for line in lines if line}
    assert len(sockets) >= 3  # the coordinator, and each rank's collectives
    assert {s.rpartition(":")[0] for s in sockets} <= {"127.0.0.1", "[::1]", "[::ffff:127.0.0.1]"}


@pytest.mark.external
@pytest.mark.parametrize(
    "variables",
    [
        {"HDP_CCG_COORDINATOR": "10.9.0.1:8476"},
        {"HDP_CCG_COORDINATOR": "first:8476", BIND_VARIABLE: "10.9.0.1:8476"},
    ],
    ids=["address", "name"],
)
def test_two_hosts_train_together(toy, tmp_path, variables):
    command = [sys.executable, "-m", "induce", "--train", toy, "--iterations", "3"]
    variables = variables | {cluster_tls.REQUIRED: "false"}
    assert run_in_namespace(NETWORK, command, tmp_path, variables).startswith("Lexicon")


@pytest.mark.parametrize(
    ("coordinator", "override", "bound", "reached", "warns"),
    [
        ("first:1", "", "first:1", "first:1", True),
        ("first:1", "10.9.0.1:1", "10.9.0.1:1", "10.9.0.1:1", False),
        ("first:1", "[::]:1", "[::]:1", "first:1", True),
        ("10.9.0.1:1", "", "10.9.0.1:1", "10.9.0.1:1", False),
        ("127.0.0.1:1", "", "127.0.0.1:1", "127.0.0.1:1", False),
        ("localhost:1", "", "localhost:1", "localhost:1", False),
    ],
)
def test_rank_0_listens_only_where_told_and_says_if_that_is_out_of_reach(
    monkeypatch, caplog, coordinator, override, bound, reached, warns
):
    names = {"first": "127.0.1.1", "localhost": "127.0.0.1"}
    monkeypatch.setattr(socket, "getaddrinfo", lambda h, _: [(0, 0, 0, "", (names.get(h, h), 0))])
    monkeypatch.setenv(BIND_VARIABLE, override)
    assert (bind_address(coordinator), address_for_rank_0(coordinator)) == (bound, reached)
    assert ("first is 127.0.1.1" in caplog.text) == warns
    assert stays_on_loopback(coordinator) == (bound in ("first:1", "127.0.0.1:1", "localhost:1"))


def test_an_unchecked_jax_is_refused_only_where_its_private_modules_are_needed(monkeypatch):
    monkeypatch.setattr(jax, "__version__", "0.13.0")
    monkeypatch.setattr(jax, "__version_info__", (0, 13, 0))
    monkeypatch.setattr("induce.runtime.addresses._route_to", lambda _: "127.0.0.1")
    monkeypatch.setenv(BIND_VARIABLE, "[::]:8476")
    bind_collectives("127.0.0.1:8476")
    monkeypatch.delenv(BIND_VARIABLE)
    with pytest.raises(InputError, match=r"JAX 0\.13\.0.*pip install 'jax<0\.13'"):
        bind_collectives("127.0.0.1:8476")
