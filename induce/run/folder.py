"""The files of a run, and what a later run in the same folder takes over from them."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from induce.corpus.annotations import Annotations
from induce.corpus.orthography import spelling
from induce.corpus.sentence import Sentence
from induce.corpus.tagsets import MappedTag
from induce.corpus.word_list import Entry
from induce.output.conllu import annotations_conllu
from induce.output.tag_map import has_other_tags, write_tag_map
from induce.output.word_list import word_list_rows
from induce.preferences.constraints import Constraint
from induce.preferences.word_order import Facts, read_word_order
from induce.readers.read import CorpusReader
from induce.readers.tag_map import read_given_tags
from induce.readers.word_lists import read_word_list
from induce.system.atomic import remove_partials
from induce.system.errors import InputError
from induce.system.outputs import (
    copy_aside,
    is_replaceable,
    output_file,
    remove_output,
    replacing,
    was_written,
)
from induce.system.text import counted

if TYPE_CHECKING:
    from induce.grammar.grammar import Grammar

log = logging.getLogger("induce")

CHECKPOINT, GRAMMAR_FILE, DRAWS_FILE = "checkpoint.npz", "grammar.npz", "draws.nc"
TAUGHT_FILE, PREDICTIONS_FILE = "taught.conllu", "predictions.conllu"
TAUGHT_PARSES_FILE = "taught-parsed.conllu"
"""The taught sentences that are not among the predictions, with their categories."""
METRICS_FILE, REPORT_FILE = "metrics.json", "report.html"
WORDS_FILE, TAG_MAP_FILE = "taught-words.tsv", "tag-map.tsv"
"""The user may edit these two in place, and the next run reads them."""
_RESULTS = (DRAWS_FILE, PREDICTIONS_FILE, TAUGHT_PARSES_FILE, METRICS_FILE, REPORT_FILE)
RUN_FILES = (CHECKPOINT, GRAMMAR_FILE, TAUGHT_FILE, *_RESULTS)
"""What a run writes or removes in its folder, besides the two files that it also reads."""


def save_grammar(grammar: Grammar, out: Path) -> None:
    """Save the grammar, and remove an earlier run's results: a folder never mixes two runs."""
    if grammar.annotations:
        with output_file(out / TAUGHT_FILE) as stream:
            stream.writelines(annotations_conllu(grammar.annotations))
    else:
        remove_output(out / TAUGHT_FILE)
    for name in _RESULTS:
        remove_output(out / name)
    with replacing(out / GRAMMAR_FILE):
        grammar.save(out / GRAMMAR_FILE)
    if grammar.has_draws:
        with replacing(out / DRAWS_FILE):
            grammar.save_draws(out / DRAWS_FILE)
    for name in RUN_FILES:
        remove_partials(out / name)


@dataclass(frozen=True)
class EarlierRun:
    """What the run that is already in a folder was taught."""

    folder: Path = Path()
    annotations: Annotations = field(default_factory=Annotations)
    facts: Facts = field(default_factory=dict)
    constraints: Sequence[Constraint] = ()
    textless: frozenset[int] = frozenset()
    """The fingerprints of trees that the grammar learned from, and does not hold."""
    common_words: frozenset[str] = frozenset()
    word_list: Sequence[Entry] = ()

    @staticmethod
    def read(folder: Path) -> EarlierRun:
        """Read `taught.conllu`, which the user may edit, or else the grammar's copy of it."""
        grammar_file, taught_file = folder / GRAMMAR_FILE, folder / TAUGHT_FILE
        annotations, run = Annotations(), EarlierRun(folder)
        has_record = was_written(taught_file)
        if grammar_file.is_file():
            from induce.grammar.storage import load_grammar

            try:
                _, space, posterior, parts = load_grammar(grammar_file)
            except InputError as error:
                log.warning("%s It is kept as %s.", error, copy_aside(grammar_file))
            else:
                has_record |= bool(parts.annotations)
                if not (taught_file.is_file() and is_replaceable(grammar_file)):
                    annotations = Annotations(parts.annotations)
                # The two commonest words of each of the ten commonest tags.
                words = [word for forms in space.vocabulary.words[:10] for word in forms[:2]]
                run = EarlierRun(
                    folder,
                    annotations,
                    read_word_order(posterior.diagnostics.get("taught", {}).get("facts", ())),
                    space.constraints,
                    frozenset(parts.annotations.textless()),
                    frozenset(map(spelling, filter(None, words))),
                )
        # Any other file of that name was never handed over.
        if has_record and taught_file.is_file():
            reader = CorpusReader(input_format="conllu")
            for sentence in reader.stream(taught_file, untagged=True, quiet=True):
                run.annotations.add(sentence)
        if was_written(folder / WORDS_FILE) and (folder / WORDS_FILE).is_file():
            run = replace(run, word_list=read_word_list(folder / WORDS_FILE))
        return run

    def check_nothing_is_lost(self, given: set[int]) -> None:
        """Refuse to replace a grammar whose trees are neither in the folder nor `given` again."""
        lost = self.textless - given - self.annotations.taught
        if lost:
            raise InputError(
                f"The grammar in {self.folder} was taught {counted(len(lost), 'tree')} that an "
                "earlier hdp-ccg did not store. Give their files to --trees once more, and they "
                "are kept from then on. Or choose another --out, or start afresh with --forget."
            )

    def check_language(self, text: Iterable[Sentence]) -> None:
        """Refuse to carry what was taught over to a text that lacks the commonest words."""
        missing = set(self.common_words)
        for sentence in text:
            missing -= set(map(spelling, sentence.words))
            if 4 * len(missing) <= 3 * len(self.common_words):
                return
        raise InputError(
            f"{self.folder} holds what you taught about a text with quite other words. Choose "
            "another --out, or start afresh with --forget. If the language is the same, name what "
            f"you taught once more, as in --trees {self.folder / TAUGHT_FILE}."
        )


def keep_forgotten(folder: Path) -> None:
    """Keep a copy of the annotations that a fresh start is about to drop."""
    for name in TAUGHT_FILE, WORDS_FILE:
        if (folder / name).is_file():
            log.info("What was taught so far is kept as %s.", copy_aside(folder / name))


def edited_tag_map(out: Path | None) -> Path | None:
    """The tag map of an earlier run in `out`, if the user has changed it since."""
    if out and was_written(file := out / TAG_MAP_FILE) and not is_replaceable(file):
        log.info("Using the map that you edited in %s. --forget guesses afresh.", file)
        return file
    return None


def given_tag_map(out: Path | None) -> dict[str, str] | None:
    """The pairs of an earlier run's map that the user gave. The rest are guessed afresh."""
    if not (out and was_written(file := out / TAG_MAP_FILE) and file.is_file()):
        return None
    if given := read_given_tags(file):
        log.info("Keeping the %s that you mapped in %s.", counted(len(given), "tag"), file)
    return given or None


def save_tag_map(mapped: Mapping[str, MappedTag], out: Path, read_from: Path | None) -> None:
    """Save the map, unless it was read from that very file, which is then the user's."""
    file = out / TAG_MAP_FILE
    if read_from and file.exists() and read_from.samefile(file):
        return
    if has_other_tags(mapped):
        write_tag_map(mapped, file)
        log.info("To change the map, edit %s, and pass it to --tag-map.", file)
    else:
        remove_output(file)


def save_word_list(entries: Sequence[Entry], out: Path) -> None:
    if entries:
        with output_file(out / WORDS_FILE) as stream:
            stream.writelines(f"{row}\n" for row in word_list_rows(entries))
    else:
        remove_output(out / WORDS_FILE)
