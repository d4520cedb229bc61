"""Two hosts whose own names are 127.0.1.1, as on Debian."""

import os
import shutil
import signal
import socket
import subprocess
import sys

import pytest

from induce.fit.addresses import BIND_VARIABLE, bind_address, own_coordinator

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


def can_make_hosts():
    probe = ["unshare", "-rnmu", "ip", "link", "add", "type", "veth"]
    return shutil.which("unshare") and subprocess.run(probe, capture_output=True).returncode == 0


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
    if not can_make_hosts():
        pytest.skip("needs unshare, ip and the right to make namespaces")
    command = [sys.executable, "-m", "induce", "--train", toy, "--iterations", "3"]
    own = {name: value for name, value in os.environ.items() if "_proxy" not in name.lower()}
    with subprocess.Popen(
        ["unshare", "-rnmu", "bash", "-c", NETWORK, "first", *command],
        cwd=tmp_path,
        env=own | variables | {"HDP_CCG_PROCESSES": "2"},
        stdout=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as hosts:
        try:
            printed = hosts.communicate(timeout=300)[0]
        except subprocess.TimeoutExpired:
            os.killpg(hosts.pid, signal.SIGKILL)
            raise
    assert hosts.returncode == 0 and printed.startswith("Lexicon")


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
    assert (bind_address(coordinator), own_coordinator(coordinator)) == (bound, reached)
    assert ("first is 127.0.1.1" in caplog.text) == warns
