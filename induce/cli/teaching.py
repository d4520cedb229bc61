"""What a run is taught: its options' files, on top of what its folder already holds."""

import logging
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from induce.corpus.annotations import Annotations, fingerprint
from induce.corpus.sentence import Sentence
from induce.preferences.constraints import Constraint, read_constraints
from induce.preferences.word_order import read_word_order, spell_fact
from induce.readers.read import CorpusReader
from induce.run.folder import EarlierRun
from induce.system.errors import InputError
from induce.system.text import counted
from induce.tagging.corrected_classes import without_class_numbers
from induce.training.checks import add_trees

log = logging.getLogger("induce")


class Teaching(NamedTuple):
    annotations: Annotations
    facts: list[str]
    constraints: Sequence[Constraint]
    is_carried_over: bool
    """Whether any of it comes from the earlier run alone."""


def read_teaching(
    earlier: EarlierRun,
    reader: CorpusReader,
    trees: Sequence[Path] | None,
    word_order: Path | None,
    constraints: Path | None,
    has_own_tags: bool,
) -> Teaching:
    """Add the trees and word orders to the earlier run's, and replace its constraints if given."""
    new_constraints = read_constraints(constraints, reader.encoding) if constraints else None
    new_facts = read_word_order(word_order or (), reader.encoding)
    annotations, given = earlier.annotations, set[int]()
    stored = [fingerprint(sentence.words) for sentence in annotations]

    def sentences(files: Sequence[Path]) -> Iterator[Sentence]:
        for sentence in reader.stream(files, untagged=True):
            given.add(fingerprint(sentence.words))
            yield sentence if has_own_tags else without_class_numbers(sentence)

    if trees:
        add_trees(annotations, sentences(trees))
        if not given:
            raise InputError(f"{trees[0]} has no sentences. Check it, or leave out --trees.")
    earlier.check_nothing_is_lost(given)

    carried = {
        "annotated sentence": sum(letters not in given for letters in stored),
        "word order": len(earlier.facts.keys() - new_facts.keys()),
        "constraint": len(earlier.constraints) if new_constraints is None else 0,
    }
    if listed := [counted(number, kind) for kind, number in carried.items() if number]:
        log.info(
            "Keeping what %s was taught before: %s. --forget starts afresh.",
            earlier.folder,
            ", ".join(listed),
        )
    return Teaching(
        annotations,
        [spell_fact(*fact) for fact in (earlier.facts | new_facts).items()],
        earlier.constraints if new_constraints is None else new_constraints,
        is_carried_over=bool(listed),
    )
