"""Learn a Combinatory Categorial Grammar from tagged sentences, and parse with it."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from induce.ccg.category import Category
    from induce.ccg.derivation import Derivation, Parse
    from induce.corpus.read import read_corpus
    from induce.corpus.sentence import Sentence
    from induce.fit.train import induce_grammar
    from induce.grammar import Grammar
    from induce.knowledge.constraints import read_constraints
    from induce.plain_text.classes import WordClasses, induce_classes
    from induce.problem import Problem
    from induce.scoring.accuracy import accuracy
    from induce.settings import Settings
    from induce.system.errors import InputError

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
    "induce_classes",
    "induce_grammar",
    "read_constraints",
    "read_corpus",
]

# Names load on first use, so that `induce --help` and `entail` do not wait for JAX.
_MODULES = {
    "Category": "ccg.category",
    "Derivation": "ccg.derivation",
    "Grammar": "grammar",
    "InputError": "system.errors",
    "Parse": "ccg.derivation",
    "Problem": "problem",
    "Sentence": "corpus.sentence",
    "Settings": "settings",
    "WordClasses": "plain_text.classes",
    "accuracy": "scoring.accuracy",
    "induce_classes": "plain_text.classes",
    "induce_grammar": "fit.train",
    "read_constraints": "knowledge.constraints",
    "read_corpus": "corpus.read",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'induce' has no attribute '{name}'")
    return getattr(import_module(f"induce.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
