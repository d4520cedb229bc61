"""Pair the content words of two texts, by what they mean and by the roles that they have."""

import numpy as np
from scipy.optimize import linear_sum_assignment

from entail.logic.knowledge import WordKnowledge
from entail.semantics.meaning import Meaning
from entail.semantics.words import ContentWord

Partners = dict[ContentWord, ContentWord]
"""The partner of each aligned word, of either text."""

_SAME_WORD, _RELATED, _SAME_KIND, _SIMILAR = 5.0, 1.5, 0.3, 1.5
_SAME_ROLE, _SAME_NEIGHBOUR, _ENOUGH = 0.8, 0.8, 1.5
_STEM = 4
_WEAK = ("sibling", "beside a hypernym")


def is_same(one: ContentWord, other: ContentWord) -> bool:
    return one.lemma == other.lemma or one.form.lower() == other.form.lower()


def same_stem(one: ContentWord, other: ContentWord) -> bool:
    return len(one.lemma) >= _STEM and one.lemma[:_STEM] == other.lemma[:_STEM]


def align(first: Meaning, second: Meaning, knowledge: WordKnowledge) -> Partners:
    """Find the best one-to-one pairing. Each round rewards neighbours that the last one paired."""
    places = {
        word: index / len(side.words)
        for side in (first, second)
        for index, word in enumerate(side.words)
    }

    def affinity(one: ContentWord, other: ContentWord) -> float:
        distance = abs(places[one] - places[other])
        score = (_SAME_ROLE if one.role == other.role else 0) - 0.1 * distance
        score += 0.2 if one.marker and one.marker == other.marker else 0
        if is_same(one, other):
            return score + _SAME_WORD
        if is_same(one.antecedent or one, other.antecedent or other):
            return score + _SAME_WORD - _SAME_ROLE / 2
        strengths = [s for name, s in knowledge.relations(one, other).items() if name not in _WEAK]
        score += _RELATED * (0.4 + max(strengths)) if strengths else 0
        score += _SAME_KIND if one.kind == other.kind else -_SAME_NEIGHBOUR
        return score + _SIMILAR * knowledge.similarity(one, other)

    if len(first.words) == len(second.words) == 1:
        return {first.words[0]: second.words[0], second.words[0]: first.words[0]}
    base = np.array([[affinity(one, other) for other in second.words] for one in first.words])
    (near_first, root_first), (near_second, root_second) = map(_neighbours, (first, second))
    paired = base >= _SAME_WORD - 1
    for _ in range(2):
        support = np.minimum(near_first @ paired @ near_second, 2)
        gain = np.maximum(
            base + _SAME_NEIGHBOUR * (support + np.outer(root_first, root_second)) - _ENOUGH, 0
        )
        paired = np.zeros_like(paired)
        paired[linear_sum_assignment(gain, maximize=True)] = True
        paired &= gain > 0
    pairs = [(first.words[i], second.words[j]) for i, j in np.argwhere(paired)]
    return dict(pairs) | {other: one for one, other in pairs}


def _neighbours(meaning: Meaning) -> tuple[np.ndarray, np.ndarray]:
    """Mark which pairs of words are linked, and which word is the root."""
    index = {word: row for row, word in enumerate(meaning.words)}
    near = np.zeros((len(index), len(index)))
    for one, other in [*meaning.links, *((w.parent, w) for w in meaning.words if w.parent)]:
        near[index[one], index[other]] = near[index[other], index[one]] = 1
    return near, np.array([word.parent is None for word in meaning.words])
