import pytest

from induce.corpus.relations import label_set, one_spelling


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        ("Nsubj Nsubj nsubj root _", "nsubj nsubj nsubj root _"),
        ("Nsubj obj root nmod:Poss", "nsubj obj root nmod:poss"),
        ("NSUBJ OBJ ROOT Obj OBJ", "NSUBJ OBJ ROOT OBJ OBJ"),
        ("SBJ SBJ Sbj OBJ OBJ obj ROOT PRD", "SBJ SBJ SBJ OBJ OBJ OBJ ROOT PRD"),
        ("PR\u00c9D PR\u00c9D PRE\u0301D", "PR\u00c9D PR\u00c9D PR\u00c9D"),
    ],
)
def test_each_label_has_one_spelling(labels, expected):
    spelled = one_spelling(labels.split())
    assert [spelled[label] for label in labels.split()] == expected.split()


def test_the_label_set_has_each_label_once():
    assert label_set(["SBJ", "SBJ", "sbj", "PRD"]) == ("PRD", "SBJ")
    assert label_set(["Nsubj", "nsubj", "root"]) == label_set([])


def test_trees_in_ud1_get_no_label_that_only_ud2_has_for_the_same_words():
    assert {"obj", "obl"}.isdisjoint(label_set(["dobj", "nmod", "root"]))
    assert "obl" in label_set(["obj", "nmod", "root"])
