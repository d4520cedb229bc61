"""Pairs of words labelled by WordNet, for fitting: hypernyms, and each kind of near miss."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from entail import Space
from entail.lexical.wordnet import WordNet
from entail.lexical.wordnet_files import HAS_PART, HAS_SUBSTANCE, MEMBER_OF, PART_OF, SUBSTANCE_OF
from entail.pairs.tasks import split_of

MOST_STEPS = 6
PER_WORD = 3
"""The most pairs of one kind that have the same first word."""
MOST_REUSE = 40
"""The most positive pairs that share a hypernym, so that "person" does not decide the weights."""
UNKNOWN_SHARE = 0.05
"""The share of WordNet's words outside the space that take part, to teach the unknown word."""


class Labelled(NamedTuple):
    first: str
    second: str
    tag: str
    kind: str
    """How the words are related. Only `hypernym` entails."""


def word_pairs(space: Space, wordnet: WordNet, split: str) -> list[Labelled]:
    """Draw labelled pairs whose words are both in `split`, which is `dev` or `test`."""
    random = np.random.default_rng(0)
    return [
        pair for tag in ("NOUN", "VERB") for pair in _of_tag(space, wordnet, split, tag, random)
    ]


def _of_tag(
    space: Space, wordnet: WordNet, split: str, tag: str, random: np.random.Generator
) -> Iterator[Labelled]:
    listed = [w for w in sorted(wordnet.uses[tag[0].lower()]) if w.isalpha() and len(w) > 2]
    words = [
        word
        for word in listed
        if split_of(word) == split
        and ((word, tag) in space.rows or random.random() < UNKNOWN_SHARE)
    ]
    allowed = set(words)

    def some(choices: list[str], count: int = PER_WORD) -> list[str]:
        return random.permutation([word for word in choices if word in allowed])[:count].tolist()

    def above(synset: Any) -> list[Any]:
        return [
            hypernym for hypernym, steps in wordnet.above(synset).items() if steps <= MOST_STEPS
        ]

    def parts(synset: Any) -> list[Any]:
        return synset.linked(PART_OF, MEMBER_OF, SUBSTANCE_OF, HAS_PART, HAS_SUBSTANCE)

    positives, reuse = [], dict.fromkeys(words, 0)
    for word in some(words, len(words)):
        for broad in some(wordnet.reached(word, tag, above)):
            reuse[broad] += 1
            if reuse[broad] <= MOST_REUSE:
                positives.append((word, broad))
    yield from (Labelled(*pair, tag, "hypernym") for pair in positives)

    misses = [(broad, word, "reverse") for word, broad in positives]
    broads = some([broad for _, broad in positives], len(positives))
    misses += [
        (word, broad, "unrelated") for (word, _), broad in zip(positives, broads, strict=True)
    ]
    rows = np.array([space.rows[word, tag] for word in words if (word, tag) in space.rows])
    vectors = space.embedding[rows].astype(np.float32)
    for word in sorted({word for pair in positives for word in pair}):
        misses += [(word, other, "sibling") for other in some(wordnet.siblings(word, tag), 2)]
        misses += [(word, other, "antonym") for other in some(wordnet.antonyms(word, tag))]
        misses += [(word, other, "part") for other in some(wordnet.reached(word, tag, parts))]
        misses.append((word, words[random.integers(len(words))], "random"))
        if (word, tag) in space.rows:
            near = np.argsort(-(vectors @ space.embedding[space.rows[word, tag]]))[1:20]
            misses.append((word, space.lemmas[rows[random.choice(near)]], "associate"))
    for first, second, kind in misses:
        chances = wordnet.relations((first, tag), (second, tag))
        if first != second and chances["synonym"] + chances["hypernym"] < 0.01:
            yield Labelled(first, second, tag, kind)
