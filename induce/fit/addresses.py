"""Where a process of a cluster can be reached. Debian maps a host's own name to 127.0.1.1."""

import ipaddress
import logging
import os
import socket

log = logging.getLogger("induce")

BIND_VARIABLE = "JAX_COORDINATOR_BIND_ADDRESS"


def bind_address(coordinator: str) -> str:
    """Where rank 0 listens: at `coordinator` alone, not on every interface as in JAX's default."""
    return os.environ.get(BIND_VARIABLE, "").strip() or coordinator


def own_coordinator(coordinator: str) -> str:
    """The address at which rank 0 finds its own service, with a warning if no other host can."""
    bound = bind_address(coordinator)
    address = coordinator if _host(bound) in ("::", "0.0.0.0") else bound
    host, found = _host(address), _resolved(_host(address))
    if found and _is_loopback(found) and host.lower() not in (found, "localhost"):
        log.warning(
            "On this host %s is %s, which other hosts cannot reach. If there are any, give this "
            "host's network address in HDP_CCG_COORDINATOR, or set %s to ADDRESS:PORT.",
            *(host, found, BIND_VARIABLE),
        )
    return address


def announce_route(coordinator: str) -> None:
    """Have the CPUs' collectives listen on the interface that leads to `coordinator`.

    Gloo listens at the host's own name, and JAX has no setting for that. So where the name leads
    nowhere, and only there, this goes through JAX's private modules.
    """
    route, named = _route_to(coordinator), _resolved(socket.gethostname())
    if route is None or _is_loopback(route) or (named and not _is_loopback(named)):
        return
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
