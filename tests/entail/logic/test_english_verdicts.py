"""The defaults on typed English. The first run builds a space and a grammar."""

from pathlib import Path

import pytest

from entail import judge, judge_pairs
from entail.pairs.files import read_rows
from induce import InputError

pytestmark = pytest.mark.data
PAIRS = Path(__file__).parents[2] / "fixtures" / "pairs"
ROWS = [row for name in ("logic.tsv", "inferences.tsv") for row in read_rows(PAIRS / name)]


@pytest.fixture(scope="module")
def verdicts():
    try:
        return dict(zip(ROWS, judge_pairs(ROWS), strict=True))
    except InputError as error:
        if "Could not get" not in str(error):
            raise
        pytest.skip(str(error))


@pytest.mark.parametrize("row", ROWS, ids=lambda row: f"{row.first} / {row.second}")
def test_verdict(verdicts, row):
    assert verdicts[row].verdict == row.label, str(verdicts[row])


def test_without_wordnet_the_corpus_alone_finds_the_broader_word(verdicts):
    up, down = (judge(*pair, wordnet=False) for pair in (("horse", "animal"), ("animal", "horse")))
    assert up.p_entails > 0.5 > 0.1 > down.p_entails
    assert "WordNet" not in str(up)


@pytest.mark.parametrize(
    "pair",
    [
        ("Tom died before he finished the book", "Tom finished the book"),
        ("All but two pupils passed", "All pupils passed"),
        ("The price rose by 5%", "The price rose by 50%"),
        ("Tom paid $50", "Tom paid €50"),
        ("It is -5 degrees", "It is 5 degrees"),
        ("Tom has half a cake", "Tom has a cake"),
        ("Tom is far from happy", "Tom is happy"),
    ],
)
def test_no_word_that_matters_is_passed_over(verdicts, pair):
    assert judge(*pair).p_entails < 0.5
