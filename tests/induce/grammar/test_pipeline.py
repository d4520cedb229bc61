from dataclasses import replace

import pytest

from induce import Grammar, Parse, Sentence, induce_classes, induce_grammar, read_corpus
from induce.corpus.sentence import without_tags, without_tree
from induce.corpus.tagsets import UNIVERSAL


@pytest.fixture(scope="module")
def gold(toy):
    return list(read_corpus(toy))


@pytest.fixture(scope="module")
def classes(gold):
    return induce_classes(gold, 6).seeded(["dog", "cat", "she"], ["ate", "slept"], ["and"])


def test_each_parse_is_built_once(toy_grammar, gold, monkeypatch):
    built, build = [], Parse.__init__
    monkeypatch.setattr(Parse, "__init__", lambda self, **cells: built.append(build(self, **cells)))
    parses = list(toy_grammar.parse(gold, k_best=2))
    alternatives = sum(len(parse.alternatives) for parse in parses)
    assert alternatives and len(built) == len(gold) + alternatives


def test_heads_kept_in_one_sentence_change_no_other(toy_grammar, gold):
    bare = list(map(without_tree, gold))
    chain = replace(bare[0], heads=tuple(range(len(bare[0]))))
    first, *others = toy_grammar.parse([chain, *bare[1:]], keep_heads=True)
    assert first.heads == chain.heads and set(first.head_confidence) == {1}
    # The network's float32 products are rounded differently in batches of other sizes on some CPUs.
    rounded = "head_confidence", "relation_confidence", "category_confidence", "log_posterior"
    for parse, alone in zip(others, toy_grammar.parse(bare[1:]), strict=True):
        close = {name: pytest.approx(getattr(alone, name), abs=1e-5) for name in rounded}
        assert parse == replace(alone, **close)


def test_retag_hides_the_tags_from_the_parser_and_shows_them(toy_grammar):
    wrong = Sentence.from_text("the/VERB dog/DET slept/NOUN")
    (parse,) = toy_grammar.parse([wrong], retag=True)
    assert (parse.heads, parse.sentence.tags) == ((2, 3, 0), wrong.tags)
    assert next(toy_grammar.parse([wrong])).heads != parse.heads


def test_a_grammar_keeps_the_tagger_that_tagged_its_text(gold, tmp_path):
    words, seeds = list(map(without_tags, gold)), {"dog": "NOUN", "she": "PRON", "ate": "VERB"}
    trained = induce_grammar(words, word_list=seeds)
    trained.save(tmp_path / "grammar.npz")
    grammar = Grammar.load(tmp_path)
    of_words = list(grammar.parse(words))
    assert of_words == list(trained.parse(words))
    assert {tag for parse in of_words for tag in parse.sentence.tags} == set(grammar.tags)
    assert of_words[0].sentence.tags[1] == grammar.tag("Zorblat ate.")[0].tags[1] == "VERB"
    retagged = grammar.parse(gold, retag=True)
    assert [parse.heads for parse in retagged] == [parse.heads for parse in of_words]


def test_a_grammar_of_class_tags_reads_no_other_tags(gold, classes):
    grammar = induce_grammar(map(classes.tag, gold), tags=classes.tags)
    of_words = [parse.categories for parse in grammar.parse(map(without_tags, gold))]
    assert [parse.categories for parse in grammar.parse(gold)] == of_words
    assert {tag for p in grammar.parse(map(classes.tag, gold)) for tag in p.universal_tags} <= set(
        UNIVERSAL
    )
