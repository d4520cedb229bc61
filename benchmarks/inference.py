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
from numpyro import infer, optim

from induce import Grammar, Sentence, Settings, accuracy, induce_grammar
from induce.compare.sharing import short_sentences
from induce.corpus.sentence import without_tree
from induce.preferences import Preferences
from induce.problem import Problem
from induce.readers.treebanks import load_treebank
from induce.runtime import jax_setup
from induce.scoring.accuracy import baselines
from models import hdp

ADAM_STEPS, ADAM_RATE = 200, 0.1
NUTS_DRAWS, NUTS_DEPTH = 50, 5

Fit = Callable[..., Grammar]
"""A function that learns a grammar from sentences, settings and `preferences=`."""


def gibbs(train: list[Sentence], settings: Settings, preferences: Preferences) -> Grammar:
    return induce_grammar(train, replace(settings, inference="mcmc"), preferences=preferences)


def adam(
    train: list[Sentence], settings: Settings, preferences: Preferences, expected: bool
) -> Grammar:
    problem = Problem(train, settings, preferences=preferences)
    guide = partial(hdp.guide, start=problem.guide_start(), expected=expected)
    stock = infer.SVI(hdp.model, guide, optim.Adam(ADAM_RATE), infer.Trace_ELBO())
    key = jax.random.key(settings.seed)
    result = stock.run(key, ADAM_STEPS, problem.structure, problem.batch, progress_bar=False)
    return problem.from_guide(result.params)


def nuts(train: list[Sentence], settings: Settings, preferences: Preferences) -> Grammar:
    problem = Problem(train, settings, preferences=preferences)
    kernel = infer.NUTS(hdp.model, max_tree_depth=NUTS_DEPTH)
    mcmc = infer.MCMC(kernel, num_warmup=NUTS_DRAWS, num_samples=NUTS_DRAWS, progress_bar=False)
    mcmc.run(jax.random.key(settings.seed), problem.structure, problem.batch)
    return problem.from_draws(mcmc.get_samples())


def rule(train: list[Sentence], settings: Settings, preferences: Preferences) -> Grammar:
    """Fit with the starting alphas. Any prior but `hdp.prior` itself keeps them fixed."""
    return induce_grammar(
        train, settings, prior=lambda structure: hdp.prior(structure), preferences=preferences
    )


FITS: dict[str, dict[str, Fit]] = {
    "methods": {
        "svi": induce_grammar,
        "mcmc": gibbs,
        "adam-expected": partial(adam, expected=True),
        "adam": partial(adam, expected=False),
        "nuts": nuts,
    },
    "concentrations": {
        "rule": rule,
        "learned": induce_grammar,
    },
}


def measure(
    fits: dict[str, Fit],
    train: list[Sentence],
    test: list[Sentence],
    settings: Settings,
    preferences: Preferences,
) -> Iterator[dict[str, Any]]:
    blind = list(map(without_tree, train))
    for name, fit in fits.items():
        wall, cpu = time.perf_counter(), time.process_time()
        grammar = fit(blind, settings, preferences=preferences)
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
        trees = [parse.heads for parse in grammar.parse(map(without_tree, test))]
        yield {
            "method": name,
            "sentences": len(short_sentences(train, settings.max_length)),
            "seconds": round(wall, 1),
            "cpu_seconds": round(cpu, 1),
            "load_average": round(os.getloadavg()[0], 1),
            "device": jax.devices()[0].device_kind,
            "accuracy": accuracy(test, trees),
            "baselines": baselines(test),
            "log_likelihood_per_word": grammar.held_out(test)["log_likelihood_per_word"],
            **{k: v for k, v in grammar.diagnostics.items() if k == "mcmc"},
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
        preferences = Preferences.without(language)
        for result in measure(fits, train, short_sentences(test, 20), settings, preferences):
            print(json.dumps({"language": language, **result}), flush=True)


if __name__ == "__main__":
    main()
