from functools import partial

import jax
import numpy as np
import pytest
import tiny_model as tiny
from numpyro.infer import Trace_ELBO

from models import hdp, svi

CONCENTRATIONS = [1e-3, 1.0, 1e5]


@pytest.fixture(autouse=True)
def double_precision():
    with jax.enable_x64(True):
        yield


def climb(structure, batch, steps):
    state, elbos = svi.empty_state(structure, tiny.prior), []
    for step in range(steps):
        stage = svi.FULL if step else svi.UNIFORM
        state, elbo = svi.update(structure, state, batch, svi.Step(stage=stage), tiny.prior)
        elbos.append(float(elbo))
    return state, np.array(elbos[1:])


def means(structure, state):
    found = svi.guide_parameters(structure, state, tiny.prior)
    rows = {name: family.rows.row for name, family in structure.families.items()}
    return {name: found[name] / np.bincount(row, found[name])[row] for name, row in rows.items()}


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
        value, gradient = numpyro_elbo(svi.guide_parameters(structure, state, tiny.prior))
        _, ours = svi.update(structure, state, batch, svi.Step(stage=svi.FULL), tiny.prior)
        assert float(value) == pytest.approx(float(ours), abs=1e-3)
        return max(np.abs(slopes).max() for slopes in gradient.values())

    assert check(steps=1) > 0.1
    assert check(steps=300) < 1e-3


def test_a_corpus_from_a_known_grammar_gives_that_grammar_back():
    structure = tiny.structure()
    found = means(structure, climb(structure, tiny.corpus(4000), 150)[0])
    np.testing.assert_allclose(found["rule"], tiny.TRUE_RULE, atol=0.04)
    np.testing.assert_allclose(found["word"], tiny.TRUE_WORD, atol=0.03)


def test_minibatches_find_it_too():
    structure, size = tiny.structure(), 20
    state = svi.empty_state(structure, tiny.prior)
    for number in range(400):
        step = svi.Step(100.0, (number + 1) ** -0.6, svi.FULL if number else svi.UNIFORM)
        state, _ = svi.update(structure, state, tiny.corpus(size, number), step, tiny.prior)
    assert float(state.counts["rule"][:3].sum()) == pytest.approx(100 * size, rel=1e-4)
    np.testing.assert_allclose(means(structure, state)["word"], tiny.TRUE_WORD, atol=0.06)
