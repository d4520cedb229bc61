"""The user's trees as training sentences of HDP-CCG."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from induce.corpus.sentence import Sentence
from induce.derivations.evidence import Frames, KnownTree, known_tree
from induce.heads import Scheme
from induce.hypotheses.build import SpaceBuilder
from induce.hypotheses.grammar_space import GrammarSpace
from induce.hypotheses.sizes import TRAINING_CHART_LENGTH, piece_boundaries
from induce.maths import Tokens

MAX_REPEATS, TAUGHT_SHARE = 50, 2.0
"""A tree counts as several sentences, so that together they weigh this many times the text."""
MAX_SUPERVISED_WORDS = 30_000
"""More trees than this no longer change the grammar. The arc model still learns from them all."""


class SupervisedPiece(NamedTuple):
    """A taught sentence, or a piece of a long one."""

    number: int
    """The index of the tree that it comes from."""
    tokens: Tokens
    tree: KnownTree


@dataclass(frozen=True)
class Supervision:
    """The taught sentences, each of which counts `repeats` times in training."""

    pieces: Sequence[SupervisedPiece] = ()
    repeats: int = 1

    @staticmethod
    def of(
        trees: Sequence[Sentence], builder: SpaceBuilder, scheme: Scheme, seed: int
    ) -> "Supervision":
        pieces, words, tagset = [], 0, builder.tagset
        for number in np.random.default_rng(seed).permutation(len(trees)).tolist():
            if words >= MAX_SUPERVISED_WORDS:
                break
            reading = tagset.read(trees[number])
            rows, words = builder.corpus.vocabulary.tokens(reading), words + len(reading.words)
            tree = known_tree(trees[number], tagset, reading, scheme) if len(rows) else None
            for start, end in pairwise(piece_boundaries(reading.gaps, TRAINING_CHART_LENGTH)):
                assert tree
                tokens = Tokens(rows[start:end], np.array(reading.gaps[start:end]))
                pieces.append(SupervisedPiece(number, tokens, tree.cut(start, end)))
        wanted = TAUGHT_SHARE * builder.corpus.words / max(words, 1)
        return Supervision(pieces, int(np.clip(round(wanted), 1, MAX_REPEATS)))

    def tokens(self, space: GrammarSpace) -> list[Tokens]:
        frames = Frames(space.symbols)
        return [piece.tokens._replace(evidence=frames(piece.tree)) for piece in self.pieces]
