"""Where a process of a cluster can be reached. Debian maps a host's own name to 127.0.1.1."""

import ipaddress
import logging
import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager

from induce.system.errors import InputError

log = logging.getLogger("induce")

BIND_VARIABLE = "JAX_COORDINATOR_BIND_ADDRESS"
NCCL_VARIABLE = "NCCL_SOCKET_IFNAME"
_EVERY_INTERFACE = ("::", "0.0.0.0")


def bind_address(coordinator: str) -> str:
    """Where rank 0 listens: at `coordinator` alone, not on every interface as in JAX's default."""
    return os.environ.get(BIND_VARIABLE, "").strip() or coordinator


def own_coordinator(coordinator: str) -> str:
    """The address at which rank 0 finds its own service, with a warning if no other host can."""
    bound = bind_address(coordinator)
    address = coordinator if _host(bound) in _EVERY_INTERFACE else bound
    host, found = _host(address), _resolved(_host(address))
    if found and _is_loopback(found) and host.lower() not in (found, "localhost"):
        log.warning(
            "On this host %s is %s, which other hosts cannot reach. If there are any, give this "
            "host's network address in HDP_CCG_COORDINATOR, or set %s to ADDRESS:PORT.",
            *(host, found, BIND_VARIABLE),
        )
    return address


def stays_on_loopback(coordinator: str) -> bool:
    """Whether the user named no address that another host could reach."""
    found = (_resolved(_host(address)) for address in (coordinator, bind_address(coordinator)))
    return all(address is not None and _is_loopback(address) for address in found)


@contextmanager
def nccl_on_loopback() -> Iterator[None]:
    """NCCL, which joins GPUs, would listen on a network interface even for those of one host."""
    if NCCL_VARIABLE in os.environ:
        yield
        return
    os.environ[NCCL_VARIABLE] = "lo"
    try:
        yield
    finally:
        os.environ.pop(NCCL_VARIABLE, None)


def bind_collectives(coordinator: str) -> None:
    """Have the CPUs' collectives listen on the interface that leads to `coordinator`, and no other.

    Gloo would listen at the host's own name, even in a cluster on loopback. JAX has no setting for
    that, so this goes through its private modules.
    """
    route = _route_to(coordinator)
    if route is None:
        raise InputError(f"This host has no route to {coordinator}. Check HDP_CCG_COORDINATOR.")
    if _is_loopback(route) and _host(bind_address(coordinator)) in _EVERY_INTERFACE:
        return  # other hosts are expected, and the host's name is the best guess at their way here
    import jax
    from jax._src import distributed, xla_bridge
    from jax._src.lib import _jax

    client = distributed.global_state.client
    if client is not None and jax.config.values["jax_cpu_collectives_implementation"] == "gloo":
        gloo = _jax.make_gloo_tcp_collectives(client, hostname=route)
        xla_bridge.register_backend_factory(
            "cpu", lambda: xla_bridge.make_cpu_client(gloo), fail_quietly=False
        )


def _host(address: str) -> str:
    return address.rpartition(":")[0].strip("[]")


def _resolved(host: str) -> str | None:
    try:
        return str(socket.getaddrinfo(host, None)[0][4][0])
    except (OSError, UnicodeError):
        return None


def _is_loopback(address: str) -> bool:
    return ipaddress.ip_address(address).is_loopback


def _route_to(coordinator: str) -> str | None:
    """This host's address on the way there. Connecting a datagram socket sends nothing."""
    host, port = _host(coordinator), coordinator.rpartition(":")[2]
    try:
        family, kind, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_DGRAM)[0]
        with socket.socket(family, kind) as probe:
            probe.connect(address)
            return probe.getsockname()[0]
    except OSError:
        return None
