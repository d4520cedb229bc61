"""The commands that write parses: `induce parse` and `induce suggest`."""

import logging
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from induce.cli.options import (
    Columns,
    Drawings,
    Encoding,
    GrammarFile,
    InputFormat,
    Jobs,
    Letters,
    OutFile,
    Scheduler,
    SkipBad,
    Tiers,
    argument,
    check_out,
    choice,
    drawings,
    load_grammar,
    option,
    write_result,
)
from induce.corpus.annotations import Annotations
from induce.corpus.orthography import spelling
from induce.corpus.retagging import without_class_numbers
from induce.corpus.review import HOW_TO_MARK
from induce.corpus.sentence import Sentence
from induce.output import FORMATS
from induce.output.conllu import conllu
from induce.output.word_list import suggested_rows
from induce.readers.read import CorpusReader
from induce.readers.word_lists import read_word_list
from induce.run.inputs import read_to_parse
from induce.run.parse_job import ParseJob
from induce.runtime.workers import check_scheduler
from induce.scoring.tally import Tally
from induce.system.errors import InputError
from induce.system.outputs import is_replaceable
from induce.system.progress import running_count
from induce.system.text import counted
from induce.tagging.tagger import Tagger

if TYPE_CHECKING:
    from induce.grammar.grammar import Grammar

log = logging.getLogger("induce")

_FILES = "Plain, glossed or tagged files, folders, or -."


def parse(
    grammar: GrammarFile,
    files: Annotated[list[Path] | None, argument(_FILES, "[FILE]...")] = None,
    text: Annotated[str | None, option("Parse this, in place of files.", metavar="TEXT")] = None,
    keep_heads: Annotated[
        bool, option("Keep the heads and labels given, and fill in the rest.", "--keep-heads")
    ] = False,
    format: Annotated[str, option("The output format.", metavar="|".join(FORMATS))] = "conllu",
    draw: Drawings = None,
    k_best: Annotated[int, option("Analyses per sentence.", metavar="N", min=1)] = 1,
    samples: Annotated[
        int | None,
        option("Draw this many of the chart's derivations for each sentence.", metavar="N"),
    ] = None,
    viterbi: Annotated[
        bool, option("The likeliest derivation, not the one with most arcs right.", "--viterbi")
    ] = False,
    out: OutFile = None,
    encoding: Encoding = "utf-8",
    skip_bad: SkipBad = False,
    input_format: InputFormat = None,
    columns: Columns = None,
    tiers: Tiers = None,
    letters: Letters = "",
    jobs: Jobs = -1,
    scheduler: Scheduler = None,
) -> None:
    """Parse with a saved grammar. Text without tags is tagged first."""
    format = choice(format, FORMATS, "--format")
    drawn = drawings(draw, format)
    if jobs == 0:
        raise InputError("--jobs must be at least 1. Leave it out to use every core.")
    if scheduler:
        check_scheduler(scheduler)
    if bool(files) == (text is not None):
        raise InputError('Give either files to parse or --text "A sentence."')
    check_out(out, grammar, files)
    reader = CorpusReader(encoding, skip_bad, input_format, columns, tiers, letters).across(
        files or ()
    )
    loaded = load_grammar(grammar)
    sentences = read_to_parse(reader, files or (), loaded)
    if text is not None:
        sentences = map(loaded.annotations.resplit, loaded.tag(text, letters))
    job, tally = ParseJob(loaded, (k_best, samples, viterbi, keep_heads), format, drawn), Tally()
    written = job.run(sentences, tally, jobs, scheduler)
    is_watched = out is not None and str(out) != "-" and sys.stderr.isatty()
    write_result(_with_progress(written, tally) if is_watched else written, out)
    tally.log(loaded.tags)


def _with_progress(chunks: Iterable[str], tally: Tally) -> Iterator[str]:
    with running_count("words parsed") as show:
        for chunk in chunks:
            show(tally.words)
            yield chunk


def suggest(
    grammar: GrammarFile,
    files: Annotated[list[Path], argument(_FILES, "FILE...")],
    count: Annotated[int, option("How many sentences.", metavar="N", min=1, max=5_000)] = 20,
    words: Annotated[
        int | None,
        option("Write this many words to tag, not sentences.", metavar="N", min=1, max=5_000),
    ] = None,
    out: OutFile = None,
    encoding: Encoding = "utf-8",
    skip_bad: SkipBad = False,
    input_format: InputFormat = None,
    columns: Columns = None,
    tiers: Tiers = None,
    letters: Letters = "",
) -> None:
    """Write the sentences to correct next, parsed, as CoNLL-U; or the words to tag."""
    check_out(out, grammar, files)
    reader = CorpusReader(encoding, skip_bad, input_format, columns, tiers, letters).across(files)
    loaded = load_grammar(grammar)
    is_learned = _is_all_listed if words else _is_all_taught
    if out and str(out) != "-" and not is_replaceable(out) and not is_learned(out, loaded):
        raise InputError(
            f"{out} was changed, or written by something else, and the grammar has not learned all "
            f"that is in it. Give it to {'--word-list' if words else '--trees'} first, or choose "
            "another --out."
        )
    if words:
        return _suggest_words(loaded, read_to_parse(reader, files, loaded), words, out)

    from induce.training import suggestion

    chosen = suggestion.suggest(loaded, read_to_parse(reader, files, loaded), count)
    if not chosen:
        raise InputError("Those files have no sentence that has not been taught. Give more text.")
    write_result(conllu(chosen, to_check=True), out)
    log.info(
        "Suggested %s of %d words%s. Correct UPOS, HEAD and DEPREL, or write _ where you are "
        "unsure, and give the file to --trees. A sentence that you do not touch is not taught. %s",
        counted(len(chosen), "sentence"),
        sum(len(parse.heads) for parse in chosen),
        ", which is all that are left" if len(chosen) < count else "",
        HOW_TO_MARK,
    )


def _suggest_words(
    grammar: "Grammar", text: Iterable[Sentence], count: int, out: Path | None
) -> None:
    from induce.training.word_suggestion import suggest_words

    chosen = suggest_words(grammar, text, count)
    if not chosen:
        raise InputError("Every word of those files has been tagged or listed. Give more text.")
    write_result((f"{row}\n" for row in suggested_rows(chosen)), out)
    log.info(
        "Suggested %s, which the text has %s%s. The tags are guesses: correct them, delete the "
        "rows that you cannot check, and give the file to --word-list. Each row left is taught.",
        counted(len(chosen), "word"),
        counted(sum(word.count for word in chosen), "time"),
        "; no others are left" if len(chosen) < count else "",
    )


def _is_all_listed(file: Path, grammar: "Grammar") -> bool:
    """Whether the file is a word list from which the grammar has nothing to learn."""
    try:
        entries = read_word_list(file)
    except InputError:
        return False
    listed = grammar.tagger.lexicon.listed if isinstance(grammar.tagger, Tagger) else {}
    return all(entry.tag in listed.get(spelling(entry.form), ()) for entry in entries)


def _is_all_taught(file: Path, grammar: "Grammar") -> bool:
    """Whether the file is a round of suggestions from which the grammar has nothing to learn."""
    try:
        sentences = list(CorpusReader(input_format="conllu").stream(file, True, quiet=True))
        given = Annotations(map(without_class_numbers, sentences))
    except InputError:
        return False
    return len(given) > 0 and all(map(grammar.annotations.holds, given))
