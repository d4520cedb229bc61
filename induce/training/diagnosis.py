"""What a user should know of a fit: its size, what it could not use, and its truncation."""

import logging
from dataclasses import replace
from functools import cache
from itertools import compress
from typing import Any

import numpy as np

from induce.grammar.inspection import sticks
from induce.hypotheses.build import SpaceBuilder
from induce.hypotheses.constrained_lexicon import affected_words
from induce.hypotheses.grammar_space import GrammarSpace
from induce.hypotheses.vocabulary import MAX_WORD_TYPES
from induce.inference.counting import derivable
from induce.inference.posterior import Posterior
from induce.maths import Shared
from induce.system.errors import InputError

log = logging.getLogger("induce")

LAST_STICK_LIMIT = 0.05
_SENTENCES_AT_ONCE = 5_000


def diagnose(builder: SpaceBuilder, space: GrammarSpace, posterior: Posterior) -> dict[str, Any]:
    corpus, used = builder.corpus, float(posterior.counts["word"].sum())
    costs = _constraint_costs(builder, space)
    if used < 0.5:
        raise InputError(
            "No training sentence has a derivation. Check the tags and constraints, "
            "or raise --max-length."
        )
    last = {stick.name: stick.weights[-1] for stick in sticks(space, posterior)}
    cut_off = corpus.word_counts[np.cumsum([len(w) for w in space.vocabulary.words]) - 1].sum()
    if cut_off > LAST_STICK_LIMIT * corpus.words:
        log.warning(
            "The truncation is too tight: %.0f%% of the training words fall past the %s commonest "
            "and count as unseen. Normalise numbers and names to get more from them.",
            100 * cut_off / corpus.words,
            f"{MAX_WORD_TYPES:,}",
        )
    for name in ("arguments", "tags"):
        if last.get(name, 0) > LAST_STICK_LIMIT:
            log.warning(
                "The truncation is too tight: the last stick for %s keeps %.0f%% of the mass, so "
                "more are expected than the corpus licenses. Train on more sentences.",
                name,
                100 * last[name],
            )
    families, of_inference = space.structure.families, dict(posterior.diagnostics)
    underivable = of_inference.pop("underivable")
    if underivable:
        log.info(
            "%s of %s training sentences have no derivation, and teach nothing.",
            f"{underivable:,}",
            f"{len(corpus):,}",
        )
    return of_inference | {
        "training": {
            "sentences": len(corpus),
            "sentences_without_derivation": underivable,
            "words": corpus.words,
            "words_derived": min(round(used), corpus.words),
        },
        "grammar": {"symbols": len(space.symbols), "rules": len(space.rules)},
        "concentrations": {
            name: {
                "alpha": [float(family.alpha.min()), float(family.alpha.max())],
                "gamma": [float(family.gamma.min()), float(family.gamma.max())],
            }
            for name, family in families.items()
            if isinstance(family, Shared)
        },
        "last_stick_mass": last,
        "constraints": costs,
    }


def _constraint_costs(builder: SpaceBuilder, space: GrammarSpace) -> list[dict[str, Any]]:
    """For each constraint, the sentences that it bears on, and those that lose all derivations."""
    corpus, vocabulary = builder.corpus, space.vocabulary
    rows = np.split(np.arange(len(vocabulary.entries)), np.cumsum(list(map(len, vocabulary.words))))
    touched = np.zeros((len(builder.constraints), len(vocabulary.entries)), bool)
    for mask, constraint in zip(touched, builder.constraints, strict=True):
        for owner, where in affected_words(constraint, vocabulary):
            mask[rows[owner][where]] = True
    unconstrained = cache(replace(builder, constraints=()).whole_space)
    bearing, lost = np.zeros((2, len(touched)), int)
    for first in range(0, len(corpus) if touched.any() else 0, _SENTENCES_AT_ONCE):
        block = corpus.select(range(first, min(first + _SENTENCES_AT_ONCE, len(corpus))))
        block = [tokens for tokens in block if touched[:, tokens.words].any()]
        bearing += sum(touched[:, tokens.words].any(1) for tokens in block)
        if failed := list(compress(block, ~derivable(space, block))):
            for tokens in compress(failed, derivable(unconstrained(), failed)):
                lost += touched[:, tokens.words].any(1)
    costs = []
    for constraint, met, missing in zip(
        builder.constraints, bearing.tolist(), lost.tolist(), strict=True
    ):
        verb = "fix" if constraint.fix else "forbid"
        text = " ".join([verb, constraint.kind, constraint.name, *map(str, constraint.categories)])
        costs.append({"constraint": text, "sentences": met, "sentences_lost": missing})
        if missing:
            log.warning(
                "The constraint '%s' cannot be met in %d of the %d training sentences that it "
                "bears on: they have no derivation with the constraints, and one without. Check "
                "its slashes and arguments, or allow more categories.",
                text,
                missing,
                met,
            )
    return costs
