"""Score whether one phrase entails another."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from entail.building.build import build_space, default_space
    from entail.judging.evaluation import Results, evaluate
    from entail.judging.scoring import Judgement, score
    from entail.pairs.files import read_pairs
    from entail.pairs.tasks import make_task
    from entail.phrases import Pair
    from entail.settings import Settings
    from entail.space import Space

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
    "Judgement": "judging.scoring",
    "Pair": "phrases",
    "Results": "judging.evaluation",
    "Settings": "settings",
    "Space": "space",
    "build_space": "building.build",
    "default_space": "building.build",
    "evaluate": "judging.evaluation",
    "make_task": "pairs.tasks",
    "read_pairs": "pairs.files",
    "score": "judging.scoring",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'entail' has no attribute '{name}'")
    return getattr(import_module(f"entail.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
