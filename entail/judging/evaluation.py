"""Score labelled pairs with every model and measure, beside word frequency alone."""

import logging
from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from entail.judging.composer import Composer, chosen_model, models_for
from entail.judging.results import Results
from entail.lexical.evidence import CorpusEvidence
from entail.lexical.model import lacking, role_by_role
from entail.measures import MEASURES
from entail.pairs.lookup import UnknownWords, find_pair, shapes_of
from entail.phrases import Pair, Phrase
from entail.settings import Settings
from entail.space import Space
from induce.system.errors import InputError

log = logging.getLogger("entail")


def evaluate(
    space: Space,
    pairs: Iterable[Pair] | Mapping[str, Iterable[Pair]],
    settings: Settings | None = None,
) -> Results:
    """Score `pairs`. One with a word that the space lacks goes to `Results.skipped`.

    Named groups of pairs, as from `hard_task`, are scored together and also each apart.
    """
    groups = {}
    if isinstance(pairs, Mapping):
        groups = {kind: list(own) for kind, own in pairs.items()}
        pairs = list(dict.fromkeys(pair for own in groups.values() for pair in own))
    pairs, settings = list(pairs), settings or Settings()
    _check_labels(pairs, "")
    kept: list[Pair] = []
    skipped, phrases, places = [], [], {}
    shapes = shapes_of(space, pairs)
    for pair, shape in zip(pairs, shapes, strict=True):
        try:
            phrases.append(find_pair(space, pair, shape))
            places[pair] = len(kept)
            kept.append(pair._replace(shape=shape))
        except UnknownWords as unknown:
            skipped.append((pair, str(unknown)))
    if skipped:
        _check_labels(
            kept,
            f" {len(skipped):,} of {len(pairs):,} were left out for words that the space lacks, "
            f"such as the {skipped[0][1]}. Check the shape, or build a space from more text.",
        )
    model, models = chosen_model(settings, shapes[0]), models_for(shapes[0], settings.contexts)
    composer = Composer(space, settings)
    table = np.empty((len(kept), len(models), len(MEASURES)), np.float32)
    for shape in sorted({first.shape for first, _ in phrases}):
        rows = [row for row, (first, _) in enumerate(phrases) if first.shape == shape]
        table[rows] = composer.scores([phrases[row] for row in rows], models)
    scores = {
        (name, measure): table[:, row, column]
        for row, name in enumerate(models)
        for column, measure in enumerate(MEASURES)
    }
    frequency = np.array([frequency_score(space, *sides) for sides in phrases])
    words = np.array([[side.words for side in sides] for sides in phrases])
    distinct, index = np.unique(words, return_inverse=True)
    entropy = space.entropies(distinct, settings.contexts)[index.reshape(words.shape)].sum(
        axis=2
    ) @ [-1, 1]
    used = replace(settings, dimensions=composer.size)
    evidence = CorpusEvidence(space)
    if warning := lacking(evidence):
        log.warning("%s", warning)
    kinds = {kind: [places[p] for p in own if p in places] for kind, own in groups.items()}
    default, combined = (model, settings.measure), role_by_role(evidence, phrases)
    return Results(kept, skipped, scores, frequency, entropy, default, used, combined, kinds)


def frequency_score(space: Space, first: Phrase, second: Phrase) -> float:
    """Log of how many times commoner the second phrase's words are, multiplied together."""
    return space.log_frequency(second.words) - space.log_frequency(first.words)


def _check_labels(pairs: list[Pair], cause: str) -> None:
    if not pairs:
        raise InputError(f"There are no pairs to score.{cause}")
    if len({bool(pair.entails) for pair in pairs}) == 1:
        raise InputError(
            f"Every pair is labelled {bool(pairs[0].entails)}, and AUC needs both labels."
            + (cause or " Add pairs with the other label, such as the reversed ones.")
        )
