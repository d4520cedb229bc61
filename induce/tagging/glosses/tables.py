"""The written knowledge of glosses: abbreviations, function words, endings and phrases."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from jaxtyping import Float

from induce.corpus.tagsets import UNIVERSAL

Tags = Float[np.ndarray, " tag"]
"""A number for each universal tag."""


class Abbreviation(NamedTuple):
    name: str
    """Its usual spelling: `PST`, for `PAST` too."""
    kind: str
    features: str = ""


@cache
def table(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text("utf-8"))


def odds(text: str) -> dict[str, float]:
    """Read a table's `PRON 3 DET 1`."""
    cells = text.split()
    return dict(zip(cells[::2], map(float, cells[1::2]), strict=True))


def by_tag(numbers: Mapping[str, float]) -> Tags:
    """Lay out a table's numbers in the order of `UNIVERSAL`. `other` is for any tag left out."""
    return np.array([numbers.get(tag, numbers.get("other", 0)) for tag in UNIVERSAL], float)


def normalised(numbers: Tags) -> Tags:
    return numbers / numbers.sum()


@cache
def distribution(text: str) -> Tags:
    """The probabilities that a table's `PRON 3 DET 1` stands for."""
    return normalised(by_tag(odds(text)))


@cache
def abbreviations() -> dict[str, Abbreviation]:
    """Every known abbreviation, by each of its spellings in capitals."""
    known: dict[str, Abbreviation] = {}
    for kind, row in table("abbreviations")["kinds"].items():
        plain = {group.replace("/", " "): "" for group in row.get("plain", "").split()}
        for group, features in (plain | row.get("features", {})).items():
            spellings = group.split()
            known |= dict.fromkeys(spellings, Abbreviation(spellings[0], kind, features))
    return known


def abbreviation(name: str) -> Abbreviation:
    """Look up an abbreviation. `NPRS`, for "non-present", has the kind of `PRS` and no feature."""
    known = abbreviations()
    if name in known:
        return known[name]
    negated = known.get(name[1:]) if name.startswith("N") and len(name) > 3 else None
    return Abbreviation(name, negated.kind if negated else "unknown")
