from numpyro import handlers

from induce import Problem, read_corpus
from models import hdp


def test_the_model_has_the_sites_that_the_manual_names(toy):
    problem = Problem(read_corpus(toy))
    prior = handlers.substitute(hdp.prior, problem.guide_start())
    families = ["root", "expansion", "argument", "combinator", "punctuation", "tag", "word"]
    assert set(handlers.trace(prior).get_trace(problem.structure)) == {
        *families,
        *("argument_breaks", "tag_breaks", "word_breaks"),
    }
