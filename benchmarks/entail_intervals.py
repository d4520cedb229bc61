"""How often the 95% intervals of an AUC hold, by words and by a bootstrap over pairs.

    python benchmarks/entail_intervals.py [--lexical DIR] [--trials N]

Simulated: the pairs of each task keep their pattern of shared words, and every trial draws new
effects for the words. The true AUC is the mean over many trials.

Real: the vocabulary is halved at random, and each half keeps the pairs whose words are all in it.
Both halves estimate one AUC, so the interval of their difference should hold zero.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from entail_results import heading, row
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from entail import Pair, Results, default_space, evaluate, hard_task, make_task, read_pairs
from entail.scoring.statistics import auc
from entail.scoring.uncertainty import sampled_auc
from induce.scoring.bootstrap import resamples

WORD_SHARE = 0.8
"""The share of a simulated score's variance that comes from its words."""


def by_pairs(pairs: list[Pair], labels: np.ndarray, systems: list[np.ndarray]) -> np.ndarray:
    """Draw AUCs by the baseline, a bootstrap that takes each pair with its reverse."""
    keys = [" / ".join(sorted(pair[:2])) for pair in pairs]
    distinct, groups = np.unique(keys, return_inverse=True)
    weights = np.concatenate(list(resamples(len(distinct))))[:, groups]
    positive, negative = weights[:, labels], weights[:, ~labels]
    wins = ((1 + np.sign(s[labels, None] - s[None, ~labels])) / 2 for s in systems)
    totals = positive.sum(axis=1) * negative.sum(axis=1)
    return np.array([(positive @ won * negative).sum(axis=1) / totals for won in wins])


def by_words(pairs: list[Pair], labels: np.ndarray, systems: list[np.ndarray]) -> np.ndarray:
    return sampled_auc(labels, systems, [f"{p.first} {p.second}".split() for p in pairs])


METHODS = (by_pairs, by_words)


def with_difference(values: np.ndarray) -> np.ndarray:
    """Append to the systems' rows the last one less the first."""
    return np.concatenate([values, values[-1:] - values[:1]])


def outcome(draws: np.ndarray, truth: np.ndarray | float) -> list[float]:
    """The coverage and width of the systems' intervals, and the coverage of the difference's."""
    low, high = np.quantile(with_difference(draws), [0.025, 0.975], axis=1)
    holds = (low <= truth) & (truth <= high)
    return [holds[:-1].mean(), (high - low)[:-1].mean(), holds[-1]]


def simulated(results: Results, trials: int) -> list[float]:
    pairs, labels, random = results.pairs, results.labels, np.random.default_rng(0)
    texts = [[text.split() for text in pair[:2]] for pair in pairs]
    vocabulary, words = np.unique(texts, return_inverse=True)
    words = words.reshape(len(pairs), 2, -1)

    def trial() -> list[np.ndarray]:
        """Simulate a weak and a strong system. A word's effect is how general it looks to one."""
        effects = random.normal(0, (2 * words.shape[2]) ** -0.5, (2, len(vocabulary)))
        from_words = effects[:, words].sum(axis=3) @ [-1, 1]
        noise = random.normal(size=from_words.shape)
        signal = np.outer([0.4, 1.6], labels - 0.5)
        return list(signal + WORD_SHARE**0.5 * from_words + (1 - WORD_SHARE) ** 0.5 * noise)

    truth = with_difference(np.mean([[auc(labels, s) for s in trial()] for _ in range(2000)], 0))
    outcomes = []
    for _ in range(trials):
        systems = trial()
        outcomes.append([outcome(method(pairs, labels, systems), truth) for method in METHODS])
    return np.mean(outcomes, axis=0).T.ravel().tolist()


def halves(pairs: list[Pair], random: np.random.Generator) -> list[np.ndarray]:
    """Split the vocabulary at random, and return the pairs of each half.

    In phrases, a word stays with the words that replace it, or hardly a pair would be left.
    """
    texts = [[text.split() for text in pair[:2]] for pair in pairs]
    vocabulary, words = np.unique(texts, return_inverse=True)
    words, size = words.reshape(len(pairs), 2, -1), len(vocabulary)
    family = np.arange(size)
    if words.shape[2] > 1:
        steps = words[[pair.entails for pair in pairs]].transpose(1, 0, 2).reshape(2, -1)
        family = connected_components(coo_array((np.ones(steps.shape[1]), steps), (size, size)))[1]
    side = random.integers(2, size=size)[family][words]
    return [np.flatnonzero((side == half).all(axis=(1, 2))) for half in (0, 1)]


def real(results: Results, trials: int) -> list[float]:
    systems = [results.frequency, results.entropy, results.combined]
    systems.append(results.scores[results.default])
    random, outcomes = np.random.default_rng(0), []
    while len(outcomes) < trials:
        parts = halves(results.pairs, random)
        if min(np.bincount(results.labels[rows], minlength=2).min() for rows in parts) < 10:
            continue
        samples = [
            ([results.pairs[i] for i in rows], results.labels[rows], [s[rows] for s in systems])
            for rows in parts
        ]
        draws = [[method(*sample) for sample in samples] for method in METHODS]
        outcomes.append([outcome(one - random.permutation(other, 1), 0) for one, other in draws])
    return np.mean(outcomes, axis=0).T.ravel().tolist()


def tasks(lexical: Path | None) -> Iterator[tuple[str, Results]]:
    space = default_space()
    for task in ("sv", "vo", "svo"):
        yield f"`{task}`", evaluate(space, make_task(space, task))
    yield "`vo --matched`", evaluate(space, make_task(space, "vo", matched=True))
    yield "`vo --hard`", evaluate(space, hard_task(space, "vo"))
    if lexical:
        yield "WBLESS", evaluate(space, read_pairs(lexical / "wbless.tsv", shape="n"))
        yield "HyperLex", evaluate(space, read_pairs(lexical / "hyperlex_rnd.tsv"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lexical", type=Path, help="the folder of WBLESS and HyperLex")
    parser.add_argument("--trials", type=int, default=200)
    options = parser.parse_args()
    scored = dict(tasks(options.lexical))
    for check in (simulated, real):
        columns = ("Coverage", "Width", "Coverage of a gain")
        heading(check.__name__, *(f"{c}, by {m}" for c in columns for m in ("pairs", "words")))
        for name, results in scored.items():
            row(name, *check(results, options.trials))


if __name__ == "__main__":
    main()
