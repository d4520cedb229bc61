import jax
import numpy as np
from numpyro.infer.util import log_density
from scipy import sparse

from models import choice


def test_the_fit_is_the_mode_of_the_numpyro_model():
    rng = np.random.default_rng(0)
    offsets = rng.normal(size=(40, 3)).astype(np.float32)
    offsets[::4, 2] = -np.inf
    features = sparse.csr_array((rng.random((120, 7)) < 0.3).astype(np.float32))
    choices = choice.Choices(features, offsets, rng.integers(2, size=40), np.arange(40) % 5 > 0)

    @jax.jit
    @jax.grad
    def slope(weights):
        return log_density(choice.model, (choices, 0.7), {}, {"weights": weights})[0]

    assert np.abs(slope(np.zeros(7))).max() > 1
    assert np.abs(slope(choice.posterior_mode(choices, 0.7))).max() < 0.02
