"""A verdict on two texts, with the steps that led to it."""

from __future__ import annotations

import math
from dataclasses import dataclass, fields
from typing import Any, NamedTuple

from induce.ccg.drawing.terminal import terminal_word
from induce.output.screen import table

ERROR = "error"


class Step(NamedTuple):
    """One change between the two texts, or one statement that a proof uses."""

    change: str
    p_keeps: float
    """The probability that what was true is still true after it."""
    p_reverses: float
    evidence: tuple[str, ...]


class Aligned(NamedTuple):
    """Two aligned words, one from each text. A word without a partner has None beside it."""

    first: str | None
    second: str | None
    role: str
    polarity: str
    """`upward`, `downward` or `none`."""


@dataclass(frozen=True)
class Verdict:
    """The result of `judge`. `print` it for the explanation."""

    first: str
    second: str
    verdict: str
    """`entails`, `contradicts` or `neutral`: the likeliest. `error` for a pair that was refused."""
    p_entails: float
    p_contradicts: float
    p_neutral: float
    reason: str
    """The step that decided, the premises of the proof, or the error."""
    alignment: tuple[Aligned, ...]
    steps: tuple[Step, ...]
    unknown: tuple[str, ...]
    """Words that no source of evidence has."""

    @staticmethod
    def of_error(first: str, second: str, message: str) -> Verdict:
        return Verdict(first, second, ERROR, math.nan, math.nan, math.nan, message, (), (), ())

    @property
    def probability(self) -> float:
        return max(self.p_entails, self.p_contradicts, self.p_neutral)

    def to_dict(self) -> dict[str, Any]:
        """Return the values that `--json` prints."""
        values = {field.name: getattr(self, field.name) for field in fields(self)} | {
            "alignment": [words._asdict() for words in self.alignment],
            "steps": [step._asdict() for step in self.steps],
            "probability": self.probability,
        }
        return {k: None if isinstance(v, float) and math.isnan(v) else v for k, v in values.items()}

    def __str__(self) -> str:
        if self.verdict == ERROR:
            return terminal_word(f"{ERROR}: {self.reason}")
        words = [("first", "second", "role", "polarity")]
        words += [(a or "-", b or "-", role, polarity) for a, b, role, polarity in self.alignment]
        steps = [("step", "keeps truth", "reverses it", "evidence")]
        steps += [
            (step.change, f"{step.p_keeps:.2f}", f"{step.p_reverses:.2f}", "; ".join(step.evidence))
            for step in self.steps
        ]
        parts = [
            terminal_word(f"{self.verdict} ({self.probability:.2f}): {self.reason}"),
            table([list(map(terminal_word, row)) for row in words], "<<<<"),
            table([list(map(terminal_word, row)) for row in steps], "<>><") if self.steps else "",
            terminal_word(f"Unknown words: {', '.join(self.unknown)}") if self.unknown else "",
        ]
        return "\n\n".join(filter(None, parts))
