"""A project's file: records in SQLite, with the history of every change to them.

A record has a kind, a key and a JSON value. Each change raises the file's revision and stamps the
records that it writes, so that another process can catch up, and a stale edit can be refused.
"""

import json
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from induce.system.errors import InputError

PROJECT_FILE = "project.sqlite"
APPLICATION_ID, VERSION = int.from_bytes(b"hCCG"), 1
_SCHEMA = (
    "CREATE TABLE records (kind TEXT, key TEXT, value TEXT, revision INTEGER NOT NULL,"
    " PRIMARY KEY (kind, key))",
    "CREATE INDEX records_by_revision ON records (revision)",
    "CREATE TABLE steps (number INTEGER PRIMARY KEY, what TEXT NOT NULL, sentence INTEGER,"
    " state TEXT NOT NULL DEFAULT 'done', time TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP)",
    "CREATE INDEX steps_by_state ON steps (state, number)",
    "CREATE TABLE changes (step INTEGER REFERENCES steps, kind TEXT, key TEXT, before TEXT,"
    " after TEXT, PRIMARY KEY (step, kind, key))",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {VERSION}",
)
_DAMAGED = "It is damaged, or is no project. Restore it from a copy."
_FIXES = {
    "FULL": "Free some space on that disk.",
    "IOERR": "Check that its disk is there, and has space.",
    "BUSY": "Another program is writing to it. Close that, or wait.",
    "NOTADB": _DAMAGED,
    "CORRUPT": _DAMAGED,
}
_WAIT_SECONDS = 10

Key = tuple[str, str]
Changes = Mapping[Key, Any]
"""The new value of each record. None removes one."""


class StorageError(InputError):
    """The project's file cannot be read or written. Whatever was under way has not happened."""


class Outdated(InputError):
    """A change rests on a state that another tab or server has changed since."""


class HistoryStep(NamedTuple):
    """One change as the user made it, and the sentence that shows it."""

    number: int
    what: str
    sentence: int | None


def is_project(folder: Path) -> bool:
    return (folder / PROJECT_FILE).is_file()


class Store:
    """One connection to the file, which is made if it is missing. One thread uses it at a time."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with self._explained():
            self._database = sqlite3.connect(
                path, _WAIT_SECONDS, isolation_level=None, check_same_thread=False
            )
        try:
            self._prepare()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._database.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Keep other writers out. On leaving, all that was written is on disk, or none of it."""
        with self._explained():
            self._database.execute("BEGIN IMMEDIATE")
            try:
                yield
                self._database.commit()
            finally:
                self._database.rollback()

    def since(self, revision: int) -> Iterator[tuple[str, str, Any, int]]:
        """The kind, key, value and revision of each record written later. A removed one is None."""
        query = "SELECT kind, key, value, revision FROM records WHERE revision > ?"
        for kind, key, value, stamp in self._rows(query, revision):
            yield kind, key, value and json.loads(value), stamp

    def write(self, what: str, sentence: int | None, changes: Changes) -> None:
        """Make the changes as one step. Steps that were undone stay in the file, past redoing."""
        run = self._database.execute
        run("UPDATE steps SET state = 'dropped' WHERE state = 'undone'")
        step = run("INSERT INTO steps (what, sentence) VALUES (?, ?)", (what, sentence)).lastrowid
        self._database.executemany(
            "INSERT INTO changes VALUES (:step, :kind, :key,"
            " (SELECT value FROM records WHERE kind = :kind AND key = :key), :value)",
            (
                {"step": step, "kind": kind, "key": key, "value": _encoded(value)}
                for (kind, key), value in changes.items()
            ),
        )
        self._apply(step, "after")

    def to_undo(self) -> HistoryStep | None:
        return self._step("state = 'done' ORDER BY number DESC")

    def to_redo(self) -> HistoryStep | None:
        return self._step("state = 'undone' ORDER BY number")

    def travel(self, number: int, back: bool) -> HistoryStep:
        """Undo the last step, or redo the next, which must be the one with this number."""
        step = self.to_undo() if back else self.to_redo()
        if step is None or step.number != number:
            raise Outdated("The project was changed in another tab or window. Look, and try again.")
        state = "undone" if back else "done"
        self._database.execute("UPDATE steps SET state = ? WHERE number = ?", (state, number))
        self._apply(number, "before" if back else "after")
        return step

    def _apply(self, step: int | None, side: str) -> None:
        revision = self._rows("SELECT coalesce(max(revision), 0) + 1 FROM records")[0][0]
        self._database.execute(
            f"REPLACE INTO records SELECT kind, key, {side}, ? FROM changes WHERE step = ?",
            (revision, step),
        )

    def _step(self, condition: str) -> HistoryStep | None:
        rows = self._rows(f"SELECT number, what, sentence FROM steps WHERE {condition} LIMIT 1")
        return HistoryStep(*rows[0]) if rows else None

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._explained():
            return self._database.execute(query, values).fetchall()

    def _prepare(self) -> None:
        # A commit then survives a loss of power too, on macOS as well.
        self._rows("PRAGMA synchronous = EXTRA")
        self._rows("PRAGMA fullfsync = ON")
        if not self._rows("SELECT 1 FROM sqlite_master"):
            with self.transaction():
                for statement in () if self._rows("SELECT 1 FROM sqlite_master") else _SCHEMA:
                    self._database.execute(statement)
        if self._rows("PRAGMA application_id")[0][0] != APPLICATION_ID:
            raise StorageError(f"{self._path}: {_DAMAGED}")
        if (version := self._rows("PRAGMA user_version")[0][0]) > VERSION:
            raise StorageError(
                f"{self._path} has format {version}, and this hdp-ccg reads up to {VERSION}. "
                "Upgrade hdp-ccg."
            )

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            kind = getattr(error, "sqlite_errorname", "SQLITE_").split("_")[1]
            fix = _FIXES.get(kind, "Check that it is still there, and that you may write to it.")
            raise StorageError(f"{self._path}: {error}. {fix}") from None


def _encoded(value: Any) -> str | None:
    return None if value is None else json.dumps(value, ensure_ascii=False, separators=(",", ":"))
