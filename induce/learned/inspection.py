"""Read a posterior as a linguist would: lexicon, word order, sticks."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import jax
import numpy as np

from induce.ccg.category import Category, N, S
from induce.learned.posterior import Posterior
from induce.learned.summary import Entry, Order, Sticks, Summary
from induce.maths import BREAKS, Cells, Shared, stick_weights
from induce.space.build import GrammarSpace
from induce.space.families import argument_order
from induce.space.vocabulary import Terminal

SMALLEST_COUNT = 0.01
UNSEEN_LABEL = "(unseen)"
_DRAWS = 200


class WordRow(NamedTuple):
    """The cells of p(word given category and terminal), one for each of `words`."""

    terminal: Terminal
    category: Category
    words: tuple[str, ...]
    cells: slice
    allowed: np.ndarray
    """False for words that a constraint keeps from the category."""


def word_rows(space: GrammarSpace) -> Iterator[WordRow]:
    structure, vocabulary = space.structure, space.vocabulary
    ends = structure.families["word"].rows.last + 1
    lexical = np.zeros(ends[-1], int)
    lexical[structure.lexical.cells["word"]] = np.arange(len(structure.symbol))
    words = dict(zip(vocabulary.terminals, vocabulary.words, strict=True))
    for start, end in zip([0, *ends[:-1]], ends, strict=True):
        terminal, _ = vocabulary.entries[structure.words.row[lexical[start]]]
        category = space.symbols[structure.symbol[lexical[start]]].category
        allowed = np.isfinite(structure.lexical.log_factor[lexical[start:end]])
        yield WordRow(terminal, category, words[terminal], slice(start, end), allowed)


def summarise(space: GrammarSpace, posterior: Posterior) -> Summary:
    used: defaultdict[tuple[str, str, Category], float] = defaultdict(float)
    for row in word_rows(space):
        counts = posterior.counts["word"][row.cells]
        for index in np.flatnonzero(counts[:-1] >= SMALLEST_COUNT):
            used[row.words[index], row.terminal.tag, row.category] += float(counts[index])
    entries = sorted((Entry(*key, count) for key, count in used.items()), key=lambda e: -e.count)

    changes: defaultdict[tuple[Category, Category], float] = defaultdict(float)
    for rule, count in zip(space.rules, _rule_counts(space, posterior), strict=True):
        if rule.changed:
            changes[rule.dependent.category, rule.changed] += count
    in_use = [(*pair, count) for pair, count in changes.items() if count >= SMALLEST_COUNT]
    return Summary(
        tuple(entries),
        tuple(_word_order(space, posterior)),
        tuple(sticks(space, posterior)),
        tuple(sorted(in_use, key=lambda change: -change[2])),
    )


def _rule_counts(space: GrammarSpace, posterior: Posterior) -> list[float]:
    return posterior.counts["combinator"][space.structure.binary.cells["combinator"][:, 0]].tolist()


def _word_order(space: GrammarSpace, posterior: Posterior) -> Iterator[Order]:
    before: defaultdict[tuple[str, str], float] = defaultdict(float)
    total: defaultdict[tuple[str, str], float] = defaultdict(float)
    for row in word_rows(space):
        universal = space.reader.universal(row.terminal.tag)
        for pair, precedes in _orders(universal, row.category):
            count = float(posterior.counts["word"][row.cells].sum())
            total[pair] += count
            before[pair] += count * precedes
    for rule, count in zip(space.rules, _rule_counts(space, posterior), strict=True):
        if rule.changed and rule.head.category == N:
            clause = "participle" if "nonfinite" in rule.dependent.word_class else "relative clause"
            pair = ("noun modifier" if rule.dependent.category == N else clause, "noun")
            total[pair] += count
            before[pair] += count * rule.head_right
    first = ["subject", "object", "adjective", "adposition"]
    for pair in sorted(total, key=lambda pair: ([*first, pair[0]].index(pair[0]), pair)):
        if total[pair] >= 0.5:
            yield Order(*pair, before[pair] / total[pair], total[pair])


_MODIFIERS = {
    ("ADJ", N): ("adjective", "noun"),
    ("DET", N): ("determiner", "noun"),
    ("ADV", S): ("adverb", "verb"),
    ("AUX", S): ("auxiliary", "verb"),
}


def _orders(universal: str, category: Category) -> Iterator[tuple[tuple[str, str], bool]]:
    """What a word of this category says of order. A lone noun argument could be either subject
    or object, so those two are read from transitive verbs, which take their subject last."""
    nouns = [slash for slash, argument in category.arguments if argument == N]
    if universal == "VERB" and category.core == S and len(nouns) > 1:
        yield ("subject", "verb"), nouns[0] == "\\"
        yield ("object", "verb"), nouns[-1] == "\\"
    if universal == "ADP" and category.core.is_modifier and nouns:
        yield ("adposition", "noun"), nouns[0] == "/"
    if category.core.argument == N and category.argument == S and universal != "ADP":
        yield ("relative clause", "noun"), category.core.slash == "/"
    if category.is_modifier and (universal, category.argument) in _MODIFIERS:
        yield _MODIFIERS[universal, category.argument or N], category.slash == "/"


def terminal_name(terminal: Terminal) -> str:
    _, colon, feature = terminal.word_class.partition(":")
    return terminal.tag + colon + feature


@jax.jit
def _bases(families: dict[str, Shared], breaks: Cells) -> Cells:
    return {
        name: stick_weights(breaks[name + BREAKS], own.sticks) for name, own in families.items()
    }


def sticks(space: GrammarSpace, posterior: Posterior) -> Iterator[Sticks]:
    terminals = [terminal_name(terminal) for terminal in space.vocabulary.terminals]
    arguments = [f"{s.category} {s.word_class}".strip() for s in argument_order(space.rules)]
    words = zip(terminals, space.vocabulary.words, strict=True)
    named: dict[str, list[tuple[str, list[str]]]] = {
        "argument": [("arguments", arguments)],
        "tag": [("tags", terminals)],
        "word": [(f"words of {name}", list(own[:-1])) for name, own in words],
    }
    families = space.structure.shared
    for site, weights in jax.device_get(_bases(families, posterior.breaks)).items():
        pieces = np.split(weights, families[site].sticks.last[:-1] + 1)
        for (name, labels), own in zip(named[site], pieces, strict=True):
            yield Sticks(name, (*labels, UNSEEN_LABEL), tuple(own.tolist()))


def category_given(
    space: GrammarSpace, posterior: Posterior, by: str
) -> dict[tuple[str, Category], tuple[float, float, float]]:
    """By Bayes' rule, from draws of how much each category is used and of its words' shares.

    The draws are Gammas with the posterior's means. After MCMC they also spread as its counts do.
    """
    rng, spread = np.random.default_rng(0), posterior.count_variances.get("word")

    def draws(mean: np.ndarray, extra: np.ndarray) -> np.ndarray:
        scale = (1 + extra / mean)[:, None]
        return rng.standard_gamma(mean[:, None] / scale, (len(mean), _DRAWS), np.float32) * scale

    keys: dict[tuple[str, Category], int] = {}
    cells: list[tuple[list[int], np.ndarray, np.ndarray]] = []
    for row in word_rows(space):
        counts, weights = (
            posterior.counts["word"][row.cells],
            posterior.concentrations["word"][row.cells],
        )
        extra = np.zeros_like(counts) if spread is None else spread[row.cells]
        # Jeffreys' half a count keeps an unused category possible.
        use = counts.sum(keepdims=True) + 0.5
        drawn = draws(use, extra.sum(keepdims=True))
        names, mean = [row.terminal.tag], use
        if by == "word":
            kept = np.flatnonzero(row.allowed[:-1])
            names, mean = [row.words[i] for i in kept], use * weights[kept] / weights.sum()
            drawn = drawn * draws(weights[kept], extra[kept]) / weights.sum()
        cells.append(([keys.setdefault((n, row.category), len(keys)) for n in names], mean, drawn))

    means, samples = np.zeros(len(keys)), np.full((len(keys), _DRAWS), 1e-30, np.float32)
    for where, mean, drawn in cells:
        means[where] += mean
        samples[where] += drawn
    _, name = np.unique([name for name, _ in keys], return_inverse=True)
    totals = np.zeros((name.max() + 1, _DRAWS), np.float32)
    np.add.at(totals, name, samples)
    means /= np.bincount(name, means)[name]
    low, high = np.quantile(samples / totals[name], [0.025, 0.975], axis=1)
    table = np.stack([means, np.minimum(low, means), np.maximum(high, means)], 1).tolist()
    return {key: (mean, low, high) for key, (mean, low, high) in zip(keys, table, strict=True)}
