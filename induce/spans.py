"""Fixed factors on spans: punctuation as soft brackets, and a bias to short attachments."""

from typing import NamedTuple

import numpy as np

from models.batch import Spans


class SpanBias(NamedTuple):
    bracket: float = 1.0
    bracket_head: float = 1.0
    head_power: float = 0.0
    dep_power: float = 0.0
    head_lin: float = 0.0

    def __call__(self, spans: Spans, gaps: np.ndarray) -> np.ndarray:
        marks = np.append(gaps, 0)
        running, end = np.cumsum(marks), spans.token + spans.width
        contains = running[end - 1] > running[spans.token]
        opens = (marks[spans.token] > 0) | (spans.before == 0)
        closes = (marks[end] > 0) | (spans.after == 0)
        crossing = contains & ~(opens & closes)
        head = (
            np.where(crossing, self.bracket_head, 1)
            * spans.width ** -float(self.head_power)
            * np.exp(-self.head_lin * spans.width)
        )
        dependent = np.where(crossing, self.bracket, 1) * spans.width ** -float(self.dep_power)
        return np.repeat(np.stack([head, dependent], 1)[:, :, None], 2, 2)
