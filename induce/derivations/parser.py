"""Sentences to drafts: cut them to fit the chart, analyse the pieces, and join what comes back."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from induce.corpus.sentence import Sentence
from induce.derivations.assembly import assemble, assemble_votes
from induce.derivations.choice import Decoding
from induce.derivations.decode import SAMPLES, analyse, weigh
from induce.derivations.evidence import known_tree
from induce.derivations.leaves import Leaves
from induce.derivations.pieces import Analysis, ChartParse, Outcome, Piece
from induce.heads import SCHEMES
from induce.hypotheses.grammar_space import GrammarSpace
from induce.hypotheses.sizes import cuts
from induce.hypotheses.vocabulary import Reading
from induce.maths import Cells, chart_weights
from induce.runtime import jax_setup
from induce.settings import CHART_LIMIT, Settings

FRAGMENT_ROOT = -15.0
"""The log weight of a fragment whose category could not be a sentence's."""


class ChartParser:
    """Parses with the grammar alone, whose cells have the probabilities `means`."""

    def __init__(self, space: GrammarSpace, means: Cells, settings: Settings) -> None:
        jax_setup.apply()
        self._space, self._seed, self._scheme = space, settings.seed, SCHEMES[settings.heads]
        self.weights = chart_weights(space.structure, {n: np.log(own) for n, own in means.items()})
        self._leaves = Leaves(space, self.weights.leaves)

    def __call__(
        self,
        sentences: Sequence[Sentence],
        k_best: int = 1,
        samples: int = SAMPLES,
        viterbi: bool = False,
        keep_heads: bool = False,
    ) -> list[ChartParse]:
        decoding = replace(self._decoding(samples), k_best=k_best, viterbi=viterbi)
        readings = list(map(self._space.tagset.read, sentences))
        pieces: list[list[Piece]] = []
        for sentence, reading in zip(sentences, readings, strict=True):
            whole = self._piece(sentence, reading, keep_heads)
            pieces.append([whole.cut(*span) for span in pairwise(cuts(reading.gaps, CHART_LIMIT))])
        outcomes = _analyse(decoding, pieces)

        lenient = self.weights._replace(root=np.maximum(self.weights.root, FRAGMENT_ROOT))
        fragments = [
            [
                piece.cut(*span)
                for piece, outcome in zip(own, found, strict=True)
                for span in outcome.fragments
            ]
            for own, found in zip(pieces, outcomes, strict=True)
        ]
        rescued = _analyse(replace(decoding, weights=lenient, k_best=1), fragments)
        return [
            self._finish(*own, samples)
            for own in zip(sentences, readings, outcomes, rescued, strict=True)
        ]

    def log_weights(self, sentences: Iterable[Sentence], longest: int) -> list[tuple[float, int]]:
        """With their lengths, of the derivable sentences of at most `longest` words."""
        read = ((sentence, self._space.tagset.read(sentence)) for sentence in sentences)
        pieces = [self._piece(*pair) for pair in read if 0 < len(pair[1].words) <= longest]
        totals = zip(weigh(self._decoding(SAMPLES), pieces), pieces, strict=True)
        return [(total, len(piece.gaps)) for total, piece in totals if total > -np.inf]

    def _decoding(self, samples: int) -> Decoding:
        # One draw from each equal slice of (0, 1) makes the shares steadier than chance would.
        rng, shape = np.random.default_rng(self._seed), (samples, CHART_LIMIT, 2)
        slices = rng.permuted(np.broadcast_to(np.arange(samples)[:, None, None], shape), axis=0)
        uniforms = ((slices + rng.random(shape)) / samples).astype(np.float32)
        return Decoding(self._space, self.weights, self._scheme, uniforms)

    def _piece(self, sentence: Sentence, reading: Reading, keep_heads: bool = False) -> Piece:
        tagset = self._space.tagset
        has_features = any(features != "_" for features in sentence.features or ())
        classes = np.array(tagset.classes(sentence, reading))
        given = keep_heads and reading.words and (sentence.heads or sentence.partial_heads)
        tree = known_tree(sentence, tagset, reading, self._scheme) if given else None
        return Piece(
            self._leaves(reading, has_features), np.array(reading.gaps, int), classes, tree
        )

    def _finish(
        self,
        sentence: Sentence,
        reading: Reading,
        outcomes: list[Outcome],
        rescued: list[Outcome],
        samples: int,
    ) -> ChartParse:
        space, leaves, fragments = self._space, self._leaves, iter(rescued)
        parts: list[Analysis] = []
        for outcome in outcomes:
            parts += outcome.analyses[:1] or [
                next(fragments).analyses[0] for _ in outcome.fragments
            ]
        total = outcomes[0].log_total if len(outcomes) == 1 and outcomes[0].analyses else None
        others = [] if total is None else [[own] for own in outcomes[0].analyses[1:]]
        first, *rest = (
            assemble(space, self._scheme, sentence, reading, own, total) for own in (parts, *others)
        )
        tagged = zip(reading.positions, reading.terminals, reading.words, strict=True)
        parse = replace(
            first,
            unseen_words=tuple(at for at, t, word in tagged if (t.tag, word) not in leaves.words),
            unseen_tags=tuple(
                at for at in reading.positions if sentence.tags[at] not in leaves.tags
            ),
            alternatives=tuple(rest),
        )
        return ChartParse(parse, assemble_votes(parse.heads, reading.positions, parts, samples))


def _analyse(decoding: Decoding, pieces: list[list[Piece]]) -> list[list[Outcome]]:
    outcomes = iter(analyse(decoding, [piece for own in pieces for piece in own]))
    return [[next(outcomes) for _ in own] for own in pieces]
