"""p(category given a tag or a word), with 95% intervals.

A category's uses are inferred and not observed, and the derivations err together: one wrong rule
moves every sentence that has it. A Dirichlet on the counts knows nothing of that. So an interval
rests on an effective number of uses, as in a survey whose answers come in clusters. The constants
were chosen by simulation, and `benchmarks/lexicon_intervals.py` checks them on other languages.
"""

from itertools import compress
from typing import NamedTuple

import numpy as np
import scipy
from jaxtyping import Float

from induce.ccg.category import Category
from induce.hypotheses.grammar_space import GrammarSpace
from induce.inference.posterior import Posterior
from induce.inference.repeats import entries_of

TAIL = 0.025
DESIGN_EFFECT = 2.0
"""How many inferred uses say as much as one that was observed."""
CORRELATION = 0.025
"""The correlation of the errors at any two uses. No text is worth more uses than its inverse."""
TAG_WEIGHT = 5.0
"""How many uses of a word all the other words of its tag are worth, in its interval."""
LEAST_INFORMATION = 0.25
"""An inferred use follows the truth by at least this share, and the estimate by the rest."""
NEGLIGIBLE = 0.01
"""An interval's end that is this near to 0 or 1 is moved there."""
_TINY = 1e-9

Key = tuple[str, Category]
PerKey = Float[np.ndarray, " key"]


class _Uses(NamedTuple):
    """The uses of each tag or word with each of its categories."""

    weight: PerKey
    """A weight in proportion to the posterior probability of the category."""
    expected: PerKey
    """The expected count in training."""
    variance: PerKey
    """The count's variance from text to text. Only its sum over the categories is used."""
    chain_variance: PerKey
    """The count's variance over MCMC's draws."""
    weighted_tag_size: PerKey
    """A word's `weight` times the effective uses of its tag."""


def category_given(
    space: GrammarSpace, posterior: Posterior, by: str, least: float = 0.0
) -> dict[Key, tuple[float, float, float]]:
    """The probability and the ends of its interval. Those below `least` are left out."""
    keys, uses = _tally(space, posterior, by)
    _, name = np.unique([name for name, _ in keys], return_inverse=True)
    total = _Uses(*(np.bincount(name, column)[name] for column in uses))
    probability = uses.weight / total.weight
    count = np.maximum(total.expected, _TINY)
    share, size = uses.expected / count, _effective_size(count, total.variance)
    size = 1 / (
        1 / size + uses.chain_variance / ((uses.expected + 1) * (count - uses.expected + 1))
    )

    shown = probability >= least
    probability, share, size = probability[shown], share[shown], size[shown]
    if by == "word":
        # The prior is what the word's tag suggests, at each end of the doubt about that.
        tag_size = (total.weighted_tag_size / total.weight)[shown]
        prior_means = _interval((probability, probability), tag_size)
        # A large alpha holds a word's estimate near its tag's, and the inferred uses with it. So
        # the truth may lie beyond those uses, on the side away from the estimate.
        beyond = (probability + (share - probability) / LEAST_INFORMATION).clip(0, 1)
        shares = np.minimum(share, beyond), np.maximum(share, beyond)
        low, high = _interval(shares, size, TAG_WEIGHT, prior_means)
    else:
        low, high = _interval((share, share), size)
    # A name with one category leaves no doubt.
    low = np.where(np.bincount(name)[name][shown] == 1, 1.0, np.minimum(low, probability))
    table = zip(
        probability.tolist(), low.tolist(), np.maximum(high, probability).tolist(), strict=True
    )
    return dict(zip(compress(keys, shown), table, strict=True))


def _tally(space: GrammarSpace, posterior: Posterior, by: str) -> tuple[list[Key], _Uses]:
    """Count the uses by Bayes' rule, from each category's use and its words' shares of it."""
    counts, concentrations = posterior.counts["word"], posterior.concentrations["word"]
    chain_variances = posterior.count_variances.get("word", np.zeros_like(counts))
    entries = [entries_of(space, row) for row in space.word_rows]
    entry = np.concatenate([np.arange(span.start, span.stop) for span in entries])
    by_entry = np.bincount(entry, counts, len(space.vocabulary.entries))
    variances = counts * (1 + posterior.repeat_variances / np.maximum(by_entry, _TINY))[entry]
    _, tag = np.unique([row.terminal.tag for row in space.word_rows], return_inverse=True)
    tag_of_cell = tag[space.structure.families["word"].rows.row]
    tag_sizes = _effective_size(*(np.bincount(tag_of_cell, c) for c in (counts, variances)))

    keys: dict[Key, int] = {}
    places, columns = [], []
    for row, tag_size in zip(space.word_rows, tag_sizes[tag], strict=True):
        # Jeffreys' half a count keeps an unused category possible.
        row_weight = counts[row.cells].sum() + 0.5
        weights = row_weight * concentrations[row.cells] / concentrations[row.cells].sum()
        of_cells = (column[row.cells] for column in (counts, variances, chain_variances))
        cells = np.array([weights, *of_cells, weights * tag_size])
        if by == "word":
            allowed = np.flatnonzero(row.allowed[:-1])
            names, cells = [row.words[index] for index in allowed], cells[:, allowed]
        else:
            names, cells = [row.terminal.tag], cells.sum(1, keepdims=True)
        places += [keys.setdefault((name, row.category), len(keys)) for name in names]
        columns.append(cells)
    return list(keys), _Uses(*(np.bincount(places, column) for column in np.hstack(columns)))


def _effective_size(
    count: Float[np.ndarray, " name"], variance: Float[np.ndarray, " name"]
) -> Float[np.ndarray, " name"]:
    """How many independent, observed uses would say as much as a count with this variance."""
    count = np.maximum(count, _TINY)
    return 1 / (DESIGN_EFFECT * np.maximum(variance, count) / count**2 + CORRELATION)


def _interval(
    shares: tuple[PerKey, PerKey],
    size: PerKey,
    prior_weight: float = 0.5,
    prior_means: tuple[PerKey | float, PerKey | float] = (0.0, 1.0),
) -> tuple[PerKey, PerKey]:
    """Quantiles of the Beta after `size` uses. Each end has its own share and prior mean.

    By default the lower end has half a use more of other categories, and the upper of this one.
    """

    def lower_end(share: PerKey, prior_mean: PerKey | float) -> PerKey:
        uses = size * share + prior_weight * prior_mean
        others = size + prior_weight - uses
        quantile = scipy.special.betaincinv(uses.clip(_TINY), others.clip(_TINY), TAIL)
        # A Beta never reaches 0, though many categories are never used.
        return np.where((uses < 1) | (quantile < NEGLIGIBLE), 0.0, quantile)

    return lower_end(shares[0], prior_means[0]), 1 - lower_end(1 - shares[1], 1 - prior_means[1])
