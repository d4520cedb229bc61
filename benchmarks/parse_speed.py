"""Sentences parsed per second, beside NLTK's ViterbiParser on the same grammar.

python benchmarks/parse_speed.py GRAMMAR [--lang basque] [--lengths 10 20 40] [--json]

NLTK's grammars cannot weigh spans or punctuation, so both parse without either.
"""

import argparse
import json
import math
import os
import time
from dataclasses import replace
from itertools import cycle, islice
from typing import Any

import jax
import numpy as np
from nltk import CFG, Nonterminal, ProbabilisticProduction, ViterbiParser

from induce import Grammar, Sentence
from induce.derivations.leaves import Leaves
from induce.grammar.storage import load_grammar
from induce.hypotheses.grammar_space import GrammarSpace
from induce.preferences.span_bias import SpanBias
from induce.readers.treebanks import load_treebank
from induce.runtime import jax_setup
from models.rules import Rules
from models.structure import chart_weights
from models.weights import Weights

WORDS = 8_000
NLTK_WORDS = 40
DECODERS: dict[str, dict[str, Any]] = {
    "default": {},
    "8 samples": {"samples": 8},
    "viterbi": {"samples": 1, "viterbi": True},
}


def clocks() -> np.ndarray:
    return np.array([time.perf_counter(), time.process_time()])


def openings(space: GrammarSpace, sentences: list[Sentence], length: int) -> list[Sentence]:
    """The first `length` words, without punctuation, of each sentence that has so many."""
    cut = []
    for sentence in sentences:
        kept = space.tagset.read(sentence).positions[:length]
        if len(kept) == length:
            fields = sentence.words, sentence.tags, sentence.features
            cut.append(Sentence(*(field and tuple(field[i] for i in kept) for field in fields)))
    return cut


def nltk_best(rules: Rules, weights: Weights, leaves: np.ndarray) -> tuple[float, np.ndarray]:
    """The log weight of a sentence's best derivation, and the `clocks` that NLTK's parser took."""
    start, symbols = Nonterminal("root"), [Nonterminal(str(s)) for s in range(len(weights.root))]
    # NLTK multiplies probabilities, which would underflow with each word's best weight left in.
    best, words = leaves.max(1), [str(position) for position in range(len(leaves))]
    entries = [(start, [symbols[symbol]], log) for symbol, log in enumerate(weights.root)]
    for parent, head, dependent, side, log in zip(*rules[:4], weights.rules[:, 0], strict=True):
        children = (dependent, head) if side else (head, dependent)
        entries.append((symbols[parent], [symbols[child] for child in children], log))
    for (position, symbol), log in np.ndenumerate(leaves - best[:, None]):
        entries.append((symbols[symbol], [words[position]], log))
    productions = [
        ProbabilisticProduction(parent, children, prob=math.exp(log))
        for parent, children, log in entries
        if log > -np.inf
    ]
    # A PCFG would insist on weights that sum to one.
    parser = ViterbiParser(CFG(start, productions), max_time=None)
    began = clocks()
    tree = parser.parse_one(words)
    return math.log(tree.prob()) + float(best.sum()), clocks() - began


def measure(path: str, lang: str, lengths: list[int]) -> dict[int, dict[str, np.ndarray]]:
    """Sentences per second and per CPU second, by length and parser."""
    jax_setup.configure()
    settings, space, posterior, parts = load_grammar(path)
    grammar = Grammar(settings, replace(space, span_bias=SpanBias()), posterior, parts)
    logs = jax.tree.map(np.log, posterior.means(space.structure))
    weights = jax.device_get(jax.jit(chart_weights)(space.structure, logs))
    leaves, treebank, results = Leaves(space, weights.leaves), load_treebank(lang), {}
    for length in lengths:
        distinct = openings(space, treebank.train + treebank.test, length)
        sentences, row = list(islice(cycle(distinct), WORDS // length)), {}
        for name, options in DECODERS.items():
            list(grammar.parse(sentences, **options))  # compiles, on every device
            began = clocks()
            parses = list(grammar.parse(sentences, **options))
            row[name] = len(sentences) / (clocks() - began)

        seconds = []
        for parse in islice(
            (parse for parse in parses if parse.complete), -(-NLTK_WORDS // length)
        ):
            has_features = any(features != "_" for features in parse.sentence.features or ())
            by_word = leaves(space.tagset.read(parse.sentence), has_features)
            log_weight, took = nltk_best(space.structure.rules, weights, by_word)
            if not math.isclose(
                log_weight, parse.log_probability + parse.log_posterior, abs_tol=1e-3
            ):
                raise SystemExit(f"The best derivations differ: {' '.join(parse.sentence.words)}")
            seconds.append(took)
        results[length] = row | {"nltk": len(seconds) / sum(seconds)}
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("grammar", help="a grammar.npz that was trained on --lang")
    parser.add_argument("--lang", default="basque")
    parser.add_argument("--lengths", type=int, nargs="+", default=[10, 20, 40])
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    results = measure(options.grammar, options.lang, options.lengths)
    rows = [
        {"words": length, "parser": name, "per_second": wall, "per_cpu_second": cpu}
        for length, row in results.items()
        for name, (wall, cpu) in row.items()
    ]
    if options.json:
        print(json.dumps({"sentences": rows, "load_average": os.getloadavg()[0]}, indent=2))
        return
    print(f"{'words':>5}  {'parser':10}{'per second':>12}{'per CPU second':>16}")
    for row in rows:
        print("{:5}  {:10}{:12.4g}{:16.4g}".format(*row.values()))


if __name__ == "__main__":
    main()
