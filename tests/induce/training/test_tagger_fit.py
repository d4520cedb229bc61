"""The tagger uses each kind of evidence, and overrules nothing that the user gave."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from induce import Sentence, read_corpus
from induce.corpus.sentence import without_tags
from induce.corpus.tagsets import UNIVERSAL
from induce.corpus.word_list import Entry
from induce.grammar.arrays import flatten, nest
from induce.system.archive import load_arrays, save_arrays
from induce.tagging.filling import fill_tags
from induce.tagging.stored import tagger_from_arrays, tagger_to_arrays
from induce.training.tagger_fit import TaggerTraining, guess_tags

IDENTITY = {tag: tag for tag in UNIVERSAL}
STEMS = [a + b for a, b in product(("bal", "kor", "tum", "sev", "pid"), "aeiou")]


def tagged(*lines):
    return list(map(Sentence.from_text, lines))


def bare(text, **columns):
    columns = {name: cells.split() for name, cells in columns.items()}
    return Sentence(text.split(), ["_"] * len(text.split()), **columns)


def fit(sentences, entries=(), corrected=(), tags=IDENTITY):
    return TaggerTraining(sentences, entries, corrected).fit(tags)


def tags_of(tagger, sentence):
    return " ".join(tagger.tag([sentence])[0].tags)


def probability(tagger, sentence, word, tag):
    return tagger.probabilities([sentence])[0][word, UNIVERSAL.index(tag)]


def saved(tagger, file):
    meta, tree = tagger_to_arrays(tagger)
    save_arrays(file, "tagger", 1, meta, flatten(tree))
    return file


@pytest.fixture(scope="module")
def gold(toy):
    return [Sentence(sentence.words, sentence.tags) for sentence in read_corpus(toy)]


@pytest.fixture(scope="module")
def text(gold):
    return list(map(without_tags, gold))


@pytest.fixture(scope="module")
def tagger(gold):
    return fit(gold)


def test_it_learns_its_examples_and_states_the_probability_of_its_choice(tagger, gold, text):
    guessed = tagger.tag(text)
    pairs = [
        p for a, b in zip(gold, guessed, strict=True) for p in zip(a.tags, b.tags, strict=True)
    ]
    assert np.mean([a == b for a, b in pairs]) > 0.97
    for sentence, rows in zip(guessed, tagger.probabilities(text), strict=True):
        assert set(sentence.given_tags) == {"_"}
        assert rows.sum(1) == pytest.approx(1, abs=1e-4)
        chosen = rows[range(len(rows)), list(map(UNIVERSAL.index, sentence.tags))]
        assert sentence.tag_confidence == pytest.approx(chosen, abs=1e-3)


def test_a_sentence_is_tagged_alike_whatever_comes_with_it(tagger, text):
    for alone, among in zip(text[:5], tagger.tag(text), strict=False):
        (found,) = tagger.tag([alone])
        assert found == among
        assert found.tag_confidence == pytest.approx(among.tag_confidence, abs=2e-3)


def test_it_is_less_sure_of_an_unseen_word(tagger):
    known, unseen = tagger.tag([bare("the dog slept ."), bare("the zorblat slept .")])
    assert unseen.tag_confidence[1] < known.tag_confidence[1]


def test_given_cells_stay(tagger):
    given = Sentence(
        ("the", "dog", "slept"),
        ("_", "INTJ", "_"),
        features=("_", "Odd=Yes", "Tense=Fut"),
        lemmas=("a", "b", "c"),
        heads=(3, 3, 0),
    )
    (found,) = tagger.tag([given])
    assert (found.tags, found.given_tags) == (("DET", "INTJ", "VERB"), given.tags)
    assert (found.features[1:], found.lemmas) == (given.features[1:], given.lemmas)
    assert found.heads == given.heads and found.tag_doubt[1] == 0


def test_endings_decide_an_unseen_word():
    lines = (line for stem in STEMS for line in (f"{stem}tion/NOUN", f"{stem}ized/VERB"))
    tagger = fit(tagged(*lines))
    assert [tags_of(tagger, bare(word)) for word in ("gration", "zorized")] == ["NOUN", "VERB"]


def test_listed_and_corrected_words_keep_their_tags_against_the_context(gold):
    entries = [Entry("Zorblat", "INTJ"), Entry("wug", "ADV"), Entry("wug", "NUM")]
    tagger = fit(gold, entries, tagged("blick/SCONJ she/PRON slept/VERB"))
    found = [
        tags_of(tagger, bare(f"the {w} slept .")).split()[1] for w in ("zorblat", "Blick", "wug")
    ]
    assert found[:2] == ["INTJ", "SCONJ"] and found[2] in ("ADV", "NUM")


def test_a_form_with_another_gloss_is_not_settled_by_a_correction():
    (corrected,) = tagged("mela/NOUN kiran/VERB")
    tagger = fit([bare("toru kiran")], (), [replace(corrected, glosses=("woman", "see-PST"))])
    assert tagger.lexicon.settled.keys() == {"mela\twoman", "kiran\tsee-PST"}


@pytest.mark.parametrize(
    ("gloss", "tag"), [("woman-ERG", "NOUN"), ("eat-PST-3SG", "VERB"), ("1SG", "PRON")]
)
def test_a_gloss_decides_an_unseen_word_with_no_tag_given(text, gloss, tag):
    assert tags_of(fit(text), bare("zorblat", glosses=gloss)) == tag


def test_plain_text_takes_the_glosses_that_its_words_had(text):
    glossed = bare("mela kiran", glosses="woman see-PST")
    tagger = fit([*text, glossed])
    as_glossed, plain = tagger.tag([glossed, bare("mela kiran")])
    assert plain.tags == as_glossed.tags == ("NOUN", "VERB")
    assert plain.tag_confidence == pytest.approx(as_glossed.tag_confidence, abs=2e-3)


def test_a_dictionarys_gloss_helps_without_a_tag(text):
    word = bare("zorblat")
    noun, verb = (fit(text, [Entry("zorblat", "_", gloss)]) for gloss in ("woman", "eat.PST"))
    assert (tags_of(noun, word), tags_of(verb, word)) == ("NOUN", "VERB")


def test_a_dictionarys_stem_helps_inside_a_longer_word(text):
    word = bare("mizorbu", morphemes="mi-zorb-u")
    noun, verb = (fit(text, [Entry("zorb", tag)]) for tag in ("NOUN", "VERB"))
    assert probability(noun, word, 0, "NOUN") > probability(verb, word, 0, "NOUN")
    assert probability(verb, word, 0, "VERB") > probability(noun, word, 0, "VERB")


def test_the_users_tags_come_back_and_universal_ones_fill_the_gaps():
    tags = {"СУЩ": "NOUN", "VT": "VERB", "VI": "VERB"}
    lines = (f"{stem}/сущ {end}" for stem in STEMS for end in (f"{stem}ka/vt", f"{stem}mu/vi"))
    tagger = fit(tagged(*lines), tags=tags)
    assert tags_of(tagger, bare("bala zorka")) == "СУЩ VT"
    assert tags_of(tagger, bare("bala zormu .")) == "СУЩ VI PUNCT"
    assert tagger.tags == tags | {tag: tag for tag in UNIVERSAL if tag not in tags.values()}


def test_a_mark_is_punctuation_unless_it_was_tagged_otherwise(gold):
    tagger = fit([*gold, *tagged("cats/NOUN //SYM dogs/NOUN")])
    assert tags_of(tagger, bare("« dog / cat » …")) == "PUNCT NOUN SYM NOUN PUNCT PUNCT"


@pytest.mark.parametrize(
    "line",
    ["a", ".", ". ! ?", "a a a", "\ud800 b\udfff", "x" * 100_000 + " y", "\0 \u0301 \u200b"],
    ids=["a word", "a mark", "marks", "one type", "surrogates", "a long word", "no letters"],
)
def test_the_smallest_and_oddest_texts_are_tagged(line, tagger, tmp_path):
    sentence = bare(line)
    glossed = bare(line, glosses=line, morphemes=line)
    for trained in (tagger, fit([sentence]), fit([glossed], [Entry(sentence.words[0], "NOUN")])):
        saved(trained, tmp_path / "tagger.npz")
        for found in trained.tag([sentence, glossed]):
            assert found.words == sentence.words and set(found.tags) <= set(UNIVERSAL)
            assert all(0 <= confidence <= 1 for confidence in found.tag_confidence)


@pytest.mark.parametrize("evidence", ["words", "all"])
def test_a_saved_tagger_tags_alike_and_a_second_fit_gives_the_same_bytes(
    evidence, gold, text, tmp_path
):
    glossed = bare("mela kiran", glosses="woman see-PST", morphemes="mela kir-an")
    mine = [*gold[:8], glossed, *tagged("dog/NOUN ran/VI", "dog/NOUN saw/VT"), *text[8:]]
    arguments = [text] if evidence == "words" else [mine, [Entry("zorb", "VT", "hit")], gold[:2]]
    first, second = (fit(*arguments, tags={"VI": "VERB", "VT": "VERB"}) for _ in range(2))
    file = saved(first, tmp_path / "first.npz")
    assert file.read_bytes() == saved(second, tmp_path / "second.npz").read_bytes()
    meta, arrays = load_arrays(file, "tagger", 1)
    new = [*text, glossed, bare("the zorblat zorb")]
    before, after = first.tag(new), tagger_from_arrays(meta, nest(arrays)).tag(new)
    assert before == after
    assert [s.tag_confidence for s in before] == [s.tag_confidence for s in after]


def test_leipzig_abbreviations_become_features_unless_some_are_given(tagger):
    sentence = bare("melaku kiran", glosses="woman-ERG see-PST-3SG")
    given = replace(sentence, features=("Odd=Yes", "_"))
    filled, kept = fill_tags(tagger, [sentence, given])
    assert filled.features == ("Case=Erg", "Number=Sing|Person=3|Tense=Past")
    assert kept.features[0] == "Odd=Yes"


def test_the_guess_for_a_tag_map_owes_nothing_to_the_tags(gold, text):
    assert np.array_equal(np.vstack(guess_tags(gold)), np.vstack(guess_tags(text)))
