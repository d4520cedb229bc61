import io
import random
from dataclasses import replace

import pytest
from udtools import udeval

from induce import InputError, Sentence, accuracy
from induce.scoring.calibration import calibration
from induce.scoring.labels import by_relation, labelled_accuracy

GOLD = Sentence(
    ("my", "cat", ",", "ate", "fish"),
    ("PRON", "NOUN", "PUNCT", "VERB", "NOUN"),
    heads=(2, 4, 4, 0, 4),
    relations=("nmod:poss", "nsubj", "punct", "root", "obj"),
)
HEADS, LABELS = (2, 4, 1, 0, 2), ("nmod", "obj", "dep", "root", "obj")


def test_both_must_be_right_but_not_subtypes_or_punctuation():
    assert labelled_accuracy([GOLD], [HEADS], [LABELS]) == dict.fromkeys(
        accuracy([GOLD], [HEADS]), 50
    )


def test_words_without_a_gold_label_are_not_scored_but_add_to_the_length():
    assert labelled_accuracy([replace(GOLD, relations=None)], [HEADS], [LABELS]) == {}
    long = Sentence(["a"] * 11, ["X"] * 11, heads=range(11), relations=["root", *"_" * 10])
    scores = labelled_accuracy([long], [long.heads], [["root", *["dep"] * 10]])
    assert scores == {"15": 100, "20": 100, "all": 100}


def test_by_relation():
    rows = by_relation([GOLD] * 2, [HEADS, GOLD.heads], [LABELS, GOLD.relations])
    assert list(rows) == ["nmod", "nsubj", "obj", "root"]
    assert rows["nsubj"] == {
        "words": 2,
        "heads_right": 2,
        "both_right": 1,
        "confusions": {"obj": 1},
    }
    assert rows["obj"] == {"words": 2, "heads_right": 1, "both_right": 1, "confusions": {}}


def test_agrees_with_the_official_scorer():
    draw = random.Random(0)

    def tree(n):
        names = draw.choices(["nmod", "nmod:poss", "obj"], k=n - 1)
        heads = [0, *(draw.randint(1, i) for i in range(1, n))]
        return Sentence(["a"] * n, ["NOUN"] * n, heads=heads, relations=["root", *names])

    def official(sentences):
        blocks = (enumerate(zip(s.heads, s.relations, strict=True), 1) for s in sentences)
        row = "{}\ta\t_\tNOUN\t_\t_\t{}\t{}\t_\t_\n"
        text = "".join("".join(row.format(i, *arc) for i, arc in arcs) + "\n" for arcs in blocks)
        return udeval.load_conllu(io.StringIO(text), "", {})

    gold, ours = ([tree(n) for n in range(1, 30)] for _ in range(2))
    scores = labelled_accuracy(gold, [s.heads for s in ours], [s.relations for s in ours])
    theirs = udeval.evaluate(official(gold), official(ours))["LAS"].f1
    assert scores["all"] == pytest.approx(100 * theirs, abs=0.005)


def test_calibration():
    stated = [(1.0, 0.9, 0.0, 0.3, 0.34)]
    result = calibration([GOLD], [HEADS], stated)
    assert [row["words"] for row in result["bins"]] == [0, 0, 0, 2, 0, 0, 0, 0, 0, 2]
    assert result["bins"][3] == {
        "low": 30,
        "high": 40,
        "words": 2,
        "confidence": 32,
        "accuracy": 50,
    }
    assert result["bins"][0]["accuracy"] is None
    assert result["error"] == (18 + 5) / 2
    assert calibration([GOLD], [HEADS], stated, [LABELS])["error"] == (18 + 45) / 2
    assert calibration([], [], [])["error"] is None


def test_what_does_not_fit_is_refused():
    with pytest.raises(InputError, match="labels do not fit"):
        labelled_accuracy([GOLD], [HEADS], [LABELS[1:]])
    with pytest.raises(InputError, match="between 0 and 1"):
        calibration([GOLD], [HEADS], [[90] * 5])


def tree_of(text):
    """Read a tree from tokens of the form `word/TAG/head/label`."""
    words, tags, heads, labels = zip(*(token.split("/") for token in text.split()), strict=True)
    return Sentence(words, tags, heads=list(map(int, heads)), relations=labels)


UD1 = tree_of(
    "Jo/PROPN/5/nsubjpass Li/PROPN/1/name was/AUX/5/auxpass not/PART/5/neg given/VERB/0/root "
    "no/DET/7/neg eggs/NOUN/5/dobj hens/NOUN/7/nmod because/ADP/11/case of/ADP/9/mwe "
    "rain/NOUN/5/nmod falling/VERB/5/csubjpass"
)
UD2 = "nsubj:pass flat:name aux:pass advmod root det obj nmod case fixed obl csubj:pass"


def labelled(gold, labels):
    return labelled_accuracy([gold], [gold.heads], [labels.split()])["all"]


def test_ud1_and_ud2_agree_both_ways_round():
    assert labelled(UD1, UD2) == labelled(UD1, " ".join(UD1.relations)) == 100
    assert labelled(replace(UD1, relations=UD2.split()), " ".join(UD1.relations)) == 100
    rows = by_relation([UD1], [UD1.heads], [UD2.split()])
    assert {"obj", "advmod", "det"} < set(rows) and "dobj" not in rows


def test_what_is_wrong_in_both_versions_stays_wrong():
    one_wrong = round(100 * 11 / 12, 2)
    assert labelled(UD1, UD2.replace("nmod", "obl")) == one_wrong
    assert labelled(UD1, UD2.replace("det", "advmod")) == one_wrong
    gold = replace(UD1, relations=UD2.split())
    assert labelled(gold, UD2.replace("obl", "nmod")) == one_wrong


def test_case_is_ignored_and_a_user_s_labels_keep_their_spelling():
    assert labelled(GOLD, "NMOD Nsubj punct ROOT obj") == 100
    gold = tree_of("owls/N/3/SBJ not/X/3/NEG hunt/V/0/PRD")
    assert labelled(gold, "sbj Neg PRD") == 100
    assert list(by_relation([gold], [gold.heads], [["sbj", "neg", "prd"]])) == ["NEG", "PRD", "SBJ"]


def test_a_word_without_a_gold_head_is_not_scored_but_adds_to_the_length():
    gold = Sentence(
        ["a"] * 11, ["X"] * 11, partial_heads=[0, 1, *[None] * 9], relations=["root", *["dep"] * 10]
    )
    heads, expected = [0, *[3] * 10], {"15": 50, "20": 50, "all": 50}
    assert accuracy([gold], [heads]) == expected
    assert labelled_accuracy([gold], [heads], [gold.relations]) == expected


def test_marks_under_a_user_s_own_tag_are_punctuation():
    gold = tree_of("owls/N/2/SBJ hunt/V/0/PRD ./ZZ/2/P")
    assert accuracy([gold], [(2, 0, 1)])["all"] == 100
