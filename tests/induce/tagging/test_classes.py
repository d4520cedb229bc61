"""Word classes and grammars from plain text, on a made-up language whose classes are known."""

import json
import random
import shutil

import pytest

from induce import InputError, Sentence, WordClasses, induce_classes, read_corpus
from induce.tagging.classes import are_class_tags

STEMS = [a + b + c for a in "bdgkmp" for b in "aeiou" for c in "lnrs"]
SEEDS = {"nouns": ["balum"], "verbs": ["balet"], "coordinators": ["ja"]}


def language(count):
    """Nouns end in -um and verbs in -et; `ta` and `se` precede nouns, and `ja` joins them."""
    draw = random.Random(0)

    def word(ending):
        return STEMS[int(len(STEMS) * draw.random() ** 3)] + ending

    def phrase():
        return [draw.choice(["ta", "se"]), word("um")]

    for _ in range(count):
        more = draw.choice([[], phrase(), [*phrase(), "ja", *phrase()]])
        yield [*phrase(), word("et"), *more, "."]


def plain(words):
    return Sentence(words, ["_"] * len(words))


def labels(classes, text):
    return [tag.partition("-")[0] for tag in classes.tag(plain(text.split())).tags]


@pytest.fixture(scope="module")
def classes():
    return induce_classes(map(plain, language(300)), 6)


def test_no_class_mixes_the_parts_of_speech(classes):
    for words in classes.members().values():
        # `ja` has the same neighbours as a verb.
        assert len({word[-2:] if len(word) > 2 else "" for word in words if word != "ja"}) <= 1


def test_one_seed_of_each_kind_labels_seen_and_unseen_words(classes):
    seeded = classes.seeded(**SEEDS)
    assert labels(seeded, "Ta zozum zozet se bolum ja ta balum ?") == [
        *("X", "NOUN", "VERB", "X", "NOUN", "CCONJ", "X", "NOUN", "PUNCT")
    ]
    assert are_class_tags(seeded.tags) and not are_class_tags(["NOUN-1", "VERB-1", "PUNCT"])


def test_an_outvoted_seed_keeps_its_own_label(classes):
    nouns = next(list(words) for words in classes.members().values() if "balum" in words)
    seeded = classes.seeded(nouns[:2], ["balet"], others=nouns[2:3])
    assert labels(seeded, " ".join(nouns[:4])) == ["NOUN", "NOUN", "X", "NOUN"]


def test_tags_and_heads_are_not_read(classes):
    told = (Sentence(w, ["VERB"] * len(w), heads=range(len(w))) for w in language(300))
    assert induce_classes(told, 6).members() == classes.members()


def test_save_then_load(classes, tmp_path):
    classes.seeded(**SEEDS).save(tmp_path / "classes.npz")
    loaded, sentence = WordClasses.load(tmp_path / "classes.npz"), plain(["ta", "zozum", "ja"])
    assert loaded.tag(sentence) == classes.seeded(**SEEDS).tag(sentence)


def test_a_file_of_format_1_still_tags(toy):
    stored = WordClasses.load(toy.parent / "release-1" / "classes.npz")
    assert labels(stored, "the dog ate and .") == ["X", "NOUN", "VERB", "CCONJ", "PUNCT"]


@pytest.mark.parametrize("text", ["a b", "a . b , c", "a a a a b"])
def test_a_tiny_text_has_a_class_for_every_word(text):
    members = induce_classes([plain(text.split())]).members()
    assert sum(words.total() for words in members.values()) == sum(map(str.isalpha, text))


def test_refusals(classes):
    with pytest.raises(InputError, match="two kinds"):
        classes.seeded(["balum"], ["Balum"])
    with pytest.raises(InputError, match="--classes cannot be 1"):
        induce_classes([], 1)
    for sentences in ([], [plain([".", "a"])]):
        with pytest.raises(InputError, match="too few words"):
            induce_classes(sentences)


def test_punctuation_that_is_joined_to_the_words_is_split_off(tmp_path):
    (tmp_path / "text.txt").write_text("«Tama' mo:ti», (ulu) miko...\n'Ana sa'e 3.5?\n", "utf-8")
    found, as_named = (
        [
            " ".join(s.words)
            for s in read_corpus(tmp_path / "text.txt", untagged=True, input_format=name)
        ]
        for name in (None, "text")
    )
    assert found == ["« Tama' mo:ti » , ( ulu ) miko ...", "'Ana sa'e 3.5 ?"]
    assert as_named == ["«Tama' mo:ti», (ulu) miko...", "'Ana sa'e 3.5?"]


@pytest.mark.slow
def test_from_plain_text_to_parses_of_more(induce, tmp_path):
    text, more, run = tmp_path / "text.txt", tmp_path / "more.txt", tmp_path / "run"
    text.write_text("\n".join(map(" ".join, language(300))))
    more.write_text("ta zozum zozet se balum .")
    assert "balum" in induce("classes", text, "--classes", 6).out
    seeds = ["--noun-words", "balum", "--verb-words", "balet", "--coordinator-words", "ja"]
    induce("--train", text, *seeds, "--classes", 6, "--out", run)
    [parse] = json.loads(induce("parse", run, more, "--format", "json").out)
    assert parse["complete"] and parse["heads"][2] == 0 and parse["tags"][1].startswith("NOUN")

    alone = shutil.copy(run / "grammar.npz", tmp_path)
    assert json.loads(induce("parse", alone, more, "--format", "json").out) == [parse]
