"""The full table on 10,000 verb-object pairs, against a loop over pairs in NumPy.

The loop gets ready word vectors and each verb's arguments without charge. Our time includes
weighting, lookup and loading or compiling the jitted code. Both must give the same AUCs.

    python benchmarks/entail_table.py [PAIRS]
"""

import os
import sys
import time
from functools import lru_cache, partial
from pathlib import Path

import numpy as np

from entail import Pair, Settings, Space, default_space, evaluate, make_task
from entail.pairs.lookup import find_pair
from entail.scoring.composer import models_for
from entail.scoring.statistics import auc

sys.path.append(str(Path(__file__).parent.parent / "tests"))
import entail_reference as reference


def many_pairs(space: Space, rows: int) -> list[Pair]:
    """The task's verb pairs crossed at random with its noun pairs, each with its reverse."""
    task = [pair for pair in make_task(space, "vo", split="all") if pair.entails]
    steps = [list(zip(pair.first.split(), pair.second.split(), strict=True)) for pair in task]
    verbs, nouns = (sorted(set(column)) for column in zip(*steps, strict=True))
    pairs = []
    for cell in np.random.default_rng(0).choice(len(verbs) * len(nouns), rows // 2, replace=False):
        u, v = map(" ".join, zip(verbs[cell // len(nouns)], nouns[cell % len(nouns)], strict=True))
        pairs += [Pair(u, v, True, shape="vo"), Pair(v, u, False, shape="vo")]
    return pairs


def clocks() -> np.ndarray:
    return np.array([time.perf_counter(), time.process_time()])


def main(rows: int) -> None:
    space, models = default_space(), models_for("vo")
    pairs = many_pairs(space, rows)
    start = clocks()
    results = evaluate(space, pairs)
    ours = np.array([list(results.auc[model].values()) for model in models])
    batched = clocks() - start

    vectors = partial(space.vectors, weighting=Settings().weighting)
    head = lru_cache(None)(lambda verb: reference.head_of(space, "vo", verb, vectors))
    noun = lru_cache(None)(lambda word: vectors(np.array([word])))
    sides = [[(head(p.head), noun(*p.arguments)) for p in find_pair(space, q, "vo")] for q in pairs]
    start = clocks()
    scores = np.array(
        [
            [reference.measures(*(reference.compose(m, *side) for side in two)) for m in models]
            for two in sides
        ]
    )
    theirs = np.apply_along_axis(partial(auc, results.labels), 0, scores)
    loop = clocks() - start

    print(f"{len(pairs):,} pairs, {ours.size} cells; load {os.getloadavg()[0]:.1f}")
    for name, (wall, cpu) in (("batched", batched), ("loop", loop)):
        print(f"{name:8} {wall:6.1f} s {cpu:6.1f} CPU s")
    print("ratio    {:6.1f}   {:6.1f}".format(*(loop / batched)))
    print(f"largest difference in AUC: {np.abs(ours - theirs).max():.4f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10_000)
