"""Corrected tags reach the tagger in full, and its own guesses never do."""

from dataclasses import replace

import pytest

from induce import Sentence, read_corpus
from induce.corpus.annotations import Annotations
from induce.corpus.retagging import without_class_numbers
from induce.corpus.sentence import without_tags
from induce.corpus.tagsets import UNIVERSAL
from induce.corpus.word_list import Entry
from induce.training import tagged_text
from induce.training.tagged_text import TaggedText

SEEDS = [Entry("dog", "NOUN"), Entry("cat", "NOUN"), Entry("ate", "VERB"), Entry("drank", "VERB")]


def tagged(*lines):
    return list(map(Sentence.from_text, lines))


def retagged(tagger, sentences):
    return [sentence.tags for sentence in tagger.tag(list(map(without_tags, sentences)))]


@pytest.fixture(scope="module")
def gold(toy):
    return list(read_corpus(toy))


@pytest.fixture(scope="module")
def words(gold):
    return list(map(without_tags, gold))


def test_every_corrected_sentence_reaches_the_tagger(monkeypatch):
    monkeypatch.setattr(tagged_text, "TAGGED_WORDS", 2)
    tags = ["ADJ", "ADV", "NUM", "INTJ"] * 5
    corrected = tagged(*(f"she/PRON saw/VERB w{'o' * n}rd/{tag}" for n, tag in enumerate(tags)))
    tagger = TaggedText(tagged("dogs/NOUN bark/VERB"), Annotations(corrected)).tagger
    assert [found[2] for found in retagged(tagger, corrected)] == tags


def test_predicted_tags_do_not_outvote_a_correction():
    (guess,) = tagged("they/PRON fish/NOUN")
    text = [replace(guess, words=(f"w{n}", "fish"), guessed_tags=guess.tags) for n in range(50)]
    tagger = TaggedText(text, Annotations(tagged("we/PRON fish/VERB"))).tagger
    assert set(tagger.lexicon.given) == {"we", "fish"}
    assert retagged(tagger, text)[1][1] == "VERB"


def test_corrections_replace_the_texts_tags_and_the_text_completes_theirs():
    tree = replace(Sentence(["we", "fish"], ["_", "VERB"]), heads=[2, 0])
    text = TaggedText(tagged("we/PRON fish/NOUN", "we/_ fish/NOUN too/ADV"), Annotations([tree]))
    first, second = text.sentences()
    assert first.tags == text.annotated()[0].tags == ("PRON", "VERB")
    assert (second.tags, second.given_tags) == (("PRON", "NOUN", "ADV"), ("_", "NOUN", "ADV"))


def test_listed_words_take_the_users_own_tag_set(words):
    seeds = [Entry(entry.form, {"NOUN": "SUBST", "VERB": "VB"}[entry.tag]) for entry in SEEDS]
    text = TaggedText(words, Annotations(tagged("the/ART dog/SUBST ate/VB")), word_list=seeds)
    assert retagged(text.tagger, tagged("the/X cat/X drank/X")) == [("ART", "SUBST", "VB")]
    assert (text.tags["SUBST"], text.tags["VB"]) == ("NOUN", "VERB")


def test_corrected_tags_tell_the_uses_of_one_word_apart(gold, words):
    uses = tagged("she/PRON saw/VERB the/DET dog/NOUN", "the/DET old/ADJ saw/NOUN slept/VERB")
    uses += tagged(*(f"the/DET {word}/ADJ saw/NOUN ran/VERB" for word in ("red", "small", "warm")))
    text = TaggedText(words, Annotations(gold + uses), word_list=SEEDS)
    assert retagged(text.tagger, uses) == [sentence.tags for sentence in uses]


def test_the_number_of_a_class_is_no_part_of_a_correction():
    (sentence,) = tagged("the/X-3 dog/NOUN-12 ate/VERB")
    assert without_class_numbers(sentence).tags == ("_", "NOUN", "VERB")


@pytest.mark.parametrize("seeds", [[], SEEDS], ids=["words alone", "seed words"])
def test_untagged_text_gets_universal_tags_with_a_noun_and_a_verb(words, seeds):
    text = TaggedText(words, Annotations(), word_list=seeds)
    used = {tag for sentence in text.sentences() for tag in sentence.tags}
    assert used == set(text.tags) <= set(UNIVERSAL) and text.untagged_share == 1
    assert used & {"NOUN", "PROPN", "PRON"} and used & {"VERB", "AUX"}
    assert set(retagged(text.tagger, tagged("zorblat/X 12/X Ab/X oh/X"))[0]) <= used


def test_a_retagged_tree_owes_nothing_to_its_own_tags(gold, words):
    def retagged_first(tags):
        first = Sentence(("zorblat", "wugged", "blick"), tags, heads=(2, 0, 2))
        trees = [first, *gold[10:16]]
        text = TaggedText([without_tags(first), *words], Annotations(trees))
        found = text.retagged_trees()
        assert [(s.words, s.heads) for s in found] == [(s.words, s.heads) for s in trees]
        assert {tag for sentence in found for tag in sentence.given_tags} == {"_"}
        return found[0].tags, found[0].tag_confidence

    assert retagged_first(("NOUN", "VERB", "DET")) == retagged_first(("VERB", "DET", "NOUN"))
