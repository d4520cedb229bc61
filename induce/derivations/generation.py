"""Generate sentences from a grammar, top-down."""

from collections.abc import Callable

import numpy as np

from induce.ccg.category import PUNCT
from induce.ccg.derivation import Derivation
from induce.derivations.assembly import combine
from induce.heads import SCHEMES
from induce.hypotheses.grammar_space import GrammarSpace
from induce.hypotheses.vocabulary import UNSEEN
from induce.maths import GAP_TYPES, Weights
from induce.settings import Settings
from induce.system.errors import InputError

MAX_SENTENCES = 100_000
COMMA = Derivation(PUNCT, "lex", word=",", tag="PUNCT")


class TooLong(Exception):
    pass


def choose(rng: np.random.Generator, cumulative: np.ndarray) -> int:
    return int(np.searchsorted(cumulative, (1 - rng.random()) * cumulative[-1]))


def draw_many(
    draw: Callable[[np.random.Generator], Derivation], count: int, seed: int
) -> list[Derivation]:
    """Draw `count` derivations, and again for each that is `TooLong`."""
    if not 0 <= count <= MAX_SENTENCES or seed < 0:
        raise InputError(f"Ask for up to {MAX_SENTENCES:,} sentences, with a seed of 0 or more.")
    rng, derivations = np.random.default_rng(seed), list[Derivation]()
    for _ in range(1000 * count):
        try:
            derivations.append(draw(rng))
        except TooLong:
            continue
        if len(derivations) == count:
            break
    return derivations


def generate(
    space: GrammarSpace, weights: Weights, settings: Settings, count: int, seed: int
) -> list[Derivation]:
    """Draw `count` derivations. One that is longer than the training sentences is drawn again.

    Each symbol's weights are renormalised, span factors are left out, and only known words appear.
    """
    scheme, entries = SCHEMES[settings.heads], space.vocabulary.entries
    index = {symbol: number for number, symbol in enumerate(space.symbols)}
    parents = np.repeat([index[rule.parent] for rule in space.rules], GAP_TYPES)
    binary = np.exp(weights.rules.astype(float)).ravel()
    leaves = np.exp(weights.leaves.astype(float))
    known = np.where([[word != UNSEEN] for _, word in entries], leaves, 0)
    known *= leaves.sum(0) / np.maximum(known.sum(0), 1e-300)
    # For each symbol, the cumulative weights of its rules and then of its words.
    expansions = [
        np.cumsum(np.append(np.where(parents == symbol, binary, 0), known[:, symbol]))
        for symbol in index.values()
    ]
    roots = np.cumsum(np.exp(weights.root.astype(float)))

    def expand(rng: np.random.Generator, symbol: int, budget: list[int]) -> Derivation:
        choice = choose(rng, expansions[symbol])
        if choice >= len(binary):
            terminal, word = entries[choice - len(binary)]
            return Derivation(space.symbols[symbol].category, "lex", word=word, tag=terminal.tag)
        budget[0] -= 1
        if budget[0] < 1 or expansions[symbol][-1] == 0:
            raise TooLong
        rule, marks = space.rules[choice // GAP_TYPES], [COMMA] * (choice % GAP_TYPES)
        children = (rule.dependent, rule.head) if rule.head_right else (rule.head, rule.dependent)
        left, right = (expand(rng, index[child], budget) for child in children)
        return combine(rule, scheme, left, right, marks)

    return draw_many(
        lambda rng: expand(rng, choose(rng, roots), [settings.max_length]), count, seed
    )
