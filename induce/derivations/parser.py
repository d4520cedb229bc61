"""The chart parser: cut sentences to fit the chart, analyse the pieces, and join the results."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice, pairwise

import numpy as np

from induce.corpus.sentence import Sentence
from induce.derivations.assembly import assemble
from induce.derivations.choice import Decoding
from induce.derivations.decode import analyse, weigh
from induce.derivations.evidence import known_tree
from induce.derivations.leaves import Leaves
from induce.derivations.pieces import SAMPLES, Analysis, ChartParse, Outcome, Piece
from induce.heads import SCHEMES
from induce.hypotheses.grammar_space import GrammarSpace
from induce.hypotheses.sizes import piece_boundaries
from induce.hypotheses.vocabulary import Reading
from induce.maths import Cells, chart_weights
from induce.runtime import jax_setup
from induce.settings import CHART_LIMIT, Settings

FRAGMENT_ROOT = -15.0
"""The log weight of a fragment whose category could not be a sentence's."""


class ChartParser:
    """Parses with the grammar alone. `means` holds the probability of each of its cells."""

    def __init__(
        self, space: GrammarSpace, means: Cells, settings: Settings, samples: int = SAMPLES
    ) -> None:
        jax_setup.apply()
        self.samples = samples
        self._space, self._seed, self.scheme = space, settings.seed, SCHEMES[settings.heads]
        logs = {name: np.log(mean) for name, mean in means.items()}
        self.weights = chart_weights(space.structure, logs)
        self._leaves = Leaves(space, self.weights.leaves)

    def __call__(
        self,
        sentences: Sequence[Sentence],
        k_best: int = 1,
        samples: int | None = None,
        viterbi: bool = False,
    ) -> list[ChartParse]:
        """Parse the sentences. Any heads that they have are evidence, so remove gold ones first."""
        samples = samples or self.samples
        decoding = replace(self._decoding(samples), k_best=k_best, viterbi=viterbi)
        readings = list(map(self._space.tagset.read, sentences))
        pieces = [
            [whole.cut(*span) for span in pairwise(piece_boundaries(reading.gaps, CHART_LIMIT))]
            for whole, reading in zip(map(self._piece, sentences, readings), readings, strict=True)
        ]
        outcomes = _analyse(decoding, pieces)

        lenient = self.weights._replace(root=np.maximum(self.weights.root, FRAGMENT_ROOT))
        fragments = list(map(_fragments, pieces, outcomes))
        rescued = _analyse(replace(decoding, weights=lenient, k_best=1), fragments)
        return list(map(partial(self._join, samples), sentences, readings, outcomes, rescued))

    def log_weights(
        self, sentences: Sequence[Sentence], longest: int = CHART_LIMIT
    ) -> list[float | None]:
        """The log weight of each sentence, or None if it has no derivation or is too long."""
        pieces = {
            index: self._piece(sentence, reading)
            for index, sentence in enumerate(sentences)
            if 0 < len((reading := self._space.tagset.read(sentence)).words) <= longest
        }
        totals = zip(pieces, weigh(self._decoding(self.samples), [*pieces.values()]), strict=True)
        finite = {index: total for index, total in totals if total > -np.inf}
        return list(map(finite.get, range(len(sentences))))

    def _decoding(self, samples: int) -> Decoding:
        # One draw from each equal slice of (0, 1) makes the shares steadier than chance would.
        rng, shape = np.random.default_rng(self._seed), (samples, CHART_LIMIT, 2)
        slices = rng.permuted(np.broadcast_to(np.arange(samples)[:, None, None], shape), axis=0)
        uniforms = ((slices + rng.random(shape)) / samples).astype(np.float32)
        return Decoding(self._space, self.weights, self.scheme, uniforms)

    def _piece(self, sentence: Sentence, reading: Reading) -> Piece:
        tagset = self._space.tagset
        has_features = any(features != "_" for features in sentence.features or ())
        has_heads = reading.words and (sentence.heads or sentence.partial_heads)
        return Piece(
            self._leaves(reading, has_features),
            np.array(reading.gaps, int),
            np.array(tagset.classes(sentence, reading)),
            known_tree(sentence, tagset, reading, self.scheme) if has_heads else None,
        )

    def _join(
        self,
        samples: int,
        sentence: Sentence,
        reading: Reading,
        outcomes: list[Outcome],
        rescued: list[Outcome],
    ) -> ChartParse:
        """Make one parse from the outcomes of a sentence's pieces, and of their fragments."""
        fragments = (outcome.analyses[0] for outcome in rescued)
        parts: list[Analysis] = []
        for outcome in outcomes:
            parts += outcome.analyses[:1] or islice(fragments, len(outcome.fragments))
        total = outcomes[0].log_total if len(outcomes) == 1 and outcomes[0].analyses else None
        runners_up = [] if total is None else outcomes[0].analyses[1:]
        positions = reading.positions
        best, *alternatives = (
            assemble(self._space, self.scheme, sentence, positions, analyses, total, samples)
            for analyses in (parts, *([analysis] for analysis in runners_up))
        )
        return best._replace(alternatives=tuple(alternatives))


def _analyse(decoding: Decoding, by_sentence: list[list[Piece]]) -> list[list[Outcome]]:
    outcomes = iter(analyse(decoding, list(chain(*by_sentence))))
    return [list(islice(outcomes, len(pieces))) for pieces in by_sentence]


def _fragments(pieces: list[Piece], outcomes: list[Outcome]) -> list[Piece]:
    pairs = zip(pieces, outcomes, strict=True)
    return [piece.cut(*span) for piece, outcome in pairs for span in outcome.fragments]
