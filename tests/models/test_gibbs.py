import jax
import numpy as np
import pytest
import tiny_model as tiny
from jax.sharding import Mesh
from numpyro.diagnostics import effective_sample_size
from numpyro.infer import MCMC, NUTS
from scipy.special import digamma

from models import hdp
from models.counts import AXIS
from models.gibbs import BlockedGibbs, draw_tables

KEY = jax.random.PRNGKey(0)
KERNEL = BlockedGibbs(tiny.prior)


@jax.jit
def step(state, structure, batch):
    """Sweep once. Under `jit`, the kernel's types are checked once, and not in every sweep."""
    return KERNEL.sample(state, (structure, batch), {})


def chain(structure, next_batch, sweeps):
    state, draws = KERNEL.init(KEY, 0, None, (structure,), {}), []
    for _ in range(sweeps):
        state = step(state, structure, next_batch(draws))
        draws.append(jax.device_get(state.z))
    return jax.tree.map(lambda *values: np.stack(values), *draws[sweeps // 20 :])


def features(draws):
    """A row for each draw, with every probability and break, and their products two at a time."""
    values = np.hstack([np.exp(draws["rule"]), np.exp(draws["word"]), draws["word_breaks"]])
    first, second = np.triu_indices(values.shape[1])
    return np.hstack([values, values[:, first] * values[:, second]]).astype(float)


def z_scores(first, second):
    errors = [draws.var(0) / effective_sample_size(draws[None]) for draws in (first, second)]
    return np.abs(first.mean(0) - second.mean(0)) / np.sqrt(sum(errors))


def draw_prior(rng, count, alpha, gamma):
    """The tiny model's prior, written without any of the code under test."""
    breaks = rng.beta(1, gamma, (count, 2))
    left = np.cumprod(np.hstack([np.ones((count, 1)), 1 - breaks]), axis=1)
    bases = np.hstack([breaks, np.ones((count, 1))]) * left
    words = [np.append(rng.dirichlet(alpha * base), rng.dirichlet(alpha * base)) for base in bases]
    rules = np.hstack([rng.dirichlet(np.ones(size), count) for size in (3, 2)])
    return {"rule": np.log(rules), "word": np.log(np.maximum(words, 1e-300)), "word_breaks": breaks}


def test_the_joint_distribution_is_kept():
    """Geweke (2004): drawing data and then sweeping, over and over, leaves the prior as it was."""
    rng = np.random.default_rng(0)

    def fresh_sentences(draws):
        if not draws:
            return tiny.corpus(2)
        return tiny.batch(tiny.generate(rng, *(np.exp(draws[-1][n]) for n in ("rule", "word")), 2))

    kept = features(chain(tiny.structure(3.0, 1.5), fresh_sentences, 5000))
    assert z_scores(kept, features(draw_prior(rng, 5000, 3.0, 1.5))).max() < 4
    # The test has the power to tell a nearby prior apart.
    assert z_scores(kept, features(draw_prior(rng, 5000, 3.0, 3.0))).max() > 4


@pytest.mark.slow
def test_gibbs_and_nuts_agree():
    structure, batch = tiny.structure(alpha=6.0), tiny.corpus(15)
    gibbs = features(chain(structure, lambda _: batch, 3000))
    mcmc = MCMC(NUTS(hdp.model), num_warmup=200, num_samples=1000, progress_bar=False)
    mcmc.run(KEY, structure, batch, tiny.prior)
    assert z_scores(gibbs, features(mcmc.get_samples())).max() < 4
    assert z_scores(gibbs, features(draw_prior(np.random.default_rng(0), 3000, 6, 1.5))).max() > 8


@pytest.mark.parametrize("gamma", [1e-3, 1.0, 1e5])
@pytest.mark.parametrize("alpha", [1e-3, 1.0, 1e5])
def test_extreme_concentrations_give_no_nan(alpha, gamma):
    batch = tiny.corpus(15)
    draws = chain(tiny.structure(alpha, gamma, flat=alpha), lambda _: batch, 30)
    assert all(np.isfinite(values).all() for values in draws.values())
    np.testing.assert_allclose(np.exp(draws["word"]).sum(1), 2, rtol=1e-4)


def test_tables_have_antoniak_s_mean():
    weight, counts = np.float32([0.5, 3, 1e-9, 2, 40]), np.float32([6, 0, 4, 1, 9])
    draw = jax.jit(jax.vmap(lambda key: draw_tables(key, weight, counts, 25)))
    expected = weight * (digamma(np.float64(weight) + counts) - digamma(np.float64(weight)))
    np.testing.assert_allclose(draw(jax.random.split(KEY, 4000)).mean(0), expected, atol=0.06)


def run_chains(method, key, draws, kernel=KERNEL, **options):
    mcmc = MCMC(
        kernel,
        num_warmup=0,
        num_samples=draws,
        num_chains=2,
        chain_method=method,
        progress_bar=False,
    )
    mcmc.run(key, tiny.structure(alpha=6.0), tiny.corpus(15), **options)
    return mcmc


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:There are not enough devices")
@pytest.mark.parametrize("method", ["sequential", "parallel", "vectorized"])
def test_every_chain_method_gives_distinct_chains_of_the_posterior(method):
    structure, batch = tiny.structure(alpha=6.0), tiny.corpus(15)
    reference = features(chain(structure, lambda _: batch, 1000))
    prior = features(draw_prior(np.random.default_rng(0), 1000, 6, 1.5))
    mcmc = run_chains(method, KEY, 1000)
    draws = jax.device_get(mcmc.get_samples(group_by_chain=True))
    assert mcmc.get_extra_fields(group_by_chain=True)["log_likelihood"].shape == (2, 1000)
    for index in range(2):
        kept = features({site: values[index, 50:] for site, values in draws.items()})
        assert z_scores(kept, reference).max() < 4
        assert z_scores(kept, prior).max() > 8
    assert np.abs(np.corrcoef(draws["rule"][:, :, 0])[0, 1]) < 0.2


@pytest.mark.slow
@pytest.mark.parametrize("has_mesh", [False, True])
def test_a_vectorized_chain_is_the_chain_of_its_own_key_and_start(has_mesh):
    kernel = BlockedGibbs(tiny.prior, Mesh(jax.devices()[:1], AXIS) if has_mesh else None)
    starts = jax.tree.map(np.float32, draw_prior(np.random.default_rng(0), 2, 6, 1.5))
    together, apart = (
        run_chains(method, jax.random.key(1), 3, kernel, init_params=starts).get_samples(True)
        for method in ("vectorized", "sequential")
    )
    for site in apart:
        np.testing.assert_allclose(together[site], apart[site], rtol=1e-3, atol=1e-5)


def test_an_empty_cell_can_return_in_the_first_half_of_warm_up_only():
    structure, batch = tiny.structure(alpha=1e-3), tiny.corpus(2)
    state, least = KERNEL.init(KEY, 6, None, (structure,), {}), []
    for _ in range(6):
        state = step(state, structure, batch)
        least.append(float(state.concentrations["word"].min()))
    assert least[:3] == [0.5] * 3 and max(least[3:]) < 1e-3
