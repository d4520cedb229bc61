"""Weigh the changes between two texts into a verdict, and find the step that decided."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from entail.logic.steps import Change, Route
from entail.logic.verdict import Aligned, Step, Verdict
from entail.logic.weighing import change_logits, verdict_probabilities
from entail.pairs.labels import CONTRADICTS, ENTAILS, VERDICTS

CORPUS_ODDS = "corpus: log odds"
_POLARITIES = {1: "upward", -1: "downward", 0: "none"}


class Compared(NamedTuple):
    """The changes from the first text to the second, and those on the way back."""

    route: Route
    forward: list[Change]
    backward: list[Change]


def decide(first: str, second: str, compared: Compared, weights: dict[str, float]) -> Verdict:
    route, *directions = compared
    logits = [change_logits(changes, weights) for changes in directions]
    sides = route.start.words, route.end.words
    if not route.knowledge.wordnet and all(len(side) == 1 for side in sides):
        # The word model is calibrated for just this question.
        for changes, rows in zip(directions, logits, strict=True):
            for change, row in zip(changes, rows, strict=True):
                if change.words and not change.features.get("replaced by a top word"):
                    row[0] = change.features[CORPUS_ODDS]
    direction = np.repeat([0, 1], list(map(len, directions)))
    probabilities = verdict_probabilities(
        np.concatenate(logits), lambda values: np.bincount(direction, values)[None]
    )[0]
    verdict = VERDICTS[probabilities.argmax()]
    forward, backward = map(list, map(_steps, directions, logits))
    steps = max(forward, backward, key=_opposition) if verdict == CONTRADICTS else forward
    if not steps:
        reason = "the two say the same"
    elif verdict == CONTRADICTS:
        reason = max(steps, key=lambda step: step.p_reverses).change
    elif verdict == ENTAILS:
        weakest = min(steps, key=lambda step: step.p_keeps)
        reason = f"every step keeps the truth; the least sure is {weakest.change}"
    else:  # a negation is not to blame if something else does not follow
        reason = min(steps, key=lambda step: step.p_keeps + step.p_reverses).change
    words = (word.form for side in sides for word in side if route.knowledge.is_unknown(word))
    entails, contradicts, neutral = probabilities.tolist()
    return Verdict(
        first, second, verdict, entails, contradicts, neutral, reason,
        tuple(_alignment(route)), tuple(steps), tuple(dict.fromkeys(words)),
    )  # fmt: skip


def _steps(changes: list[Change], logits: np.ndarray) -> Iterator[Step]:
    shares = softmax(np.pad(logits, ((0, 0), (0, 1))), axis=1).round(4).tolist()
    for change, (keeps, reverses, _) in zip(changes, shares, strict=True):
        if change.text:
            yield Step(change.text, keeps, reverses, tuple(change.sources))


def _opposition(steps: list[Step]) -> float:
    """The chance that the likeliest step to reverse the truth does, while the rest keep it."""
    ranked = sorted(steps, key=lambda step: -step.p_reverses)
    return float(np.prod([s.p_keeps if rank else s.p_reverses for rank, s in enumerate(ranked)]))


def _alignment(route: Route) -> Iterator[Aligned]:
    polarity = route.polarities.of_word
    for word in route.start.words:
        other = route.partners.get(word)
        role = word.role if not other or other.role == word.role else f"{word.role} → {other.role}"
        yield Aligned(word.form, other.form if other else None, role, _POLARITIES[polarity[word]])
    for word in route.end.words:
        if word not in route.partners:
            yield Aligned(None, word.form, word.role, _POLARITIES[polarity[word]])
