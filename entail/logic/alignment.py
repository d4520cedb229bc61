"""Pair the content words of two sentences, by what they mean and by the roles that they have."""

import math
from dataclasses import dataclass, field

import numpy as np
from scipy.optimize import linear_sum_assignment

from entail.lexical.evidence import CorpusEvidence
from entail.lexical.wordnet import WordNet
from entail.logic.meaning import ContentWord, Meaning
from entail.phrases import CONTENT_TAGS

Partners = dict[ContentWord, ContentWord]
"""The partner of each aligned word, of either sentence."""

_SAME_WORD, _RELATED, _SAME_KIND, _SIMILAR = 5.0, 1.5, 0.3, 1.5
_SAME_ROLE, _SAME_NEIGHBOUR, _ENOUGH = 0.8, 0.8, 1.5
_RAREST = 1e-3
"""A relation between senses this unlikely has no strength left."""


@dataclass(eq=False)
class WordKnowledge:
    """What the space, and WordNet if there is one, say of two words."""

    evidence: CorpusEvidence
    wordnet: WordNet | None
    _rows: dict[tuple[str, str], int] = field(default_factory=dict)
    _strengths: dict[tuple[str, ...], dict[str, float]] = field(default_factory=dict)

    def row(self, word: ContentWord) -> int:
        """Find a word's row in the space, or -1 if the space lacks it."""
        key = word.lemma, word.tag
        if key not in self._rows:
            space = self.evidence.space
            tag = "NOUN" if word.tag == "PROPN" and word.form.islower() else word.tag
            tags = (tag, "NOUN") if word.kind == "noun" else (tag,)
            rows = (space.find(text, wanted) for wanted in tags for text in (word.lemma, word.form))
            self._rows[key] = next((row for row in rows if row is not None), -1)
        return self._rows[key]

    def is_unknown(self, word: ContentWord) -> bool:
        if self.row(word) >= 0 or word.tag not in (*CONTENT_TAGS, "X"):
            return False
        forms = self.evidence.space.forms
        return not (word.form.lower() in forms or word.lemma in forms or self.in_wordnet(word))

    def in_wordnet(self, word: ContentWord) -> bool:
        return bool(self.wordnet and self.wordnet.senses(word.lemma, word.tag))

    def similarity(self, one: ContentWord, other: ContentWord) -> float:
        return float(self.evidence.similarity(self.row(one), self.row(other)))

    def relations(self, one: ContentWord, other: ContentWord) -> dict[str, float]:
        """Find WordNet's relations, with strengths from 0, for the rarest senses, to 1."""
        key = (*self._entry(one, other), *self._entry(other, one))
        if key not in self._strengths:
            both_content = one.tag in CONTENT_TAGS and other.tag in CONTENT_TAGS
            wordnet = self.wordnet if both_content else None
            chances = wordnet.relations(key[:2], key[2:]) if wordnet else {}
            self._strengths[key] = {
                name: min(1 - math.log(p) / math.log(_RAREST), 1)
                for name, p in chances.items()
                if p > _RAREST
            }
        return self._strengths[key]

    def _entry(self, word: ContentWord, beside: ContentWord) -> tuple[str, str]:
        """Choose the WordNet entry. Beside "open", the participle "closed" is an adjective too."""
        entry = word.form.lower(), "ADJ"
        if beside.tag == "ADJ" != word.tag and self.wordnet and self.wordnet.senses(*entry):
            return entry
        return word.lemma, word.tag


def is_same(one: ContentWord, other: ContentWord) -> bool:
    return one.lemma == other.lemma or one.form.lower() == other.form.lower()


def align(first: Meaning, second: Meaning, knowledge: WordKnowledge) -> Partners:
    """Find the best one-to-one pairing. Each round rewards neighbours that the last one paired."""
    lengths = [side.words[-1].position + 1 for side in (first, second)]

    def affinity(one: ContentWord, other: ContentWord) -> float:
        distance = abs(one.position / lengths[0] - other.position / lengths[1])
        score = (_SAME_ROLE if one.role == other.role else 0) - 0.1 * distance
        score += 0.2 if one.marker and one.marker == other.marker else 0
        if is_same(one, other):
            return score + _SAME_WORD
        strengths = [s for name, s in knowledge.relations(one, other).items() if name != "sibling"]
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
