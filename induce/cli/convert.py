"""The `induce convert` command."""

import re
from dataclasses import replace
from itertools import starmap
from pathlib import Path
from typing import Annotated

from induce.cli.options import (
    Columns,
    Encoding,
    InputFormat,
    Letters,
    OutFile,
    SkipBad,
    Tiers,
    argument,
    write_result,
)
from induce.corpus.conllu_lines import (
    FORM,
    SENT_ID,
    comments_of,
    misc_items,
    standard_rows,
    token_rows,
)
from induce.corpus.sentence import Sentence
from induce.output.conllu import annotations_conllu
from induce.readers.read import CorpusReader
from induce.run.inputs import read_to_train
from induce.system.errors import InputError
from induce.system.overwrite import refuse_overwrite


def convert(
    files: Annotated[list[Path], argument("Files or folders in any format, or -.", "FILE...")],
    out: OutFile = None,
    encoding: Encoding = "utf-8",
    skip_bad: SkipBad = False,
    input_format: InputFormat = None,
    columns: Columns = None,
    tiers: Tiers = None,
    letters: Letters = "",
) -> None:
    """Write any corpus as CoNLL-U, with nothing predicted."""
    if out is not None and str(out) != "-" and out.is_dir():
        raise InputError(f"--out {out} is a folder. Name a file.")
    reader = CorpusReader(encoding, skip_bad, input_format, columns, tiers, letters).across(files)
    refuse_overwrite([out], files)
    sentences = list(read_to_train(reader, files, ()))
    if not sentences:
        raise InputError("The corpus is empty: it has no words. Check that the files are right.")
    write_result(annotations_conllu(starmap(_with_name_and_text, enumerate(sentences, 1))), out)


def _with_name_and_text(number: int, sentence: Sentence) -> Sentence:
    """Add the two comments that UD asks of every sentence, where they are missing."""
    comments, rows = comments_of(sentence), standard_rows(sentence)
    if not sentence.sent_id:
        comments = [line for line in comments if not SENT_ID.match(line)]
        comments.append(f"# sent_id = {number}")
    if not any(re.match(r"#\s*text\s*=", line) for line in comments):
        spaced = (
            row[FORM] + ("" if "SpaceAfter=No" in misc_items(row) else " ")
            for row in token_rows(rows)
        )
        comments.append(f"# text = {''.join(spaced).rstrip()}")
    source = (*comments, *map("\t".join, rows))
    return replace(sentence, source=source, sent_id=sentence.sent_id or str(number))
