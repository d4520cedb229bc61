from numpyro import handlers

from induce import Problem, Sentence, read_corpus
from models import hdp


def test_the_model_has_the_sites_that_the_manual_names(toy):
    problem = Problem(read_corpus(toy))
    prior = handlers.substitute(hdp.prior, problem.guide_start())
    families = ["root", "expansion", "argument", "combinator", "punctuation", "tag", "word"]
    assert set(handlers.trace(prior).get_trace(problem.structure)) == {
        *families,
        *("argument_breaks", "tag_breaks", "word_breaks"),
    }


def test_its_grammar_has_a_word_order_though_some_words_have_no_tag(toy):
    problem = Problem([*read_corpus(toy), Sentence(["she", "sang"], ["PRON", "_"])])
    orders = problem.from_guide(problem.guide_start()).summary().word_order
    assert {order.dependent: order.before for order in orders}["determiner"] > 0.9
