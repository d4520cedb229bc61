"""Posterior means and standard deviations, which the scripts in `fitting/` rebuild."""

import json
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent


@cache
def posterior_means(name: str) -> dict[str, dict[str, float]]:
    """Read the mean of each weight, for each set of weights in `name`.json."""
    sets = json.loads((FOLDER / f"{name}.json").read_text("utf-8"))
    return {title: {key: mean for key, (mean, _) in sets[title].items()} for title in sets}
