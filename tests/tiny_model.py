"""A grammar small enough to sample from by hand: two or three words, from three word types."""

from functools import cache

import numpy as np

from models import hdp
from models.batch import Layout, Tokens, make_batch
from models.ragged import Ragged
from models.rules import Rules
from models.structure import Flat, Product, Shared, Structure

A, B, PHRASE, SENTENCE = range(4)
RULES = [
    (SENTENCE, A, B),
    (SENTENCE, PHRASE, A),
    (SENTENCE, A, PHRASE),
    (PHRASE, A, B),
    (PHRASE, B, B),
]
WORDS = 3
LAYOUT = Layout(4, 256, 16)


def prior(structure):
    return {name: hdp.draw(name, family) for name, family in structure.families.items()}


def structure(alpha=3.0, gamma=1.5, flat=1.0):
    """Build the model: `rule` has rows for SENTENCE and PHRASE, and `word` for A and B."""
    word, symbol = np.divmod(np.arange(2 * WORDS, dtype=np.int32), 2)
    return Structure(
        rules=Rules.build(np.array([(*rule, 0) for rule in RULES]), 4),
        families={
            "rule": Flat(Ragged.of_sizes([3, 2]), np.full(5, flat, np.float32)),
            "word": Shared(
                Ragged.of_sizes([WORDS, WORDS]),
                np.tile(np.arange(WORDS, dtype=np.int32), 2),
                np.full(2, alpha, np.float32),
                Ragged.of_sizes([WORDS]),
                np.full(1, gamma, np.float32),
            ),
        },
        root=Product(np.float32([-np.inf, -np.inf, -np.inf, 0]), {}),
        binary=Product(np.zeros((5, 2), np.float32), {"rule": np.arange(5)[:, None]}),
        lexical=Product(np.zeros(2 * WORDS, np.float32), {"word": symbol * WORDS + word}),
        words=Ragged.of_sizes([2] * WORDS),
        symbol=symbol,
    )


def generate(rng, rule, word, count):
    """Draw `count` lists of words, given the probabilities of each family's cells."""

    def choose(probabilities):
        return int(np.searchsorted(np.cumsum(probabilities), rng.random() * probabilities.sum()))

    def expand(symbol):
        if symbol in (A, B):
            return [choose(word[symbol * WORDS :][:WORDS])]
        _, left, right = RULES[choose(rule[:3]) if symbol == SENTENCE else 3 + choose(rule[3:])]
        return expand(left) + expand(right)

    return [expand(SENTENCE) for _ in range(count)]


@cache
def blank_batch(lengths):
    return make_batch([Tokens(np.zeros(n, int), np.zeros(n, int)) for n in lengths], LAYOUT)


def batch(sentences):
    """Pack lists of words. Packing is slow while types are checked, so each layout is made once."""
    longest_first = sorted(sentences, key=len, reverse=True)
    blank = blank_batch(tuple(map(len, longest_first)))
    words = blank.words.copy()
    words[blank.owners >= 0] = np.concatenate(longest_first)
    return blank._replace(words=words)


TRUE_RULE = np.array([0.5, 0.35, 0.15, 0.7, 0.3])
TRUE_WORD = np.array([0.8, 0.15, 0.05, 0.1, 0.3, 0.6])


def corpus(count, seed=0):
    return batch(generate(np.random.default_rng(seed), TRUE_RULE, TRUE_WORD, count))
