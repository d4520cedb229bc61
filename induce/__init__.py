"""Learn a Combinatory Categorial Grammar from tagged sentences, and parse with it."""

from typing import TYPE_CHECKING

from induce.system.lazy import lazy_names

if TYPE_CHECKING:
    from induce.ccg.category import Category
    from induce.ccg.derivation import Derivation, Parse
    from induce.corpus.read import read_corpus
    from induce.corpus.sentence import Sentence
    from induce.grammar import Grammar
    from induce.induction import induce_grammar
    from induce.knowledge.constraints import read_constraints
    from induce.plain_text.classes import WordClasses, induce_classes
    from induce.problem import Problem
    from induce.scoring.accuracy import accuracy
    from induce.settings import Settings
    from induce.system.errors import InputError
    from induce.system.jax_setup import configure
    from induce.teaching.suggestion import suggest

__all__ = [
    "Category",
    "Derivation",
    "Grammar",
    "InputError",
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
    "suggest",
]

__getattr__ = lazy_names(__name__)


def __dir__() -> list[str]:
    return __all__
