"""Answer a question from a text's counts, or say why they cannot."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from induce.sketch.counting import Cases, TextCounts
from induce.sketch.intervals import parts_for, summed
from induce.sketch.question import Hypothesis, Question, Share, is_within
from induce.trees.order_share import estimate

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
    weights: Mapping[str, Sequence[float]],
    row: Mapping[str, Any] | None = None,
) -> Finding:
    """`row` is the run's own row of word order, whose estimate stands if it has the same cases."""
    measures = {}
    for name, share in question.shares.items():
        if (cases := counts.cases(share)).total:
            measure = _measure(
                name, share, cases, counts, summed(weights, parts_for(question.kind, counts))
            )
            is_same = row is not None and row["count"] == cases.total
            measures[name] = _as_in(row, measure) if row and is_same else measure

    def is_borne_out(hypothesis: Hypothesis) -> bool:
        return all(
            (measure := measures.get(name))
            and measure.cases.total >= LEAST_CASES
            and is_within(measure.low, measure.high, bounds)
            for name, bounds in hypothesis.bounds.items()
        )

    return Finding(question, measures, next(filter(is_borne_out, question.hypotheses), None))


def _measure(
    name: str, share: Share, cases: Cases, counts: TextCounts, weights: Sequence[float]
) -> Measure:
    queries = (counts.spelled(share.query(supporting)) for supporting in (True, False))
    return Measure(name, cases, *estimate(cases.parsed, cases.checked, weights), *queries)


def _as_in(row: Mapping[str, Any], measure: Measure) -> Measure:
    if measure.name == "before":
        return measure._replace(share=row["share"], low=row["low"], high=row["high"])
    return measure._replace(share=1 - row["share"], low=1 - row["high"], high=1 - row["low"])
