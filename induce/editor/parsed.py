"""The latest parse of each sentence of a project, kept so that a search need not wait for one."""

from __future__ import annotations

import json
import logging
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from induce.ccg.derivation import Parse
from induce.corpus.conllu_lines import UPOS, Row, word_rows
from induce.corpus.tag_names import UNIVERSAL
from induce.editor import snapshot
from induce.editor.draft import Draft, is_whole
from induce.editor.project import Teaching
from induce.editor.proposals import proposals
from induce.editor.remarks import remarks_of
from induce.output.conllu import conllu
from induce.query.tree import TextTree, is_proposal
from induce.system.atomic import atomic_write
from induce.system.text import counted

if TYPE_CHECKING:
    from induce.grammar.grammar import Grammar

log = logging.getLogger("induce")

QUICK_WORDS = 5_000
_FILE = ".parses.json"


class KeptParses:
    """Parses by the digests of their drafts, so that an edited sentence never shows an old one.

    It is a cache, and a lost or damaged one is made again.
    """

    def __init__(self, folder: Path, learned_from: str | None = None) -> None:
        self.folder, self.learned_from = folder, learned_from
        self._rows: dict[str, str] = {}
        self._trees: dict[tuple[object, ...], TextTree] = {}

    @staticmethod
    def are_saved(folder: Path) -> bool:
        return (folder / _FILE).is_file()

    @staticmethod
    def load(folder: Path) -> KeptParses:
        kept = KeptParses(folder)
        with suppress(OSError, ValueError, KeyError, TypeError):
            stored = json.loads((folder / _FILE).read_bytes())
            kept.learned_from, kept._rows = stored["learned_from"], dict(stored["parses"])
        return kept

    def save(self, teaching: Teaching) -> None:
        keys = (draft.digest.hex() for draft in teaching.drafts.values())
        parses = {key: self._rows[key] for key in keys if key in self._rows}
        with suppress(OSError), atomic_write(self.folder / _FILE) as stream:
            stream.write(json.dumps({"learned_from": self.learned_from, "parses": parses}))

    def lacking(self, teaching: Teaching) -> list[Draft]:
        return [d for d in teaching.drafts.values() if d.digest.hex() not in self._rows]

    def add(self, drafts: Sequence[Draft], parses: Iterable[Parse]) -> None:
        for draft, block in zip(drafts, conllu(parses), strict=True):
            lines = (line for line in block.split("\n") if line and line[0] != "#")
            self._rows[draft.digest.hex()] = "\n".join(lines)

    def parse(self, grammar: Grammar, teaching: Teaching, drafts: Sequence[Draft]) -> None:
        self.add(drafts, proposals(grammar, teaching, drafts))

    def catch_up(self, grammar: Grammar, teaching: Teaching) -> bool:
        """Parse the sentences edited since, if there are any and they are few. Say whether so."""
        drafts = self.lacking(teaching)
        if is_quick := 0 < sum(len(draft.tags) for draft in drafts) <= QUICK_WORDS:
            self.parse(grammar, teaching, drafts)
        return is_quick

    def trees(self, teaching: Teaching) -> dict[int, TextTree]:
        """The sentences by their keys. One that has no parse has just the cells that were given."""
        known, trees = self._trees, {}
        self._trees = {}
        for key, draft in teaching.drafts.items():
            rows, remarks = self._rows.get(draft.digest.hex()), remarks_of(draft)
            state = key, draft.digest, rows is None, *remarks
            if (tree := known.get(state)) is None:
                cells = _cells(rows) if rows else draft.rows
                is_proposed = bool(rows) and is_proposal(cells)
                tree = TextTree([*draft.comments, *remarks], cells, is_proposed)
            trees[key] = self._trees[state] = tree
        return trees


def project_trees(folder: Path, teaching: Teaching, needs_categories: bool) -> list[TextTree]:
    """Parse what the saved grammar has not. A whole tree needs that only for its categories."""
    kept, learned_from = KeptParses.load(folder), snapshot.learned_from(folder)
    if kept.learned_from != learned_from:
        kept = KeptParses(folder, learned_from)
    drafts = kept.lacking(teaching)
    if drafts and (needs_categories or not all(map(_stands_alone, drafts))):
        grammar = learned_from and snapshot.saved_grammar(folder)
        if not grammar:
            grammar = snapshot.current_grammar(folder, teaching)
            kept = KeptParses(folder, snapshot.learned_from(folder))
        drafts = kept.lacking(teaching)
        log.info("Parsing %s. The next search will be quicker.", counted(len(drafts), "sentence"))
        kept.parse(grammar, teaching, drafts)
        kept.save(teaching)
    return list(kept.trees(teaching).values())


def _cells(rows: str) -> list[Row]:
    return [line.split("\t") for line in rows.split("\n")]


def _stands_alone(draft: Draft) -> bool:
    is_universal = all(row[UPOS] in UNIVERSAL for row in word_rows(draft.rows))
    return is_universal and (draft.status == "checked" or is_whole(draft.sentence))
