"""Sentences packed into chunks of one fixed shape, so that the chart compiles once.

A chunk has one row per span. Rows are ordered by width, then by sentence (longest first), then by
start, and each width is padded to whole blocks. A block therefore holds spans that do not depend
on each other, and a span's row follows by arithmetic (`span_row`).
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import jax
import numpy as np
from jaxtyping import Float, Int

GAP_TYPES = 2
"""What can lie between two words: nothing (0) or punctuation (1)."""


class Layout(NamedTuple):
    """The shape of a chunk. The defaults keep a chunk's chart inside a CPU's last cache."""

    longest: int
    rows: int = 8192
    block: int = 64

    @property
    def tokens(self) -> int:
        return self.rows // 4

    @staticmethod
    def for_length(longest: int) -> "Layout":
        """The layout for the default device that has room for a sentence of `longest` words."""
        layout = Layout(-(-longest // 4) * 4)
        if jax.default_backend() != "cpu":
            layout = layout._replace(rows=1 << 17, block=2048)
        while _padded(np.arange(1, longest + 1), layout.block).sum() > layout.rows:
            layout = layout._replace(
                rows=layout.rows + layout.rows // 4 // layout.block * layout.block
            )
        return layout


class Tokens(NamedTuple):
    """A sentence as the chart sees it, without punctuation."""

    words: Int[np.ndarray, " token"]
    """Rows of `Weights.leaves`."""
    gaps: Int[np.ndarray, " token"]
    """The gap type before each word."""


class Spans(NamedTuple):
    """Every span of a chunk. Padding rows are zero throughout."""

    token: Int[Any, " row"]
    sentence: Int[Any, " row"]
    width: Int[Any, " row"]
    before: Int[Any, " row"]
    """Words of the sentence to the left of the span."""
    after: Int[Any, " row"]


SpanFactors = Callable[[Spans, Int[np.ndarray, " token"]], Float[np.ndarray, "row role side"]]
"""From the spans and the gaps: each span's weight as (head, dependent) and (left, right) child."""


class Chunk(NamedTuple):
    """One chunk, or with a leading axis on every field, a batch of them."""

    words: Int[Any, "*chunk token"]
    gaps: Int[Any, "*chunk token"]
    starts: Int[Any, "*chunk sentence"]
    lengths: Int[Any, "*chunk sentence"]
    """0 past the last sentence."""
    first_row: Int[Any, "*chunk width"]
    """Where each width begins; the last entry is the number of rows in use."""
    spans: Spans
    """Shaped [block, row in block], like `factors`."""
    factors: Float[Any, "*chunk block row role side"]


def span_row(first_row: Any, width: Any, token: Any, sentence: Any) -> Any:
    # Every earlier sentence is at least as long, so each has width - 1 fewer spans than words.
    return first_row[width] + token - sentence * (width - 1)


def partition(lengths: Sequence[int], layout: Layout) -> list[list[int]]:
    """The indices of the sentences in each chunk, longest first."""
    groups: list[list[int]] = []
    widths = np.arange(layout.longest)
    per_width = np.zeros(layout.longest, int)
    for index in np.argsort(np.negative(lengths), kind="stable").tolist():
        own = np.maximum(lengths[index] - widths, 0)
        per_width = per_width + own
        full = per_width[0] > layout.tokens or _padded(per_width, layout.block).sum() > layout.rows
        if full or not groups:
            groups.append([])
            per_width = own
        groups[-1].append(index)
    return groups


def pack(sentences: Sequence[Tokens], layout: Layout, factors: SpanFactors | None = None) -> Chunk:
    """One chunk from one group of `partition`."""
    lengths = np.array([len(sentence.words) for sentence in sentences], int)
    starts = np.cumsum(lengths) - lengths
    owner = np.repeat(np.arange(len(lengths)), lengths)
    position = np.arange(len(owner)) - starts[owner]
    room = lengths[owner] - position

    extra, token = np.nonzero(np.arange(layout.longest)[:, None] < room)
    spans = Spans(token, owner[token], extra + 1, position[token], room[token] - extra - 1)
    per_width = _padded(np.bincount(extra, minlength=layout.longest), layout.block)
    first_row = np.concatenate([[0, 0], np.cumsum(per_width)])
    rows = span_row(first_row, spans.width, spans.token, spans.sentence)

    def per_token(*parts: np.ndarray) -> np.ndarray:
        values = np.concatenate([*parts, np.zeros(layout.tokens, int)])
        return values[: layout.tokens].astype(np.int32)

    def per_row(values: np.ndarray, dtype: type) -> np.ndarray:
        table: np.ndarray = np.zeros((layout.rows, *values.shape[1:]), dtype)
        table[rows] = values
        return table.reshape(-1, layout.block, *values.shape[1:])

    gaps = per_token(*(sentence.gaps for sentence in sentences))
    weights = factors(spans, gaps) if factors else np.ones((len(rows), 2, 2))
    return Chunk(
        words=per_token(*(sentence.words for sentence in sentences)),
        gaps=gaps,
        starts=per_token(starts),
        lengths=per_token(lengths),
        first_row=first_row.astype(np.int32),
        spans=Spans(*(per_row(field, np.int32) for field in spans)),
        factors=per_row(weights, np.float32),
    )


def make_batch(
    sentences: Sequence[Tokens],
    layout: Layout,
    factors: SpanFactors | None = None,
    multiple: int = 1,
) -> Chunk:
    """All of `sentences`, with empty chunks added up to a `multiple`. Those cost next to nothing."""
    groups = partition([len(sentence.words) for sentence in sentences], layout)
    groups += [[]] * (-len(groups) % multiple)
    chunks = [pack([sentences[index] for index in group], layout, factors) for group in groups]
    return jax.tree.map(lambda *fields: np.stack(fields), *chunks)


def _padded(counts: np.ndarray, block: int) -> np.ndarray:
    return -(-counts // block) * block
