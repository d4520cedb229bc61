"""Run the network over sentences."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from jaxtyping import Float, Int

from induce.maths import network
from induce.network.coding import CodedText, coded
from induce.network.inputs import Usage
from induce.network.usage import text_usage, tree_usage

_BATCH_WORDS = 600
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
    def of(
        weights: Mapping[str, np.ndarray],
        text: CodedText,
        vetted: Callable[[CodedText], CodedText] = lambda guesses: guesses,
    ) -> "Network":
        """Read a text. The network's guesses for a sample, once `vetted`, stand in for trees."""
        network = Network(weights, Usage(text_usage(text), tree_usage(coded([]))))
        sample = text.take(text.sentence % (len(text.tag) // _GUESSED_WORDS + 1) == 0)
        return network.taught(vetted(network._guessed(sample))) if len(sample.tag) else network

    def _guessed(self, text: CodedText) -> CodedText:
        """Give each word its likeliest head and label, whether or not they make a tree."""
        opinions, index = self.opinions(text), np.arange(len(text.tag))
        places = np.concatenate([o.arcs.reshape(len(o.labels), -1).argmax(1) for o in opinions])
        heads = places + text.first
        labels = self.label_scores(Opinion.joined(opinions), heads).argmax(1)
        return text._replace(reach=heads - index, label=labels, has_head=index >= 0)

    def taught(self, trees: CodedText) -> "Network":
        return replace(self, usage=self.usage._replace(trees=tree_usage(trees)))

    @cached_property
    def _parameters(self) -> dict[str, np.ndarray]:
        names = (name for name in self.weights if not name.endswith(_SCALE))
        return {name: self.weights[name] * self.weights.get(name + _SCALE, 1) for name in names}

    def opinions(self, text: CodedText) -> list[Opinion]:
        """Score each sentence."""
        starts = np.flatnonzero(text.opens)
        lengths, opinions = np.diff(starts, append=len(text.tag)), {}
        inputs, language = self.usage.of_words(text), self.usage.of_language()[None]
        for group in _groups(lengths):
            places = np.arange(lengths[group].max())
            is_word = places < lengths[group, None]
            words = np.where(is_word, starts[group, None] + places, 0)
            rows = {name: column[words] for name, column in inputs.items()}
            batch = network.Batch(**rows, sentence=is_word, language=language)
            scores = network.score(self._parameters, batch)
            for row, (number, length) in enumerate(zip(group, lengths[group], strict=True)):
                of_words = (array[row, :length] for array in scores[2:])
                opinions[number] = Opinion(scores.arcs[row, :length, :length].ravel(), *of_words)
        return [opinions[number] for number in range(len(starts))]

    def label_scores(
        self, opinion: Opinion, heads: Int[np.ndarray, " word"]
    ) -> Float[np.ndarray, "word label"]:
        """The log probability of each of UD's relations. A root has itself for its head."""
        ends = opinion.as_dependent, opinion.as_head[heads], opinion.labels
        return network.label_scores(self._parameters, *ends, heads - np.arange(len(heads)))


def _groups(lengths: Int[np.ndarray, " sentence"]) -> Iterator[list[int]]:
    """Group the sentences by length, so that little of a batch is padding."""
    group: list[int] = []
    for number in np.argsort(lengths, kind="stable").tolist():
        if group and (len(group) + 1) * lengths[number] > _BATCH_WORDS:
            yield group
            group = []
        group.append(number)
    if group:
        yield group
