"""What a run is taught: its options' files, on top of what its folder already holds."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from induce.corpus.annotations import Annotations, fingerprint
from induce.corpus.orthography import spelling
from induce.corpus.retagging import without_class_numbers
from induce.corpus.sentence import Sentence
from induce.corpus.word_list import Entry
from induce.preferences.constraints import Constraint, read_constraints
from induce.preferences.word_order import read_word_order, spell_fact
from induce.readers.read import CorpusReader
from induce.readers.word_lists import read_word_list
from induce.run.folder import EarlierRun
from induce.system.errors import InputError
from induce.system.text import counted
from induce.training.checks import add_trees

log = logging.getLogger("induce")

_SEED_TAGS = (
    *(("NOUN",), ("VERB",), ("CCONJ",)),
    ("ADJ", "ADP", "ADV", "AUX", "DET", "INTJ", "NUM", "PART", "PRON", "SCONJ"),
)


class TeachingOptions(NamedTuple):
    annotations: Annotations
    facts: list[str]
    constraints: Sequence[Constraint]
    word_list: list[Entry]
    is_carried_over: bool
    """Whether any of it comes from the earlier run alone."""


def read_teaching(
    earlier: EarlierRun,
    reader: CorpusReader,
    trees: Sequence[Path] | None,
    word_order: Path | None,
    constraints: Path | None,
    word_lists: Sequence[Path] | None,
    has_own_tags: bool,
) -> TeachingOptions:
    """Add the trees, words and word orders to the earlier run's, and replace its constraints."""
    new_constraints = read_constraints(constraints, reader.encoding) if constraints else None
    new_facts = read_word_order(word_order or (), reader.encoding)
    new_words = read_word_list(word_lists, reader.encoding) if word_lists else []
    # A later list's tags for a word replace an earlier run's.
    relisted = {spelling(entry.form) for entry in new_words}
    kept_words = [entry for entry in earlier.word_list if spelling(entry.form) not in relisted]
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
        "listed word": len(kept_words),
        "word order": len(earlier.facts.keys() - new_facts.keys()),
        "constraint": len(earlier.constraints) if new_constraints is None else 0,
    }
    if listed := [counted(number, kind) for kind, number in carried.items() if number]:
        log.info(
            "Keeping what %s was taught before: %s. --forget starts afresh.",
            earlier.folder,
            ", ".join(listed),
        )
    return TeachingOptions(
        annotations,
        [spell_fact(*fact) for fact in (earlier.facts | new_facts).items()],
        earlier.constraints if new_constraints is None else new_constraints,
        kept_words + new_words,
        is_carried_over=bool(listed),
    )


def seed_entries(text: Iterable[Sentence], *groups: Sequence[str]) -> list[Entry]:
    """The seed nouns, verbs, coordinators and other words, as a word list."""
    kinds: dict[str, tuple[str, ...]] = {}
    for tags, words in zip(_SEED_TAGS, groups, strict=True):
        for word in words:
            if kinds.setdefault(spelling(word), tags) != tags:
                raise InputError(f"'{word[:40]}' is a seed word of two kinds. Choose one.")
    missing = set(kinds)
    for sentence in text:
        if not (missing := missing.difference(map(spelling, sentence.words))):
            return [Entry(form, tag) for form, tags in kinds.items() for tag in tags]
    raise InputError(
        f"The training text has no word '{min(missing)[:40]}'. Choose seed words from those that "
        "`induce classes FILE` shows."
    )
