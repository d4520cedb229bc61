import csv
from pathlib import Path

import pytest

from induce.corpus.conllu_lines import FORM, rows_of, token_rows
from induce.readers.read import read_corpus

INTERLINEAR = Path(__file__).parents[5] / "shared" / "interlinear"
UNREFERENCED = {"toolbox/kakabe.txt": 1}
"""Sentences that open a text without a `\\ref`, which the manifest joins to the text before."""


@pytest.mark.data
def test_real_text_files_read_to_the_counts_of_their_manifest():
    if not INTERLINEAR.exists():
        pytest.skip("needs ../shared")
    with (INTERLINEAR / "MANIFEST.tsv").open(encoding="utf-8") as manifest:
        rows = [row for row in csv.DictReader(manifest, delimiter="\t") if row["words"]]
    rows = [row for row in rows if row["file"].startswith(("toolbox", "sigmorphon", "cldf"))]
    assert rows
    for row in rows:
        corpus = list(read_corpus(INTERLINEAR / row["file"]))
        tokens = [token[FORM] for sentence in corpus for token in token_rows(rows_of(sentence))]
        words = sum(any(map(str.isalnum, token)) for token in tokens)
        sentences = len(corpus) - UNREFERENCED.get(row["file"], 0)
        assert (sentences, words) == (int(row["sentences"]), int(row["words"])), row["file"]
        glossed = sum(gloss != "_" for sentence in corpus for gloss in sentence.glosses or ())
        assert glossed > 0.95 * words, row["file"]
