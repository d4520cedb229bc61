"""A brute-force parser, the oracle for the chart. It shares no code with it."""

import math
from functools import cache

import numpy as np

from models.batch import Layout, Tokens
from models.weights import Weights

LAYOUT = Layout(longest=8, columns=200, block=8)
SYMBOLS, RULES, WORDS = 4, 9, 3


def random_grammar(seed):
    """Draw rules as (parent, head, dependent, head's side), and weights with some zeros."""
    rng = np.random.default_rng(seed)
    shape = (SYMBOLS, SYMBOLS, SYMBOLS, 2)
    table = np.stack(np.unravel_index(rng.choice(np.prod(shape), RULES, False), shape), 1)

    def logs(*size):
        return np.where(rng.random(size) < 0.2, -np.inf, rng.normal(size=size)).astype(np.float32)

    return table, Weights(logs(SYMBOLS), logs(RULES, 2), logs(WORDS, SYMBOLS))


def random_sentences(seed, lengths):
    rng = np.random.default_rng(seed)
    return [Tokens(rng.integers(WORDS, size=n), rng.integers(2, size=n)) for n in lengths]


def span_factor(width, role, side):
    return 1 / (1 + 0.3 * role * width + 0.1 * side * width)


def span_factors(spans, gaps):
    return span_factor(spans.width[:, None, None], np.arange(2)[:, None], np.arange(2))


def derivations(table, weights, sentence):
    """List every derivation as (weight, root, ((start, split, end, rule), ...), leaf symbols)."""

    @cache
    def build(start, end, symbol):
        if end - start == 1:
            return [(math.exp(weights.leaves[sentence.words[start], symbol]), (), (symbol,))]
        subtrees = []
        for rule, (parent, head, dependent, head_right) in enumerate(table.tolist()):
            if parent != symbol:
                continue
            left, right = (dependent, head) if head_right else (head, dependent)
            for split in range(start + 1, end):
                factor = math.exp(weights.rules[rule, sentence.gaps[split]])
                factor *= span_factor(split - start, head_right, 0)
                factor *= span_factor(end - split, 1 - head_right, 1)
                subtrees += [
                    (factor * a[0] * b[0], ((start, split, end, rule), *a[1], *b[1]), a[2] + b[2])
                    for a in build(start, split, left)
                    for b in build(split, end, right)
                ]
        return [subtree for subtree in subtrees if subtree[0] > 0]

    return [
        (weight * math.exp(weights.root[root]), root, nodes, leaves)
        for root in range(len(weights.root))
        for weight, nodes, leaves in build(0, len(sentence.words), root)
        if weight * math.exp(weights.root[root]) > 0
    ]
