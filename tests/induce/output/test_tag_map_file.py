import csv

import pytest

from induce import Sentence
from induce.corpus.tagsets import UNIVERSAL, map_tags
from induce.output.tag_map import has_other_tags, tag_map_table, write_tag_map
from induce.readers.tag_map import read_tag_map

TAGS = (
    *("n  (ei)", "n,v", "v:(Subj)", "[x]", "=cl", "-sfx", "+1", "@", "#", "#n", "a # b", "сущ"),
    *("''", "'=a", '"', 'a"b', ",", ";", "01", "1.10", "mar1", "tag", "a -> b", "<Not Sure>"),
)
TAG_MAP = {tag.upper(): (*UNIVERSAL, "?")[n % 18] for n, tag in enumerate(TAGS)}
WORDS = ["=1+1", "a,b", '"c', "d;e"] * 6
MAPPED = map_tags([Sentence(WORDS, TAGS, fine_tags=TAGS)], TAG_MAP)


@pytest.fixture
def saved(tmp_path):
    write_tag_map(MAPPED, tmp_path / "tag-map.tsv")
    return tmp_path / "tag-map.tsv"


def rows_in(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter="\t"))


def test_the_file_reads_back_and_holds_no_formula(saved):
    assert read_tag_map(saved) == TAG_MAP
    rows = rows_in(saved)
    assert rows[1] == ["n  (ei)", "ADJ", "1", "given", "'=1+1"]
    assert not any(cell[0] in "=+-@0" for row in rows for cell in row)


@pytest.mark.parametrize("separator", "\t,;")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("first_row", [0, 1])
def test_the_file_as_a_spreadsheet_saves_it(saved, separator, quoting, first_row):
    rows = rows_in(saved)
    rows[1][1] = "noun"
    with saved.open("w", encoding="utf-16", newline="") as file:
        writer = csv.writer(file, delimiter=separator, quoting=quoting)
        writer.writerows([*rows[first_row:], [""] * 5])
    assert read_tag_map(saved) == TAG_MAP | {"N  (EI)": "NOUN"}


def test_the_table_on_screen():
    sentence = Sentence(["dog", "ran", "dog"], ["N", "VI", "N"], fine_tags=["n", "vi", "n"])
    assert tag_map_table(map_tags([sentence])).splitlines() == [
        "tag  universal  count  decided by  commonest words",
        "n    NOUN           2  name        dog",
        "vi   VERB           1  name        ran",
    ]
    assert has_other_tags(MAPPED) and not has_other_tags(map_tags([Sentence(["a"], ["NOUN"])]))
