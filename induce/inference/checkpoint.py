"""Training state on disk, so that an interrupted run goes on to the same result."""

import hashlib
import itertools
import logging
import os
import time
from pathlib import Path
from typing import Any

import jax
import numpy as np

from induce.maths import gather
from induce.system.archive import load_arrays, save_arrays, stored_kind
from induce.system.errors import InputError

log = logging.getLogger("induce")

SECONDS_BETWEEN_SAVES = 2.0
_KIND, _VERSION = "checkpoint", 1


class Checkpoint:
    """A file with the state of the run whose corpus, priors and settings gave `fingerprint`."""

    def __init__(self, path: Path | str | None, fingerprint: str) -> None:
        self._path, self._fingerprint = path and Path(path), fingerprint
        self._due = 0.0
        digest = np.frombuffer(hashlib.sha256(fingerprint.encode()).digest(), np.uint32)
        if (gather(digest) != digest).any():
            raise InputError(
                "The processes of the cluster differ in corpus, settings or version of hdp-ccg. "
                "Give each the same files and options."
            )

    def restore(self, fresh: Any) -> tuple[int, Any]:
        """Return the steps done and the state after them, or else 0 and `fresh`, the first state.

        Only the first process reads the file, so the others need not share its disk.
        """
        done, state = 0, fresh
        if self._path and jax.process_index() == 0 and self._path.exists():
            done, state = self._read(self._path, fresh)
        if jax.process_count() > 1:
            done, state = jax.tree.map(lambda by_rank: by_rank[0], gather((done, state)))
        return int(done), state

    def _read(self, path: Path, fresh: Any) -> tuple[int, Any]:
        if not path.is_file():
            raise InputError(f"{path} is not a file, so it cannot be the checkpoint. Move it.")
        try:
            meta, arrays = load_arrays(path, _KIND, _VERSION)
        except (InputError, OSError):
            _set_aside(path)
            return 0, fresh
        if meta.get("fingerprint") != self._fingerprint:
            log.warning("%s is from other data or settings, so training starts afresh.", path)
            return 0, fresh
        leaves, structure = jax.tree.flatten(fresh)
        shapes = {str(index): np.shape(leaf) for index, leaf in enumerate(leaves)}
        done = meta.get("done")
        if not isinstance(done, int) or shapes != {name: np.shape(arrays[name]) for name in arrays}:
            _set_aside(path)
            return 0, fresh
        log.info("Resuming from %s, after step %d.", path, done)
        return done, jax.tree.unflatten(structure, [arrays[name] for name in shapes])

    def save(self, done: int, state: Any, last: bool = False) -> None:
        """Store `state` if a save is due: every few seconds, and always after the `last` step."""
        started = time.monotonic()
        if self._path and (last or started >= self._due) and jax.process_index() == 0:
            arrays = {str(i): np.asarray(leaf) for i, leaf in enumerate(jax.tree.leaves(state))}
            meta = {"fingerprint": self._fingerprint, "done": done}
            save_arrays(self._path, _KIND, _VERSION, meta, arrays)
            # A large model is saved less often, so that saving takes a twentieth of the time.
            now = time.monotonic()
            self._due = now + max(SECONDS_BETWEEN_SAVES, 20 * (now - started))


def _set_aside(path: Path) -> None:
    """Report a file that cannot be resumed. Unless it is ours, move it out of the way of saving."""
    if path.stat().st_size == 0 or stored_kind(path) == _KIND:
        log.warning(
            "%s is truncated, damaged or from another version, so training starts afresh.", path
        )
        return
    names = (path.with_stem(f"{path.stem}.kept-{number}") for number in itertools.count(1))
    kept = next(name for name in names if not os.path.lexists(name))
    path.rename(kept)
    log.warning(
        "%s is damaged or is not a checkpoint, so training starts afresh. The file is kept as %s.",
        path,
        kept,
    )
