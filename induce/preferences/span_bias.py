"""Fixed factors on spans: punctuation as soft brackets, and a bias to short attachments."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from induce.maths import Spans


@dataclass(frozen=True)
class SpanBias:
    """The weights of a span as a head or as a dependent. The defaults have no effect."""

    dependent_crossing: float = 1.0
    """The factor on a dependent that contains punctuation and is not set off by it at both ends."""
    head_crossing: float = 1.0
    """The same factor on a phrase that goes on to take a dependent."""
    head_power: float = 0.0
    """A phrase of w words takes a dependent with weight w ** -head_power."""
    dependent_power: float = 0.0
    """A phrase of w words is a dependent with weight w ** -dependent_power."""

    def __call__(self, spans: "Spans", gaps: np.ndarray) -> np.ndarray:
        marks = np.pad(gaps, (0, 1))
        running, end = np.cumsum(marks), spans.token + spans.width
        contains = running[end - 1] > running[spans.token]
        opens = (marks[spans.token] > 0) | (spans.before == 0)
        closes = (marks[end] > 0) | (spans.after == 0)
        crossing = (contains & ~(opens & closes))[:, None]
        factors = np.where(crossing, [self.head_crossing, self.dependent_crossing], 1.0)
        factors *= spans.width[:, None] ** -np.array([self.head_power, self.dependent_power], float)
        return np.repeat(factors[:, :, None], 2, 2)
