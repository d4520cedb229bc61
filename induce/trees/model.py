"""The arc model: it turns the grammar's parses into labelled trees with their confidences."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import numpy as np
from jaxtyping import Float, Int

from induce.trees.calibration import Calibration, doubt_features, head_features, label_features
from induce.trees.labels import Labeller, arcs_of
from induce.trees.pairs import between, candidates, in_grammar
from induce.trees.spanning import best_projective, best_tree
from induce.trees.table import HashedWeights, Options
from induce.trees.words import Words

_MARK_WEIGHT = 0.01
"""The weight of a punctuation mark's arc. Marks follow the words' tree, and hardly shape it."""
_BARRED = -2000.0


def softmax(
    scores: Float[np.ndarray, "word option"], axis: int
) -> Float[np.ndarray, "word option"]:
    """Turn scores into probabilities. SciPy's takes longer to import than a sentence to parse."""
    odds = np.exp(scores - scores.max(axis, keepdims=True))
    return odds / odds.sum(axis, keepdims=True)


class Trees(NamedTuple):
    """The labelled trees of a block of sentences, with one entry for each word."""

    heads: Int[np.ndarray, " word"]
    """Numbered as in CoNLL: from 1, with 0 for the root."""
    relations: np.ndarray
    head_confidence: Float[np.ndarray, " word"]
    """p(the head is right), calibrated."""
    label_confidence: Float[np.ndarray, " word"]
    """p(the label is right, given that the head is), calibrated."""
    head_posterior: Float[np.ndarray, " word"]
    """p(the head given the sentence), under the grammar alone."""

    def split(self, words: Words) -> list["Trees"]:
        """The tree of each sentence."""
        spans = zip(words.starts.tolist(), (words.starts + words.lengths).tolist(), strict=True)
        return [Trees(*(column[start:end] for column in self)) for start, end in spans]


def options_of(
    words: Words, head_final: bool | np.ndarray
) -> tuple[Options, Float[np.ndarray, "word option"]]:
    """Each word's candidate heads, and a score of -inf for the places that are unused."""
    heads, columns = candidates(words), words.in_tree(words.heads)
    unused, heads = np.where(heads < 0, -np.inf, 0), np.where(heads < 0, words.size, heads)
    arcs = between(words, columns, heads) | in_grammar(words, heads)
    return Options(heads, columns, arcs | {"order": np.array(head_final)}), unused.astype("float32")


def choose_trees(
    words: Words,
    heads: Int[np.ndarray, "word option"],
    probabilities: Float[np.ndarray, "word option"],
) -> Int[np.ndarray, " word"]:
    """The trees with the most arcs right in expectation.

    Heads that the sentences give are kept, and only those may cross other arcs.
    """
    gains = probabilities * np.where(words.is_mark, _MARK_WEIGHT, 1)[:, None]
    numbers, chosen = words.numbers(heads.T).T, np.empty(words.size, int)
    kept = np.where(words.given_heads < 0, -1, words.numbers(words.given_heads))
    order = np.argsort(words.lengths, kind="stable").tolist()
    # Sentences of about one length are decoded together.
    for _, group in groupby(order, lambda index: int(2.5 * np.log2(words.lengths[index] + 4))):
        members = list(group)
        lengths = words.lengths[members]
        sentence, place = np.nonzero(np.arange(lengths.max()) < lengths[:, None])
        word = words.starts[members][sentence] + place
        scores = np.zeros((len(lengths), lengths.max(), lengths.max() + 1), np.float32)
        scores[sentence, :, place + 1] = np.where(words.is_mark[word, None], _BARRED, 0)
        np.add.at(scores, (sentence[:, None], place[:, None], numbers[word]), gains[word])
        trees = best_projective(scores, lengths)
        for index in np.unique(sentence[kept[word] >= 0]).tolist():
            length, known = lengths[index], kept[word[sentence == index]]
            table = scores[index, :length, : length + 1].astype(float)
            table[np.flatnonzero(known >= 0), known[known >= 0]] = -_BARRED * length
            trees[index] = best_tree(table)
        chosen[word] = np.concatenate(trees)
    chosen = np.where(kept == 0, 0, chosen)  # the user may give a sentence several roots
    return np.where(chosen == 0, words.size, words.first + chosen - 1)


def head_evidence(
    words: Words,
    heads: Int[np.ndarray, " word"],
    options: Options,
    probabilities: Float[np.ndarray, "word option"],
) -> Float[np.ndarray, "word feature"]:
    """The features from which the confidence in each of `heads` is calibrated."""
    probability = np.where(options.heads == heads[:, None], probabilities, 0).sum(1)
    features = head_features(probability, words.arc_posterior(words.index, heads), words.is_mark)
    return doubt_features(_doubts(words, heads), features)


def label_evidence(
    words: Words, heads: Int[np.ndarray, " word"], probability: Float[np.ndarray, " word"]
) -> Float[np.ndarray, "word feature"]:
    """The features from which the confidence in each label is calibrated."""
    return doubt_features(_doubts(words, heads), label_features(probability))


def _doubts(words: Words, heads: Int[np.ndarray, " word"]) -> Float[np.ndarray, "word kind"]:
    doubt = words.doubt[:-1]
    means = (
        np.add.reduceat(v, words.starts, dtype=float) / words.lengths for v in (doubt, doubt > 0)
    )
    return np.column_stack([doubt, words.doubt[heads], *(v.repeat(words.lengths) for v in means)])


@dataclass(frozen=True)
class ArcModel:
    arcs: HashedWeights
    labeller: Labeller
    calibration: Calibration
    overrules: bool = True
    """Whether its trees replace the derivations'. If not, it only labels and weighs them."""
    head_final: bool = False
    """Whether the grammar puts most of a verb's dependents before it."""

    def trees(self, words: Words, keep_derivations: bool = False) -> list[Trees]:
        """Choose and label each sentence's tree, keeping any heads and labels that it gives."""
        options, probabilities = self.head_probabilities(words)
        heads, is_guided = words.heads, words.has_given_arcs
        if self.overrules and not keep_derivations:
            heads = choose_trees(words, options.heads, probabilities)
        elif is_guided.any():
            heads = np.where(is_guided, choose_trees(words, options.heads, probabilities), heads)
        return self._labelled(words, heads, words.given_labels, options, probabilities)

    def runners_up(self, words: Words, best: Words) -> list[Trees]:
        """Label the derivations' own trees, and weigh each against its sentence's `best` parse."""
        return self._labelled(words, words.heads, {}, *self.head_probabilities(best))

    def head_probabilities(self, words: Words) -> tuple[Options, Float[np.ndarray, "word option"]]:
        options, unused = options_of(words, self.head_final)
        return options, softmax(self.arcs.scores(options) + unused, 1)

    def _labelled(
        self,
        words: Words,
        heads: Int[np.ndarray, " word"],
        given_labels: Mapping[int, str],
        options: Options,
        probabilities: Float[np.ndarray, "word option"],
    ) -> list[Trees]:
        by_label = softmax(self.labeller.scores(arcs_of(words, heads, self.head_final)), 1)
        labels = np.array(self.labeller.labels, object)[by_label.argmax(1)]
        label_probability = by_label.max(1)
        columns = {label: column for column, label in enumerate(self.labeller.labels)}
        for word, label in given_labels.items():
            labels[word] = label
            label_probability[word] = by_label[word, columns[label]] if label in columns else 0
        # The draws do not attach punctuation, so the derivation's own posterior stands for it.
        posterior = words.arc_posterior(words.index, heads)
        return Trees(
            words.numbers(heads),
            labels,
            self.calibration.of_heads(head_evidence(words, heads, options, probabilities)),
            self.calibration.of_labels(label_evidence(words, heads, label_probability)),
            np.where(heads == words.heads, words.head_posterior, posterior),
        ).split(words)
