import io
from collections import Counter
from dataclasses import replace
from random import Random

import numpy as np
import pytest
from handmade import tree
from udtools.validator import Validator

from induce import Sentence, read_corpus
from induce.corpus.sentence import without_tree
from induce.corpus.tag_names import UNIVERSAL
from induce.output import FORMATS
from induce.trees.conventions import Bans, broken_bans
from induce.trees.crossing import with_crossings
from induce.trees.learning import teach
from induce.trees.mending import mend
from induce.trees.words import Words

TAGS = [*UNIVERSAL, *3 * ["NOUN", "VERB", "PUNCT"]]


@pytest.fixture(scope="module")
def nonsense(toy_grammar):
    """Parses of random tags, where the likeliest labels break every rule."""
    random = Random(0)
    rows = [["NOUN", *random.choices(TAGS, k=random.randint(1, 14))] for _ in range(150)]
    rows = [random.sample(tags, len(tags)) for tags in rows]
    sentences = [
        Sentence(["," if tag == "PUNCT" else tag.lower() for tag in tags], tags, sent_id=str(n))
        for n, tags in enumerate(rows)
    ]
    return list(toy_grammar.parse(sentences))


def test_the_validator_accepts_any_parse_at_level_3(nonsense, tmp_path):
    (tmp_path / "out").write_text("".join(FORMATS["conllu"](nonsense)), "utf-8")
    said = io.StringIO()
    Validator(lang="ud", level=3, output=said).validate_files([str(tmp_path / "out")])
    assert [line for line in said.getvalue().splitlines() if "WARNING" not in line] == []


def test_no_word_has_two_subjects_or_two_objects(nonsense):
    for parse in nonsense:
        arcs = Counter(zip(parse.heads, parse.relations, strict=True))
        assert all(arcs[head, "nsubj"] + arcs[head, "csubj"] < 2 for head in parse.heads)
        assert all(arcs[head, "obj"] < 2 for head in parse.heads)


@pytest.mark.parametrize(
    ("text", "bans"),
    [
        ("Ana/PROPN/2/nsubj ran/VERB/0/root", []),
        ("big/ADJ/2/det dog/NOUN/0/root", ["tag det ADJ"]),
        ("Ana/PROPN/2/conj Bo/PROPN/0/root", ["before conj"]),
        ("Ana/PROPN/0/root and/CCONJ/1/cc Bo/PROPN/1/conj", ["cc on the first conjunct"]),
        ("Ana/PROPN/0/root Bo/PROPN/1/conj too/CCONJ/2/cc", []),
        ("gave/VERB/0/root Bo/PROPN/1/obj figs/NOUN/1/obj", ["second object"]),
        ("he/PRON/2/nsubj has/AUX/3/aux run/VERB/0/root", ["under aux nsubj"]),
        ("Ana/PROPN/3/nsubj:outer nose/NOUN/3/nsubj runs/VERB/0/root", []),
    ],
)
def test_the_bans_that_a_tree_breaks(text, bans):
    assert list(broken_bans(tree(text), str)) == bans


def test_a_coordinator_hangs_on_the_conjunct_after_it(toy_grammar):
    (parse,) = toy_grammar.parse("we/PRON ate/VERB bread/NOUN and/CCONJ cake/NOUN")
    assert parse.heads == (2, 0, 2, 5, 3) and parse.head_confidence[3] > 0.7


def taught_tree(grammar, trees, text):
    """The tree of `text` under the grammar's arc model, once that is taught `trees`."""
    parses = grammar._chart_parser(list(map(without_tree, [*trees, tree(text)])))
    return teach(grammar._parts.arcs, Words.of_chart(parses[:-1], str), trees).trees(
        Words.of_chart(parses[-1:], str)
    )[0]


def test_a_ban_that_the_users_trees_break_is_waived(toy_grammar, toy):
    trees = [
        replace(s, relations=[label.replace("amod", "det") for label in s.relations])
        for s in read_corpus(toy)
    ]
    parsed = taught_tree(toy_grammar, trees, "odd/ADJ/2/_ cats/NOUN/3/_ slept/VERB/0/_")
    assert parsed.relations.tolist() == ["det", "nsubj", "root"]


def test_arcs_cross_where_the_users_trees_do(toy_grammar):
    split = "a{0}/ADJ/3/amod v{0}/VERB/0/root n{0}/NOUN/2/obj ./PUNCT/2/punct"
    parsed = taught_tree(toy_grammar, [tree(split.format(n)) for n in range(20)], split.format(""))
    assert parsed.heads.tolist()[:3] == [3, 0, 2]


def test_a_likelier_head_is_not_taken_if_it_makes_a_cycle(toy_grammar):
    words = Words.of_chart(
        toy_grammar._chart_parser([Sentence.from_text("a/NOUN b/NOUN c/VERB")]), str
    )
    options, probabilities = (
        np.array([[2, 1], [2, 0], [3, 0]]),
        np.array([[0.2, 0.8], [0.1, 0.9], [0, 1]]),
    )
    assert with_crossings(words, np.array([2, 2, 3]), options, probabilities).tolist() == [2, 0, 3]


@pytest.mark.parametrize(("odds", "second"), [(5, "obl"), (50, "nsubj")])
def test_a_second_subject_that_the_trees_allow_still_needs_strong_evidence(
    toy_grammar, odds, second
):
    words = Words.of_chart(
        toy_grammar._chart_parser([Sentence.from_text("a/NOUN b/NOUN c/VERB")]), str
    )
    labels = ("nsubj", "obl", "root")
    scores = np.log([[1000, 1, 1e-9], [odds, 1, 1e-9], [1e-9, 1e-9, 1]])
    bans, heads = Bans(labels, ["second subject"]), np.array([2, 2, 3])
    mended = mend(words, bans, heads, scores, lambda *_: np.full(3, np.inf))
    assert [labels[label] for label in mended.labels] == ["nsubj", second, "root"]
