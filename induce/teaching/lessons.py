"""The user's trees as training sentences of HDP-CCG."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from induce.corpus.sentence import Sentence
from induce.heads import Scheme
from induce.maths import Tokens
from induce.space.build import Blueprint
from induce.space.grammar_space import GrammarSpace
from induce.space.sizes import ROOMY_LENGTH, cuts
from induce.teaching.evidence import Frames, KnownTree, known_tree

MAX_REPEATS, TAUGHT_SHARE = 50, 2.0
"""A tree counts as several sentences, so that together they weigh this many times the text."""
MAX_LESSON_WORDS = 30_000
"""More trees than this no longer change the grammar. The arc model still learns from them all."""


class Lesson(NamedTuple):
    """A taught sentence, or a piece of a long one."""

    number: int
    tokens: Tokens
    tree: KnownTree


@dataclass(frozen=True)
class Lessons:
    pieces: Sequence[Lesson] = ()
    repeats: int = 1

    @staticmethod
    def of(trees: Sequence[Sentence], blueprint: Blueprint, scheme: Scheme, seed: int) -> "Lessons":
        pieces, words, reader = [], 0, blueprint.reader
        for number in np.random.default_rng(seed).permutation(len(trees)).tolist():
            if words >= MAX_LESSON_WORDS:
                break
            reading = reader.read(trees[number])
            rows, words = blueprint.corpus.vocabulary.tokens(reading), words + len(reading.words)
            tree = known_tree(trees[number], reader, reading, scheme) if len(rows) else None
            for start, end in pairwise(cuts(reading.gaps, ROOMY_LENGTH)):
                assert tree
                tokens = Tokens(rows[start:end], np.array(reading.gaps[start:end]))
                pieces.append(Lesson(number, tokens, tree.cut(start, end)))
        wanted = TAUGHT_SHARE * blueprint.corpus.words / max(words, 1)
        return Lessons(pieces, int(np.clip(round(wanted), 1, MAX_REPEATS)))

    def tokens(self, space: GrammarSpace) -> list[Tokens]:
        frames = Frames(space.symbols)
        return [own.tokens._replace(evidence=frames(own.tree)) for own in self.pieces]
