from dataclasses import replace

import pytest

from entail.arguments.patterns import from_patterns, from_tree
from induce import Sentence


def phrases(sentence, relations):
    return {
        " ".join([r.shape, *(sentence.words[position] for position in (r.head, *r.arguments))])
        for r in relations
    }


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "the/DET cat/NOUN of/ADP Ann/PROPN has/AUX eaten/VERB a/DET raw/ADJ fish/NOUN",
            {"sv eaten cat", "vo eaten fish", "svo eaten cat fish", "an raw fish", ">of cat Ann"},
        ),
        ("the/DET fish/NOUN was/AUX eaten/VERB by/ADP cats/NOUN", {">by eaten cats"}),
        ("she/PRON sleeps/VERB on/ADP mats/NOUN", {">on sleeps mats"}),
    ],
)
def test_tag_patterns(text, expected):
    sentence = Sentence.from_text(text)
    assert phrases(sentence, from_patterns(sentence)) == expected


def test_a_labelled_tree_beats_word_order():
    words, tags = ("fish", "eat", "cats"), ("NOUN", "VERB", "NOUN")
    labelled = Sentence(words, tags, heads=(2, 0, 2), relations=("obj", "root", "nsubj"))
    assert "svo eat cats fish" in phrases(labelled, from_tree(labelled))
    bare = Sentence(words, tags, heads=(2, 0, 2))
    assert "svo eat fish cats" in phrases(bare, from_tree(bare))


@pytest.mark.parametrize(
    ("weights", "expected"),
    [(None, "svo give owls mice"), ((0.9, 0.2, 0.1, 1, 0.3, 0.8), "svo give cats voles")],
)
def test_of_rivals_for_a_role_the_surest_wins_and_else_the_nearest_noun(weights, expected):
    sentence = Sentence.from_text("cats/NOUN owls/NOUN they/PRON give/VERB mice/NOUN voles/NOUN")
    labels = ("nsubj", "nsubj", "nsubj", "root", "obj", "obj")
    tree = replace(sentence, heads=(4, 4, 4, 0, 4, 4), relations=labels)
    assert expected in phrases(tree, from_tree(tree, weights=weights))
