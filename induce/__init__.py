"""Learn a Combinatory Categorial Grammar from tagged sentences, and parse with it."""

from typing import TYPE_CHECKING

from induce.system.lazy import lazy_names

if TYPE_CHECKING:
    from induce.ccg.category import Category
    from induce.ccg.derivation import Derivation, Parse
    from induce.corpus.sentence import Sentence
    from induce.grammar.grammar import Grammar
    from induce.preferences.constraints import read_constraints
    from induce.problem import Problem
    from induce.readers.read import read_corpus
    from induce.runtime.jax_setup import configure
    from induce.scoring.accuracy import accuracy
    from induce.settings import Settings
    from induce.system.errors import InputError
    from induce.tagging.classes import WordClasses, induce_classes
    from induce.texts import search, sketch_grammar
    from induce.training.learner import Learner
    from induce.training.stages import induce_grammar
    from induce.training.suggestion import suggest
    from induce.training.word_suggestion import suggest_words

__all__ = [
    "Category",
    "Derivation",
    "Grammar",
    "InputError",
    "Learner",
    "Parse",
    "Problem",
    "Sentence",
    "Settings",
    "WordClasses",
    "accuracy",
    "configure",
    "induce_classes",
    "induce_grammar",
    "read_constraints",
    "read_corpus",
    "search",
    "sketch_grammar",
    "suggest",
    "suggest_words",
]

__getattr__ = lazy_names(__name__)


def __dir__() -> list[str]:
    return __all__
