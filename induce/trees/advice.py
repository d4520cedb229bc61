"""The network's opinion of a block of words, in the terms of the arc model."""

import numpy as np
from jaxtyping import Float, Int

from induce.corpus.relations import base
from induce.network.coding import LABEL
from induce.network.scorer import Network, Opinion
from induce.trees.words import Words

FLOOR = -12.0
"""The lowest log probability that counts, so that the user's trees can still outweigh it."""


class Advice:
    """Log probabilities of heads and labels. The root's index is `words.size`."""

    def __init__(self, words: Words, network: Network, opinion: Opinion) -> None:
        self._words, self._network, self._opinion = words, network, opinion
        lengths = words.end - words.first
        self._rows = np.cumsum(lengths) - lengths - words.first

    def of_heads(self, heads: Int[np.ndarray, "word option"]) -> Float[np.ndarray, "word option"]:
        words = self._words
        places = np.where(heads == words.size, words.index[:, None], heads)
        return self._opinion.arcs[self._rows[:, None] + places].clip(FLOOR)

    def of_labels(self, heads: Int[np.ndarray, " word"]) -> Float[np.ndarray, "word label"]:
        places = np.where(heads == self._words.size, self._words.index, heads)
        return self._label_scores(places).clip(FLOOR)

    def of_given_labels(
        self, heads: Int[np.ndarray, "word option"]
    ) -> Float[np.ndarray, "word option"]:
        """log p(label given head), for each word that has been given a label and no head."""
        given, scores = self._words.given_labels, np.zeros(heads.shape, np.float32)
        words = [w for w in given if self._words.given_heads[w] < 0 and base(given[w]) in LABEL]
        labels = [LABEL[base(given[word])] for word in words]
        for column, options in enumerate(heads.T if words else ()):
            scores[words, column] = self.of_labels(options)[words, labels]
        return scores

    def _label_scores(self, heads: Int[np.ndarray, " word"]) -> Float[np.ndarray, "word label"]:
        return self._network.label_scores(self._opinion, heads)

    def likeliest(self, count: int) -> Int[np.ndarray, "word rank"]:
        """Each word's likeliest heads that are not marks. Unused places hold the root."""
        words = self._words
        lengths, ranked = words.end - words.first, np.full((words.size, count), words.size)
        head = np.arange(lengths.sum()) - self._rows.repeat(lengths)
        # One whole number holds an arc's rank in its upper bits, and its head in the lower.
        cost = np.where(words.is_mark[head], np.float32(np.inf), -self._opinion.arcs.clip(max=0))
        keys = (np.abs(cost).view(np.int32).astype(np.int64) << 32) | head
        for length in np.unique(words.lengths).tolist():
            chosen = np.flatnonzero(lengths == length)
            rows = keys[(self._rows[chosen] + words.first[chosen])[:, None] + np.arange(length)]
            ranked[chosen, :length] = np.sort(rows)[:, :count] & 0xFFFFFFFF
        is_root = (ranked == words.index[:, None]) | np.append(words.is_mark, True)[ranked]
        return np.where(is_root, words.size, ranked)
