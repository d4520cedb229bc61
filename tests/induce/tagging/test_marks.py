import pytest

from induce import Sentence, induce_classes
from induce.corpus.tagsets import guess_universal
from induce.tagging.perceptron import train_perceptron

MARKS = ["«", "»", "(", ")", "…", "—", "¿", "،", "।", "፣", "、", "「", "||", "<", "...", "\u200d"]


def tags(corpus, words):
    tagger = train_perceptron(map(Sentence.from_text, corpus.split(" + ")))
    return [
        sentence.tags[1] for sentence in tagger.tag_all([["owls", word, "hunt"] for word in words])
    ]


@pytest.mark.parametrize(
    ("corpus", "expected"),
    [
        ("owls/NOUN hunt/VERB ./PUNCT", "PUNCT"),
        ("owls/NOUN hunt/VERB", "PUNCT"),
        ("owls/NOUN &/CCONJ mice/NOUN '/PART hunt/VERB", "PUNCT"),
        ("owls/N hunt/V ./ZZ + mice/N ,/ZZ hide/V", "ZZ"),
        ("owls/NNS hunt/VBP ./. + mice/NNS ;/: $/$ --/: hide/VBP", ":"),
    ],
)
def test_an_unseen_mark_gets_the_corpus_s_tag_for_marks(corpus, expected):
    assert set(tags(corpus, MARKS)) == {expected}


def test_a_mark_that_the_corpus_uses_as_a_word_stays_one():
    corpus = "owls/NOUN */PRON hunt/VERB ./PUNCT + mice/NOUN ,/PUNCT hide/VERB"
    assert tags(corpus, ["*", ",", "."]) == ["PRON", "PUNCT", "PUNCT"]


def test_symbols_that_are_read_aloud_are_left_to_the_tagger():
    predicted = tags("owls/NOUN hunt/VERB", ["%", "&", "$"])
    assert "PUNCT" not in map(guess_universal, predicted)


def test_word_classes_take_an_unseen_mark_for_punctuation():
    classes = induce_classes([Sentence.from_text("owls/_ hunt/_ mice/_")], 2)
    assert set(classes.tag(Sentence(MARKS, ["_"] * len(MARKS))).tags) == {"PUNCT"}
