"""Choose the default weighting, model and measure, on the development pairs only.

The winner has the highest mean AUC over sv, vo and svo, plain and matched, in the default space
and any others. `slqs` tests no inclusion, and is left out. The script then shows why the
paper's 300 PPMI dimensions fail.

    python benchmarks/entail_defaults.py [SPACE...]
"""

import sys
from collections import defaultdict
from itertools import product

import numpy as np

from entail import Pair, Settings, Space, default_space, evaluate, make_task
from entail.pairs.lookup import find_pair
from entail.pairs.tasks import TASKS
from entail.space import WEIGHTINGS

BANDS = ((0, 300), (300, 1000), (1000, 2000))


def rank_settings(tasks: list[tuple[Space, list[Pair]]]) -> None:
    by_setting = defaultdict(list)
    for weighting, dimensions, (space, pairs) in product(WEIGHTINGS, (300, 2000), tasks):
        results = evaluate(space, pairs, Settings(weighting, dimensions))
        for model, measure in (cell for cell in results.scores if cell[1] != "slqs"):
            by_setting[weighting, dimensions, model, measure].append(results.auc[model][measure])
    ranked = sorted(
        (
            (np.mean(aucs), name, aucs)
            for name, aucs in by_setting.items()
            if len(aucs) == len(tasks)
        ),
        reverse=True,
    )
    print("mean; for each space sv vo svo, then matched; weighting dimensions model measure")
    shown = set()
    for rank, (mean, name, aucs) in enumerate(ranked):
        if rank < 8 or name[:2] not in shown:
            print(f"{mean:.3f} ", *(f"{auc:.2f}" for auc in aucs), "", *name)
        shown.add(name[:2])


def ppmi_by_band(space: Space, pairs: list[Pair]) -> None:
    phrases = (find_pair(space, pair, str(pair.shape)) for pair in pairs if pair.entails)
    steps = np.array(sorted({s for u, v in phrases for s in zip(u.words, v.words, strict=True)}))
    narrow, general = (space.vectors(words, "ppmi") for words in steps.T)
    print(f"\nOf {len(steps)} words with their hypernyms, the share where the hypernym has")
    for start, end in BANDS:
        u, v = narrow[:, start:end], general[:, start:end]
        shared = (u > 0) & (v > 0)
        print(
            f"contexts {start + 1}-{end}:"
            f" more features {np.mean((v > 0).sum(1) > (u > 0).sum(1)):.2f},"
            f" more PPMI in all {np.mean(v.sum(1) > u.sum(1)):.2f};"
            f" of shared features, it is higher on {np.mean(v[shared] > u[shared]):.2f}"
        )


if __name__ == "__main__":
    spaces = [default_space(), *map(Space.load, sys.argv[1:])]
    development = [
        (space, make_task(space, task, matched=matched, split="dev"))
        for space, matched, task in product(spaces, (False, True), TASKS)
    ]
    rank_settings(development)
    for space in spaces:
        plain = [pairs for source, pairs in development if source is space][: len(TASKS)]
        ppmi_by_band(space, [pair for pairs in plain for pair in pairs])
