"""Answer a question from a text's counts, or say why they cannot."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from induce.sketch.counting import Cases, TextCounts
from induce.sketch.intervals import squeezed, weights_for
from induce.sketch.question import Hypothesis, Question, Share, is_within
from induce.trees.order_share import SHARES, estimate, log_posterior

LEAST_CASES = 5
"""No claim rests on a share of fewer cases."""


class Measure(NamedTuple):
    """A share's counts, and its estimate with a 95% interval."""

    name: str
    cases: Cases
    share: float
    low: float
    high: float
    query: str
    counter_query: str


class Finding(NamedTuple):
    question: Question
    measures: dict[str, Measure]
    """The shares that have any cases to count among."""
    claim: Hypothesis | None

    @property
    def reason(self) -> str:
        """Why nothing is claimed."""
        fewest = min((measure.cases.total for measure in self.measures.values()), default=0)
        if not self.measures:
            return "The annotation shows no such case."
        if fewest < LEAST_CASES or len(self.measures) < len(self.question.shares):
            return "There are too few cases to tell."
        return "The counts do not settle it."


def answer(
    question: Question,
    counts: TextCounts,
    row: Mapping[str, Any] | None = None,
) -> Finding:
    """`row` is the run's own row of word order, whose estimate stands if it has the same cases."""
    measures, weights = {}, {}
    for name, share in question.shares.items():
        if (cases := counts.cases(share)).total:
            weights[name] = weights_for(share.kind or question.kind, counts)
            measure = _measure(name, share, cases, counts, weights[name])
            is_same = row is not None and row["count"] == cases.total
            measures[name] = _as_in(row, measure) if row and is_same else measure

    def is_borne_out(hypothesis: Hypothesis) -> bool:
        named = [measures[name] for name in hypothesis.bounds if name in measures]
        if sum(each.cases.total >= LEAST_CASES for each in named) < len(hypothesis.bounds):
            return False
        if hypothesis.times:
            logs = (
                log_posterior(m.cases.parsed, m.cases.checked, weights[m.name], squeezed)
                for m in named
            )
            return _probability(hypothesis, *map(np.exp, logs)) >= hypothesis.sure
        return all(is_within(m.low, m.high, hypothesis.bounds[m.name]) for m in named)

    return Finding(question, measures, next(filter(is_borne_out, question.hypotheses), None))


def _probability(hypothesis: Hypothesis, first: np.ndarray, *others: np.ndarray) -> float:
    """p(the first share is within its bounds, and so many times each other)."""
    least, most = next(iter(hypothesis.bounds.values()))
    joint = first * (least < SHARES) * (most > SHARES)
    for other in others:
        joint *= np.interp(SHARES / hypothesis.times, SHARES, other.cumsum(), left=0)
    return float(joint.sum())


def _measure(
    name: str, share: Share, cases: Cases, counts: TextCounts, weights: Sequence[float]
) -> Measure:
    queries = (counts.spelled(share.query(supporting)) for supporting in (True, False))
    return Measure(name, cases, *estimate(cases.parsed, cases.checked, weights, squeezed), *queries)


def _as_in(row: Mapping[str, Any], measure: Measure) -> Measure:
    if measure.name == "before":
        return measure._replace(share=row["share"], low=row["low"], high=row["high"])
    return measure._replace(share=1 - row["share"], low=1 - row["high"], high=1 - row["low"])
