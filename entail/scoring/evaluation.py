"""Score labelled pairs with every model and measure, beside word frequency alone."""

import logging
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np

from entail.lexical.evidence import CorpusEvidence
from entail.lexical.model import missing_evidence, role_by_role
from entail.measures import MEASURES
from entail.pairs.lookup import UnknownWords, find_pair, shapes_of
from entail.phrases import Pair
from entail.scoring.composer import Composer
from entail.scoring.operators import Operators, phrase_words
from entail.scoring.results import Results
from entail.settings import Settings
from entail.space import Space
from entail.text.language import Language
from induce.system.errors import InputError

log = logging.getLogger("entail")


Pairs = Iterable[Pair] | Mapping[str, Iterable[Pair]]


def evaluate(
    space: Space,
    pairs: Pairs,
    settings: Settings | None = None,
    *,
    development: Pairs = (),
    language: Path | str | None = None,
) -> Results:
    """Score `pairs`. Named groups of them, as from `hard_task`, are also scored each apart.

    A pair goes to `Results.skipped` if the space lacks one of its words, or if it has a negation
    or a quantifier; `language` is a file that lists those, in place of the one that the space has.
    `Results.best` is picked on `development`, less the pairs that are also in `pairs`.
    """
    composer = Composer(space, settings or Settings())
    operators = Operators(space, None if language is None else Language.load(language))
    results = _scored(composer, operators, pairs)
    if warning := missing_evidence(CorpusEvidence(space)):
        log.warning("%s", warning)
    others = _distinct(development)
    return _with_development(results, composer, operators, others) if others else results


def _with_development(
    results: Results, composer: Composer, operators: Operators, pairs: list[Pair]
) -> Results:
    space = composer.space

    def key(pair: Pair) -> frozenset[tuple[int, ...]]:
        """Identify a pair, so that its reverse and their inflections have the same key."""
        return frozenset(side.words for side in find_pair(space, pair, str(pair.shape)))

    try:
        development = _scored(composer, operators, pairs)
        scored = set(map(key, results.pairs))
        unseen = [pair for pair in development.pairs if key(pair) not in scored]
        if len(unseen) < len(development.pairs):
            _check_labels(unseen, " Those that are also scored do not count. Give other pairs.")
            development = _scored(composer, operators, unseen)
    except InputError as error:
        raise InputError(f"Of the development pairs: {error}") from None
    if development.scores.keys() != results.scores.keys():
        raise InputError(
            f"The development pairs have the shape {development.pairs[0].shape}, and the others "
            f"{results.pairs[0].shape}. Give both the same shape."
        )
    return replace(results, development=development)


def _distinct(pairs: Pairs) -> list[Pair]:
    """List the pairs. One that is in several named groups is listed once."""
    if isinstance(pairs, Mapping):
        return list(dict.fromkeys(pair for group in pairs.values() for pair in group))
    return list(pairs)


def _scored(composer: Composer, operators: Operators, pairs: Pairs) -> Results:
    space, settings = composer.space, composer.settings
    groups = {kind: list(pairs[kind]) for kind in pairs} if isinstance(pairs, Mapping) else {}
    pairs = _distinct(groups or pairs)
    _check_labels(pairs, "")
    kept: list[Pair] = []
    skipped, phrases, places = [], [], {}
    shapes = shapes_of(space, pairs)
    for pair, shape in zip(pairs, shapes, strict=True):
        one, other = (operators.first_in(phrase_words(text)) for text in pair[:2])
        if one or other:
            skipped.append((pair, f"negation or quantifier '{one or other}'"))
            continue
        try:
            phrases.append(find_pair(space, pair, shape))
            places[pair] = len(kept)
            kept.append(pair._replace(shape=shape))
        except UnknownWords as unknown:
            skipped.append((pair, str(unknown)))
    if skipped:
        _check_labels(
            kept,
            f" {len(skipped):,} of {len(pairs):,} were left out for words that the space lacks or "
            f"that only `entail judge` follows, such as the {skipped[0][1]}. Check the shape, or "
            "build a space from more text.",
        )
    model, models = composer.chosen_model(shapes[0]), composer.models(shapes[0])
    table = np.empty((len(kept), len(models), len(MEASURES)), np.float32)
    for shape in sorted({first.shape for first, _ in phrases}):
        rows = [row for row, (first, _) in enumerate(phrases) if first.shape == shape]
        table[rows] = composer.scores([phrases[row] for row in rows], models)
    scores = {
        (name, measure): table[:, row, column]
        for row, name in enumerate(models)
        for column, measure in enumerate(MEASURES)
    }
    logs = np.array([[space.log_frequency(side.words) for side in sides] for sides in phrases])
    frequency = logs[:, 1] - logs[:, 0]
    words = np.array([[side.words for side in sides] for sides in phrases])
    distinct, index = np.unique(words, return_inverse=True)
    word_entropies = space.entropies(distinct, settings.contexts)[index.reshape(words.shape)]
    entropy = word_entropies.sum(axis=2) @ [-1, 1]
    used = replace(settings, dimensions=composer.size)
    kinds = {kind: [places[p] for p in group if p in places] for kind, group in groups.items()}
    default, combined = (model, settings.measure), role_by_role(CorpusEvidence(space), phrases)
    lemmas = [frozenset(space.lemmas[word] for word in pair.flat) for pair in words]
    return Results(
        kept, skipped, scores, frequency, entropy, default, used, combined, kinds, lemmas
    )


def _check_labels(pairs: list[Pair], cause: str) -> None:
    if not pairs:
        raise InputError(f"There are no pairs to score.{cause}")
    if len({bool(pair.entails) for pair in pairs}) == 1:
        raise InputError(
            f"Every pair is labelled {bool(pairs[0].entails)}, and AUC needs both labels."
            + (cause or " Add pairs with the other label, such as the reversed ones.")
        )
