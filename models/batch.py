"""Sentences packed into chunks of one fixed shape, so that the chart compiles once.

A chunk has one column per span. Columns are ordered by width, then by start, then by sentence, as
if every sentence were as long as the first. The left children of neighbouring columns are then
neighbours too, like their right children and their parents, so the chart reads whole slices.

Each width is padded to whole blocks, so a block holds spans that do not depend on each other. The
first and last blocks of a chunk stay empty: a slice may reach into them.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol, runtime_checkable

import numpy as np
from jaxtyping import Float, Int

GAP_TYPES = 2
"""What can lie between two words: nothing (0) or punctuation (1)."""
NO_FACTORS = np.zeros((1, 1), np.float32)
BLOCKS = 67
"""The blocks in a chunk. An even number would make a table's rows compete for cache lines."""


class Layout(NamedTuple):
    """The shape of a chunk. The defaults keep a chunk's chart inside a CPU's last cache."""

    longest: int
    columns: int = BLOCKS * 128
    block: int = 128

    @property
    def tokens(self) -> int:
        # A layout that has grown to hold long sentences needs no more words than the default.
        return min(self.columns, BLOCKS * self.block) // 4

    @property
    def sentences(self) -> int:
        return self.tokens // 4

    def width_sizes(self, length: int, sentences: int) -> Int[np.ndarray, " width"]:
        """How many columns each width takes."""
        spans = np.maximum(length - np.arange(self.longest), 0) * sentences
        return -(-spans // self.block) * self.block

    def capacity(self, length: int) -> int:
        """How many sentences of up to `length` words fit."""
        usable = self.columns - 2 * self.block
        count = min(self.sentences, self.tokens // length, 2 * usable // (length * (length + 1)))
        while self.width_sizes(length, count).sum() > usable:
            count -= 1
        # Round counts keep slices aligned with cache lines, and need little padding.
        return count if count < 64 else count - count % 32

    @staticmethod
    def for_length(longest: int) -> "Layout":
        """The layout for the default device that can hold a sentence of `longest` words."""
        import jax

        layout = Layout(-(-longest // 4) * 4)
        if jax.default_backend() != "cpu":
            layout = layout._replace(columns=BLOCKS * 2048, block=2048)
        while not layout.capacity(layout.longest):
            layout = layout._replace(columns=layout.columns + 32 * layout.block)
        return layout


class TreeFactors(NamedTuple):
    """Log factors on the derivations of one sentence, from what is known of its tree."""

    spans: Float[np.ndarray, "start end role side"]
    leaves: Float[np.ndarray, "token symbol"]


class Tokens(NamedTuple):
    """A sentence as the chart sees it, without punctuation."""

    words: Int[np.ndarray, " token"]
    """Each word's row in `Weights.leaves`."""
    gaps: Int[np.ndarray, " token"]
    """The gap type before each word."""
    evidence: TreeFactors | None = None


class Spans(NamedTuple):
    """Every span of some sentences, whose tokens lie end to end."""

    token: Int[np.ndarray, " span"]
    sentence: Int[np.ndarray, " span"]
    width: Int[np.ndarray, " span"]
    before: Int[np.ndarray, " span"]
    """How many words of the sentence lie to the left of the span."""
    after: Int[np.ndarray, " span"]

    @staticmethod
    def of(lengths: Int[np.ndarray, " sentence"]) -> "Spans":
        """List the spans of sentences of these lengths by width, so that the words come first."""
        owner = np.repeat(np.arange(len(lengths)), lengths)
        remaining = np.cumsum(lengths)[owner] - np.arange(len(owner))
        extra, token = np.nonzero(np.arange(lengths.max(initial=0))[:, None] < remaining)
        before = (lengths[owner] - remaining)[token]
        return Spans(token, owner[token], extra + 1, before, remaining[token] - extra - 1)


@runtime_checkable
class SpanFactors(Protocol):
    def __call__(
        self, spans: Spans, gaps: Int[np.ndarray, " token"]
    ) -> Float[np.ndarray, "span role side"]:
        """Each span's weight as a (head, dependent) and as a (left, right) child."""


class Chunk(NamedTuple):
    """One chunk, or with a leading axis on every field, a batch of them.

    The axis `side` says which child of its parent a span is: left, then right.
    """

    words: Int[Any, "*chunk token"]
    gaps: Int[Any, "*chunk token"]
    owners: Int[Any, "*chunk token"]
    """Each token's sentence; -1 in padding."""
    positions: Int[Any, "*chunk token"]
    """Each token's place in its sentence."""
    starts: Int[Any, "*chunk sentence"]
    lengths: Int[Any, "*chunk sentence"]
    """Each sentence's number of words; 0 in padding."""
    sentences: Int[Any, "*chunk"]
    first_column: Int[Any, "*chunk width"]
    """Where each width begins; the last entry is where the widest ends."""
    widths: Int[Any, "*chunk block"]
    margins: Int[Any, "*chunk side column"]
    """The most words that the span's sibling can have; -1 in padding."""
    meets: Int[Any, "*chunk side column"]
    """The gap type between the span and its sibling."""
    log_factors: Float[Any, "*chunk role side column"]
    leaf_factors: Float[Any, "*chunk #token #symbol"]
    """Log factors on each token's symbols, which `counts.per_token` adds to the leaf weights."""

    @property
    def block(self) -> int:
        return self.margins.shape[-1] // self.widths.shape[-1]

    def column(self, sentence: Any, start: Any, end: Any) -> Any:
        """The column of the span from word `start` of the sentence up to word `end`."""
        return self.first_column[end - start] + start * self.sentences + sentence


def partition(
    lengths: Sequence[int] | Int[np.ndarray, " sentence"], layout: Layout
) -> list[list[int]]:
    """Divide sentences among chunks, longest first, and return the indices of each chunk's."""
    order, groups, done = np.argsort(np.negative(lengths), kind="stable"), [], 0
    while done < len(order):
        longest = int(lengths[order[done]])
        if longest > layout.longest or not layout.capacity(longest):
            raise ValueError(f"{layout} has no room for {longest} words. Use Layout.for_length.")
        groups.append(order[done : done + layout.capacity(longest)].tolist())
        done += len(groups[-1])
    return groups


def pack(sentences: Sequence[Tokens], layout: Layout, factors: SpanFactors | None = None) -> Chunk:
    """Pack one group of sentences from `partition` into a chunk."""
    lengths = np.array([len(sentence.words) for sentence in sentences], int)
    spans = Spans.of(lengths)
    sizes = layout.width_sizes(int(lengths.max(initial=0)), len(lengths))
    first_column = np.cumsum([0, layout.block, *sizes], dtype=np.int32)
    columns = first_column[spans.width] + spans.before * len(lengths) + spans.sentence
    blocks = np.arange(0, layout.columns, layout.block)

    def padded(size: int, *parts: np.ndarray, padding: int = 0) -> np.ndarray:
        return np.concatenate([*parts, np.full(size, padding)])[:size].astype(np.int32)

    def per_column(values: np.ndarray, dtype: type, padding: int = 0) -> np.ndarray:
        table: np.ndarray = np.full((*values.shape[:-1], layout.columns), padding, dtype)
        table[..., columns] = values
        return table

    gaps = padded(layout.tokens, *(sentence.gaps for sentence in sentences))
    weights = factors(spans, gaps) if factors else np.ones((len(columns), 2, 2))
    with np.errstate(divide="ignore"):
        log_factors = np.log(np.moveaxis(weights, 0, 2))
    leaf_factors = NO_FACTORS
    for number, (*_, evidence) in enumerate(sentences):
        if evidence:
            within = spans.sentence == number
            starts, ends = spans.before[within], (spans.before + spans.width)[within]
            log_factors[..., within] += np.moveaxis(evidence.spans[starts, ends], 0, 2)
            if leaf_factors is NO_FACTORS:
                leaf_factors = np.zeros((layout.tokens, evidence.leaves.shape[1]), np.float32)
            leaf_factors[lengths[:number].sum() :][: lengths[number]] = evidence.leaves
    edges = np.stack([spans.token + spans.width, spans.token])
    return Chunk(
        words=padded(layout.tokens, *(sentence.words for sentence in sentences)),
        gaps=gaps,
        owners=padded(layout.tokens, spans.sentence[: lengths.sum()], padding=-1),
        positions=padded(layout.tokens, spans.before[: lengths.sum()]),
        starts=padded(layout.sentences, np.cumsum(lengths) - lengths),
        lengths=padded(layout.sentences, lengths),
        sentences=np.array(len(lengths), np.int32),
        first_column=first_column,
        widths=np.searchsorted(first_column[1:], blocks, "right").astype(np.int32),
        margins=per_column(np.stack([spans.after, spans.before]), np.int32, -1),
        meets=per_column(gaps.take(edges, mode="clip"), np.int32),
        log_factors=per_column(log_factors, np.float32),
        leaf_factors=leaf_factors,
    )


def make_batch(
    sentences: Sequence[Tokens],
    layout: Layout,
    factors: SpanFactors | None = None,
    multiple: int = 1,
) -> Chunk:
    """Pack `sentences` into a `multiple` of chunks. Empty ones, which cost little, make it up."""
    groups = partition([len(sentence.words) for sentence in sentences], layout)
    groups += [[]] * (-len(groups) % multiple if groups else multiple)
    chunks = [pack([sentences[index] for index in group], layout, factors) for group in groups]
    return Chunk(*(np.stack(np.broadcast_arrays(*fields)) for fields in zip(*chunks, strict=True)))
