import pytest

from induce import Category, InputError
from induce.preferences.constraints import Constraint, read_constraints

EXPECTED = [
    Constraint("tag", "DET", True, (Category.parse("N/N"),)),
    Constraint("word", "of course", False, (Category.parse("S/S"), Category.parse(r"(S\N)/N"))),
]


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "rules").write_bytes(text.encode())
        return read_constraints(tmp_path / "rules")

    return read


@pytest.mark.parametrize(
    "text",
    [
        'fix tag DET N/N\nforbid word "of course" S/S (S\\N)/N\n',
        '\ufeff# mine\r\n\r\nFIX Tag det: n/n # why\r\nforbid word "of course" S/S, (S \\ N) / N',
        "fix\ttag\tDET\tN/N\t\nforbid\tword\tof course\tS/S\t(S\\N)/N\n",
        "fix;tag;DET;N/N;\n;;;;\nforbid;word;of course;S/S;(S\\N)/N\n",
        '"fix","tag","DET","N/N"\nforbid,word,of course,S/S\nforbid,word,of course,S\\N/N\n',
    ],
)
def test_a_file_as_people_write_it(read, text):
    assert read(text) == EXPECTED


@pytest.mark.parametrize("word", ["#", ",", ":", "don't", "1,000"])
def test_odd_words(read, word):
    assert read(f"fix word {word} N\n")[0].name == word


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\nfix DET N/N", "line 2: .* is not a constraint"),
        ("fix tag DET", "line 1: .* is not a constraint"),
        ("fix tag DET NP/N", "line 1: 'NP/N' is not a category"),
        ("fix tag DET N/N\nforbid tag det N/N", "line 2: N/N is both fixed and forbidden"),
    ],
)
def test_faults(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_lines_about_one_word_add_up_however_they_spell_it(tmp_path):
    (tmp_path / "fixed.txt").write_text("fix word P\u00e9' N\nfix word pe\u0301’ N/N\n", "utf-8")
    (constraint,) = read_constraints(tmp_path / "fixed.txt")
    assert list(map(str, constraint.categories)) == ["N", "N/N"]
