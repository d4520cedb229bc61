"""Corrected tags reach the tagger in full, and its own guesses never do."""

from dataclasses import replace

from induce.tagging.corrected_classes import CorrectedClasses, without_class_numbers
from induce.tagging.training_text import TaggedText

from induce import Sentence, induce_classes, read_corpus
from induce.corpus.annotations import Annotations
from induce.tagging import training_text as tagging


def tagged(*lines):
    return list(map(Sentence.from_text, lines))


def test_every_corrected_sentence_reaches_the_tagger(monkeypatch):
    monkeypatch.setattr(tagging, "TAGGER_WORDS", 2)
    tags = ["ADJ", "ADV", "NUM", "INTJ"] * 5
    corrected = tagged(*(f"she/PRON saw/VERB w{'o' * n}rd/{tag}" for n, tag in enumerate(tags)))
    tagger = TaggedText(tagged("dogs/NOUN bark/VERB"), Annotations(corrected)).tagger
    assert [sentence.tags[2] for sentence in tagger.tag_all([s.words for s in corrected])] == tags


def test_predicted_tags_do_not_outvote_a_correction():
    (guess,) = tagged("they/PRON fish/NOUN")
    text = [replace(guess, words=(f"w{n}", "fish"), guessed_tags=guess.tags) for n in range(50)]
    tagger = TaggedText(text, Annotations(tagged("we/PRON fish/VERB"))).tagger
    assert (
        set(tagger.forms) == {"we", "fish"}
        and tagger.tag_all([["w1", "fish"]])[0].tags[1] == "VERB"
    )


def test_corrections_replace_the_texts_tags_and_the_text_completes_theirs():
    tree = replace(Sentence(["we", "fish"], ["_", "VERB"]), heads=[2, 0])
    text = TaggedText(tagged("we/PRON fish/NOUN", "we/_ fish/NOUN too/ADV"), Annotations([tree]))
    first, second = text.sentences()
    assert first.tags == text.annotated()[0].tags == ("PRON", "VERB")
    assert (second.tags, second.given_tags) == (("PRON", "NOUN", "ADV"), ("_", "NOUN", "ADV"))


def test_corrected_tags_name_word_classes_in_the_users_own_tag_set(toy):
    text = list(read_corpus(toy))
    classes = induce_classes(text, 8).seeded(["dog", "cat"], ["ate", "drank"])
    corrected = CorrectedClasses(classes, tagged("the/ART dog/SUBST ate/VB"))
    assert corrected.tag(tagged("the/X cat/X drank/X")[0]).tags == ("ART", "SUBST", "VB")
    assert (corrected.tags["SUBST"], corrected.tags["VB"]) == ("NOUN", "VERB")


def test_many_corrected_tags_tell_the_uses_of_one_word_apart(toy):
    text = list(read_corpus(toy))
    classes = induce_classes(text, 8).seeded(["dog", "cat"], ["ate", "drank"])
    uses = tagged("she/PRON saw/VERB the/DET dog/NOUN", "the/DET old/ADJ saw/NOUN slept/VERB")
    corrected = CorrectedClasses(classes, text + 5 * uses)
    assert [corrected.tag(sentence).tags for sentence in uses] == [s.tags for s in uses]


def test_the_number_of_a_class_is_no_part_of_a_correction():
    (sentence,) = tagged("the/X-3 dog/NOUN-12 ate/VERB")
    assert without_class_numbers(sentence).tags == ("_", "NOUN", "VERB")
