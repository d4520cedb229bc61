"""How far an AUC would move on pairs made of other words.

Pairs that share a word are not independent, so the unit of sampling is the word. The variance is
cluster-robust, with the pairs of each word as a cluster. It gives an effective number of pairs, and
that gives Wilson's score interval, with Student's t for the few words that may dominate.
"""

from collections import defaultdict
from collections.abc import Collection, Hashable, Sequence

import numpy as np
from jaxtyping import Bool, Float
from scipy.sparse import csr_array

from entail.scoring.statistics import placements

DRAWS = 4000
_CLUSTERS_AT_ONCE = 1000


def sampled_auc(
    labels: Bool[np.ndarray, " pair"],
    systems: Sequence[Float[np.ndarray, " pair"]],
    words: Sequence[Collection[Hashable]],
) -> Float[np.ndarray, "system draw"]:
    """Draw each system's AUC over all vocabularies. `words` holds those of each pair.

    The central 95% of a row is a confidence interval. The rows are correlated as the systems'
    errors are, so the same holds for the difference of two rows.
    """
    clusters = word_clusters(words)
    sizes = np.array([labels.sum(), (~labels).sum()])
    inside = clusters @ np.column_stack([labels, ~labels]).astype(float)
    if (inside == sizes).any():  # one word may account for all that sets a label apart
        return np.tile([0.0, 1.0], (len(systems), DRAWS // 2))
    # About how many pairs share no word: the clusters, over the number that one pair is in.
    independent = ((inside > 0).sum(axis=0) * sizes / inside.sum(axis=0)).min()
    # A large cluster pulls the AUC towards itself, which hides part of its deviation.
    scales = np.sqrt(sizes * (sizes - inside))

    areas, shifts = np.empty(len(systems)), np.empty((len(systems), len(inside)))
    for row, scores in enumerate(systems):
        placed = placements(labels, scores)
        areas[row] = placed[labels].mean()
        by_label = np.where(np.column_stack([labels, ~labels]), placed[:, None] - areas[row], 0)
        shifts[row] = (clusters @ by_label / scales).sum(axis=1)

    # One more independent pair, unlike all the others, keeps a perfect score from looking certain.
    variances = (shifts**2).sum(axis=1) + independent**-2
    random = np.random.default_rng(0)
    errors = random.standard_normal((len(systems), DRAWS)) / independent
    for start in range(0, len(inside), _CLUSTERS_AT_ONCE):
        block = shifts[:, start : start + _CLUSTERS_AT_ONCE]
        errors += block @ random.standard_normal((block.shape[1], DRAWS))
    # Satterthwaite's degrees of freedom; a normal variable has a kurtosis of 3.
    freedom = np.median(3 * variances**2 / ((shifts**4).sum(axis=1) + independent**-4))
    t = errors / np.sqrt(variances[:, None] * random.chisquare(freedom, DRAWS) / freedom)
    effective_pairs = (areas * (1 - areas) + 1 / independent) / variances
    draws = _wilson(areas[:, None], effective_pairs[:, None], t)
    draws[[_is_symmetric(labels, scores) for scores in systems]] = 0.5
    return draws


def word_clusters(words: Sequence[Collection[Hashable]]) -> csr_array:
    """Make a matrix with a row for each word, and a 1 for each pair that has it.

    A word whose pairs all share another word adds no dependence, and gets no row. Nor does a word
    that is in every pair: it is part of the question, and was not sampled.
    """
    pairs_of: defaultdict[Hashable, set[int]] = defaultdict(set)
    for pair, pair_words in enumerate(words):
        for word in pair_words:
            pairs_of[word].add(pair)
    distinct = {tuple(sorted(pairs)) for pairs in pairs_of.values() if len(pairs) < len(words)}
    distinct |= {(pair,) for pair in range(len(words))}
    kept: list[tuple[int, ...]] = []
    clusters_of: list[set[int]] = [set() for _ in words]
    for pairs in sorted(distinct, key=lambda pairs: (-len(pairs), pairs)):
        if not set.intersection(*(clusters_of[pair] for pair in pairs)):
            for pair in pairs:
                clusters_of[pair].add(len(kept))
            kept.append(pairs)
    columns, starts = np.concatenate(kept), np.cumsum([0, *map(len, kept)])
    return csr_array((np.ones(len(columns)), columns, starts), (len(kept), len(words)))


def _wilson(share: np.ndarray, trials: np.ndarray, t: np.ndarray) -> np.ndarray:
    """The true share from which the observed one lies `t` standard errors away (Wilson 1927)."""
    spread = t * np.sqrt(np.maximum(share * (1 - share), 0) / trials + (t / (2 * trials)) ** 2)
    return np.clip((share + t**2 / (2 * trials) + spread) / (1 + t**2 / trials), 0, 1)


def _is_symmetric(labels: np.ndarray, scores: np.ndarray) -> bool:
    """Whether both labels have the same varied scores, as cosine gives pairs and their reverses."""
    positives, negatives = np.sort(scores[labels]), np.sort(scores[~labels])
    return bool(np.ptp(scores)) and np.array_equal(positives, negatives)
