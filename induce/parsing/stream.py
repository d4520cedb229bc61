"""Sentences to parses: cut them to fit the chart, analyse the pieces, and join what comes back."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from induce.ccg.derivation import Parse
from induce.corpus.sentence import Sentence
from induce.parsing.assembly import assemble
from induce.parsing.decode import Analyser, Analysis, Outcome, Piece
from induce.parsing.leaves import Leaves
from induce.settings import CHART_LIMIT
from induce.space.sizes import cuts
from induce.space.vocabulary import Reading

WORDS_AT_ONCE = 8_000
FRAGMENT_ROOT = -15.0
"""The log weight of a fragment whose category could not be a sentence's."""


def parse_stream(
    analyser: Analyser, leaves: Leaves, sentences: Iterable[Sentence]
) -> Iterator[Parse]:
    block: list[Sentence] = []
    words = 0
    for sentence in sentences:
        block.append(sentence)
        words += len(sentence) * analyser.k_best
        if words >= WORDS_AT_ONCE:
            yield from _parse_block(analyser, leaves, block)
            block, words = [], 0
    yield from _parse_block(analyser, leaves, block)


def _parse_block(analyser: Analyser, leaves: Leaves, sentences: list[Sentence]) -> Iterator[Parse]:
    reader = analyser.space.reader
    readings = [reader.read(sentence) for sentence in sentences]
    pieces: list[list[Piece]] = []
    for sentence, reading in zip(sentences, readings, strict=True):
        has_features = any(features != "_" for features in sentence.features or ())
        universal = np.array([t.word_class or reader.universal(t.tag) for t in reading.terminals])
        whole = Piece(leaves(reading, has_features), np.array(reading.gaps, int), universal)
        pieces.append([whole.cut(*span) for span in pairwise(cuts(reading.gaps, CHART_LIMIT))])
    outcomes = _analyse(analyser, pieces)

    lenient = analyser.weights._replace(root=np.maximum(analyser.weights.root, FRAGMENT_ROOT))
    fragments = [
        [
            piece.cut(*span)
            for piece, outcome in zip(own, found, strict=True)
            for span in outcome.fragments
        ]
        for own, found in zip(pieces, outcomes, strict=True)
    ]
    rescued = _analyse(replace(analyser, weights=lenient, k_best=1), fragments)
    for sentence, reading, found, spare in zip(sentences, readings, outcomes, rescued, strict=True):
        yield _finish(analyser, leaves, sentence, reading, found, iter(spare))


def _analyse(analyser: Analyser, pieces: list[list[Piece]]) -> list[list[Outcome]]:
    outcomes = iter(analyser([piece for own in pieces for piece in own]))
    return [[next(outcomes) for _ in own] for own in pieces]


def _finish(
    analyser: Analyser,
    leaves: Leaves,
    sentence: Sentence,
    reading: Reading,
    outcomes: list[Outcome],
    fragments: Iterator[Outcome],
) -> Parse:
    space = analyser.space
    if len(outcomes) == 1 and outcomes[0].analyses:
        total, analyses, _ = outcomes[0]
        first, *others = (
            assemble(space, analyser.scheme, sentence, reading, [analysis], total)
            for analysis in analyses
        )
    else:
        parts: list[Analysis] = []
        for outcome in outcomes:
            parts += outcome.analyses[:1] or [
                next(fragments).analyses[0] for _ in outcome.fragments
            ]
        first, others = assemble(space, analyser.scheme, sentence, reading, parts, None), []
    tagged = zip(reading.positions, reading.terminals, reading.words, strict=True)
    return replace(
        first,
        unseen_words=tuple(at for at, t, word in tagged if (t.tag, word) not in leaves.words),
        unseen_tags=tuple(at for at in reading.positions if sentence.tags[at] not in leaves.tags),
        alternatives=tuple(others),
    )
