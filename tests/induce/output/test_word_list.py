import csv

import pytest

from induce.corpus.word_list import Entry, SuggestedWord
from induce.output.word_list import suggested_rows, word_list_rows
from induce.readers.word_lists import read_word_list

FORMS = [
    *("word", "=ka", "-ni", "+", "@", "'ala", "'", "'-a", "''=a", '"', '"a"', '"=a', "#", "# a"),
    *("sa te", "a,b", "a;b", "_", "12", "\\a", "\\b", "<lift", "ǃxóõ"),
]


def read_back(tmp_path, rows):
    (tmp_path / "words.tsv").write_text("".join(f"{row}\n" for row in rows), encoding="utf-8")
    return read_word_list(tmp_path / "words.tsv")


def test_entries_are_read_back_exactly(tmp_path):
    entries = [Entry(form, "V:(SUBJ)", form) for form in FORMS]
    entries += [Entry("a", "_", "to go"), Entry("a", "-SFX"), Entry("b", ",")]
    assert read_back(tmp_path, word_list_rows(entries)) == entries


def test_no_cell_is_a_formula():
    words = [SuggestedWord(form, "PART", 0.5, 3, form, (form, "a\tb\nc")) for form in FORMS]
    rows = list(csv.reader(suggested_rows(words), delimiter="\t"))
    assert [len(row) for row in rows] == [6] * (len(FORMS) + 1)
    assert not any(cell.startswith(("=", "+", "-", "@")) for row in rows for cell in row)


@pytest.mark.parametrize("keeps_apostrophe", [True, False])
def test_corrected_suggestions_give_words_and_tags_alone(tmp_path, keeps_apostrophe):
    words = [SuggestedWord(form, "PART", 0.5, 3, "and", ("a b",)) for form in ("=ka", "'ala", "o")]
    rows = [row if keeps_apostrophe else row.replace("'=", "=") for row in suggested_rows(words)]
    rows[-1] = rows[-1].replace("PART", "")
    assert read_back(tmp_path, rows) == [Entry("=ka", "PART"), Entry("'ala", "PART")]
