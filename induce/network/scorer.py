"""Run the network over sentences."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from jaxtyping import Float, Int

from induce.maths import ForwardPass, network
from induce.network.coding import CodedText, coded
from induce.network.inputs import InputTables, Usage
from induce.network.usage import HEAD_GROUPS, text_usage, tree_usage

_BATCH_WORDS = 500
"""About how many words go through the network at once, so that they stay in the cache."""
_GUESSED_WORDS = 5_000
_SCALE = ".scale"


class Opinion(NamedTuple):
    """The network's scores for some sentences, end to end."""

    arcs: Float[np.ndarray, " arc"]
    """For each word in turn, the log probability of each word of its sentence as its head."""
    as_dependent: Float[np.ndarray, "word unit"]
    as_head: Float[np.ndarray, "word unit"]
    labels: Float[np.ndarray, "word label"]
    """The arguments of `models.network.label_scores`."""

    @staticmethod
    def joined(parts: Sequence["Opinion"]) -> "Opinion":
        return Opinion(*map(np.concatenate, zip(*parts, strict=True)))

    def by_sentence(self, text: CodedText) -> Iterator["Opinion"]:
        """Undo `joined`, for the opinion of this text."""
        starts, arc = np.flatnonzero(text.opens).tolist(), 0
        for start, end in pairwise([*starts, len(text.tag)]):
            arcs = self.arcs[arc : (arc := arc + (end - start) ** 2)]
            yield Opinion(arcs, *(column[start:end] for column in self[1:]))


def quantised(parameters: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
    """Keep each weight of a matrix in one byte, with a scale for each column."""
    stored = {}
    for name, array in parameters.items():
        stored[name] = np.asarray(array, np.float32)
        if array.ndim == 2:
            scale = stored[name + _SCALE] = np.abs(stored[name]).max(0).clip(1e-9) / 127
            stored[name] = (stored[name] / scale).round().astype(np.int8)
    return stored


@dataclass(frozen=True)
class Network:
    """The shipped weights, with what they know of one language."""

    weights: Mapping[str, np.ndarray]
    """As `quantised` gives them."""
    usage: Usage

    @staticmethod
    def reading(weights: Mapping[str, np.ndarray], text: CodedText) -> "Network":
        """A network that knows a text, and no trees."""
        return Network(weights, Usage(text_usage(text), tree_usage(coded([]))))

    @staticmethod
    def of(weights: Mapping[str, np.ndarray], text: CodedText) -> "Network":
        """A network that knows a text, and its own guesses at the trees."""
        return Network.reading(weights, text).guessing(text, lambda guesses: guesses)

    def guessing(self, text: CodedText, vetted: Callable[[CodedText], CodedText]) -> "Network":
        """A copy whose guesses for a sample of the text, once `vetted`, stand in for trees."""
        sample = text.take(text.sentence % (len(text.tag) // _GUESSED_WORDS + 1) == 0)
        return self.taught(vetted(self._guessed(sample))) if len(sample.tag) else self

    def _guessed(self, text: CodedText) -> CodedText:
        """Give each word its likeliest head and label, whether or not they make a tree."""
        opinion, index = self.opinion(text), np.arange(len(text.tag))
        arcs = (o.arcs.reshape(len(o.labels), -1) for o in opinion.by_sentence(text))
        heads = np.concatenate([of_sentence.argmax(1) for of_sentence in arcs]) + text.first
        labels = self.label_scores(opinion, heads).argmax(1)
        return text._replace(reach=heads - index, label=labels, has_head=index >= 0)

    def taught(self, trees: CodedText) -> "Network":
        return replace(self, usage=self.usage._replace(trees=tree_usage(trees)))

    def __reduce__(self) -> tuple[object, ...]:
        return Network, (self.weights, self.usage)

    @cached_property
    def _parameters(self) -> dict[str, np.ndarray]:
        names = (name for name in self.weights if not name.endswith(_SCALE))
        return {name: self.weights[name] * self.weights.get(name + _SCALE, 1) for name in names}

    @cached_property
    def _pass(self) -> tuple[ForwardPass, InputTables]:
        tables, language = InputTables(self.usage), self.usage.of_language()
        return ForwardPass(self._parameters, language, tables.of_trees, HEAD_GROUPS), tables

    def opinion(self, text: CodedText) -> Opinion:
        """Score each sentence."""
        forward, tables = self._pass
        starts = np.flatnonzero(text.opens)
        lengths = np.diff(starts, append=len(text.tag))
        order = np.argsort(lengths, kind="stable")
        # Sentences of one length go through together, in batches that stay in the cache.
        batch = np.cumsum(lengths[order]) // _BATCH_WORDS
        arc_starts, found = np.cumsum(lengths**2) - lengths**2, tables.find(text)
        opinion = None
        for group in np.split(order, np.flatnonzero(np.diff(batch)) + 1):
            words = _ranges(starts[group], lengths[group])
            arcs, *of_words = forward(lengths[group], **tables.rows(text, found, words))
            opinion = opinion or Opinion(
                np.empty((lengths**2).sum(), np.float32),
                *(np.empty((len(text.tag), part.shape[1]), np.float32) for part in of_words),
            )
            opinion.arcs[_ranges(arc_starts[group], lengths[group] ** 2)] = arcs
            for whole, part in zip(opinion[1:], of_words, strict=True):
                whole[words] = part
        assert opinion
        return opinion

    def label_scores(
        self, opinion: Opinion, heads: Int[np.ndarray, " word"]
    ) -> Float[np.ndarray, "word label"]:
        """The log probability of each of UD's relations. A root has itself for its head."""
        ends = opinion.as_dependent, opinion.as_head[heads], opinion.labels
        return network.label_scores(self._parameters, *ends, heads - np.arange(len(heads)))


def _ranges(starts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """The indices from each start on, end to end."""
    return np.arange(sizes.sum()) + (starts - np.cumsum(sizes) + sizes).repeat(sizes)
