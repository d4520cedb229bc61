"""The weights that say how far a share may lie from the one that parses show.

They are those of `trees.order_share`, as a sum of parts: one for all shares, and others for the
kind of share and for how much the parser knew. `fitting/sketch.py` fits them.
"""

import json
from functools import cache
from pathlib import Path

import numpy as np

from induce.sketch.counting import TextCounts

WEIGHTS_FILE = Path(__file__).parent / "fitted" / "intervals.json"
BEND = 3.0
TAUGHT = 25
"""With fewer checked trees than this, the parser counts as untaught."""


def squeezed(log_odds: np.ndarray) -> np.ndarray:
    """Draw together the log odds beyond `BEND`, so that one in 100 is near to one in 1,000.

    Many shares are nil. On plain log odds those would widen the prior towards a half as well.
    """
    return BEND * np.arcsinh(log_odds / BEND)


@cache
def _shipped() -> dict[str, list[float]]:
    return json.loads(WEIGHTS_FILE.read_text("utf-8"))


def parts_for(kind: str, counts: TextCounts) -> tuple[str, ...]:
    taught = "taught" if counts.checked >= TAUGHT else "untaught"
    tags = "guessed" if counts.has_guessed_tags else "given"
    return "all", kind, f"{kind}, {taught}", f"{taught}, tags {tags}"


def weights_for(kind: str, counts: TextCounts) -> list[float]:
    parts = (_shipped()[part] for part in parts_for(kind, counts))
    return [sum(values) for values in zip(*parts, strict=True)]
