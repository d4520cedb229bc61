"""A prior of the user's own is honoured by the closed-form methods, or refused by name."""

import jax
import jax.numpy as jnp
import numpy as np
import numpyro
import numpyro.distributions as dist
import pytest
import tiny_model as tiny
from numpyro.infer import MCMC

from models import hdp
from models.conjugate import read_prior
from models.dirichlet import LogDirichlet
from models.gibbs import BlockedGibbs
from models.sticks import stick_weights
from models.structure import Flat


def with_words(concentration, shapes=(1.0, 2.0)):
    def prior(structure):
        rule, words = hdp.draw("rule", structure.families["rule"]), structure.families["word"]
        breaks = numpyro.sample("word_breaks", dist.Beta(*shapes).expand([2]).to_event(1))
        changed = concentration(words.around(stick_weights(breaks, words.sticks)), rule)
        return {"rule": rule, "word": numpyro.sample("word", LogDirichlet(changed, words.rows))}

    return prior


def with_extra(statement):
    return lambda structure: (statement(), tiny.prior(structure))[1]


def tempered(structure):
    drawn = tiny.prior(structure)
    return drawn | {"word": 2 * drawn["word"]}


def without_a_base(structure):
    words = LogDirichlet(jnp.array([1e4, 1, 1, 1, 1, 1e4]), structure.families["word"].rows)
    rule = hdp.draw("rule", structure.families["rule"])
    return {"rule": rule, "word": numpyro.sample("word", words)}


REFUSED = {
    "'heat' is not": with_extra(lambda: numpyro.sample("heat", dist.Exponential())),
    "'knob' is not": with_extra(lambda: numpyro.param("knob", 1.0)),
    "'bonus' is observed": with_extra(lambda: numpyro.factor("bonus", 1.0)),
    "'rule' is observed or scaled": numpyro.handlers.scale(tiny.prior, 2.0),
    "'word' is not returned": tempered,
    "'word' is never drawn": lambda s: {"rule": hdp.draw("rule", s.families["rule"])},
    "'word' has concentrations": with_words(lambda around, _: around + 0.5),
    "'word' has concentrations that": with_words(lambda around, _: around**2),
    "'word' has concentrations that are": with_words(lambda around, rule: around * -rule[0]),
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_prior_that_would_be_fitted_wrongly_is_refused(message):
    with pytest.raises(ValueError, match=f"{message}.*NUTS"):
        read_prior(tiny.structure(), REFUSED[message])
    with pytest.raises(ValueError, match=message):
        BlockedGibbs(REFUSED[message]).init(jax.random.key(0), 0, None, (tiny.structure(),), {})


def test_other_alphas_betas_and_flat_rows_are_read():
    prior = read_prior(tiny.structure(alpha=3.0), with_words(lambda c, _: c / 100, (2.0, 4.0)))
    np.testing.assert_allclose(prior.structure.families["word"].alpha, 0.03, rtol=1e-6)
    assert prior.betas["word_breaks"].tolist() == [[2, 2], [4, 4]]
    assert isinstance(read_prior(tiny.structure(), without_a_base).structure.families["word"], Flat)


@pytest.mark.slow
def test_gibbs_takes_the_prior_that_run_is_given():
    mcmc = MCMC(BlockedGibbs(tiny.prior), num_warmup=2, num_samples=5, progress_bar=False)
    mcmc.run(jax.random.key(0), tiny.structure(), tiny.corpus(15), prior=without_a_base)
    assert set(mcmc.get_samples()) == {"rule", "word"}
    assert np.exp(mcmc.get_samples()["word"])[:, [0, 5]].min() > 0.99
