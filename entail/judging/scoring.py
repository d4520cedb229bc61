"""Score two phrases in both directions, and explain the score."""

from __future__ import annotations

import logging
import math
import re
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from jaxtyping import Float

from entail.arguments.from_grammar import load_grammar
from entail.judging.along_derivation import analyse_both, compose_along
from entail.judging.composer import Composer, chosen_model
from entail.judging.judgement import Judgement
from entail.measures import MEASURES
from entail.pairs.lookup import UnknownWords, check_lengths, find_pair, likeliest_shape, suggestions
from entail.phrases import Pair
from entail.settings import Settings
from entail.space import Space
from induce.system.errors import InputError

if TYPE_CHECKING:
    from induce.grammar import Grammar

log = logging.getLogger("entail")

_CONTEXTS_SHOWN = 8
_DOWNWARD = frozenset([
    "not", "n't", "cannot", "never", "no", "none", "nobody", "nothing", "nowhere", "neither", "nor",
    "without", "few", "hardly", "rarely", "seldom", "all", "every", "each", "any", "everyone",
    "everybody", "everything", "only",
])  # fmt: skip


class _Side(NamedTuple):
    vector: Float[np.ndarray, " dim"]
    words: tuple[int, ...]


def score(
    space: Space,
    first: str,
    second: str,
    settings: Settings | None = None,
    *,
    shape: str | None = None,
    grammar: Grammar | Path | str | None = None,
) -> Judgement:
    """How far `first` entails `second`, and the reverse.

    Without a `grammar`, both have one to three words, of the given `shape` or the likeliest one.
    With a grammar they are parsed, and composed along their derivations.
    """
    settings, warnings = settings or Settings(), []

    def warn(message: str) -> None:
        warnings.append(message)
        log.warning("%s", message)

    texts = [" ".join(re.sub(r"(?i)(?<=\w)n['’]t\b", " n't", t).split()) for t in (first, second)]
    texts = [" ".join(filter(None, (w.strip('.,;:!?"') for w in text.split()))) for text in texts]
    words = [word.partition("/")[0] for text in texts for word in text.lower().split()]
    if found := sorted(_DOWNWARD.intersection(words)):
        warn(
            f"The score takes no account of {', '.join(map(repr, found))}: it drops negation and "
            "quantifiers, and the inclusion hypothesis holds only in upward-monotone contexts. "
            "`entail judge` follows them, and gives a verdict."
        )
    composer, derivations = Composer(space, settings), []
    if grammar is None:
        shape, sides = _fixed(composer, texts, shape)
    elif shape is not None:
        raise InputError("With --grammar, the derivations give the shape. Drop --shape.")
    else:
        parser = load_grammar(grammar) if isinstance(grammar, Path | str) else grammar
        sides = []
        for text, analysis in zip(texts, analyse_both(space, parser, *texts), strict=True):
            if not analysis.complete:
                warn(f"The grammar has no full derivation of '{text}', so fragments were joined.")
            rows = tuple(row for row in analysis.rows if row is not None)
            sides.append(_Side(compose_along(composer, analysis), rows))
            derivations.append(analysis.derivation)
        shape = analysis.shape

    model = chosen_model(settings, shape)
    for text, side in zip(texts, sides, strict=True):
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


def _fixed(composer: Composer, texts: list[str], shape: str | None) -> tuple[str, list[_Side]]:
    space = composer.space
    first, second = (" ".join(_content(space, text.split())) for text in texts)
    check_lengths(first, second, shape)
    shape = shape or likeliest_shape(space, first, second)
    try:
        phrases = find_pair(space, Pair(first, second, True), shape)
    except UnknownWords as unknown:
        raise InputError(
            f"The space lacks the {unknown} (reading the phrases as {shape})."
            f"{suggestions(space, f'{first} {second}'.split())} Try a commoner word, name the "
            "--shape, or build a space from more text."
        ) from None
    model = chosen_model(composer.settings, shape)
    vectors = composer.phrases(phrases, (model,))[model]
    return shape, [_Side(v, phrase.words) for v, phrase in zip(vectors, phrases, strict=True)]


def _content(space: Space, words: list[str]) -> list[str]:
    """Without determiners and particles, or the auxiliary that carries one, as in "does not"."""
    tags = [next(iter(space.tag_counts(word).most_common(1)), ("",))[0] for word in words]
    return [
        word
        for word, tag, after in zip(words, tags, [*tags, ""][1:], strict=True)
        if tag not in ("DET", "PART") and (tag, after) != ("AUX", "PART")
    ]


def _heaviest(composer: Composer, weights: Float[np.ndarray, " dim"]) -> tuple[str, ...]:
    """The names of the dimensions with most weight. A matrix's cell has two."""
    order = np.argsort(-weights, kind="stable")[: 4 * _CONTEXTS_SHOWN]
    side = composer.size if len(weights) == composer.size else math.isqrt(len(weights))
    names = []
    for cell in order[weights[order] > 0].tolist():
        dimensions = [cell] if side == len(weights) else divmod(cell, side)
        names.append("+".join(composer.names[d] for d in dimensions))
    return tuple(dict.fromkeys(names))[:_CONTEXTS_SHOWN]
