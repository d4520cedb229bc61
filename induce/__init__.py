"""Learn a Combinatory Categorial Grammar from tagged sentences, and parse with it."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from induce.category import Category
    from induce.constraints import read_constraints
    from induce.corpus import read_corpus
    from induce.derivation import Derivation, Parse
    from induce.errors import InputError
    from induce.evaluate import accuracy
    from induce.grammar import Grammar
    from induce.problem import Problem
    from induce.sentence import Sentence
    from induce.settings import Settings
    from induce.training import induce_grammar
    from induce.untagged import WordClasses, induce_classes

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
    "Category": "category",
    "Derivation": "derivation",
    "Grammar": "grammar",
    "InputError": "errors",
    "Parse": "derivation",
    "Problem": "problem",
    "Sentence": "sentence",
    "Settings": "settings",
    "WordClasses": "untagged",
    "accuracy": "evaluate",
    "induce_classes": "untagged",
    "induce_grammar": "training",
    "read_constraints": "constraints",
    "read_corpus": "corpus",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'induce' has no attribute '{name}'")
    return getattr(import_module(f"induce.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
