import jax
import numpy as np
import pytest
from numpyro.infer.util import log_density
from scipy import sparse

from models import choice


@pytest.mark.parametrize("anchored", [None, 2.0 * (np.arange(40) % 5 == 0)])
def test_the_fit_is_the_mode_of_the_numpyro_model(anchored):
    rng = np.random.default_rng(0)
    offsets = rng.normal(size=(40, 3)).astype(np.float32)
    offsets[::4, 2] = -np.inf
    features = sparse.csr_array((rng.random((120, 7)) < 0.3).astype(np.float32))
    choices = choice.Choices(features, offsets, rng.integers(2, size=40), np.arange(40) % 5 > 0)
    choices = choices._replace(anchored=anchored)

    @jax.jit
    @jax.grad
    def slope(weights):
        return log_density(choice.model, (choices, 0.7), {}, {"weights": weights})[0]

    assert np.abs(slope(np.zeros(7))).max() > 1
    assert np.abs(slope(choice.posterior_mode(choices, 0.7))).max() < 0.02


def test_anchors_hold_back_only_the_features_that_they_share():
    # The first choice is observed, and has both features. The anchor has only the first.
    features = sparse.csr_array(np.float32([[1, 1], [0, 0], [1, 0], [0, 0]]))
    offsets, counted = np.zeros((2, 2), np.float32), np.array([True, False])
    free = choice.Choices(features, offsets, np.zeros(2, int), counted)
    before = choice.posterior_mode(free, 1.0)
    common, rare = choice.posterior_mode(free._replace(anchored=np.array([0.0, 100])), 1.0)
    assert 0 < common < before[0] / 10 and rare > before[1]
