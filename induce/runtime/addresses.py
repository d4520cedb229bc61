"""Where a process of a cluster can be reached. Debian maps a host's own name to 127.0.1.1."""

import ipaddress
import logging
import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from induce.system.errors import InputError

log = logging.getLogger("induce")

BIND_VARIABLE = "JAX_COORDINATOR_BIND_ADDRESS"
NCCL_VARIABLE = "NCCL_SOCKET_IFNAME"
_EVERY_INTERFACE = ("::", "0.0.0.0")
UNCHECKED_JAX = 0, 13
"""The first version of JAX that is not known to have the private modules that bind Gloo."""


def bind_address(coordinator: str) -> str:
    """Where rank 0 listens: at `coordinator` alone, not on every interface as in JAX's default."""
    return os.environ.get(BIND_VARIABLE, "").strip() or coordinator


def address_for_rank_0(coordinator: str) -> str:
    """The address at which rank 0 finds its own service, with a warning if no other host can."""
    bound = bind_address(coordinator)
    address = coordinator if _host(bound) in _EVERY_INTERFACE else bound
    host, resolved = _host(address), _resolved(_host(address))
    if resolved and _is_loopback(resolved) and host.lower() not in (resolved, "localhost"):
        log.warning(
            "On this host %s is %s, which other hosts cannot reach. If there are any, give this "
            "host's network address in HDP_CCG_COORDINATOR, or set %s to ADDRESS:PORT.",
            *(host, resolved, BIND_VARIABLE),
        )
    return address


def stays_on_loopback(coordinator: str) -> bool:
    """Whether the user named no address that another host could reach."""
    resolved = (_resolved(_host(address)) for address in (coordinator, bind_address(coordinator)))
    return all(address is not None and _is_loopback(address) for address in resolved)


@contextmanager
def nccl_on_loopback() -> Iterator[None]:
    """Keep NCCL, which joins GPUs, on loopback. It would use the network even within one host."""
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

    if jax.config.values["jax_cpu_collectives_implementation"] != "gloo":
        return
    if jax.__version_info__ >= UNCHECKED_JAX:
        raise InputError(
            f"Under JAX {jax.__version__}, hdp-ccg cannot choose where a cluster listens. Run "
            "pip install 'jax<{}.{}' on every host, or upgrade hdp-ccg.".format(*UNCHECKED_JAX)
        )
    from jax._src import distributed, lib, xla_bridge

    gloo = lib._jax.make_gloo_tcp_collectives(distributed.global_state.client, hostname=route)
    make_client = partial(xla_bridge.make_cpu_client, gloo)
    xla_bridge.register_backend_factory("cpu", make_client, fail_quietly=False)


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
    """This host's address on its route to `coordinator`. A datagram `connect` sends nothing."""
    host, port = _host(coordinator), coordinator.rpartition(":")[2]
    try:
        family, kind, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_DGRAM)[0]
        with socket.socket(family, kind) as probe:
            probe.connect(address)
            return probe.getsockname()[0]
    except OSError:
        return None
