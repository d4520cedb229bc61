"""Keep a model up to date with a project, on two threads that no request waits for."""

from __future__ import annotations

import logging
import threading
import time
from collections.abc import Hashable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from induce.editor import snapshot
from induce.editor.parsed import KeptParses
from induce.editor.project import Project, Teaching
from induce.editor.proposals import proposals
from induce.editor.retraining import GRAMMAR, Retrain, reason, retrain_apart
from induce.editor.survey import Survey
from induce.query.tree import TextTree
from induce.system.errors import InputError

if TYPE_CHECKING:
    from induce.grammar.grammar import Grammar
    from induce.training.warm import WarmStart

log = logging.getLogger("induce")

UPDATE_AFTER, RETRAIN_AFTER = 10, 90
"""The seconds without a change after which what is left is taken in, by each kind of learning."""
FEWEST, MOST, WORDS_PER_SENTENCE = 5, 50, 4
"""How many more sentences are due a new grammar, and how many tagged words count as one."""
_TICK = 0.5


class WarmModel(NamedTuple):
    grammar: Grammar
    teaching: Teaching
    """What it has taken in."""
    number: int


class Backlog(NamedTuple):
    """The checked sentences and the listed words in which two states of a project differ."""

    sentences: int
    words: int

    @staticmethod
    def between(old: Teaching | None, new: Teaching) -> Backlog:
        def parts(teaching: Teaching | None) -> list[set[Hashable]]:
            if teaching is None:
                return [set(), set()]
            return [{draft.digest for draft in teaching.checked.values()}, {*teaching.word_list}]

        pairs = zip(parts(old), parts(new), strict=True)
        return Backlog(*(max(len(first - second), len(second - first)) for first, second in pairs))


def is_due(trained: Teaching, now: Teaching) -> bool:
    """Whether a new grammar is worth its time. The more trees there are, the less one matters."""
    words, before = (sum(len(d.tags) for d in state.drafts.values()) for state in (now, trained))
    if now.settings != trained.settings or abs(words - before) > before / 20:
        return True
    behind = Backlog.between(trained, now)
    enough = min(max(len(trained.checked) // 10, FEWEST), MOST)
    return behind.sentences + behind.words / WORDS_PER_SENTENCE >= enough


class Background:
    """One thread takes in each correction from warm state. The other has new grammars trained."""

    def __init__(self, project: Project, retrain: Retrain = retrain_apart) -> None:
        self.model: WarmModel | None = None
        self.survey = Survey.load(project.folder)
        self._project, self._retrain = project, retrain
        self._parses: KeptParses | None = None
        self._parses_lock = threading.Lock()
        self._errors: dict[str, str] = {}
        self._is_training = False
        self._wake, self._stop = threading.Event(), threading.Event()
        self._reload, self._retry = threading.Event(), threading.Event()
        self._loaded = threading.Event()
        self._changed = project.revision, time.monotonic()
        self._threads = [threading.Thread(target=run) for run in (self._updates, self._trainings)]

    def __enter__(self) -> Background:
        self._reload.set()
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stop.set()
        self._wake.set()
        for thread in self._threads:
            thread.join()
        # A search from the command line then finds the last edits parsed.
        with suppress(InputError), self._parses_lock:
            teaching, kept = self._project.teaching(), KeptParses.load(self._project.folder)
            if self.model and kept.catch_up(self.model.grammar, teaching):
                kept.save(teaching)

    def wake(self) -> None:
        """Take in what has changed now, and not once the user pauses."""
        self._wake.set()

    def retry(self) -> None:
        self._errors.clear()
        self._retry.set()
        self._reload.set()
        self.wake()

    def awaited_model(self) -> WarmModel | None:
        """Wait for the first model, unless learning fails."""
        while not (self.model or self._errors or self._stop.wait(_TICK / 5)):
            pass
        return self.model

    def trees(self, teaching: Teaching) -> dict[int, TextTree]:
        """Each sentence with its latest parse, by its key."""
        with self._parses_lock:
            kept = self._parses = self._parses or KeptParses.load(self._project.folder)
            if self.model:
                kept.catch_up(self.model.grammar, teaching)
            return kept.trees(teaching)

    def status(self) -> dict[str, Any]:
        model, teaching = self.model, self._project.teaching()
        return {
            "model": model.number if model else 0,
            "behind": Backlog.between(model and model.teaching, teaching)._asdict(),
            "training": self._is_training,
            "surveyed": self.survey.teaching,
            "error": " ".join(dict.fromkeys(self._errors.copy().values())),
        }

    def _idle_seconds(self) -> float:
        if self._changed[0] != self._project.revision:
            self._changed = self._project.revision, time.monotonic()
        return time.monotonic() - self._changed[1]

    def _failed(self, kind: str, error: Exception) -> None:
        if self._errors.get(kind) != reason(error):
            log.warning("Learning failed. Your edits are safe. %s", reason(error))
        self._errors[kind] = reason(error)

    def _updates(self) -> None:
        start: WarmStart | None = None
        tried = ""
        while not self._stop.is_set():
            is_wanted = self._wake.is_set()
            self._wake.clear()
            try:
                if self._reload.is_set():
                    self._reload.clear()
                    start, tried, is_wanted = self._warm_start() or start, "", True
                teaching = self._project.teaching()
                is_wanted |= self._idle_seconds() > UPDATE_AFTER
                if start and is_wanted and teaching.digest != tried:
                    tried = teaching.digest
                    self._update(start, teaching)
            except Exception as error:
                self._failed("update", error)
            self._loaded.set()
            self._wake.wait(_TICK)

    def _warm_start(self) -> WarmStart | None:
        from induce.training.warm import WarmStart

        grammar = snapshot.saved_grammar(self._project.folder)
        return WarmStart(grammar) if grammar else None

    def _update(self, start: WarmStart, teaching: Teaching) -> None:
        trees = [draft.sentence for draft in teaching.taught]
        grammar = start.learn(trees, teaching.word_list, teaching.text)
        # The first parse with a model builds its tables, which no request should wait for.
        list(proposals(grammar, teaching, list(teaching.drafts.values())[:1]))
        self.model = WarmModel(grammar, teaching, self.model.number + 1 if self.model else 1)
        self._errors.pop("update", None)

    def _trainings(self) -> None:
        folder, trained = self._project.folder, None
        if snapshot.learned_from(folder):
            self._loaded.wait()  # The saved grammar serves sooner with the machine to itself.
        while not self._stop.is_set():
            try:
                teaching = self._project.teaching()
                is_known = snapshot.learned_from(folder) if trained is None else None
                is_current = is_known == self.survey.teaching == teaching.digest
                if is_current and self.model and KeptParses.are_saved(folder):
                    trained = teaching
                if teaching.drafts and self._is_time(trained, teaching):
                    trained = teaching
                    self._train()
            except Exception as error:
                self._failed("training", error)
            self._stop.wait(_TICK)

    def _is_time(self, trained: Teaching | None, teaching: Teaching) -> bool:
        if trained is None or self._retry.is_set():
            return True
        if trained.digest == teaching.digest:
            return False
        return not self.model or self._idle_seconds() > RETRAIN_AFTER or is_due(trained, teaching)

    def _train(self) -> None:
        self._retry.clear()
        self._is_training = True
        try:
            for saved in self._retrain(self._project.folder, self._stop):
                if saved == GRAMMAR:
                    self._reload.set()
                    self.wake()
                else:
                    with self._parses_lock:
                        self._parses = None
                    self.survey = Survey.load(self._project.folder)
            self._errors.pop("training", None)
        finally:
            self._is_training = False
