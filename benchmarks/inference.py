"""Time and accuracy of each method of inference, and of two ways to set the concentrations.

python benchmarks/inference.py methods --lang basque [--only svi mcmc adam adam-expected nuts]
python benchmarks/inference.py concentrations --lang basque swedish english arabic
"""

import argparse
import json
import os
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import jax
import numpy as np
from numpyro import infer, optim
from scipy.special import digamma

from induce import Grammar, Sentence, Settings, accuracy, induce_grammar
from induce.corpus.sentence import without_tree
from induce.corpus.treebanks import load_treebank
from induce.experiments.sharing import short_sentences
from induce.fit.setup import prepare
from induce.fit.svi import TAG_STEPS
from induce.learned.posterior import Posterior
from induce.parsing.tally import Tally
from induce.problem import Problem
from induce.scoring.accuracy import baselines
from induce.system import jax_setup
from models import hdp, svi
from models.batch import Layout, make_batch
from models.devices import all_devices, deal, replicate
from models.sticks import broken_pieces, stick_weights
from models.structure import Shared, Structure

ADAM_STEPS, ADAM_RATE = 200, 0.1
NUTS_DRAWS, NUTS_DEPTH = 50, 5

Fit = Callable[[list[Sentence], Settings], Grammar]


def gibbs(train: list[Sentence], settings: Settings) -> Grammar:
    return induce_grammar(train, replace(settings, inference="mcmc"))


def adam(train: list[Sentence], settings: Settings, expected: bool) -> Grammar:
    problem = Problem(train, settings)
    guide = partial(hdp.guide, start=problem.guide_start(), expected=expected)
    stock = infer.SVI(hdp.model, guide, optim.Adam(ADAM_RATE), infer.Trace_ELBO())
    key = jax.random.key(settings.seed)
    result = stock.run(key, ADAM_STEPS, problem.structure, problem.batch, progress_bar=False)
    return problem.from_guide(result.params)


def nuts(train: list[Sentence], settings: Settings) -> Grammar:
    problem = Problem(train, settings)
    kernel = infer.NUTS(hdp.model, max_tree_depth=NUTS_DEPTH)
    mcmc = infer.MCMC(kernel, num_warmup=NUTS_DRAWS, num_samples=NUTS_DRAWS, progress_bar=False)
    mcmc.run(jax.random.key(settings.seed), problem.structure, problem.batch)
    return problem.from_draws(mcmc.get_samples())


def learned(train: list[Sentence], settings: Settings, gammas: bool) -> Grammar:
    """Full-batch SVI that moves the alphas, and the `gammas`, to their modes after each step."""
    space, corpus = prepare(train, settings)
    mesh, structure, layout = all_devices(), space.structure, Layout.for_length(settings.max_length)
    sentences = corpus.select(range(len(corpus)))
    batch = deal(make_batch(sentences, layout, space.span_bias, mesh.size), mesh)
    with jax.enable_x64(True):
        state = replicate(svi.empty_state(structure), mesh)
        for stage in [svi.UNIFORM] + [svi.TAGS] * TAG_STEPS + [svi.FULL] * settings.iterations:
            step = svi.Step(stage=stage)
            state, _ = svi.update(replicate(structure, mesh), state, batch, step, mesh=mesh)
            if stage == svi.FULL:
                structure = best_concentrations(structure, jax.device_get(state), gammas)
        parameters = jax.device_get(svi.guide_parameters(replicate(structure, mesh), state))
    alphas = {name: float(family.alpha[0]) for name, family in structure.shared.items()}
    concentrations = {name: parameters[name] for name in structure.families}
    diagnostics = {"alpha_of_first_row": alphas}
    return Grammar(settings, space, Posterior(concentrations, {}, {}, diagnostics=diagnostics))


@jax.jit
def base_measure(family: Shared, breaks: np.ndarray) -> tuple[jax.Array, jax.Array]:
    """Each cell's share of its row's base, and the stick of each break."""
    shares = family.around(stick_weights(breaks, family.sticks)) / family.alpha[family.rows.row]
    return shares, family.sticks.row[broken_pieces(family.sticks)]


def best_concentrations(structure: Structure, state: svi.State, gammas: bool) -> Structure:
    """One alpha and one gamma per stick, under Gamma(2, rate 1e-5) priors. Alpha climbs by a fixed
    point: the expected tables, over the tables that one more unit of alpha would add."""
    families = dict(structure.families)
    for name, family in structure.shared.items():
        breaks, counts, row = state.breaks[name + hdp.BREAKS], state.counts[name], family.rows.row
        shares, stick_of_break = jax.device_get(base_measure(family, breaks))
        stick = family.sticks.row[family.piece[np.append(0, family.rows.last[:-1] + 1)]]
        per_stick = partial(np.bincount, minlength=len(family.gamma))
        alpha, totals = family.alpha.astype(float), np.bincount(row, counts)
        for _ in range(10):
            weight = alpha[row] * shares
            tables = per_stick(stick[row], weight * (digamma(weight + counts) - digamma(weight)))
            rates = per_stick(stick, digamma(alpha + totals) - digamma(alpha))
            alpha = ((1 + tables) / (1e-5 + rates))[stick]
        gamma = (1 + per_stick(stick_of_break)) / (
            1e-5 - per_stick(stick_of_break, np.log1p(-breaks))
        )
        families[name] = family._replace(
            alpha=np.float32(alpha), gamma=np.float32(gamma if gammas else family.gamma)
        )
    return structure._replace(families=families)


FITS: dict[str, dict[str, Fit]] = {
    "methods": {
        "svi": induce_grammar,
        "mcmc": gibbs,
        "adam-expected": partial(adam, expected=True),
        "adam": partial(adam, expected=False),
        "nuts": nuts,
    },
    "concentrations": {
        "rule": induce_grammar,
        "learned-alpha": partial(learned, gammas=False),
        "learned-both": partial(learned, gammas=True),
    },
}


def measure(
    fits: dict[str, Fit], train: list[Sentence], test: list[Sentence], settings: Settings
) -> Iterator[dict[str, Any]]:
    blind = list(map(without_tree, train))
    for name, fit in fits.items():
        wall, cpu = time.perf_counter(), time.process_time()
        grammar = fit(blind, settings)
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
        tally = Tally()
        trees = [parse.heads for parse in tally.watch(grammar.parse(map(without_tree, test)))]
        yield {
            "method": name,
            "sentences": len(short_sentences(train, settings.max_length)),
            "seconds": round(wall, 1),
            "cpu_seconds": round(cpu, 1),
            "load_average": round(os.getloadavg()[0], 1),
            "device": jax.devices()[0].device_kind,
            "accuracy": accuracy(test, trees),
            "baselines": baselines(test),
            "log_likelihood_per_word": tally.likelihood()["log_likelihood_per_word"],
            **{k: v for k, v in grammar.diagnostics.items() if k in ("mcmc", "alpha_of_first_row")},
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("question", choices=FITS)
    parser.add_argument("--lang", nargs="+", default=["basque"])
    parser.add_argument("--only", nargs="+", choices=[name for f in FITS.values() for name in f])
    parser.add_argument("--max-length", type=int, default=Settings().max_length)
    parser.add_argument("--sentences", type=int, help="Train on the first N that are short enough.")
    parser.add_argument("--data-dir")
    options = parser.parse_args()
    jax_setup.configure()
    fits = {n: f for n, f in FITS[options.question].items() if n in (options.only or [n])}
    for language in options.lang:
        treebank = load_treebank(language, options.data_dir)
        train, test = treebank.train, treebank.test
        if options.question == "concentrations":
            # This chooses a default, so it keeps off the test set.
            train, test = [s for i, s in enumerate(train) if i % 5], train[::5]
        if options.sentences:
            train = short_sentences(train, options.max_length)[: options.sentences]
        settings = Settings(heads=treebank.heads, max_length=options.max_length)
        for result in measure(fits, train, short_sentences(test, 20), settings):
            print(json.dumps({"language": language, **result}), flush=True)


if __name__ == "__main__":
    main()
