import numpy as np

from induce import read_corpus
from induce.corpus.sentence import without_tree
from induce.network.coding import code
from induce.trees import templates
from induce.trees.model import Candidates
from induce.trees.table import Options
from induce.trees.words import Words


def test_the_hash_that_stored_grammars_rely_on_has_not_changed():
    tags = np.array([code("DET"), code("NOUN"), 0], np.uint32)
    options = Options(np.array([[1], [2]]), {"tag": tags}, {"side": np.array([[2], [0]])})
    assert next(options.slots(["d.tag h.tag side"])).ravel().tolist() == [3766249, 2139213]


def test_a_words_features_do_not_depend_on_the_other_sentences(toy, toy_grammar):
    def slots(parses):
        options, unused, _ = Candidates.of(Words.of_chart(parses, str), False, None)
        return np.stack(list(options.slots(templates.TAUGHT)), 2)[np.isfinite(unused)]

    parses = toy_grammar._chart_parser(list(map(without_tree, read_corpus(toy)))[:12])
    np.testing.assert_array_equal(slots(parses), np.concatenate([slots([p]) for p in parses]))


def test_candidates_are_distinct_words_of_the_sentence_and_hold_the_gold_head(toy, toy_grammar):
    gold = list(read_corpus(toy))
    words = Words.of_chart(toy_grammar._chart_parser(list(map(without_tree, gold))), str)
    options, unused, _ = Candidates.of(words, False, None)
    truth = words.places([tree.heads for tree in gold])
    for word, (heads, scores) in enumerate(zip(options.heads, unused, strict=True)):
        candidates = heads[np.isfinite(scores)].tolist()
        assert (
            len(set(candidates)) == len(candidates)
            and word not in candidates
            and truth[word] in candidates
        )
        assert all(words.first[word] <= h < words.end[word] or h == words.size for h in candidates)
