"""Generate sentences from the grammar of the derivations, top-down."""

from collections.abc import Sequence

import numpy as np

from induce.ccg.derivation import Derivation
from induce.derivations.assembly import absorb
from induce.derivations.generation import COMMA, TooLong, choose, draw_many
from induce.grammar.derived import DerivedGrammar
from induce.hypotheses.observed import NONE
from induce.maths import GAP_TYPES
from induce.preferences.constraints import Constraint


def generate_derived(
    grammar: DerivedGrammar, constraints: Sequence[Constraint], longest: int, count: int, seed: int
) -> list[Derivation]:
    """Draw `count` derivations of at most `longest` words, of known words and of steps in use."""
    rows = list(grammar.word_uses(constraints))
    words = [np.cumsum(np.where(row.allowed, row.shares, 0)[:-1]) for row in rows]
    parents = np.repeat([production.parent for production in grammar.productions], GAP_TYPES)
    owners = np.append(parents, grammar.leaves[:, 0])
    weights = np.append(grammar.steps, grammar.leaf_probabilities)
    # For each symbol, its productions with and without punctuation, and then its leaves.
    options = [np.flatnonzero(owners == symbol) for symbol in range(len(grammar.symbols))]
    expansions = [np.cumsum(weights[places], dtype=float) for places in options]
    roots = np.cumsum(grammar.roots, dtype=float)

    def expand(rng: np.random.Generator, symbol: int, budget: list[int]) -> Derivation:
        category = grammar.symbols[symbol].category
        choice = int(options[symbol][choose(rng, expansions[symbol])])
        if (leaf := choice - len(parents)) >= 0:
            word = rows[leaf].words[choose(rng, words[leaf])]
            return Derivation(category, "lex", word=word, tag=rows[leaf].tag)
        production = grammar.productions[choice // GAP_TYPES]
        is_unary = production.dependent == NONE
        budget[is_unary] -= 1
        if budget[is_unary] < 1:
            raise TooLong
        head = expand(rng, production.head, budget)
        if is_unary:
            return Derivation(category, production.rule, (head,))
        marks, head_right = [COMMA] * (choice % GAP_TYPES), production.head_right
        dependent = absorb(expand(rng, production.dependent, budget), marks, after=head_right)
        children = (dependent, head) if head_right else (head, dependent)
        return Derivation(category, production.rule, children, int(head_right))

    return draw_many(lambda rng: expand(rng, choose(rng, roots), [longest] * 2), count, seed)
