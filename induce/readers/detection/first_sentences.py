"""Check a file's layout against the first sentences that it gives."""

from itertools import chain

from induce.corpus.sentence import Sentence
from induce.readers.detection.plausible import implausibility
from induce.readers.layout import HOW_TO_NAME, FileLayout, UnknownFormat
from induce.readers.report import ReadingReport
from induce.readers.source import CorpusFile, Results, Rootless
from induce.system.errors import InputError

_JUDGED_WORDS = 2000
"""How many words of a file are checked before its first sentence is given out."""


def checked(
    results: Results,
    layout: FileLayout,
    file: CorpusFile,
    report: ReadingReport,
    *,
    names_format: bool,
    names_columns: bool,
    skip_bad: bool,
) -> Results:
    """Pass the results on, unless the first of them show that the layout is wrong."""
    opening, words = [], 0
    for result in results:
        opening.append(result)
        words += len(result) if isinstance(result, Sentence) else _JUDGED_WORDS // 20
        if words > _JUDGED_WORDS:
            break
    good = [result for result in opening if isinstance(result, Sentence)]
    faults = [result for result in opening if not isinstance(result, Sentence)]
    is_all = words <= _JUDGED_WORDS
    rootless = [fault for fault in faults if isinstance(fault, Rootless)]
    if len(rootless) > max(len(good), 1):
        raise InputError(str(rootless[0]))  # the trees that have a root are as wrong
    if layout.format != "conllu":
        if not opening and file.ignored["comment line"]:
            raise UnknownFormat(f"{file.place(1)}: every line is a comment. {HOW_TO_NAME}")
        # Skipping most of a file would leave scraps, so that is not advised.
        is_hopeless = not (good or is_all or names_format or names_columns)
        if is_hopeless or (len(faults) > len(good) and not skip_bad):
            raise InputError(f"{faults[0]} The file was read as {layout}. {HOW_TO_NAME}")
    if not names_format and (cause := implausibility(good, layout, is_all and not faults)):
        advice = f"If it is right, pass --input-format {layout.format}."
        message = f"{good[0].place}: read as {layout}, {cause} {advice}"
        if not names_columns:
            raise InputError(message)
        report.warn(message)
    return chain(opening, results)
