"""SciPy's optimiser finds the mode of the NumPyro model."""

import jax
import numpy as np
import pytest
from numpyro.infer.util import log_density
from scipy import sparse

from models.multinomial import Labelled, model, regression_mode


def examples(seed):
    rng = np.random.default_rng(seed)
    features = rng.normal(size=(40, 6)) * (rng.random((40, 6)) < 0.5)
    possible = np.eye(3, dtype=bool)[features[:, :3].argmax(1)]
    possible[:8, 0] = True
    offsets = rng.normal(size=(40, 3)).astype(np.float32)
    return Labelled(sparse.csr_array(features), offsets, possible, rng.uniform(0.5, 2, 40))


def test_the_mode_is_where_the_models_density_is_flat():
    data = examples(0)
    slope = jax.jit(jax.grad(lambda point: log_density(model, (data,), {}, {"weights": point})[0]))
    mode = regression_mode(data)
    assert np.abs(slope(mode)).max() < 0.02 * np.abs(slope(np.zeros_like(mode))).max()


def test_an_example_that_may_be_of_any_class_teaches_nothing():
    data = examples(0)
    assert not regression_mode(data._replace(possible=np.ones_like(data.possible))).any()


def test_a_count_stands_for_so_many_copies():
    data = examples(0)._replace(counts=np.ones(40))
    twice = Labelled(*(field[np.tile(np.arange(40), 2)] for field in data))
    doubled = data._replace(counts=2 * data.counts)
    assert regression_mode(doubled) == pytest.approx(regression_mode(twice), abs=1e-3)
