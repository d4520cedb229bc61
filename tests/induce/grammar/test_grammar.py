import math

import pytest

from induce import Category, Sentence, Settings, induce_grammar, read_corpus
from induce.corpus.sentence import MAX_SENTENCE_WORDS
from induce.hypotheses.prepare import prepare
from induce.preferences.constraints import Constraint
from induce.settings import CHART_LIMIT

CLAUSE = "she/PRON ate/VERB the/DET cake/NOUN"


def assert_tree(heads):
    assert heads.count(0) == 1
    for word in range(1, len(heads) + 1):
        for _ in heads:
            word = word and heads[word - 1]
        assert word == 0


def derivation_heads(derivation):
    heads = {}

    def head_of(node, below):
        if not below:
            heads[len(heads) + 1] = 0
            return len(heads)
        heads.update({word: below[node.head] for word in below if word != below[node.head]})
        return below[node.head]

    derivation.fold(head_of)
    return tuple(heads.values())


def test_the_longest_chart_stays_finite(toy_grammar):
    sentence = Sentence.from_text(" ".join([CLAUSE] * (CHART_LIMIT // 4)))
    (parse,) = toy_grammar.parse([sentence])
    assert parse.complete and math.isfinite(parse.log_probability)
    assert_tree(parse.heads)


@pytest.mark.parametrize(
    "text",
    [
        " ,/PUNCT ".join([CLAUSE] * (MAX_SENTENCE_WORDS // 5)),
        " ".join(["the/DET"] * 150),
        "and/CCONJ and/CCONJ",
        "!/PUNCT ?/PUNCT",
    ],
    ids=["longest", "long-without-verb", "no-derivation", "punctuation"],
)
def test_a_sentence_that_the_chart_cannot_derive_still_gets_a_tree(toy_grammar, text):
    sentence = Sentence.from_text(text)
    (of_chart,), (parse,) = (toy_grammar.parse([sentence], viterbi=flag) for flag in (True, False))
    assert not of_chart.complete
    for analysis in (of_chart, parse):
        assert analysis.log_probability is None
        assert tuple(leaf.word for leaf in analysis.derivation.leaves()) == sentence.words
        assert_tree(analysis.heads)
    assert parse.complete == all(node.rule != "join" for node in parse.derivation.nodes())


def test_derivation_heads_are_those_of_the_derivation(toy, toy_grammar):
    for parse in toy_grammar.parse(read_corpus(toy)):
        if "PROPN" not in parse.sentence.tags:
            assert parse.derivation_heads == derivation_heads(parse.derivation)


def test_a_parse_does_not_depend_on_the_rest_of_the_file(toy, toy_grammar):
    sentences = list(read_corpus(toy))
    together = [parse.derivation for parse in toy_grammar.parse(sentences)]
    backwards = [parse.derivation for parse in toy_grammar.parse(sentences[::-1][:7])]
    assert backwards == together[::-1][:7]


def test_the_k_best_are_distinct_in_order_and_hold_all_the_probability(toy_grammar):
    sentence = Sentence.from_text("she/PRON ate/VERB cake/NOUN")
    (best,) = toy_grammar.parse([sentence], k_best=1000, viterbi=True)
    logs = [parse.log_posterior for parse in (best, *best.alternatives)]
    assert 1 < len(logs) < 1000
    assert logs == pytest.approx(sorted(logs, reverse=True), abs=1e-3)
    assert sum(map(math.exp, logs)) == pytest.approx(1, abs=1e-3)


def test_word_order_is_learned(toy, toy_grammar):
    def mirror(sentence):
        return Sentence(sentence.words[::-1], sentence.tags[::-1])

    sentence = Sentence.from_text(CLAUSE)
    mirrored = induce_grammar([mirror(s) for s in read_corpus(toy)])
    assert next(toy_grammar.parse([sentence])).heads == (2, 0, 4, 2)
    assert next(mirrored.parse([mirror(sentence)])).heads == (3, 1, 0, 3)


def test_constraints_change_what_a_word_may_be(toy):
    def licensed(word, *constraints):
        space = prepare(read_corpus(toy), Settings(), constraints=constraints).whole_space()
        rows = [row for (_, form), row in space.vocabulary.rows.items() if form == word]
        cells = zip(space.structure.words.row, space.structure.symbol, strict=True)
        factors = space.structure.lexical.log_factor
        return {
            str(space.symbols[symbol].category)
            for (row, symbol), factor in zip(cells, factors, strict=True)
            if row in rows and math.isfinite(factor)
        }

    transitive = (Category.parse(r"(S\N)/N"),)
    fixed = Constraint("word", "ate", True, transitive)
    assert licensed("ate", fixed) == {r"(S\N)/N"}
    assert licensed("drank", fixed) == licensed("drank")
    forbidden = Constraint("tag", "VERB", False, transitive)
    assert licensed("ate", forbidden) == licensed("ate") - {r"(S\N)/N"}


def test_a_fixed_category_is_used_whatever_its_shape(toy):
    text = [
        "he/PRON said/VERB that/SCONJ she/PRON left/VERB",
        "the/DET man/NOUN who/PRON bought/VERB the/DET house/NOUN left/VERB",
        "the/DET book/NOUN which/PRON she/PRON read/VERB left/VERB",
        "she/PRON wants/VERB read/VERB the/DET book/NOUN",
        "she/PRON gave/VERB",
    ]
    fixed = {
        "said": r"(S\N)/S",
        "who": r"(N\N)/(S\N)",
        "which": r"(N\N)/(S/N)",
        "wants": r"(S\N)/(S\N)",
        "gave": r"((S\N)/N)/N",
    }
    fixes = [Constraint("word", word, True, (Category.parse(c),)) for word, c in fixed.items()]
    sentences = list(map(Sentence.from_text, text))
    grammar = induce_grammar([*read_corpus(toy), *sentences], constraints=fixes)
    parses = list(grammar.parse(sentences))
    for parse, (word, category) in zip(parses, fixed.items(), strict=True):
        assert str(parse.categories[parse.sentence.words.index(word)]) == category
        assert parse.complete == (word != "gave")
    assert [row["sentences_lost"] for row in grammar.diagnostics["constraints"]] == [0, 0, 0, 0, 1]
    assert parses[1].derivation_heads == (2, 7, 4, 2, 6, 4, 0)
    (again,) = grammar.parse("they/PRON said/NOUN she/PRON left/VERB")
    assert str(again.categories[1]) == fixed["said"], "also under a tag that it never had"
