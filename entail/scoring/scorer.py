"""Score two phrases in both directions, and explain the score."""

from __future__ import annotations

import logging
import math
from pathlib import Path
from typing import NamedTuple

import numpy as np
from jaxtyping import Float

import induce
from entail.arguments.from_grammar import load_grammar
from entail.measures import MEASURES
from entail.pairs.lookup import (
    UnknownWords,
    check_lengths,
    find_pair,
    likeliest_shape,
    spelling_hint,
)
from entail.phrases import Pair
from entail.scoring.along_derivation import analyse_both, compose_along
from entail.scoring.composer import Composer
from entail.scoring.judgement import Judgement
from entail.scoring.operators import Operators, phrase_words
from entail.settings import Settings
from entail.space import Space
from entail.text.language import Language
from induce.system.errors import InputError

log = logging.getLogger("entail")

_CONTEXTS_SHOWN = 8


class _Side(NamedTuple):
    """One of the two phrases: its vector, and its words' rows in the space."""

    vector: Float[np.ndarray, " dim"]
    words: tuple[int, ...]


def score(
    space: Space,
    first: str,
    second: str,
    settings: Settings | None = None,
    *,
    shape: str | None = None,
    grammar: induce.Grammar | Path | str | None = None,
    language: Path | str | None = None,
) -> Judgement:
    """Score how far `first` entails `second`, and the reverse.

    Without a `grammar`, both have one to three words, of the given `shape` or the likeliest one.
    With a grammar they are parsed, and composed along their derivations. Negation and quantifiers
    are refused; `language` is a file that lists them, in place of the one that the space has.
    """
    settings, warnings = settings or Settings(), []

    def warn(message: str) -> None:
        warnings.append(message)
        log.warning("%s", message)

    operators = Operators(space, None if language is None else Language.load(language))
    phrases = [phrase_words(text) for text in (first, second)]
    for words in phrases:
        operators.require_none(words)
    texts = list(map(" ".join, phrases))
    composer, derivations = Composer(space, settings), []
    if grammar is None:
        one, other = (" ".join(operators.without_articles(words)) for words in phrases)
        shape, sides = _fixed(composer, one, other, shape)
    elif shape is not None:
        raise InputError("With --grammar, the derivations give the shape. Drop --shape.")
    else:
        parser, sides = load_grammar(grammar), []
        for text, analysis in zip(texts, analyse_both(space, parser, *texts), strict=True):
            operators.require_composable(text.split(), analysis.tags)
            if not analysis.complete:
                warn(f"The grammar has no full derivation of '{text}', so fragments were joined.")
            rows = tuple(row for row in analysis.rows if row is not None)
            sides.append(_Side(compose_along(composer, analysis), rows))
            derivations.append(analysis.derivation)
        shape = analysis.shape

    model = composer.chosen_model(shape)
    for text, side in zip(texts, sides, strict=True):
        if not side.vector.any() and model in ("add", "word"):
            raise InputError(
                f"No context of '{text}' has any weight under {settings.weighting}, so there is "
                "nothing to compare. Try --weighting log, or build a space from more text."
            )
        if not side.vector.any():
            warn(f"Under {model}, '{text}' has a zero vector, so it scores 0. Try --model add.")
    u, v = (side.vector for side in sides)
    forward, backward = MEASURES[settings.measure](np.stack([u, v]), np.stack([v, u])).tolist()
    logs = [space.log_frequency(side.words) / len(side.words) for side in sides]
    readings = [" ".join(f"{space.lemmas[w]}/{space.tags[w]}" for w in s.words) for s in sides]
    return Judgement(
        first,
        second,
        forward,
        backward,
        model,
        settings.measure,
        (readings[0], readings[1]),
        math.exp(logs[1] - logs[0]),
        _heaviest(composer, np.where(u <= v, u, 0)),
        _heaviest(composer, u - v),
        tuple(derivations),
        tuple(warnings),
    )


def _fixed(
    composer: Composer, first: str, second: str, shape: str | None
) -> tuple[str, list[_Side]]:
    space = composer.space
    check_lengths(first, second, shape)
    shape = shape or likeliest_shape(space, first, second)
    try:
        phrases = find_pair(space, Pair(first, second, True), shape)
    except UnknownWords as unknown:
        raise InputError(
            f"The space lacks the {unknown} (reading the phrases as {shape})."
            f"{spelling_hint(space, f'{first} {second}'.split())} Try a commoner word, name the "
            "--shape, or build a space from more text."
        ) from None
    model = composer.chosen_model(shape)
    vectors = composer.phrases(phrases, (model,))[model]
    return shape, [_Side(v, phrase.words) for v, phrase in zip(vectors, phrases, strict=True)]


def _heaviest(composer: Composer, weights: Float[np.ndarray, " dim"]) -> tuple[str, ...]:
    """Name the dimensions with most weight. A matrix's cell is named by its row and column."""
    order = np.argsort(-weights, kind="stable")[: 4 * _CONTEXTS_SHOWN]
    side = composer.size if len(weights) == composer.size else math.isqrt(len(weights))
    names = []
    for cell in order[weights[order] > 0].tolist():
        dimensions = [cell] if side == len(weights) else divmod(cell, side)
        names.append("+".join(composer.names[d] for d in dimensions))
    return tuple(dict.fromkeys(names))[:_CONTEXTS_SHOWN]
