"""Choose the default weighting, model and measure, on the development pairs only.

The winner has the highest mean AUC over sv, vo and svo, plain and matched. The script then shows
why the paper's 300 PPMI dimensions fail on a small corpus.

    python benchmarks/entail_defaults.py [SPACE]
"""

import sys
from collections import defaultdict
from itertools import product

import numpy as np

from entail import Pair, Settings, Space, default_space, evaluate, make_task
from entail.lookup import find_pair
from entail.space import WEIGHTINGS
from entail.tasks import TASKS

BANDS = ((0, 300), (300, 1000), (1000, 2000))


def rank_settings(space: Space, tasks: list[list[Pair]]) -> None:
    found = defaultdict(list)
    spaces = [(300, True), (None, True), (None, False)]
    for weighting, (dimensions, own), pairs in product(WEIGHTINGS, spaces, tasks):
        results = evaluate(space, pairs, Settings(weighting, dimensions, verb_vector=own))
        for model, measure in results.scores:
            name = weighting, results.settings.dimensions, model, measure, own
            found[name].append(results.auc[model][measure])
    ranked = sorted(
        ((np.mean(aucs), name, aucs) for name, aucs in found.items() if len(aucs) == len(tasks)),
        reverse=True,
    )
    print("mean   sv vo svo, then matched   weighting dimensions model measure verb-vector")
    shown = set()
    for rank, (mean, name, aucs) in enumerate(ranked):
        if rank < 12 or name[:2] not in shown:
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
            f"contexts {start + 1}-{end}: more features {np.mean((v > 0).sum(1) > (u > 0).sum(1)):.2f},"
            f" more PPMI in all {np.mean(v.sum(1) > u.sum(1)):.2f};"
            f" of shared features, it is higher on {np.mean(v[shared] > u[shared]):.2f}"
        )


if __name__ == "__main__":
    corpus = Space.load(sys.argv[1]) if sys.argv[1:] else default_space()
    development = [
        make_task(corpus, task, matched=matched, split="dev")
        for matched, task in product((False, True), TASKS)
    ]
    rank_settings(corpus, development)
    ppmi_by_band(corpus, [pair for pairs in development[:3] for pair in pairs])
