"""p(category given a tag or a word), with credible intervals."""

from itertools import compress

import numpy as np
import scipy

from induce.ccg.category import Category
from induce.learned.posterior import Posterior
from induce.space.grammar_space import GrammarSpace


def category_given(
    space: GrammarSpace, posterior: Posterior, by: str, least: float = 0.0
) -> dict[tuple[str, Category], tuple[float, float, float]]:
    """By Bayes' rule, from how much each category is used and from its words' shares.

    Those are Gammas with the posterior's means, which after MCMC also spread as its counts do. A
    probability is then the Beta with their ratio's mean and variance.
    Those below `least` are left out.
    """
    spread = posterior.count_variances.get("word")
    keys: dict[tuple[str, Category], int] = {}
    where: list[int] = []
    moments = []
    for row in space.word_rows:
        counts, weights = (
            own["word"][row.cells] for own in (posterior.counts, posterior.concentrations)
        )
        extra = np.zeros_like(counts) if spread is None else spread[row.cells]
        # Jeffreys' half a count keeps an unused category possible.
        mean = counts.sum(keepdims=True) + 0.5
        names, variance = [row.terminal.tag], mean + extra.sum()
        if by == "word":
            kept = np.flatnonzero(row.allowed[:-1])
            names, total = [row.words[i] for i in kept], weights.sum()
            share, doubt = weights[kept] / total, (weights[kept] + extra[kept]) / total**2
            mean, variance = mean * share, variance * (share**2 + doubt) + mean**2 * doubt
        where += [keys.setdefault((name, row.category), len(keys)) for name in names]
        moments.append((mean, variance))

    mean, variance = (np.bincount(where, np.concatenate(own)) for own in zip(*moments, strict=True))
    _, name = np.unique([name for name, _ in keys], return_inverse=True)
    total, total_variance = (np.bincount(name, own)[name] for own in (mean, variance))
    p = mean / total
    of_ratio = ((1 - p) ** 2 * variance + p**2 * (total_variance - variance)) / total**2
    shown = p >= least
    p, size = p[shown], (p * (1 - p) / np.maximum(of_ratio, 1e-300))[shown]
    # A name with one category has no doubt, and its Beta no quantiles.
    low, high = (
        scipy.special.betaincinv(p * size, (1 - p) * size, tail) for tail in (0.025, 0.975)
    )
    table = zip(p.tolist(), np.fmin(low, p).tolist(), np.fmax(high, p).tolist(), strict=True)
    return dict(zip(compress(keys, shown), table, strict=True))
