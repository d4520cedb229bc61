"""A project in memory, which follows its file."""

from __future__ import annotations

import hashlib
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from induce.corpus.sentence import Sentence
from induce.corpus.word_list import Entry
from induce.editor.draft import Draft
from induce.editor.store import PROJECT_FILE, HistoryStep, Key, Outdated, Store, is_project
from induce.system.errors import InputError

SENTENCE, WORD, SOURCE, SETTING = "sentence", "word", "source", "setting"
"""The kinds of record: a `Draft`; a listed word's entries; a file that was read; an option."""


@dataclass(frozen=True)
class Teaching:
    """All that is learned from, as it stood at one revision."""

    drafts: dict[int, Draft]
    """By their keys, in the order of the text."""
    revisions: dict[int, int]
    word_list: list[Entry]
    settings: dict[str, Any]

    @cached_property
    def text(self) -> list[Sentence]:
        return [draft.sentence for draft in self.drafts.values()]

    @cached_property
    def taught(self) -> list[Draft]:
        """The corrections, with the latest last."""
        keys = [key for key, draft in self.drafts.items() if draft.is_taught]
        return [self.drafts[key] for key in sorted(keys, key=self.revisions.__getitem__)]

    @cached_property
    def digest(self) -> str:
        parts = b"".join(draft.digest for draft in self.drafts.values())
        others = sorted(self.word_list), sorted(self.settings.items())
        return hashlib.sha256(parts + repr(others).encode()).hexdigest()

    @cached_property
    def checked(self) -> dict[int, Draft]:
        return {key: draft for key, draft in self.drafts.items() if draft.status == "checked"}

    @cached_property
    def twins(self) -> dict[int, Draft]:
        """The checked sentences by their letters, since a text may repeat one."""
        return {draft.letters: draft for draft in self.checked.values()}


@dataclass
class ProjectChange:
    """The records that one step writes, what the user is told it did, and where it shows."""

    what: str
    sentence: int | None = None
    records: dict[Key, Any] = field(default_factory=dict)

    def put(self, key: int, draft: Draft | None) -> None:
        self.records[SENTENCE, str(key)] = draft and draft.to_json()


class Project:
    """Several threads may use it, and several processes its file."""

    def __init__(self, folder: Path, may_create: bool = False) -> None:
        if not is_project(folder):
            _make_folder(folder, may_create)
        self.folder, self.revision = folder, 0
        self._store, self._lock = Store(folder / PROJECT_FILE), threading.RLock()
        self._records: defaultdict[str, dict[str, Any]] = defaultdict(dict)
        self._revisions: dict[Key, int] = {}
        self._teaching: Teaching | None = None
        self._last_key = 0

    def __enter__(self) -> Project:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._store.close()

    def teaching(self) -> Teaching:
        """The project as it stands now. No later change alters what is returned."""
        with self._lock:
            self._catch_up()
            if self._teaching is None:
                drafts = sorted(self._records[SENTENCE].items(), key=lambda item: item[1].position)
                self._teaching = Teaching(
                    {int(key): draft for key, draft in drafts},
                    {int(key): self._revisions[SENTENCE, key] for key, _ in drafts},
                    [Entry(*row) for rows in self._records[WORD].values() for row in rows],
                    dict(self._records[SETTING]),
                )
            return self._teaching

    def records(self, kind: str) -> dict[str, Any]:
        with self._lock:
            self._catch_up()
            return dict(self._records[kind])

    def revision_of(self, kind: str, key: object) -> int:
        """When a record was last written or removed, or 0 if it never was."""
        return self._revisions.get((kind, str(key)), 0)

    def require(self, kind: str, key: object, revision: int) -> None:
        """Refuse to go on from a record that has changed since the page read it."""
        if self.revision_of(kind, key) != revision:
            raise Outdated(
                f"This {kind} was changed in another tab or window, so your edit was not made. "
                "It is now shown as it stands."
            )

    def new_key(self) -> int:
        """A key that no sentence has had. Call it within a change."""
        self._last_key += 1
        return self._last_key

    def change(self, make: Callable[[], ProjectChange]) -> ProjectChange:
        """Write what `make` returns. It sees the latest records, and no one else can write."""
        with self._writing():
            if (change := make()).records:
                self._store.write(change.what, change.sentence, change.records)
        return change

    def travel(self, number: int, back: bool) -> HistoryStep:
        """Undo a step, or redo it."""
        with self._writing():
            return self._store.travel(number, back)

    def steps(self) -> tuple[HistoryStep | None, HistoryStep | None]:
        """What can be undone, and what redone."""
        with self._lock:
            return self._store.to_undo(), self._store.to_redo()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with self._lock, self._store.transaction():
            self._catch_up()
            yield

    def _catch_up(self) -> None:
        for kind, key, value, revision in self._store.since(self.revision):
            self.revision, self._teaching = max(self.revision, revision), None
            self._revisions[kind, key] = revision
            if kind == SENTENCE:
                self._last_key = max(self._last_key, int(key))
            if value is None:
                self._records[kind].pop(key, None)
            else:
                self._records[kind][key] = Draft.from_json(value) if kind == SENTENCE else value


def _make_folder(folder: Path, may_create: bool) -> None:
    if not may_create:
        raise InputError(f"{folder} is no project. Make one with: induce edit PROJECT FILE...")
    if folder.is_file() or any(path.name[0] != "." for path in folder.glob("*")):
        raise InputError(
            f"{folder} is no project, and holds other things. Name a new folder first, and then "
            f"your files: induce edit my-project {folder}"
        )
    folder.mkdir(parents=True, exist_ok=True)
