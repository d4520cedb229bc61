from math import log, sqrt

import entail_reference as reference
import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from entail.measures import MEASURES, both_ways
from entail.scoring.statistics import auc, roc
from entail.scoring.uncertainty import sampled_auc
from induce.scoring.bootstrap import interval

U, V = [3, 0, 1, 2], [1, 2, 4, 0]
KL = 1 / (
    1
    + 0.4975 * log(0.4975 / (0.99 / 7 + 0.0025))
    + 0.0025 * log(0.0025 / (1.98 / 7 + 0.0025))
    + 0.1675 * log(0.1675 / (3.96 / 7 + 0.0025))
    + 0.3325 * log(0.3325 / 0.0025)
)
SKEW = log(0.5 / (0.99 / 7 + 0.005)) / 2 + log(1 / 6 / (3.96 / 7 + 0.01 / 6)) / 6 + log(100) / 3
# U ranks its dimensions 0, 3, 2, 1. V has 0 third and 2 first of its three features, and lacks 3.
APINC = (1 * (1 - 3 / 4) + 0 + 2 / 3 * (1 - 1 / 4)) / 3
SAPINC = (0 + 0 + 1 / 3 + 2 / 4) / 4
H_U, H_V = log(6) - (3 * log(3) + 2 * log(2)) / 6, log(7) - (2 * log(2) + 4 * log(4)) / 7
WORKED = {
    "inclusion": 0,
    "kl": KL,
    "alpha-skew": 1 / (1 + SKEW),
    "weeds-prec": 4 / 6,
    "clarke-de": 2 / 6,
    "apinc": APINC,
    "balapinc": sqrt(9 / 13 * APINC),
    "sapinc": SAPINC,
    "sbalapinc": sqrt(KL * SAPINC),
    "invcl": sqrt(2 / 6 * 5 / 7),
    "cosine": 7 / sqrt(14 * 21),
    "slqs": H_V / (H_U + H_V),
}


@pytest.mark.parametrize("name", MEASURES)
def test_worked_values_broadcasting_and_zero_vectors(name):
    zero = [0, 0, 0, 0]
    scores = MEASURES[name](np.array([[U], [zero]]), np.array([V, zero]))
    np.testing.assert_allclose(scores, [[WORKED[name], 0], [0, 0]], rtol=1e-5)


def test_every_measure_agrees_with_the_reference_despite_ties_and_zeros():
    random = np.random.default_rng(0)
    values = random.integers(0, 4, (2, 200, 37))
    u, v = np.where(random.random((2, 200, 37)) < random.random((2, 200, 1)), values, 0)
    u[0], v[1], v[2] = 0, u[1], u[2] + 1
    expected = [
        [reference.measures(a, b), reference.measures(b, a)] for a, b in zip(u, v, strict=True)
    ]
    assert list(reference.FORMULAS) == list(MEASURES)
    np.testing.assert_allclose(both_ways(np.float32(u), np.float32(v)), expected, atol=1e-5)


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
