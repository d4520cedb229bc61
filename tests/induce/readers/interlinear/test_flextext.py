import csv
from pathlib import Path

import pytest

from induce import InputError, read_corpus
from induce.corpus.conllu_lines import FORM, rows_of, token_rows
from induce.corpus.orthography import is_mark

STORY = Path(__file__).parents[3] / "fixtures" / "story.flextext"
INTERLINEAR = Path(__file__).parents[5] / "shared" / "interlinear"


def test_a_phrase_keeps_all_its_tiers():
    assert next(read_corpus(STORY)).source == (
        "# newdoc id = The_dogs",
        "# sent_id = The_dogs.1",
        '# text = "Hundarna sovi."',
        "# speaker = A",
        "# AlignBegin = 0",
        "# AlignEnd = 1500",
        "# text_en = The dogs slept.",
        "# text_fr = Les chiens dormaient.",
        "# note-en = Said twice.",
        "# title-en = The dogs",
        '1\t"\t_\t_\t_\t_\t_\t_\t_\tSpaceAfter=No',
        "2-3\tHundarna\t_\t_\t_\t_\t_\t_\t_\tword-txt-qaa-fonipa=hʊndarna|morph-gls-fr=chien-_-_",
        "2\tHundar\thund\t_\tn\t_\t_\t_\t_\tGloss=dog-PL|MSeg=hund-ar|MGloss=dog-PL|MPos=n-n:Any",
        "3\tna\t_\t_\tdet\t_\t_\t_\t_\tGloss=DEF|MSeg=na|MGloss=DEF|MPos=det",
        "4\tsovi\t_\t_\tv\t_\t_\t_\t_\tGloss=slept|MSeg=sov-i|MGloss=sleep.PFV-PST|MPos=vi-_|"
        "SpaceAfter=No",
        "5\t.\t_\t_\t_\t_\t_\t_\t_\tSpaceAfter=No",
        '6\t"\t_\t_\t_\t_\t_\t_\t_\t_',
    )


def test_words_and_phrases_that_are_not_analysed_are_kept():
    _, second, third = read_corpus(STORY)
    assert (second.words, second.glosses) == (("be:ru?", "ti mo"), ("_", "a|b"))
    assert (third.words, third.sent_id) == (("Kata", "miru", "!"), "text2.1")


def test_a_phrase_may_be_written_as_a_word(tmp_path):
    text = STORY.read_text("utf-8").replace("<phrase ", "<word ").replace("phrase>", "word>")
    (tmp_path / "old.xml").write_text(text, "utf-8")
    assert list(read_corpus(tmp_path / "old.xml")) == list(read_corpus(STORY))


def test_tiers_chooses_a_writing_system():
    first, second, _ = read_corpus(STORY, tiers="gloss=fr,words=word-txt-qaa-fonipa")
    assert '# text = "hʊndarna sovi."' in first.source
    assert (first.glosses[1], second.glosses) == ("chien-_", None)
    with pytest.raises(InputError, match=r"named 'ru'.*word-txt-qaa-fonipa"):
        list(read_corpus(STORY, tiers="gloss=ru"))


@pytest.mark.data
def test_real_xml_files_read_to_the_counts_of_their_manifest():
    if not INTERLINEAR.exists():
        pytest.skip("needs ../shared")
    with (INTERLINEAR / "MANIFEST.tsv").open(encoding="utf-8") as manifest:
        rows = [row for row in csv.DictReader(manifest, delimiter="\t") if row["words"]]
    rows = [row for row in rows if row["file"].startswith(("eaf", "flextext"))]
    assert rows
    for row in rows:
        corpus = list(read_corpus(INTERLINEAR / row["file"]))
        tokens = [token[FORM] for sentence in corpus for token in token_rows(rows_of(sentence))]
        words = sum(not is_mark(token) for token in tokens)
        assert (len(corpus), words) == (int(row["sentences"]), int(row["words"])), row["file"]
