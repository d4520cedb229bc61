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
        ranked = np.full((words.size, count), words.size)
        lengths = words.end - words.first
        for length in np.unique(words.lengths).tolist():
            chosen = np.flatnonzero(lengths == length)
            places = words.first[chosen, None] + np.arange(length)
            scores = self._opinion.arcs[self._rows[chosen, None] + places]
            is_word = ~words.is_mark[places]
            order = np.argsort(np.where(is_word, -scores, np.inf), 1, kind="stable")[:, :count]
            heads = words.first[chosen, None] + order
            is_root = (heads == chosen[:, None]) | words.is_mark[heads]
            ranked[chosen, : order.shape[1]] = np.where(is_root, words.size, heads)
        return ranked
