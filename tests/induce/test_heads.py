import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from induce.ccg.category import Category
from induce.ccg.combinators import Rule, Symbol
from induce.heads import SCHEMES


def repaired(scheme, classes, heads, conj=()):
    heads, words = np.array([heads]), np.arange(len(classes))
    for repair in SCHEMES[scheme].repairs:
        heads = repair(heads, np.isin(words, conj)[None], np.array(classes), words > 0)
    return heads[0].tolist()


@pytest.mark.parametrize(("scheme", "noun_heads"), [("ud", True), ("stanford", False)])
def test_schemes_differ_over_adpositions(scheme, noun_heads):
    parent, head, noun = (Symbol(Category.parse(text)) for text in (r"N\N", r"(N\N)/N", "N"))
    assert SCHEMES[scheme].head_is_right(Rule(parent, head, noun, False, ">")) == noun_heads


def test_the_first_name_heads_the_others():
    assert repaired("ud", ["ADJ", "PROPN", "PROPN", "VERB"], [2, 2, 3, -1]) == [1, 3, 1, -1]


def test_ud1_hangs_the_coordinator_on_the_first_conjunct():
    assert repaired("ud1", ["NOUN", "CCONJ", "NOUN"], [-1, 2, 0], conj=[1]) == [-1, 0, 0]


def test_padt_roots_a_sentence_in_its_opening_coordinator():
    assert repaired("padt", ["CCONJ", "VERB", "NOUN"], [1, -1, 1]) == [-1, 0, 1]


def test_stanford_demotes_a_verb_only_before_a_bare_infinitive():
    assert repaired("stanford", ["PRON", "VERB", "VERB:nonfinite"], [1, -1, 1]) == [2, 2, -1]
    marked = ["PRON", "VERB", "PART", "VERB:nonfinite"]
    assert repaired("stanford", marked, [1, -1, 3, 1]) == [1, -1, 3, 1]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.data(), st.sampled_from(sorted(SCHEMES)), st.integers(1, 9))
def test_repairs_keep_a_tree_a_tree(data, scheme, size):
    names = st.sampled_from(["PROPN", "VERB", "VERB:nonfinite", "CCONJ", "PART"])
    classes = [data.draw(names) for _ in range(size)]
    order, heads = data.draw(st.permutations(range(size))), [-1] * size
    for rank in range(1, size):
        heads[order[rank]] = order[data.draw(st.integers(0, rank - 1))]
    conj = [word for word in range(size) if classes[word] == "CCONJ" and word not in heads]
    heads = repaired(scheme, classes, heads, conj)
    assert heads.count(-1) == 1
    for word in range(size):
        for _ in range(size):
            word = heads[word] if word >= 0 else word
        assert word == -1


def test_under_penn_the_last_word_heads_a_name():
    tags, joined = np.array(["VERB", "PROPN", "PROPN", "PROPN"]), np.array([0, 1, 1, 1], bool)
    heads = np.array([[-1, 0, 1, 2]])
    (repair,) = SCHEMES["penn"].repairs
    assert repair(heads, heads < -1, tags, joined).tolist() == [[-1, 3, 3, 0]]
