import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from entail.scoring.statistics import auc, roc
from entail.scoring.uncertainty import sampled_auc
from induce.scoring.bootstrap import interval


@pytest.mark.parametrize("levels", [1, 3, 1000])
def test_auc_is_scikit_learns(levels):
    random = np.random.default_rng(levels)
    labels = random.random(300) < 0.3
    scores = random.integers(0, levels, 300) + np.where(labels, levels // 3, 0)
    assert auc(labels, scores) == pytest.approx(roc_auc_score(labels, scores))
    false, true = roc(labels, scores)
    assert np.trapezoid(true, false) == pytest.approx(roc_auc_score(labels, scores))


def test_a_pair_is_resampled_with_its_reverse():
    labels, groups = np.arange(200) % 2 == 0, np.arange(200) // 2
    noise = np.random.default_rng(0).normal(size=200)
    scores = np.column_stack([noise[groups], noise + labels])
    symmetric, useful = sampled_auc(labels, scores.T, groups[:, None].tolist())
    assert interval(symmetric) == (0.5, 0.5)
    low, high = interval(useful)
    assert low < auc(labels, scores[:, 1]) < high
    assert 0.1 < high - low < 0.18  # Hanley and McNeil's formula gives 0.14
