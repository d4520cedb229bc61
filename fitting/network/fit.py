"""Fit a network to languages that are made up from treebanks, afresh in each round."""

from collections.abc import Sequence

import jax
import numpy as np
import optax

from fitting.network.episodes import Mixture, Rows, joined, simulate
from fitting.network.learning import batch_of, loss, optimiser
from induce.maths import network
from induce.network.coding import LABEL, CodedText
from induce.network.scorer import quantised

WIDTH, LAYERS = 96, 4
LANGUAGES, STEPS, BATCH_ROWS = 54, 120, 16
"""Each round makes up `LANGUAGES` languages, and takes `STEPS` steps on their rows."""
RATE, DECAY = 6e-3, 0.1
ENOUGH_WORDS = 30_000
"""A treebank is drawn by the square root of its words, up to this many."""


def fit_network(treebanks: Sequence[CodedText], rounds: int) -> dict[str, np.ndarray]:
    """Return the weights as they are stored."""
    rule, rng = optimiser(rounds * STEPS, RATE, DECAY), np.random.default_rng(0)
    chance = np.sqrt([min(len(treebank.tag), ENOUGH_WORDS) for treebank in treebanks])

    @jax.jit
    def step(parameters: optax.Params, moments: optax.OptState, batch: Rows) -> tuple:
        value, slope = jax.value_and_grad(loss)(parameters, batch)
        change, moments = rule.update(slope, moments, parameters)
        return optax.apply_updates(parameters, change), moments, value

    example = batch_of(simulate(treebanks[0], rng, Mixture()))
    parameters = network.initial_parameters(example, len(LABEL), WIDTH, LAYERS, seed=0)
    moments = rule.init(parameters)
    for number in range(rounds):
        sources = rng.choice(len(treebanks), LANGUAGES, p=chance / chance.sum())
        rows = joined([simulate(treebanks[source], rng, Mixture()) for source in sources])
        losses = []
        for chosen in np.resize(rng.permutation(len(rows["label"])), (STEPS, BATCH_ROWS)):
            batch = {name: array[chosen] for name, array in rows.items()}
            parameters, moments, value = step(parameters, moments, batch)
            losses.append(float(value))
        print(f"Round {number + 1} of {rounds}: loss {np.mean(losses):.3f}", flush=True)
    return quantised(jax.device_get(parameters))
