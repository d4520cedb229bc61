"""The intervals hold their true values as often as they claim, on simulated vocabularies."""

import numpy as np
import pytest
from scipy.stats import norm

from entail.scoring.uncertainty import sampled_auc, word_clusters
from induce.scoring.bootstrap import interval

TRIALS = 200


def shared_words(random, pairs=150, vocabulary=40):
    """Pairs with their reverses, in which a few general words are in many pairs."""
    zipf = 1 / np.arange(3, vocabulary + 3)
    narrow = random.integers(vocabulary, size=pairs)
    broad = vocabulary + random.choice(vocabulary, pairs, p=zipf / zipf.sum())
    return np.column_stack([narrow, broad])


def separate_words(random, pairs=60):
    return np.arange(2 * pairs).reshape(pairs, 2)


@pytest.mark.parametrize("design", [shared_words, separate_words])
def test_coverage_of_an_auc_and_of_a_gain(design, monkeypatch):
    monkeypatch.setattr("entail.scoring.uncertainty.DRAWS", 500)
    random, signals = np.random.default_rng(0), np.array([0.2, 1.2])
    # A pair's score is normal with variance 1, and its reverse has the opposite score.
    truth = norm.cdf(2**0.5 * signals)
    truth = np.append(truth, truth[1] - truth[0])
    estimates, bounds = [], []
    for _ in range(TRIALS):
        words = design(random)
        effects = random.normal(0, 0.5**0.5, (2, words.max() + 1))
        scores = signals[:, None] + effects[:, words] @ [-1, 1]
        labels = np.repeat([True, False], len(words))
        draws = sampled_auc(labels, np.hstack([scores, -scores]), [*words.tolist()] * 2)
        bounds.append([interval(row) for row in (*draws, draws[1] - draws[0])])
        estimates.append(np.median(draws[0]))
    low, high = np.transpose(bounds, (2, 0, 1))
    assert ((low <= truth) & (truth <= high)).mean(axis=0).min() >= 0.93
    assert (high - low)[:, 0].mean() < 1.4 * 2 * 1.96 * np.std(estimates)


def test_a_perfect_score_on_few_pairs_is_not_certain():
    labels = np.array([True, False] * 5)
    (draws,) = sampled_auc(labels, [labels.astype(float)], [[row // 2] for row in range(10)])
    low, high = interval(draws)
    assert (low < 0.6, high) == (True, 1)


def test_nothing_is_known_where_one_word_is_in_all_the_positives():
    words = [("oak", "tree"), ("elm", "tree"), ("oak", "dog"), ("elm", "cat")]
    labels = np.array([True, True, False, False])
    assert interval(sampled_auc(labels, [labels.astype(float)], words)[0]) == (0, 1)


def test_a_word_is_a_cluster_unless_another_holds_it_or_every_pair_has_it():
    words = [("oak", "tree", "be"), ("elm", "tree", "be"), ("elm", "wood", "be"), ("be",)]
    assert word_clusters(words).toarray().tolist() == [[1, 1, 0, 0], [0, 1, 1, 0], [0, 0, 0, 1]]
