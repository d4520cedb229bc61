"""Judge and score whether one phrase entails another."""

from typing import TYPE_CHECKING

from induce.system.lazy import lazy_names

if TYPE_CHECKING:
    from entail.building.build import build_space, default_space
    from entail.logic.judge import judge, judge_pairs
    from entail.logic.verdict import Verdict
    from entail.pairs.files import read_pairs
    from entail.pairs.hard import hard_task
    from entail.pairs.tasks import make_task
    from entail.phrases import Pair
    from entail.scoring.evaluation import evaluate
    from entail.scoring.judgement import Judgement
    from entail.scoring.results import Results
    from entail.scoring.scorer import score
    from entail.settings import Settings
    from entail.space import Space

__all__ = [
    "Judgement",
    "Pair",
    "Results",
    "Settings",
    "Space",
    "Verdict",
    "build_space",
    "default_space",
    "evaluate",
    "hard_task",
    "judge",
    "judge_pairs",
    "make_task",
    "read_pairs",
    "score",
]

__getattr__ = lazy_names(__name__)


def __dir__() -> list[str]:
    return __all__
