import jax
import numpy as np
import pytest
import tiny_model as tiny
from numpyro.infer import Predictive
from scipy import stats
from scipy.special import digamma, polygamma

from models.dirichlet import LogDirichlet, log_gamma
from models.ragged import Ragged
from models.sticks import break_counts, stick_weights
from models.structure import REST, Shared

KEY = jax.random.key(0)
STICKS = Ragged.of_sizes([4, 1, 3])


def test_stick_weights_have_their_known_moments():
    draws, gammas = 20_000, np.array([2.0, 2.0, 2.0, 0.5, 0.5])
    breaks = np.float32(np.random.default_rng(0).beta(1, gammas, (draws, 5)))
    weights = np.asarray(jax.jit(jax.vmap(stick_weights, (0, None)))(breaks, STICKS))
    gamma, place = np.repeat([2.0, 1.0, 0.5], [4, 1, 3]), np.array([0, 1, 2, 3, 0, 0, 1, 2])
    last = np.isin(np.arange(8), STICKS.last)
    first = np.where(last, 1, 1 / (1 + gamma)) * (gamma / (1 + gamma)) ** place
    second = np.where(last, 1, 2 / (1 + gamma) / (2 + gamma)) * (gamma / (2 + gamma)) ** place
    np.testing.assert_allclose(weights.mean(0), first, rtol=0.03)
    np.testing.assert_allclose((weights**2).mean(0), second, rtol=0.06)
    np.testing.assert_allclose(np.add.reduceat(weights, [0, 4, 5], axis=1), 1, atol=1e-5)


def test_a_row_keeps_the_mass_of_its_unlicensed_pieces_and_counts_reach_their_breaks():
    pieces, alpha = np.array([0, 2, REST, 6, 2, REST]), np.array([10.0, 100.0])
    family = Shared(Ragged.of_sizes([3, 3]), pieces, alpha, STICKS, np.ones(3))
    base = np.array([0.4, 0.3, 0.2, 0.1, 1.0, 0.5, 0.25, 0.25])
    np.testing.assert_allclose(family.around(base), [4, 2, 4, 25, 20, 55], 1e-5)
    taken, later = jax.jit(break_counts)(family, np.array([1.0, 2, 0, 4, 8, 0]))
    assert (taken.tolist(), later.tolist()) == ([1, 0, 10, 0, 4], [10, 10, 0, 4, 0])


@pytest.mark.parametrize("shape", [1e-3, 0.3, 1.0, 7.0, 1e4])
def test_log_gamma_has_the_right_law_and_gradient(shape):
    shapes = np.full(20_000, shape, np.float32)
    draws, slopes = map(np.float64, _draws_and_slopes(shapes))
    assert stats.kstest(draws, stats.loggamma(shape).cdf).pvalue > 1e-3
    # The derivative of E[log Gamma(a)] = digamma(a).
    assert slopes.mean() == pytest.approx(polygamma(1, shape), rel=0.03)


@jax.jit
def _draws_and_slopes(shapes):
    return jax.jvp(lambda a: log_gamma(KEY, a), (shapes,), (np.ones(shapes.shape, np.float32),))


def test_log_dirichlet_is_a_dirichlet_in_each_row():
    concentration, point = np.array([0.5, 2, 3, 1, 4]), np.array([0.2, 0.3, 0.5, 0.9, 0.1])
    ours = LogDirichlet(concentration, Ragged.of_sizes([3, 2]))
    density, mean = jax.jit(lambda d: (d.log_prob(np.log(point)), d.mean))(ours)
    theirs = sum(stats.dirichlet.logpdf(point[r], concentration[r]) for r in np.s_[:3, 3:])
    assert float(density) == pytest.approx(theirs + np.log(point).sum(), abs=1e-4)
    np.testing.assert_allclose(mean, digamma(concentration) - digamma([5.5] * 3 + [5] * 2), 1e-4)


def test_rows_are_drawn_around_their_base():
    draws = jax.jit(Predictive(tiny.prior, num_samples=8000))(KEY, tiny.structure(3.0, 1.5))
    words = np.exp(draws["word"]).reshape(-1, 2, 3)
    np.testing.assert_allclose(words.mean(0), [[0.4, 0.24, 0.36]] * 2, atol=0.015)
    # Two rows covary only through the base, and a row adds V(1 - V) / (alpha + 1) of its own.
    spread = stats.beta(1, 1.5).var()
    variance = spread + (0.4 * 0.6 - spread) / 4
    expected = [[variance, spread], [spread, variance]]
    np.testing.assert_allclose(np.cov(words[:, :, 0].T), expected, atol=0.005)
