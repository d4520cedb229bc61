"""Whether stated confidences are true: of the arcs given 70%, are 70% right?"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from induce.corpus.sentence import Sentence
from induce.scoring.accuracy import Trees, right_heads
from induce.scoring.labels import Labels, check_one_for_each_word, scored_arcs
from induce.system.errors import InputError

BINS = 10


def calibration(
    gold: Sequence[Sentence],
    trees: Trees,
    confidences: Sequence[Sequence[float]],
    relations: Labels | None = None,
) -> dict[str, Any]:
    """Sort arcs into `bins` by confidence. The `error` is their mean gap, by words, in points.

    Bins are equally wide. Each has `low`, `high`, `words`, and their mean `confidence` and
    `accuracy` (None without words), all but `words` in percent. It includes its lower edge.
    Punctuation is left out. With `relations`, an arc is right only if its label is too.
    """
    check_one_for_each_word(gold, confidences, "confidences")
    if relations is None:
        marks = list(right_heads(gold, trees))
    else:
        marks = [
            {i: bool(arc.both_right) for i, arc in arcs.items() if arc.gold}
            for arcs in scored_arcs(gold, trees, relations)
        ]
    pairs = [(p[i], hits[i]) for hits, p in zip(marks, confidences, strict=True) for i in hits]
    stated, right = np.array(pairs, float).reshape(-1, 2).T
    if not ((stated >= 0) & (stated <= 1 + 1e-6)).all():
        raise InputError("A confidence is not between 0 and 1. Give probabilities, not percents.")
    bins = np.minimum((stated * BINS).astype(int), BINS - 1)
    words = np.bincount(bins, minlength=BINS).tolist()
    expected, actual = (100 * np.bincount(bins, values, BINS) for values in (stated, right))
    return {
        "bins": [
            {
                "low": 100 * i // BINS,
                "high": 100 * (i + 1) // BINS,
                "words": count,
                "confidence": round(float(expected[i]) / count, 2) if count else None,
                "accuracy": round(float(actual[i]) / count, 2) if count else None,
            }
            for i, count in enumerate(words)
        ],
        "error": round(float(abs(expected - actual).sum()) / len(pairs), 2) if pairs else None,
    }
