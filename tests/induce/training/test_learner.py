"""The warm learner."""

from dataclasses import replace

import pytest

from induce import Grammar, InputError, Learner, Sentence, read_corpus
from induce.corpus.sentence import with_heads, without_tags, without_tree
from induce.corpus.word_list import Entry
from induce.training.slips import likely_slips
from induce.training.warm import WarmStart


@pytest.fixture(scope="module")
def gold(toy):
    return list(read_corpus(toy))


def renamed(tree, old, new):
    return replace(
        tree, relations=tuple(new if label == old else label for label in tree.relations)
    )


def labels(grammar, trees):
    return {label for parse in grammar.parse(map(without_tree, trees)) for label in parse.relations}


def test_it_learns_labels_before_and_after_training_afresh(gold, tmp_path):
    learner = Learner(gold)
    untaught = learner.grammar
    learner.teach(*(renamed(tree, "nsubj", "nsubj:agent") for tree in gold[:6]))
    assert "nsubj:agent" in labels(learner.grammar, gold[20:30])
    assert "nsubj:agent" not in labels(untaught, gold[20:30]) and not len(untaught.annotations)
    learner.retrain()
    later = [
        renamed(renamed(tree, "nsubj", "nsubj:agent"), "det", "amod:art") for tree in gold[6:20]
    ]
    learner.teach(*later).save(tmp_path / "grammar.npz")
    assert {"nsubj:agent", "amod:art"} <= labels(loaded := Grammar.load(tmp_path), gold[20:30])
    assert loaded.was_taught(gold[19])

    with pytest.raises(InputError, match="circle"):
        learner.teach(gold[25], with_heads(Sentence.from_text("a/NOUN b/VERB"), [2, 1], None))
    assert not learner.teach().was_taught(gold[25])


def test_a_tag_carries_over_to_its_word_and_to_words_like_it(toy_grammar):
    def tags(grammar, text):
        return grammar.tag(text)[0].tags

    start = WarmStart(toy_grammar)
    taught = [
        Sentence.from_text(f"the/DET dog/NOUN {stem}zux/ADV") for stem in ["ba", "ke", "li", "mo"]
    ]
    learned = start.learn(taught, [], [])
    assert tags(toy_grammar, "the dog puzux")[2] != "ADV"
    assert tags(learned, "the dog puzux")[2] == tags(learned, "kezux dog")[0] == "ADV"
    assert tags(start.learn([], [], []), "the dog puzux") == tags(toy_grammar, "the dog puzux")


def test_a_listed_word_takes_its_tag_though_the_grammar_has_none_like_it(toy_grammar, gold):
    text = [without_tags(without_tree(tree)) for tree in gold]
    word = text[0].words[1]
    learned = WarmStart(toy_grammar).learn([], [Entry("hey", "INTJ"), Entry(word, "NOUN")], text)
    assert next(learned.parse("hey the dog barked")).sentence.tags[0] == "INTJ"


def test_a_slip_among_good_trees_is_the_most_doubted(toy_grammar, gold):
    number = next(n for n, tree in enumerate(gold) if tree.relations[0] == "det" and len(tree) > 4)
    tree = gold[number]
    slipped = replace(tree, heads=(tree.heads.index(0) + 1, *tree.heads[1:]))
    first = likely_slips(toy_grammar, [*gold[:number], slipped, *gold[number + 1 :]], 5)[0]
    assert first[:4] == (number, 0, tree.heads[0], "det")
