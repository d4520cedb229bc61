"""Train a project's grammar afresh in another process, so that the page never waits for it."""

import gc
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from multiprocessing.connection import Connection
from pathlib import Path

from threadpoolctl import threadpool_limits

from induce.editor import snapshot
from induce.editor.parsed import KeptParses
from induce.editor.project import Project
from induce.editor.survey import survey
from induce.runtime.jax_setup import configure
from induce.system.errors import InputError
from induce.system.write_errors import explain

GRAMMAR, SURVEY = "grammar", "survey"
_NICENESS, _POLL_SECONDS = 10, 0.1

Retrain = Callable[[Path, threading.Event], Iterator[str]]
"""Trains the project in a folder until an event is set, and names each file once it is saved."""


class LearningFailed(Exception):
    """Its text is for the user."""


def reason(error: Exception) -> str:
    if isinstance(error, OSError):
        return explain(error)
    is_plain = isinstance(error, InputError | LearningFailed)
    return str(error) if is_plain else f"This is a fault in hdp-ccg: {error!r}"


def retrain_here(folder: Path, stop: threading.Event | None = None) -> Iterator[str]:
    with Project(folder) as project:
        teaching = project.teaching()
    is_learned = snapshot.learned_from(folder) == teaching.digest
    if not (grammar := snapshot.saved_grammar(folder) if is_learned else None):
        snapshot.save(folder, grammar := snapshot.train(teaching), teaching)
    yield GRAMMAR
    kept = KeptParses(folder, teaching.digest)
    surveyed = survey(grammar, teaching, kept)
    kept.parse(grammar, teaching, kept.lacking(teaching))
    kept.save(teaching)
    surveyed.save(folder)
    yield SURVEY


def retrain_apart(folder: Path, stop: threading.Event) -> Iterator[str]:
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe(duplex=False)
    process = context.Process(target=_work, args=(folder, theirs), daemon=True)
    process.start()
    theirs.close()
    try:
        while not stop.is_set():
            if ours.poll(_POLL_SECONDS):
                if (message := ours.recv()) not in (GRAMMAR, SURVEY):
                    raise LearningFailed(message)
                yield message
                if message == SURVEY:
                    return
    except EOFError:
        raise LearningFailed("Training was stopped. The machine may be short of memory.") from None
    finally:
        process.kill()
        process.join()
        ours.close()


def _work(folder: Path, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then stops this.
    threading.Thread(target=_end_with_server, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    logging.disable(logging.WARNING)
    gc.set_threshold(200_000)
    threadpool_limits(1, "blas")
    try:
        configure()
        for message in retrain_here(folder):
            pipe.send(message)
    except Exception as error:
        pipe.send(reason(error))


def _end_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(1)
