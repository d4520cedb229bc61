import numpy as np
from scipy import optimize

from models.lbfgs import minimum


def test_it_finds_the_bottom_of_a_curved_valley():
    def valley(point):
        return float(optimize.rosen(point)), optimize.rosen_der(point)

    np.testing.assert_allclose(minimum(valley, np.zeros(5), 500, 1e-14, 5), 1, atol=1e-4)


def test_it_stays_where_there_is_no_slope():
    def bowl(point):
        return float(point @ point), 2 * point

    assert (minimum(bowl, np.zeros(3), 9, 0.0, 3) == 0).all()
