from functools import partial

import jax
import numpy as np
import pytest
import tiny_model as tiny
from numpyro.infer import Trace_ELBO

from models import hdp, svi
from models.conjugate import read_prior
from models.counts import expected_counts

CONCENTRATIONS = [1e-3, 1.0, 1e5]


@pytest.fixture(autouse=True)
def double_precision():
    with jax.enable_x64(True):
        yield


def read(structure):
    return read_prior(structure, tiny.prior)


def counter(structure, batch):
    return lambda weights: jax.device_get(expected_counts(structure.rules, weights, batch))


def climb(structure, batch, steps):
    prior, count = read(structure), counter(structure, batch)
    state, elbos = svi.empty_state(prior), []
    for step in range(steps):
        counts, elbo = svi.estimate(prior, state, count, svi.FULL if step else svi.UNIFORM)
        state = svi.move(prior, state, counts)
        elbos.append(elbo)
    return state, np.array(elbos[1:])


def means(structure, state):
    guide = svi.guide_parameters(read(structure), state)
    rows = {name: family.rows.row for name, family in structure.families.items()}
    return {name: guide[name] / np.bincount(row, guide[name])[row] for name, row in rows.items()}


@pytest.mark.parametrize("gamma", CONCENTRATIONS)
@pytest.mark.parametrize("alpha", CONCENTRATIONS)
def test_the_objective_stays_finite_and_never_falls(alpha, gamma):
    state, elbos = climb(tiny.structure(alpha, gamma, flat=alpha), tiny.corpus(20), 25)
    assert all(np.isfinite(leaf).all() for leaf in jax.tree.leaves((state, elbos)))
    assert np.diff(elbos).min() > -1e-6 * abs(elbos[-1])


def test_the_fixed_point_is_stationary_for_numpyro():
    structure, batch = tiny.structure(), tiny.corpus(20)

    @jax.jit
    @jax.value_and_grad
    def numpyro_elbo(start):
        guide = partial(hdp.guide, start=start, expected=True)
        arguments = structure, batch, tiny.prior
        return -Trace_ELBO().loss(jax.random.key(0), {}, hdp.model, guide, *arguments)

    def check(steps):
        state, _ = climb(structure, batch, steps)
        value, gradient = numpyro_elbo(svi.guide_parameters(read(structure), state))
        _, ours = svi.estimate(read(structure), state, counter(structure, batch))
        assert float(value) == pytest.approx(float(ours), abs=1e-3)
        return max(np.abs(slopes).max() for slopes in gradient.values())

    assert check(steps=1) > 0.1
    assert check(steps=300) < 1e-3


def test_a_corpus_from_a_known_grammar_gives_that_grammar_back():
    structure = tiny.structure()
    learned = means(structure, climb(structure, tiny.corpus(4000), 150)[0])
    np.testing.assert_allclose(learned["rule"], tiny.TRUE_RULE, atol=0.04)
    np.testing.assert_allclose(learned["word"], tiny.TRUE_WORD, atol=0.03)


def test_minibatches_find_it_too():
    structure, size = tiny.structure(), 20
    prior = read(structure)
    state = svi.empty_state(prior)
    for number in range(400):
        count = counter(structure, tiny.corpus(size, number))
        counts, _ = svi.estimate(prior, state, count, svi.FULL if number else svi.UNIFORM)
        state = svi.move(
            prior, state, {n: 100 * c for n, c in counts.items()}, (number + 1) ** -0.6
        )
    assert float(state.counts["rule"][:3].sum()) == pytest.approx(100 * size, rel=1e-4)
    np.testing.assert_allclose(means(structure, state)["word"], tiny.TRUE_WORD, atol=0.06)
