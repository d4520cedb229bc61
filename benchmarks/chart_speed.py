"""One inside-outside pass over a treebank, beside a scalar loop in the same run.

python benchmarks/chart_speed.py [--lang basque] [--max-length 15] [--torch-struct] [--json]
"""

import argparse
import json
import os
import time
from collections.abc import Callable
from functools import partial
from itertools import compress
from typing import Any

import jax
import numpy as np
from scalar_chart import ScalarChart

from induce import Settings
from induce.hypotheses.prepare import prepare
from induce.inference.counting import ChartCounter, derivable
from induce.inference.supervision import Supervision
from induce.inference.warm_up import warm_up
from induce.readers.treebanks import Treebank, load_treebank
from induce.runtime import jax_setup
from models.batch import GAP_TYPES, Layout, Tokens, make_batch
from models.conjugate import read_prior
from models.counts import expected_counts
from models.rules import Rules
from models.structure import chart_weights, zero_cells
from models.weights import Weights

TORCH_SENTENCES = 24
TOLERANCE = 1e-3


def race(runs: dict[str, Callable[[], Any]], rounds: int) -> dict[str, dict[str, float]]:
    """Time each run in seconds. They take turns, so that a busy spell falls on them all."""
    times: dict[str, list[tuple[float, float]]] = {name: [] for name in runs}
    for _ in range(rounds):
        for name, run in runs.items():
            wall, cpu = time.perf_counter(), time.process_time()
            jax.block_until_ready(run())
            times[name].append((time.perf_counter() - wall, time.process_time() - cpu))
    return {
        name: {"median": np.median(wall), "cpu_median": np.median(cpu), "best": wall.min()}
        for name, (wall, cpu) in zip(times, map(np.transpose, times.values()), strict=True)
    }


def difference(ours: tuple[Any, Weights], theirs: tuple[Any, Weights]) -> float:
    """The largest difference in the log-likelihood or any count: relative, but absolute below 1."""
    pairs = zip(jax.tree.leaves(jax.device_get(ours)), jax.tree.leaves(theirs), strict=True)
    largest = float(np.max([np.max(abs(a - b) / np.maximum(np.abs(b), 1)) for a, b in pairs]))
    if not largest < TOLERANCE:
        raise SystemExit(f"The results differ by {largest:g}, so the times mean nothing.")
    return largest


def peak_rate(size: int = 1536) -> float:
    """Multiply-adds per second in a large single-precision matrix product, on all cores."""
    matrix = np.ones((size, size), np.float32)
    return size**3 / race({"product": lambda: matrix @ matrix}, 20)["product"]["best"]


def multiply_adds(rules: Rules, sentences: list[Tokens]) -> int:
    """Count the chart's multiply-adds on real spans, zeros included. A third are inside's."""
    lengths = np.array([len(sentence.words) for sentence in sentences])
    spans, splits = (lengths * (lengths + 1) // 2).sum(), ((lengths**3 - lengths) // 6).sum()
    shapes = [groups.rule_at.shape for groups in rules.sides]
    inside = sum(groups * (splits + spans * GAP_TYPES * symbols) for groups, symbols in shapes)
    return int(3 * inside)


def beside_torch_struct(rules: Rules, weights: Weights, sentences: list[Tokens]) -> dict[str, Any]:
    """Race torch-struct on a sample, without punctuation or span factors, which it cannot weigh."""
    from torch_chart import torch_counts

    longer = sorted((s for s in sentences if len(s.words) > 1), key=lambda s: len(s.words))
    chosen = np.linspace(0, len(longer) - 1, TORCH_SENTENCES).astype(int)
    sample = [Tokens(longer[index].words, 0 * longer[index].gaps) for index in chosen]
    batch = make_batch(sample, Layout.for_length(len(longer[-1].words)))
    runs = {
        "chart": partial(expected_counts, *jax.device_put((rules, weights, batch))),
        "torch_struct": partial(torch_counts, rules, weights, sample),
    }
    largest, seconds = difference(*(run() for run in runs.values())), race(runs, 3)
    speedup = seconds["torch_struct"]["median"] / seconds["chart"]["median"]
    return {"sentences": len(sample), "seconds": seconds, "speedup": speedup, "difference": largest}


def measure(treebank: Treebank, max_length: int, rounds: int, torch_struct: bool) -> dict[str, Any]:
    jax_setup.configure()
    jax.config.update("jax_enable_compilation_cache", False)
    cores = jax_setup.cores()
    builder = prepare(treebank.train, Settings(max_length=max_length, heads=treebank.heads))
    whole, corpus = builder.whole_space(), builder.corpus
    space, _ = warm_up(
        builder, whole, read_prior(whole.structure), Supervision(), 0, lambda _: None
    )
    rules, sentences = space.structure.rules, corpus.select(range(len(corpus)))
    sentences = list(compress(sentences, derivable(space, sentences)))
    # Only which weights are zero matters to either's time.
    weights = chart_weights(space.structure, zero_cells(space.structure))

    chart = partial(ChartCounter(space, sentences), weights)
    scalar = partial(ScalarChart(rules, sentences, space.span_bias), weights)
    total, counts, needed = scalar(threads=1)
    largest = difference(chart(), (total, counts))
    runs = {
        "chart": chart,
        "scalar": partial(scalar, threads=1),
        "scalar_on_all_cores": partial(scalar, threads=cores),
    }
    seconds, peak = race(runs, rounds), peak_rate()
    executed = multiply_adds(space.chart_rules, sentences)
    ours = seconds["chart"]["median"]
    result = {
        "speedup": seconds["scalar"]["median"] / ours,
        "speedup_over_scalar_on_all_cores": seconds["scalar_on_all_cores"]["median"] / ours,
        "seconds": seconds,
        "difference": largest,
        "multiply_adds": {"executed": executed, "needed": needed, "peak_per_second": peak},
        "share_of_peak": {"executed": executed / ours / peak, "needed": needed / ours / peak},
        "sentences": len(sentences),
        "symbols": len(space.symbols),
        "rules": len(space.rules),
        "cores": cores,
        "load_average": os.getloadavg()[0],
    }
    if torch_struct:
        result["torch_struct"] = beside_torch_struct(rules, weights, sentences)
    return result


def show(result: dict[str, Any], prefix: str = "") -> None:
    for name, value in result.items():
        if isinstance(value, dict):
            show(value, f"{prefix}{name}.")
        else:
            print(f"{prefix + name:48}{value:.4g}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lang", default="basque")
    parser.add_argument("--data-dir")
    parser.add_argument("--max-length", type=int, default=15)
    parser.add_argument("--rounds", type=int, default=21)
    parser.add_argument("--torch-struct", action="store_true", help="needs torch and torch-struct")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    treebank = load_treebank(options.lang, options.data_dir)
    result = measure(treebank, options.max_length, options.rounds, options.torch_struct)
    if options.json:
        print(json.dumps(result, indent=2))
    else:
        show(result)


if __name__ == "__main__":
    main()
