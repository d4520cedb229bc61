"""Score whether one phrase entails another."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from entail.build import build_space, default_space
    from entail.evaluation import Results, evaluate
    from entail.pair_files import read_pairs
    from entail.phrases import Pair
    from entail.scoring import Judgement, score
    from entail.settings import Settings
    from entail.space import Space
    from entail.tasks import make_task

__all__ = [
    "Judgement",
    "Pair",
    "Results",
    "Settings",
    "Space",
    "build_space",
    "default_space",
    "evaluate",
    "make_task",
    "read_pairs",
    "score",
]

# Names load on first use, so that `entail --help` and the workers of a build do not wait for JAX.
_MODULES = {
    "Judgement": "scoring",
    "Pair": "phrases",
    "Results": "evaluation",
    "Settings": "settings",
    "Space": "space",
    "build_space": "build",
    "default_space": "build",
    "evaluate": "evaluation",
    "make_task": "tasks",
    "read_pairs": "pair_files",
    "score": "scoring",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'entail' has no attribute '{name}'")
    return getattr(import_module(f"entail.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
