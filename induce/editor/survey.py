"""What a grammar makes of the whole project: what to check next, and how good the rest is."""

from __future__ import annotations

import json
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from induce.corpus.sentence import NO_TAG
from induce.editor.parsed import KeptParses
from induce.editor.project import Teaching
from induce.editor.proposals import proposals
from induce.system.atomic import atomic_write

if TYPE_CHECKING:
    from induce.grammar.grammar import Grammar

SURVEYED_WORDS = 150_000
"""The most words that are parsed, of the unchecked sentences and of the checked ones."""
RANKED_SENTENCES, RANKED_WORDS, SLIPS = 300, 300, 200
_FILE = ".survey.json"


@dataclass(frozen=True)
class Survey:
    """Sentences go by their keys. It is a cache, and a lost or damaged one is made again."""

    teaching: str = ""
    """The digest of what the grammar was taught."""
    confidences: dict[str, float] = field(default_factory=dict)
    """For each unchecked sentence, the mean confidence in its arcs."""
    order: list[int] = field(default_factory=list)
    """The sentences that teach most, best first."""
    words: list[str] = field(default_factory=list)
    """The word types that teach most."""
    slips: list[list[Any]] = field(default_factory=list)
    """Each doubted arc's sentence and word, its head and label, a rival's, and the margin."""
    estimate: dict[str, float] | None = None
    """The percentage of unchecked heads that are right, with a 95% interval."""

    @staticmethod
    def load(folder: Path) -> Survey:
        with suppress(OSError, ValueError, TypeError):
            return Survey(**json.loads((folder / _FILE).read_bytes()))
        return Survey()

    def save(self, folder: Path) -> None:
        with atomic_write(folder / _FILE) as stream:
            stream.write(json.dumps(vars(self), separators=(",", ":")))


def survey(grammar: Grammar, teaching: Teaching, kept: KeptParses | None = None) -> Survey:
    """The parses that it makes are added to `kept`."""
    from induce.training.suggestion import most_telling
    from induce.training.word_suggestion import suggest_words

    drafts = teaching.drafts
    keys = _spaced(teaching, [key for key in drafts if key not in teaching.checked])
    parses = dict(zip(keys, proposals(grammar, teaching, [drafts[k] for k in keys]), strict=True))
    if kept:
        kept.add([drafts[key] for key in keys], parses.values())
    confidences, of_heads, of_labels = {}, [], []
    for key, parse in parses.items():
        words = [word for word, tag in enumerate(parse.universal_tags) if tag != "PUNCT"]
        of_heads += [parse.head_confidence[word] for word in words]
        of_labels += (sure := [parse.relation_confidence[word] for word in words])
        confidences[str(key)] = round(sum(sure) / len(sure), 3) if sure else 1.0
    estimate = grammar.estimated_accuracy(of_heads) if of_heads else None
    if estimate:
        estimate["labelled"] = round(100 * sum(of_labels) / len(of_labels), 1)

    distinct = {drafts[key].letters: key for key in reversed(keys) if drafts[key].status == "open"}
    pool = sorted(key for letters, key in distinct.items() if letters not in teaching.twins)
    order = [pool[row] for row in most_telling([parses[key] for key in pool], RANKED_SENTENCES)]
    untagged = [drafts[key].sentence for key in keys if NO_TAG in drafts[key].tags]
    forms = (
        [word.form for word in suggest_words(grammar, untagged, RANKED_WORDS)] if untagged else []
    )
    return Survey(teaching.digest, confidences, order, forms, _slips(grammar, teaching), estimate)


def _slips(grammar: Grammar, teaching: Teaching) -> list[list[Any]]:
    from induce.training.slips import likely_slips

    keys = _spaced(teaching, list(teaching.checked))
    trees = [teaching.drafts[key].sentence for key in keys]
    return [
        [keys[tree], word, trees[tree].given_heads[word], trees[tree].given_relations[word], *rest]
        for tree, word, *rest in likely_slips(grammar, trees, SLIPS)
    ]


def _spaced(teaching: Teaching, keys: list[int]) -> list[int]:
    return keys[:: sum(len(teaching.drafts[key].tags) for key in keys) // SURVEYED_WORDS + 1]
