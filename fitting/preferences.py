"""Fit the grammar's preferences to the training files of treebanks.

Each language has a grammar that is learned without heads, as in any run, from the preferences as
they stand. The preferences then move to make gold trees likelier under those grammars, on other
sentences of the same files. A tree enters as it does under `--trees`, so the gradient is a
difference of expected counts.
"""

from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from dataclasses import astuple, replace
from functools import reduce
from itertools import accumulate
from operator import getitem
from typing import Any

import numpy as np
from scipy import sparse

from fitting.start import STATED
from induce import Sentence, Settings
from induce.corpus.sentence import without_tree
from induce.derivations.evidence import Frames, known_tree
from induce.heads import SCHEMES
from induce.hypotheses.prepare import prepare
from induce.inference.counting import ChartCounter
from induce.inference.posterior import Posterior
from induce.inference.warm_up import STAGES
from induce.preferences import Preferences
from induce.preferences.span_bias import SpanBias
from induce.preferences.universal import Term, Universal
from induce.readers.treebanks import Treebank
from models import svi
from models.batch import Tokens
from models.conjugate import read_prior
from models.structure import chart_weights

TABLES = ("categories", "phrases", "hosts", "conjuncts", "across_punctuation", "places", "orders")
TEXT_WORDS, TREE_WORDS, BATCH_WORDS, LONGEST_TREE = 2_500, 8_000, 1_000, 24
STEPS, LANGUAGES_PER_STEP, RESTART_EVERY, RATE = 48, 7, 6, 0.2
AGAINST_SPAN = 0.3
"""The factor on a span that the tree lacks. Near 1 the objective is the expected number of right
spans, and near 0 the tree's likelihood."""
SHRINKAGE, ORDER_SHRINKAGE = 1e-4, 3e-4
"""The precisions of a Gaussian prior on each log weight, around its start."""
NUDGE = 0.05


def entries(preferences: Preferences) -> dict[tuple[str, ...], float]:
    def walk(path: tuple[str, ...], node: Any) -> Iterator[tuple[tuple[str, ...], float]]:
        if isinstance(node, dict):
            for key, value in node.items():
                yield from walk((*path, key), value)
        else:
            yield path, node

    return {p: v for name in TABLES for p, v in walk((name,), getattr(preferences, name))}


def with_logs(start: Preferences, logs: np.ndarray) -> Preferences:
    tables = {name: deepcopy(getattr(start, name)) for name in TABLES}
    for path, log in zip(entries(start), logs, strict=False):
        reduce(getitem, path[:-1], tables)[path[-1]] = float(f"{np.exp(log):.3g}")
    spans = (float(f"{value:.3g}") for value in astuple(span_bias(logs)))
    return replace(start, **tables, spans=SpanBias(*spans))


def span_bias(logs: np.ndarray) -> SpanBias:
    """Read the last four parameters. The powers are scaled, since they act on every node."""
    return SpanBias(*np.exp(logs[-4:-2]), *logs[-2:] / 3)


def up_to(words: int, sentences: Sequence[Sentence]) -> int:
    return sum(total <= words for total in accumulate(map(len, sentences)))


class Language:
    def __init__(self, treebank: Treebank, start: Preferences, settings: Settings) -> None:
        order = np.random.default_rng(0).permutation(len(treebank.train))
        shuffled = [treebank.train[index] for index in order]
        settings = replace(settings, heads=treebank.heads)
        # The trees are of sentences whose words the grammar has not all seen, as in a test.
        trees = [s for s in shuffled[::2] if len(s) <= LONGEST_TREE]
        trees = trees[: up_to(TREE_WORDS, trees)]
        builder = prepare(
            map(without_tree, shuffled[1::2][: up_to(4 * TEXT_WORDS, shuffled[1::2])]),
            settings,
            preferences=start,
        )
        self.space = space = builder.whole_space()
        self.prior = read_prior(space.structure)
        self.state: svi.State | None = None
        text = builder.corpus.select(range(len(builder.corpus)))
        self.text = text[: sum(n <= TEXT_WORDS for n in accumulate(len(s.words) for s in text))]
        self.scale = len(text) / len(self.text)

        frames, self.trees = Frames(space.symbols, AGAINST_SPAN), []
        for sentence in trees:
            reading = space.tagset.read(sentence)
            if len(reading.words) > 1 and set(reading.terminals) <= set(space.vocabulary.terminals):
                tree = known_tree(sentence, space.tagset, reading, SCHEMES[settings.heads])
                self.trees.append(
                    Tokens(space.vocabulary.tokens(reading), np.array(reading.gaps), frames(tree))
                )

        knowledge = builder.knowledge
        index = {path: column for column, path in enumerate(entries(start))}
        assert isinstance(knowledge, Universal)

        def matrix(weights: Iterable[Iterable[Term]]) -> sparse.csr_array:
            rows = [[(index[path], power) for path, power in terms if path] for terms in weights]
            columns, powers = zip(*(term for row in rows for term in row), strict=True)
            return sparse.csr_array(
                (powers, columns, np.cumsum([0, *map(len, rows)])), (len(rows), len(index) + 4)
            )

        structure = space.structure
        by_row = matrix(
            knowledge.category_terms(r.category, r.terminal.word_class) for r in space.word_rows
        )
        self.features = {
            "root": matrix(map(knowledge.root_terms, space.symbols)),
            "binary": matrix(
                knowledge.rule_terms(r, gap) for r in space.rules for gap in (False, True)
            ),
            "lexical": by_row[structure.families["word"].rows.row[structure.lexical.cells["word"]]],
        }

    def gradient(
        self, logs: np.ndarray, with_spans: bool, random: np.random.Generator
    ) -> np.ndarray:
        """The gradient of the trees' log-probability per word, after more learning without them."""
        products = {}
        for name, features in self.features.items():
            old = getattr(self.space.structure, name)
            new = (features @ logs).reshape(old.log_factor.shape)
            products[name] = old._replace(
                log_factor=np.where(np.isfinite(old.log_factor), new, -np.inf)
            )
        structure = self.space.structure._replace(**products)
        prior = self.prior._replace(structure=structure)
        space = self.space.with_span_bias(span_bias(logs))

        text, stages = ChartCounter(space, self.text), [svi.FULL]
        if self.state is None or random.random() < 1 / RESTART_EVERY:
            self.state, stages = svi.empty_state(prior), [*STAGES, svi.FULL]
        for stage in stages:
            counts, _ = svi.estimate(prior, self.state, text, stage)
            self.state = svi.move(prior, self.state, {n: c * self.scale for n, c in counts.items()})
        parameters = svi.guide_parameters(prior, self.state)
        means = Posterior({n: parameters[n] for n in structure.families}, {}, {}).means(structure)
        weights = chart_weights(structure, {name: np.log(mean) for name, mean in means.items()})

        chosen = [self.trees[index] for index in random.permutation(len(self.trees))]
        chosen = chosen[: sum(n <= BATCH_WORDS for n in accumulate(len(s.words) for s in chosen))]
        both = chosen, [sentence._replace(evidence=None) for sentence in chosen]

        def contrast(bias: SpanBias) -> tuple[np.ndarray, list[np.ndarray]]:
            biased = self.space.with_span_bias(bias)
            (totals, counts), (free, others) = (ChartCounter(biased, s).run(weights) for s in both)
            with np.errstate(invalid="ignore"):
                return totals - free, list(map(np.subtract, counts, others))

        objective, (root, rules, leaves) = contrast(span_bias(logs))
        differences = root, rules.ravel(), leaves[structure.words.row, structure.symbol]
        slope: Any = sum(
            features.T @ change
            for features, change in zip(self.features.values(), differences, strict=True)
        )
        # The chart does not count spans, so one of their four slopes is taken numerically.
        if with_spans:
            which = -1 - int(random.integers(4))
            nudged = logs + NUDGE * np.eye(1, len(logs), len(logs) + which)[0]
            rise = contrast(span_bias(nudged))[0] - objective
            slope[which] = 4 * LANGUAGES_PER_STEP / 2 * rise[np.isfinite(rise)].sum() / NUDGE
        return slope / sum(len(sentence.words) for sentence in chosen)


def fit_preferences(languages: Sequence[Language], start: Preferences) -> Preferences:
    """Fit the preferences by Adam, with a rate that falls to nothing."""
    paths, spans = entries(start), astuple(start.spans)
    initial = np.array(
        [*np.log([*paths.values(), *spans[:2]]), *(3 * power for power in spans[2:])]
    )
    shrinkage = np.array(
        [ORDER_SHRINKAGE if p[0] == "orders" else SHRINKAGE for p in paths] + [0] * 4
    )
    free = np.array([path not in STATED for path in paths] + [True] * 4)
    logs, mean, square, random = initial.copy(), 0 * initial, 0 * initial, np.random.default_rng(0)
    for step in range(STEPS):
        slopes = [
            languages[(step * LANGUAGES_PER_STEP + turn) % len(languages)].gradient(
                logs, turn < 2, random
            )
            for turn in range(LANGUAGES_PER_STEP)
        ]
        slope = np.where(free, np.mean(slopes, 0) - shrinkage * (logs - initial), 0.0)
        mean, square = 0.6 * mean + 0.4 * slope, 0.9 * square + 0.1 * slope**2
        size = np.sqrt(square / (1 - 0.9 ** (step + 1))) + 1e-4
        logs += RATE * (1 - step / STEPS) * mean / (1 - 0.6 ** (step + 1)) / size
    return with_logs(start, logs)
