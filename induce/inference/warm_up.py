"""A starting point for inference, found with the words ignored, and the grammar that it uses."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from induce.hypotheses.build import SpaceBuilder
from induce.hypotheses.grammar_space import GrammarSpace
from induce.hypotheses.pruning import prune
from induce.hypotheses.sizes import PRUNED, fits
from induce.inference.counting import ChartCounter
from induce.inference.supervision import Supervision
from induce.maths import Cells, Counts, Tokens, Weights, cell_counts, svi

SUPERVISED_WORDS = 3_000


class Effort(NamedTuple):
    """The steps of warm-up, and how many words of the text it reads."""

    stages: Sequence[int]
    words: int


STAGES = (svi.UNIFORM, *[svi.TAGS] * 4)
"""They ignore words, for a rare one would keep its first category."""
THOROUGH, BRIEF = Effort(STAGES, 8_000), Effort(STAGES[:3], 2_500)
"""Enough to learn about tags from text alone, and enough beside a few hundred words of trees."""


def warm_up(
    builder: SpaceBuilder,
    space: GrammarSpace,
    prior: svi.Conjugate,
    supervision: Supervision,
    seed: int,
    progress: Callable[[int], None],
    effort: Effort = THOROUGH,
) -> tuple[GrammarSpace, Cells]:
    """Return the pruned space, and the whole corpus's counts in it as estimated from a sample."""
    corpus = builder.corpus
    order = np.random.default_rng(seed).permutation(len(corpus))[: effort.words]
    text = _up_to(effort.words, corpus.select(order))
    taught = _up_to(SUPERVISED_WORDS, [piece.tokens for piece in supervision.pieces])
    pieces = supervision.pieces[: len(taught)]
    repeats = [len(corpus) / len(text)] * len(text)
    repeats += [supervision.repeats * len(supervision.pieces) / len(pieces) for _ in pieces]
    counter = ChartCounter(space, text + Supervision(pieces).tokens(space), repeats)
    latest: list[Weights] = []

    def count(weights: Weights) -> Counts:
        latest[:] = [counter.run(weights)[1]]
        return Counts(np.zeros(()), latest[0])

    state = svi.empty_state(prior)
    for done, stage in enumerate(effort.stages, 1):
        state = svi.move(prior, state, svi.estimate(prior, state, count, stage)[0])
        progress(done)
    # A fixed category may be needed by just one sentence, which the sample can miss.
    has_fixed = any(constraint.fix for constraint in builder.constraints)
    if has_fixed or fits(space.structure.rules.capacity, PRUNED):
        return space, state.counts
    space, counts = prune(builder, space, latest[0], PRUNED)
    return space, cell_counts(space.structure, counts)


def _up_to(words: int, sentences: list[Tokens]) -> list[Tokens]:
    """The sentences that begin within the first `words` words."""
    before = accumulate((len(sentence.words) for sentence in sentences), initial=0)
    return [sentence for sentence, seen in zip(sentences, before, strict=False) if seen < words]
