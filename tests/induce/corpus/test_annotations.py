"""Annotations merge cell by cell, and hold only what a person gave."""

from dataclasses import replace

import conllu
import pytest
from handmade import cookies
from hypothesis import given, settings
from hypothesis import strategies as st

from induce import Sentence, read_corpus
from induce.corpus.annotations import Annotations
from induce.corpus.merging import merge
from induce.corpus.review import is_unchecked
from induce.corpus.sentence import with_heads
from induce.corpus.trees import on_cycle
from induce.output.conllu import annotations_conllu
from induce.output.conllu import conllu as write_conllu

WHOLE = "I PRON 2 nsubj, ate VERB 0 root, cookies NOUN 2 obj"


def block(words, *comments):
    """CoNLL-U from `form tag head label` between commas."""
    rows = [
        "{}\t{}\t_\t{}\t_\t_\t{}\t{}\t_\t_".format(number, *word.split())
        for number, word in enumerate(words.split(", "), 1)
    ]
    return "\n".join([*comments, *rows]) + "\n\n"


def cells(sentence):
    heads = ["_" if head is None else head for head in sentence.given_heads]
    columns = zip(sentence.words, sentence.tags, heads, sentence.given_relations, strict=True)
    return ", ".join(" ".join(map(str, word)) for word in columns)


@pytest.fixture
def read(tmp_path):
    """Each text is a file of its own."""

    def read(*texts):
        for number, text in enumerate(texts):
            (tmp_path / f"{number}.conllu").write_text(text)
        return list(read_corpus([tmp_path / f"{number}.conllu" for number in range(len(texts))]))

    return read


@pytest.mark.parametrize(
    ("later", "expected"),
    [
        (
            "I _ _ _, ate _ _ _, cookies _ 1 _",
            "I PRON 2 nsubj, ate VERB 0 root, cookies NOUN 1 obj",
        ),
        (
            "I NOUN _ _, ate _ _ _, cookies _ _ x",
            "I NOUN 2 nsubj, ate VERB 0 root, cookies NOUN 2 x",
        ),
        # A new root displaces the old one, and an arc turned round displaces its reverse.
        ("I _ 0 _, ate _ _ _, cookies _ _ _", "I PRON 0 _, ate VERB _ _, cookies NOUN 2 obj"),
        ("I _ _ _, ate _ 3 _, cookies _ _ _", "I PRON 2 nsubj, ate VERB 3 _, cookies NOUN _ obj"),
    ],
)
def test_a_later_cell_counts_and_the_other_cells_stay(read, later, expected):
    annotations = Annotations(read(block(WHOLE, "# sent_id = a"), block(later, "# sent_id = b")))
    assert list(map(cells, annotations)) == [expected] and annotations.revised == 1


@st.composite
def partial_trees(draw):
    order = draw(st.permutations(range(1, 7)))
    heads = {word: draw(st.sampled_from(order[:n] or [0])) for n, word in enumerate(order)}
    known = [draw(st.sampled_from([heads[word], None])) for word in range(1, 7)]
    return with_heads(Sentence(list("abcdef"), ["X"] * 6), known, None)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(partial_trees(), partial_trees())
def test_merged_heads_are_part_of_a_tree_and_hold_every_later_head(earlier, later):
    heads = merge(earlier, later).given_heads
    assert not on_cycle(heads) and heads.count(0) <= 1
    for old, new, head in zip(earlier.given_heads, later.given_heads, heads, strict=True):
        assert head in ((old, None) if new is None else (new,))
    assert merge(merge(earlier, later), later) == merge(earlier, later)


def test_two_readings_in_one_file_each_come_back(read):
    other = "I PRON 3 _, ate ADJ _ _, cookies NOUN 0 root"
    first, second = read(block(WHOLE, "# sent_id = a") + block(other, "# sent_id = b"))
    annotations = Annotations([first, second])
    assert [cells(annotations.find(sentence)) for sentence in (first, second)] == [WHOLE, other]


def test_notes_ranges_and_enhanced_arcs_survive_merging_and_storing(read):
    first = "# sent_id = a\n# text_en = mine\n1-2\tIate" + "\t_" * 8 + "\n" + block(WHOLE)
    first = first.replace("nsubj\t_\t_", "nsubj\t2:nsubj\tGloss=1SG")
    later = block("I _ _ _, ate _ _ _, cookies PROPN _ _", "# note = a brand")
    stored = Annotations.from_json(Annotations(read(first, later)).to_json(), ())
    (sentence,) = conllu.parse("".join(annotations_conllu(stored)))
    assert sentence.metadata == {"sent_id": "a", "text_en": "mine", "note": "a brand"}
    assert [word["form"] for word in sentence] == ["Iate", "I", "ate", "cookies"]
    assert sentence[1]["misc"] == {"Gloss": "1SG"} and sentence[1]["deps"] == [("nsubj", 2)]
    assert sentence[3]["upos"] == "PROPN"


def test_a_sentence_comes_back_in_the_words_that_the_user_split_it_into(read):
    fused = "1-2\tdel" + "\t_" * 8 + "\n" + block("de ADP 3 case, el DET 3 det, mar NOUN 0 root")
    annotations = Annotations(read(fused))
    typed = Sentence.from_text("del/NOUN mar/NOUN")
    assert annotations.has_tree(typed)
    assert annotations.applied(annotations.resplit(typed), with_tree=True).heads == (3, 3, 0)


def test_one_word_that_recurs_is_not_the_taught_sentence(read):
    word = "Yes INTJ 0 root, . PUNCT 1 punct"
    taught, again, whole = read(
        block(word, "# sent_id = a") + block(word, "# sent_id = b") + block(WHOLE)
    )
    annotations = Annotations([taught, whole])
    assert list(map(annotations.is_taught, (taught, again, whole))) == [True, False, True]


def suggestion():
    parse = cookies(relations=("nsubj", "root", "obj"))
    sentence = replace(parse.sentence, features=("Case=Nom|Number=Sing", "_", "_"))
    return "".join(write_conllu([replace(parse, sentence=sentence)], to_check=True))


def without_misc(text):
    lines = text.split("\n")
    return "\n".join(line.rpartition("\t")[0] + "\t_" if "\t" in line else line for line in lines)


SAVED_UNREAD = {
    "as it is": str,
    "by a library": lambda text: conllu.parse(text)[0].serialize(),
    "on Windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "without comments": lambda text: text[text.index("1\t") :],
    "without MISC": without_misc,
    "with features sorted": lambda text: text.replace(
        "Case=Nom|Number=Sing", "Number=Sing|Case=Nom"
    ),
    "with a note": lambda text: "# checked by = nobody\n# timestamp = 1\n" + text,
}
SAVED_READ = {
    "a head": lambda text: text.replace("2\tobj", "1\tobj"),
    "a label": lambda text: text.replace("\tobj", "\tobl"),
    "a tag": lambda text: text.replace("NOUN", "PROPN"),
    "a blank": lambda text: text.replace("2\tobj", "_\t_"),
    "the comment": lambda text: text.replace("checked = no", "checked = yes"),
    "a new comment": lambda text: "#Checked=YES\n" + text,
    "MISC": lambda text: text.replace("obj\t_\t", "obj\t_\tChecked=Yes|"),
}


@pytest.mark.parametrize("way", SAVED_UNREAD)
def test_a_suggestion_that_was_only_saved_teaches_nothing(read, way):
    annotations = Annotations(read(SAVED_UNREAD[way](suggestion())))
    assert (len(annotations), annotations.unchecked) == (0, 1)


@pytest.mark.parametrize("way", SAVED_READ)
def test_a_suggestion_that_was_changed_or_marked_is_trusted_whole(read, way):
    annotations = Annotations(read(SAVED_READ[way](suggestion())))
    assert annotations.unchecked == 0
    assert cells(next(iter(annotations))).startswith("I PRON 2 nsubj, ate VERB 0 root")


def test_a_mark_does_not_vouch_for_a_later_parse(read):
    (checked,) = read(SAVED_READ["the comment"](SAVED_READ["MISC"](suggestion())))
    (again,) = read("".join(write_conllu([cookies(sentence=checked)])))
    assert is_unchecked(again)


def test_of_an_unread_parse_only_the_cells_that_were_given_are_taught(read):
    parse = cookies(relations=("nsubj", "root", "obj"), given_heads=(0,), given_relations=(2,))
    guessed = replace(parse.sentence, guessed_tags=("_", "VERB", "_"))
    annotations = Annotations(read("".join(write_conllu([replace(parse, sentence=guessed)]))))
    assert list(map(cells, annotations)) == ["I PRON 2 _, ate _ _ _, cookies NOUN _ obj"]


def recorded(words, name, speaker, gloss):
    comments = [f"# sent_id = {name}", f"# speaker = {speaker}", f"# text_en = {gloss}"]
    return block(words, *comments).replace("\t_\n", f"\tGloss={gloss}|AlignBegin={len(gloss)}\n", 1)


UNTAGGED = "I _ _ _, ate _ _ _, cookies _ _ _"


@pytest.mark.parametrize("name", ["a", "b"])
def test_another_utterance_takes_the_tags_and_keeps_all_else(read, name):
    tree = "# AlignEnd = 9\n" + recorded(WHOLE, "a", "A", "me")
    tree, other = read(tree + recorded(UNTAGGED, name, "B", "myself"))
    applied = Annotations([tree]).applied(other)
    assert applied.tags == tree.tags and applied.glosses == other.glosses
    assert applied.source[:3] == other.source[:3] and len(applied.source) == len(other.source)
    assert applied.source[3].endswith("\tGloss=myself|AlignBegin=6")


def test_plain_words_take_glosses_but_no_speaker_time_or_translation(read):
    annotations = Annotations(read(recorded(WHOLE, "a", "A", "me")))
    applied = annotations.applied(Sentence(["I", "ate", "cookies"], ["_", "_", "_"]))
    assert len(applied.source) == 3 and applied.source[0].endswith("\tGloss=me")


def test_two_recordings_in_two_files_stay_apart(read):
    trees = read(recorded(WHOLE, "a", "A", "me"), recorded(WHOLE, "b", "B", "myself"))
    annotations = Annotations(trees)
    assert [annotations.applied(tree).source for tree in trees] == [tree.source for tree in trees]


def test_a_sentence_that_is_split_anew_keeps_its_comments(read):
    fused = recorded("Iate _ _ _, cookies _ _ _", "b", "B", "myself")
    tree, other = read(recorded(WHOLE, "a", "A", "me") + fused)
    split = Annotations([tree]).resplit(other)
    assert split.words == tree.words and split.source[:3] == other.source[:3]
    assert "AlignBegin" not in "".join(split.source)
