"""The arc model: it reads the grammar's drafts, and gives labelled trees with their confidences."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

import numpy as np
from jaxtyping import Float, Int

from induce.ccg.derivation import Parse
from induce.corpus.relations import NO_RELATION
from induce.derivations.pieces import ChartParse
from induce.trees.calibration import Calibration, head_features
from induce.trees.labels import Labeller, arcs_of
from induce.trees.pairs import Shares, between, candidates, in_grammar
from induce.trees.spanning import best_projective, best_tree
from induce.trees.table import HashedWeights, Options
from induce.trees.words import Words

_MARK_WEIGHT = 0.01
"""Punctuation follows the words' tree, and hardly shapes it."""
_BARRED = -2000.0


def softmax(
    scores: Float[np.ndarray, "word option"], axis: int
) -> Float[np.ndarray, "word option"]:
    """SciPy has this too, but importing it takes longer than parsing a sentence."""
    odds = np.exp(scores - scores.max(axis, keepdims=True))
    return odds / odds.sum(axis, keepdims=True)


def options_of(
    words: Words, head_final: bool | np.ndarray
) -> tuple[Options, Float[np.ndarray, "word option"]]:
    """Each word's candidate heads, and a score of -inf for the places that are unused."""
    heads, columns = candidates(words), words.in_tree(words.heads)
    unused, heads = np.where(heads < 0, -np.inf, 0), np.where(heads < 0, words.size, heads)
    arcs = (
        between(words, columns, heads) | in_grammar(words, heads) | {"order": np.array(head_final)}
    )
    return Options(heads, columns, arcs), unused.astype(np.float32)


def choose_trees(
    words: Words,
    heads: Int[np.ndarray, "word option"],
    probabilities: Float[np.ndarray, "word option"],
    given: Int[np.ndarray, " word"] | None = None,
) -> Int[np.ndarray, " word"]:
    """The trees with the most arcs right in expectation. Only `given` arcs may cross others."""
    gains = probabilities * np.where(words.is_mark, _MARK_WEIGHT, 1)[:, None]
    numbers, chosen = words.numbers(heads.T).T, np.empty(words.size, int)
    kept = (
        np.full(words.size, -1) if given is None else np.where(given < 0, -1, words.numbers(given))
    )
    order = np.argsort(words.lengths, kind="stable").tolist()
    for _, group in groupby(order, lambda at: int(2.5 * np.log2(words.lengths[at] + 4))):
        members = list(group)
        lengths = words.lengths[members]
        sentence, place = np.nonzero(np.arange(lengths.max()) < lengths[:, None])
        word = words.starts[members][sentence] + place
        scores = np.zeros((len(lengths), lengths.max(), lengths.max() + 1), np.float32)
        scores[sentence, :, place + 1] = _BARRED * words.is_mark[word, None]
        np.add.at(scores, (sentence[:, None], place[:, None], numbers[word]), gains[word])
        trees = best_projective(scores, lengths)
        for at in np.unique(sentence[kept[word] >= 0]).tolist():
            own, known = (
                scores[at, : lengths[at], : lengths[at] + 1].astype(float),
                kept[word[sentence == at]],
            )
            own[np.flatnonzero(known >= 0), known[known >= 0]] = -_BARRED * lengths[at]
            trees[at] = best_tree(own)
        chosen[word] = np.concatenate(trees)
    chosen = np.where(kept == 0, 0, chosen)  # the user may give a sentence several roots
    return np.where(chosen == 0, words.size, words.first + chosen - 1)


@dataclass(frozen=True)
class ArcModel:
    arcs: HashedWeights
    labeller: Labeller
    calibration: Calibration
    overrules: bool = True
    """Whether its trees replace the derivations'. If not, it only labels and weighs them."""
    head_final: bool = False
    """Whether the grammar puts most of a verb's dependents before it."""

    def __call__(
        self,
        drafts: Sequence[ChartParse],
        universal: Callable[[str], str],
        keep_heads: bool = False,
        keep_derivations: bool = False,
    ) -> list[Parse]:
        words = Words(drafts, universal)
        options, unused = options_of(words, self.head_final)
        probabilities = softmax(self.arcs.scores(options) + unused, 1)
        given = words.places([d.parse.sentence.given_heads for d in drafts]) if keep_heads else None
        heads = words.heads
        if given is not None or (self.overrules and not keep_derivations):
            heads = choose_trees(words, options.heads, probabilities, given)
        parses = self._read(drafts, words, heads, options, probabilities, given)
        if others := [
            ChartParse(own, draft.votes) for draft in drafts for own in draft.parse.alternatives
        ]:
            # Each is weighed against the first analysis, and keeps its derivation's tree.
            firsts = Words([draft for draft in drafts for _ in draft.parse.alternatives], universal)
            options, unused = options_of(firsts, self.head_final)
            probabilities, words = (
                softmax(self.arcs.scores(options) + unused, 1),
                Words(others, universal),
            )
            read = iter(self._read(others, words, words.heads, options, probabilities, None))
            parses = [
                replace(own, alternatives=tuple(next(read) for _ in own.alternatives))
                for own in parses
            ]
        return parses

    def _read(
        self,
        drafts: Sequence[ChartParse],
        words: Words,
        heads: Int[np.ndarray, " word"],
        options: Options,
        probabilities: Float[np.ndarray, "word option"],
        given: Int[np.ndarray, " word"] | None,
    ) -> list[Parse]:
        posterior = Shares(words, words.votes)(words.index, heads)
        probability = (probabilities * (options.heads == heads[:, None])).sum(1)
        confidence = self.calibration.of_heads(head_features(probability, posterior, words.is_mark))
        by_label = softmax(self.labeller.scores(arcs_of(words, heads, self.head_final)), 1)
        labels = np.array(self.labeller.labels, object)[by_label.argmax(1)]
        label_confidence = self.calibration.of_labels(by_label.max(1))
        if given is not None:
            # What an earlier parse proposed is kept too, but only what a person gave is certain.
            kept = [label for draft in drafts for label in draft.parse.sentence.given_relations]
            known = {label: number for number, label in enumerate(self.labeller.labels)}
            chances = np.zeros(words.size)
            for word, label in enumerate(kept):
                labels[word] = label = labels[word] if label == NO_RELATION else label
                chances[word] = by_label[word, known[label]] if label in known else 0
            label_confidence = self.calibration.of_labels(chances)
            for draft, start in zip(drafts, words.starts.tolist(), strict=True):
                confidence[[start + word for word in draft.parse.given_heads]] = 1
                label_confidence[[start + word for word in draft.parse.given_relations]] = 1
        # The derivation's own share stands for punctuation, which the draws do not attach.
        drafted = np.concatenate([draft.parse.head_posterior for draft in drafts])
        columns = {
            "heads": words.numbers(heads),
            "head_confidence": confidence,
            "head_posterior": np.where(heads == words.heads, drafted, posterior),
            "relations": labels,
            "relation_confidence": confidence * label_confidence,
        }
        lists = {name: own.tolist() for name, own in columns.items()}
        parses = []
        for draft, start, length in zip(
            drafts, words.starts.tolist(), words.lengths.tolist(), strict=True
        ):
            own: dict[str, Any] = {
                name: tuple(values[start : start + length]) for name, values in lists.items()
            }
            parses.append(replace(draft.parse, **own))
        return parses
