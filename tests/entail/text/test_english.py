"""The defaults on real English. The first run builds the default space, which takes minutes."""

import pytest

from entail import build_space, default_space, evaluate, make_task
from entail.pairs.hypernyms import wordnet_hypernyms
from entail.text.english import english_tagger
from induce import InputError

pytestmark = pytest.mark.data


@pytest.fixture(scope="module", autouse=True)
def english():
    try:
        return default_space()
    except InputError as error:
        if "Could not get" not in str(error):
            raise
        pytest.skip(str(error))


def test_tags_and_lemmas():
    (sentence,) = english_tagger().tag_all(
        [["The", "old", "women", "signed", "two", "contracts", "."]]
    )
    assert sentence.tags == ("DET", "ADJ", "NOUN", "VERB", "NUM", "NOUN", "PUNCT")
    assert sentence.lemmas[2:6] == ("woman", "sign", "two", "contract")


def test_hypernyms_are_near_and_of_common_senses():
    table = wordnet_hypernyms()
    assert "building" in table["NOUN"]["temple"]
    assert "construct" in table["TRANSITIVE"]["erect"]
    assert "thing" not in table["NOUN"].get("feast", [])


def test_plain_text_is_tagged_and_counted(tmp_path):
    (tmp_path / "text.txt").write_text("The lawyers signed a contract. " * 5)
    space = build_space(tmp_path / "text.txt")
    assert [space.lemmas[w] for w in space.attested["svo"].words[0]] == [
        "sign",
        "lawyer",
        "contract",
    ]


@pytest.mark.parametrize(("task", "papers_rows"), [("sv", 270), ("vo", 436), ("svo", 140)])
def test_the_default_scores(english, task, papers_rows):
    plain, matched = (evaluate(english, make_task(english, task, matched=m)) for m in (False, True))
    model, measure = plain.default
    assert len(plain.pairs) >= papers_rows
    assert plain.auc[model][measure] >= 0.82
    assert matched.frequency_baseline == pytest.approx(0.5, abs=0.03)
    assert matched.auc[model][measure] >= 0.60


@pytest.mark.parametrize(
    "text",
    [
        "Le chien poursuit le chat dans le jardin.",
        "O gato come a sardinha no mercado.",
        "De hond is in de tuin en de kat was er ook.",
    ],
)
def test_plain_text_in_another_language_is_refused(tmp_path, text):
    (tmp_path / "text.txt").write_text(f"{text} " * 5)
    with pytest.raises(InputError, match="does not read as English"):
        build_space(tmp_path / "text.txt", input_format="text")
