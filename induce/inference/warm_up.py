"""A starting point for inference, found with the words ignored, and the grammar that it uses."""

from collections.abc import Callable
from itertools import accumulate

import numpy as np

from induce.hypotheses.build import SpaceBuilder
from induce.hypotheses.grammar_space import GrammarSpace
from induce.hypotheses.pruning import prune
from induce.hypotheses.sizes import PRUNED, fits
from induce.inference.counting import ChartCounter
from induce.inference.supervision import Supervision
from induce.maths import Cells, Counts, Tokens, Weights, cell_counts, svi

STAGES = (svi.UNIFORM, *[svi.TAGS] * 4)
"""With words, each rare one would keep whichever category it starts with."""
SAMPLE_WORDS, SUPERVISED_WORDS = 8_000, 3_000
"""Tags show their habits in a sample."""


def warm_up(
    builder: SpaceBuilder,
    space: GrammarSpace,
    prior: svi.Conjugate,
    supervision: Supervision,
    seed: int,
    progress: Callable[[int], None],
) -> tuple[GrammarSpace, Cells]:
    """The pruned space, and the counts in it of the whole corpus, as a sample suggests them."""
    corpus = builder.corpus
    order = np.random.default_rng(seed).permutation(len(corpus))[:SAMPLE_WORDS]
    text = _first(corpus.select(order), SAMPLE_WORDS)
    pieces = supervision.pieces[
        : len(_first([own.tokens for own in supervision.pieces], SUPERVISED_WORDS))
    ]
    repeats = [len(corpus) / len(text)] * len(text)
    repeats += [supervision.repeats * len(supervision.pieces) / len(pieces) for _ in pieces]
    counter = ChartCounter(space, text + Supervision(pieces).tokens(space), repeats)
    found: list[Weights] = []

    def count(weights: Weights) -> Counts:
        found[:] = [counter.run(weights)[1]]
        return Counts(np.zeros(()), found[0])

    state = svi.empty_state(prior)
    for done, stage in enumerate(STAGES, 1):
        state = svi.move(prior, state, svi.estimate(prior, state, count, stage)[0])
        progress(done)
    # A fixed category may be needed by just one sentence, which the sample can miss.
    if fits(space.structure.rules.capacity, PRUNED) or any(own.fix for own in builder.constraints):
        return space, state.counts
    space, counts = prune(builder, space, found[0], PRUNED)
    return space, cell_counts(space.structure, counts)


def _first(sentences: list[Tokens], words: int) -> list[Tokens]:
    before = accumulate((len(own.words) for own in sentences), initial=0)
    return [own for own, seen in zip(sentences, before, strict=False) if seen < words]
