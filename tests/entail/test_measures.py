from math import log, sqrt

import entail_reference as reference
import numpy as np
import pytest

from entail.measures import MEASURES, both_ways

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
