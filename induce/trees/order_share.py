"""How often a dependent comes before its head, given a parser that errs and the user's trees.

A parser errs the same way again and again, so more text does not make its share certain. Its share
only centres a prior on the log odds, which is flatter and wider the more the parser doubts.
The cases in the user's trees are then binomial observations. A sketch estimates any share in this
way, with the cases that it counts in place of those before their head.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from jaxtyping import Float

LOG_ODDS = np.linspace(-12, 12, 481)
SHARES = 1 / (1 + np.exp(-LOG_ODDS))
TAIL = 0.025
MOST_CASES = 400
"""More cases than this narrow an interval no further."""


class Sides(NamedTuple):
    """How many cases stand before their head, and after it."""

    before: float = 0
    after: float = 0

    @property
    def log_odds(self) -> float:
        return float(np.log((self.before + 0.5) / (self.after + 0.5)))

    @property
    def log_likelihood(self) -> Float[np.ndarray, " share"]:
        return self.before * np.log(SHARES) + self.after * np.log(SHARES[::-1])


class Parsed(NamedTuple):
    """The cases that a parser found, and the sums of its confidence in them."""

    cases: Sides
    trusted: Sides

    @property
    def features(self) -> Float[np.ndarray, "2 feature"]:
        """What the prior's centre is linear in, and the logarithm of its scale."""
        count, odds = sum(self.cases), self.cases.log_odds
        doubt = 1 - sum(self.trusted) / (count or 1)
        return np.array(
            [
                [odds, doubt * odds, self.trusted.log_odds - odds, odds / np.sqrt(count + 1)],
                [1, doubt, np.log1p(abs(odds)), 1 / np.sqrt(count + 1)],
            ]
        )


Scale = Callable[[np.ndarray], np.ndarray]
"""What turns log odds into the units in which the prior measures distance."""


def log_prior(
    features: Float[np.ndarray, "*row 2 feature"],
    weights: Sequence[float],
    scale: Scale = np.asarray,
) -> Float[np.ndarray, "*row share"]:
    """Student's t with four degrees of freedom, whose heavy tails let a few trees overrule it."""
    centre, log_scale = np.split((features * np.reshape(weights, (2, -1))).sum(-1), 2, -1)
    density = -2.5 * np.log1p(np.square((scale(LOG_ODDS) - scale(centre)) / np.exp(log_scale)) / 4)
    return density - np.logaddexp.reduce(density, -1, keepdims=True)


def log_posterior(
    parsed: Parsed, taught: Sides, weights: Sequence[float], scale: Scale = np.asarray
) -> Float[np.ndarray, " share"]:
    # Without a parsed case, the prior is Jeffreys's.
    prior = (
        log_prior(parsed.features, weights, scale)
        if any(parsed.cases)
        else Sides(0.5, 0.5).log_likelihood
    )
    posterior = prior + taught.log_likelihood
    return posterior - np.logaddexp.reduce(posterior)


def estimate(
    parsed: Parsed, taught: Sides, weights: Sequence[float], scale: Scale = np.asarray
) -> tuple[float, float, float]:
    """The share of cases before the head, and a 95% interval for that share in so many cases."""
    posterior = log_posterior(parsed, taught, weights, scale)
    count = int(min(sum(parsed.cases) + sum(taught), MOST_CASES))
    before = np.arange(count + 1)[:, None]
    ways = np.append(0, np.cumsum(np.log((count - before[:-1]) / before[1:])))
    joint = ways[:, None] + Sides(before, count - before).log_likelihood + posterior  # type: ignore[arg-type]
    low, high = np.searchsorted(np.exp(joint).sum(1).cumsum(), [TAIL, 1 - TAIL]) / count
    share = float(SHARES[np.searchsorted(np.exp(posterior).cumsum(), 0.5)])
    return share, min(float(low), share), max(float(high), share)
