"""Run the chart over pieces of sentences."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from typing import TypeVar

import jax
import numpy as np

from induce.derivations.choice import ChunkView, Decoding
from induce.derivations.evidence import Frames
from induce.derivations.pieces import Analysis, Outcome, Piece
from induce.hypotheses.sizes import blank_arguments
from induce.maths import (
    EMPTY,
    Chunk,
    Layout,
    Nodes,
    Rules,
    Tokens,
    Weights,
    inside,
    log_totals,
    pack,
    partition,
    per_token,
    read_derivations,
)
from induce.runtime.programs import Program, on_all_cores
from induce.settings import CHART_LIMIT

T = TypeVar("T")


@Program
def _sample(
    rules: Rules, weights: Weights, chunk: Chunk, uniforms: jax.Array, sentences: jax.Array
) -> tuple[jax.Array, jax.Array, Nodes]:
    chart = inside(rules, weights, chunk)
    by_token = uniforms.take(chunk.positions, axis=1, mode="clip")
    nodes = read_derivations(rules, weights, chunk, chart, by_token, sentences)
    return log_totals(chart, weights, chunk), chart.scale, nodes


def compile_parser(samples: int) -> None:
    """Compile the parser for any pruned grammar. This can be done while training still runs."""
    rules, weights, chunk = blank_arguments(CHART_LIMIT)
    uniforms = np.zeros((samples, CHART_LIMIT, 2), np.float32)
    _sample.compiled(rules, weights, chunk, uniforms, chunk.sentences)


def analyse(decoding: Decoding, pieces: Sequence[Piece]) -> list[Outcome]:
    return _by_chunk(partial(_outcomes, decoding), pieces)


def weigh(decoding: Decoding, pieces: Sequence[Piece]) -> list[float]:
    """The log weight of each piece, which needs no derivation to be drawn."""

    def totals(group: list[Piece]) -> list[float]:
        arguments = *_packed(decoding, group), decoding.uniforms, np.zeros((), np.int32)
        return _sample(decoding.space.chart_rules, *arguments)[0][: len(group)].tolist()

    return _by_chunk(totals, pieces)


def _by_chunk(work: Callable[[list[Piece]], list[T]], pieces: Sequence[Piece]) -> list[T]:
    groups = partition([len(piece.gaps) for piece in pieces], Layout.for_length(CHART_LIMIT))
    results = on_all_cores(work, [[pieces[index] for index in group] for group in groups])
    by_index = dict(zip(chain(*groups), chain(*results), strict=True))
    return [by_index[index] for index in range(len(pieces))]


def _packed(decoding: Decoding, pieces: list[Piece]) -> tuple[Weights, Chunk]:
    space, ends = decoding.space, np.cumsum([len(piece.gaps) for piece in pieces])
    frames = Frames(space.symbols) if any(piece.tree for piece in pieces) else None
    tokens = [
        Tokens(
            np.arange(end - len(piece.gaps), end),
            piece.gaps,
            frames(piece.tree) if frames and piece.tree else None,
        )
        for piece, end in zip(pieces, ends, strict=True)
    ]
    weights = decoding.weights._replace(leaves=np.concatenate([piece.leaves for piece in pieces]))
    weights, chunk = per_token(
        weights, pack(tokens, Layout.for_length(CHART_LIMIT), space.span_bias)
    )
    return weights.padded(space.chart_rules.capacity), chunk


def _outcomes(decoding: Decoding, pieces: list[Piece]) -> list[Outcome]:
    weights, chunk = _packed(decoding, pieces)
    totals, scales, sampled = _sample(
        decoding.space.chart_rules, weights, chunk, decoding.uniforms, chunk.sentences
    )
    derived = np.flatnonzero(np.isfinite(totals))
    analyses: dict[int, list[Analysis]] = {}
    if len(derived):
        gaps = np.concatenate([piece.gaps for piece in pieces])
        classes = np.concatenate([piece.classes for piece in pieces])
        whole = Piece(weights.leaves[: len(gaps)], gaps, classes)
        view = ChunkView(
            decoding, chunk, weights, whole, np.isfinite(totals)[chunk.owners[: len(gaps)]]
        )
        analyses = view.analyses(view.trim(sampled), derived)
    return [
        Outcome(
            float(totals[index]),
            analyses.get(index, []),
            [] if index in analyses else _fragments(chunk, scales, index),
        )
        for index in range(len(pieces))
    ]


def _fragments(chunk: Chunk, scales: np.ndarray, sentence: int) -> list[tuple[int, int]]:
    """The fewest derivable spans that cover a sentence that has no derivation."""
    length = chunk.lengths[sentence]
    cost, previous = np.zeros(length + 1), [0]
    for end in range(1, length + 1):
        starts = np.arange(end)
        scale = scales[chunk.column(sentence, starts, end)]
        # A fragment costs more than any difference in weight.
        options = np.where(scale > EMPTY / 2, cost[:end] + 1e4 - scale, np.inf)
        cost[end] = options.min()
        previous.append(int(options.argmin()))
    spans, end = [], int(length)
    while end:
        spans.append((previous[end], end))
        end = previous[end]
    return spans[::-1]
