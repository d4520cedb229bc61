"""p(category given a tag or a word), with 95% intervals.

A category's uses are inferred and not observed, and the derivations err together: one wrong rule
moves every sentence that has it. A Dirichlet on the counts knows nothing of that. So an interval
rests on an effective number of uses, as in a survey whose answers come in clusters. The constants
were chosen by simulation, and `benchmarks/lexicon_intervals.py` checks them on other languages.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import scipy
from jaxtyping import Bool, Float, Int

from induce.ccg.category import Category
from induce.hypotheses.grammar_space import GrammarSpace
from induce.inference.posterior import Posterior
from induce.inference.repeats import entries_of

TAIL = 0.025
DESIGN_EFFECT = 2.0
"""How many inferred uses say as much as one that was observed."""
CORRELATION = 0.025
"""The correlation of the errors at any two uses. No text is worth more uses than its inverse."""
UNTAUGHT_CORRELATION, HALVING_TREES = 0.1, 10
"""What an untaught parser's labels add to that, and how many trees halve it."""
TAG_WEIGHT = 5.0
"""How many uses of a word all the other words of its tag are worth, in its interval."""
LEAST_INFORMATION = 0.25
"""An inferred use follows the truth by at least this share, and the estimate by the rest."""
NEGLIGIBLE = 0.01
"""An interval's end that is this near to 0 or 1 is moved there."""
_TINY = 1e-9

Key = tuple[str, Category]
PerKey = Float[np.ndarray, " key"]


class WordUses(NamedTuple):
    """The words of one tag under one category. The last stands for unseen words."""

    tag: str
    category: Category
    words: Sequence[str]
    allowed: Bool[np.ndarray, " word"]
    shares: Float[np.ndarray, " word"]
    """p(the word given the category and tag)."""
    counts: Float[np.ndarray, " word"]
    variances: Float[np.ndarray, " word"]
    chain_variances: Float[np.ndarray, " word"]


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


def chart_word_uses(space: GrammarSpace, posterior: Posterior) -> Iterator[WordUses]:
    counts, concentrations = posterior.counts["word"], posterior.concentrations["word"]
    chain_variances = posterior.count_variances.get("word", np.zeros_like(counts))
    entries = [entries_of(space, row) for row in space.word_rows]
    entry = np.concatenate([np.arange(span.start, span.stop) for span in entries])
    by_entry = np.bincount(entry, counts, len(space.vocabulary.entries))
    variances = counts * (1 + posterior.repeat_variances / np.maximum(by_entry, _TINY))[entry]
    for row in space.word_rows:
        shares = concentrations[row.cells] / concentrations[row.cells].sum()
        of_cells = (column[row.cells] for column in (counts, variances, chain_variances))
        yield WordUses(row.terminal.tag, row.category, row.words, row.allowed, shares, *of_cells)


def category_given(
    rows: Iterable[WordUses], by: str, least: float, trees: int | None = None
) -> dict[Key, tuple[float, float, float]]:
    """The probability and the ends of its interval. Those below `least` are left out.

    `trees` is how many were taught, for rows that come from the derivations of labelled trees.
    """
    correlation = CORRELATION
    if trees is not None:
        correlation += UNTAUGHT_CORRELATION * HALVING_TREES / (HALVING_TREES + trees)
    names, categories, keys, uses = _tally(list(rows), by, correlation)
    name, category = np.divmod(keys, len(categories))
    total = _Uses(*(np.bincount(name, column)[name] for column in uses))
    probability = uses.weight / total.weight
    count = np.maximum(total.expected, _TINY)
    share, size = uses.expected / count, _effective_size(count, total.variance, correlation)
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
    low = np.minimum(low, probability)
    if trees is None:  # The chart's rows list all that is possible, so one category is certain.
        low[np.bincount(name)[name][shown] == 1] = 1.0
    table = zip(
        probability.tolist(), low.tolist(), np.maximum(high, probability).tolist(), strict=True
    )
    pairs = zip(name[shown].tolist(), category[shown].tolist(), strict=True)
    return dict(zip([(names[n], categories[c]) for n, c in pairs], table, strict=True))


def _tally(
    rows: Sequence[WordUses], by: str, correlation: float
) -> tuple[list[str], list[Category], Int[np.ndarray, " key"], _Uses]:
    """Count the uses by Bayes' rule, from each category's use and its words' shares of it.

    A key is the number of its name times the number of categories, plus that of its category.
    """
    _, tag = np.unique([row.tag for row in rows], return_inverse=True)
    totals = np.array([(row.counts.sum(), row.variances.sum()) for row in rows])
    counts, variances = (np.bincount(tag, column) for column in totals.T)
    tag_sizes = _effective_size(counts, variances, correlation)
    categories = {category: n for n, category in enumerate(dict.fromkeys(r.category for r in rows))}
    names: dict[str, int] = {}
    numbered: dict[int, np.ndarray] = {}  # the rows of one terminal share one list of words
    places, columns = [], []
    for row, tag_size in zip(rows, tag_sizes[tag], strict=True):
        # Jeffreys' half a count keeps an unused category possible.
        weights = (row.counts.sum() + 0.5) * row.shares
        cells = np.array([weights, *row[5:], weights * tag_size])
        if by == "word":
            if id(row.words) not in numbered:
                numbers = [names.setdefault(word, len(names)) for word in row.words[:-1]]
                numbered[id(row.words)] = np.array(numbers, int)
            allowed = np.flatnonzero(row.allowed[:-1])
            name, cells = numbered[id(row.words)][allowed], cells[:, allowed]
        else:
            name, cells = np.array([names.setdefault(row.tag, len(names))]), cells.sum(1)[:, None]
        places.append(name * len(categories) + categories[row.category])
        columns.append(cells)
    keys, place = np.unique(np.concatenate(places), return_inverse=True)
    uses = _Uses(*(np.bincount(place, column) for column in np.hstack(columns)))
    return list(names), list(categories), keys, uses


def _effective_size(
    count: Float[np.ndarray, " name"], variance: Float[np.ndarray, " name"], correlation: float
) -> Float[np.ndarray, " name"]:
    """How many independent, observed uses would say as much as a count with this variance."""
    count = np.maximum(count, _TINY)
    return 1 / (DESIGN_EFFECT * np.maximum(variance, count) / count**2 + correlation)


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
        # A Beta never reaches 0, though many categories are never used.
        quantile, is_used = np.zeros(len(uses)), uses >= 1
        # Rare words share their figures, and the quantile is slow to find.
        shapes, place = np.unique((uses + 1j * others.clip(_TINY))[is_used], return_inverse=True)
        quantile[is_used] = scipy.special.betaincinv(shapes.real, shapes.imag, TAIL)[place]
        return np.where(quantile < NEGLIGIBLE, 0.0, quantile)

    return lower_end(shares[0], prior_means[0]), 1 - lower_end(1 - shares[1], 1 - prior_means[1])
