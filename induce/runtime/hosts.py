"""Training over several processes or hosts, which find each other through the environment."""

import atexit
import logging
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import NamedTuple

from induce.runtime import addresses, cluster_tls, jax_setup
from induce.system.errors import InputError

log = logging.getLogger("induce")

VARIABLES = ("HDP_CCG_COORDINATOR", "HDP_CCG_PROCESSES", "HDP_CCG_RANK")


class Membership(NamedTuple):
    """This process's place in the cluster. Rank 0 listens at `coordinator`."""

    coordinator: str
    processes: int
    rank: int


def membership() -> Membership | None:
    """Read this process's place in the cluster from the environment; None if it is in none."""
    address, processes, rank = (os.environ.get(name, "").strip() for name in VARIABLES)
    if not (address or processes or rank):
        return None
    port = re.fullmatch(r"\S+:([0-9]{1,5})", address)
    if not port or not 0 < int(port[1]) < 2**16:
        raise InputError(
            f"HDP_CCG_COORDINATOR cannot be '{address}'. Set it to HOST:PORT, with the host of "
            "rank 0 and a free port."
        )
    if not (processes.isdecimal() and rank.isdecimal() and int(rank) < int(processes)):
        raise InputError(
            f"HDP_CCG_RANK cannot be '{rank}' with HDP_CCG_PROCESSES '{processes}'. Set the number "
            "of processes, and give each a rank of its own, counting from 0."
        )
    return Membership(address, int(processes), int(rank))


def only_trains() -> bool:
    """Whether this process leaves parsing and output to rank 0."""
    member = membership()
    return member is not None and member.rank > 0


@contextmanager
def joined() -> Iterator[None]:
    """Join the cluster, if there is one, so that `jax.devices()` has those of every process."""
    member = membership()
    if not jax_setup.may_configure.is_set():
        if member:
            log.warning("Training alone. To join the cluster, call induce.configure() first.")
        yield
        return
    import jax  # not at the top: the command line checks its input before it waits for JAX

    if member:
        is_loopback = addresses.stays_on_loopback(member.coordinator)
        cluster_tls.check(is_loopback)
    else:
        # A program that started `jax.distributed` itself has chosen its own interfaces.
        is_loopback = not jax.distributed.is_initialized()
    with (
        addresses.nccl_on_loopback() if is_loopback else nullcontext(),
        _in_cluster(member) if member else nullcontext(),
    ):
        yield


@contextmanager
def _in_cluster(member: Membership) -> Iterator[None]:
    import jax

    coordinator, processes, rank = member
    address = coordinator if rank else addresses.address_for_rank_0(coordinator)
    log.info("Rank %d of %d processes is waiting for the others.", rank, processes)
    # JAX would otherwise take over SIGTERM, and wait for the others before it stopped.
    jax.config.update("jax_enable_preemption_service", False)
    try:
        jax.distributed.initialize(
            *member._replace(coordinator=address),
            cluster_detection_method="deactivate",
            coordinator_bind_address=addresses.bind_address(coordinator),
        )
    except RuntimeError as error:
        cause = str(error).partition("\n")[0].rstrip(".")
        raise InputError(
            f"Could not join the cluster at {coordinator} ({cause}). A process joins once, before "
            "it uses JAX for anything else, and the port must be free."
        ) from None
    try:
        addresses.bind_collectives(address)
        with _output_to_stderr():
            yield
    except BaseException as error:
        # JAX's own exit handler would wait minutes for processes that will never come.
        statuses = {InputError: 2, KeyboardInterrupt: 130}
        atexit.register(os._exit, statuses.get(type(error), 1))
        if isinstance(error, Exception) and re.search("gloo|nccl", str(error), re.IGNORECASE):
            log.debug("%s", error)
            raise SystemExit(
                "Error: another process of the cluster has stopped, or cannot be reached. Start "
                "them all again: with the same --out, training resumes from rank 0's checkpoint."
            ) from None
        raise
    jax.distributed.shutdown()


@contextmanager
def _output_to_stderr() -> Iterator[None]:
    """Send standard output to standard error, since Gloo announces its connections there."""
    sys.stdout.flush()
    saved = os.dup(1)
    os.dup2(2, 1)
    try:
        yield
    finally:
        sys.stdout.flush()
        os.dup2(saved, 1)
        os.close(saved)
