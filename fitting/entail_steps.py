"""The model of entail/weights/steps.json: how likely each change is to keep or reverse the truth.

The priors are natural logic's rules, and labelled pairs move them. entail_verdicts.py fits it.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import numpyro
import numpyro.distributions as dist
from jaxtyping import Array, Bool, Float, Int

from entail.logic.comparing import CORPUS_ODDS, Compared
from entail.logic.weighing import OUTCOMES, verdict_probabilities

MISLABELLED = 0.03
"""The share of labels that are taken to be noise, so that no single pair can overrule logic."""
MISSED = np.array([0.15, 0.05, -0.2])
"""How much of `neutral` goes to the other verdicts, for reasons that no step shows. Without it, the
fit would explain a free paraphrase by trusting unsafe steps."""
# SICK's labels often break logic: many pairs such as "an animal eats / a lemur eats" are marked as
# entailments. So what logic decides is a RULE, which thousands of pairs can barely move.
RULE, FIRM, LOOSE = 0.04, 0.2, 1.0
NEVER, NOTHING = (-6.0, FIRM), (0.0, RULE)
_ROLES = ("agent", "patient", "oblique", "clause", "predicate")
_MODIFIERS = ("noun as modifier", "verb as modifier", "adjective as modifier")
_PLACES = (*_ROLES, "adverb", "particle", "inside a phrase", *_MODIFIERS)
_CLASSES = ("noun", "verb", "adjective", "adverb", "particle", "other class")
_SUPPORTS = ("light verb", "pronoun", "repeated", "same stem", "similarity", "for a dropped word")
# For each feature, the mean and scale of its weight for keeping the truth, then for reversing it.
PRIORS: dict[str, tuple[tuple[float, float], tuple[float, float]]] = {
    "any pair": ((4, FIRM), NEVER),
    "downward": (NOTHING, (-6, RULE)),
    "beside a negation": ((0, FIRM), (0, FIRM)),
    "of an indefinite subject": (NOTHING, (-1, LOOSE)),
    "to a denied opposite": ((3, FIRM), NEVER),
    "from a denied opposite": ((-2, FIRM), NEVER),
    "from a denied opposite, by prefix": ((1, LOOSE), NEVER),
    "unknown word kept": ((2.5, RULE), NEVER),
    "unlisted function word": ((-1, RULE), NEVER),
    "hedge": ((-2.5, RULE), NEVER),
    "opener": ((-1.5, FIRM), NEVER),
    "hedge: almost": ((-4, RULE), (0, LOOSE)),
    "exception": ((-4, RULE), (1, FIRM)),
    "standard": ((0, LOOSE), NEVER),
    "pronoun resolved": ((2.5, LOOSE), NEVER),
    "a number as a noun": ((-4, RULE), (0, LOOSE)),
    "embedding: settles its clause": ((3.5, FIRM), NEVER),
    "embedding: leaves its clause open": ((-3.5, FIRM), NEVER),
    "embedding: unknown": ((-1, FIRM), (-3, FIRM)),
    "embedding: changed": ((-1.5, FIRM), NEVER),
    "only: dropped": ((3, FIRM), NEVER),
    "only: added": ((-2.5, FIRM), NEVER),
    **{f"{kind}: weaker": ((3, FIRM), NEVER) for kind in ("modal", "frequency", "connective")},
    **{f"{kind}: stronger": ((-3.5, FIRM), NEVER) for kind in ("frequency", "connective")},
    "modal: alike": ((1.5, LOOSE), NEVER),
    "modal: stronger or other": ((-2.5, FIRM), NEVER),
    "tense: past and present": ((-1.5, RULE), NEVER),
    "tense: future": ((-2.5, FIRM), NEVER),
    "tense: future, and none": ((0, LOOSE), NEVER),
    "aspect: finished": ((-1, FIRM), NEVER),
    "degree: opposite": ((-4, RULE), (2, FIRM)),
    "degree: from a superlative": ((0, LOOSE), NEVER),
    "degree: other": ((-2, FIRM), NEVER),
    "order: reversed in time": ((-4, RULE), (3, FIRM)),
    "order: reversed": ((-3, FIRM), (-3, FIRM)),
    "order: on one side": ((-2, FIRM), NEVER),
    "negation in a downward context": (NOTHING, (-7, FIRM)),
    "negation gained": ((-3, FIRM), (3, LOOSE)),
    "negation of a phrase": (NOTHING, (0, LOOSE)),
    "negation lost": ((-4, RULE), (-2, RULE)),
    "negation moved": ((-2, FIRM), (-2, FIRM)),
    "negation of others": ((-4, RULE), (-2, RULE)),
    "negation widened": ((-2, RULE), NEVER),
    "quantifier: weaker": ((3, FIRM), NEVER),
    "quantifier: weaker, if exact": ((2.5, FIRM), NEVER),
    "quantifier: exclusive": ((-4, RULE), (3, FIRM)),
    "quantifier: exclusive, if exact": ((-4, RULE), (1.5, FIRM)),
    "quantifier: a smaller number": ((-1, FIRM), (-1, LOOSE)),
    "quantifier: a larger number": ((-4, RULE), (-1, LOOSE)),
    "quantifier: plural": ((1, LOOSE), NEVER),
    "quantifier: a number": ((-1.5, FIRM), NEVER),
    "quantifier: stronger or other": ((-3, RULE), (-4, LOOSE)),
    "marker: alike": ((2, LOOSE), NEVER),
    "marker: opposite": ((-2, FIRM), (1, FIRM)),
    "marker: other": ((-0.5, RULE), (-4, LOOSE)),
    "marker: one side": ((1, LOOSE), NEVER),
    "dropped": ((4, FIRM), NEVER),
    "dropped: before the subject": ((-1, LOOSE), NOTHING),
    "dropped: of a generic": ((-2, LOOSE), NOTHING),
    "dropped: of a phrasal verb": ((-2, LOOSE), NOTHING),
    "role: of a portion": ((2.5, FIRM), NEVER),
    "role: of a dropped word": ((-2, FIRM), NEVER),
    "negation raised or lowered": ((-1, LOOSE), NEVER),
    "quantifier: from a part to the whole": ((-2, FIRM), NEVER),
    "dropped: rare modifier": ((-1.5, FIRM), NOTHING),
    "dropped: like a hedge": ((-4, FIRM), NOTHING),
    "dropped: under an unknown word": ((-2, FIRM), NOTHING),
    "dropped: head of kept words": ((-1, LOOSE), NOTHING),
    **{f"dropped: {place}": ((0, FIRM), NOTHING) for place in _PLACES},
    "added": ((-2.5, RULE), NEVER),
    **{
        f"added: {place}": ((0, LOOSE if place == "particle" else FIRM), NOTHING)
        for place in _PLACES
    },
    **{f"added: {name}": ((1, LOOSE), NOTHING) for name in _SUPPORTS},
    "WordNet: implies the added word": ((2, LOOSE), NOTHING),
    "role: exchanged": ((-2, RULE), NEVER),
    "role: recast": ((1, LOOSE), NEVER),
    "role: turned": ((0, LOOSE), NEVER),
    **{f"role: new {role}": ((-1, RULE), NEVER) for role in ("agent", "patient", "modifier")},
    "role: new oblique": ((0, LOOSE), NEVER),
    "role: of a symmetric word": ((2, LOOSE), NEVER),
    "role: the same words between": ((2.5, LOOSE), NEVER),
    "role: from another sentence": ((-3, FIRM), NEVER),
    "role: understood": ((1, LOOSE), NOTHING),
    "role: taken from another": ((-1, FIRM), NOTHING),
    "role: words in the same order": ((1, LOOSE), NOTHING),
    "role: words as far apart": ((1, LOOSE), NOTHING),
    **{f"replaced: {kind}": ((0, RULE), (-4, RULE)) for kind in _CLASSES},
    CORPUS_ODDS: ((0.7, RULE), NOTHING),
    "similarity": ((0, FIRM), (0, FIRM)),
    "same stem": ((1, FIRM), NOTHING),
    "unknown word replaced": ((0, FIRM), NOTHING),
    "replaced by a top word": ((7, FIRM), NOTHING),
    "replaced by a light verb": ((0, LOOSE), NOTHING),
    "replaced: a name by a name": ((-2, FIRM), NOTHING),
    "replaced: a pronoun": ((0, LOOSE), NOTHING),
    "exclusive": ((-2, FIRM), (0, LOOSE)),
    "exclusive, of one thing": ((-2, FIRM), (5, LOOSE)),
    "WordNet: antonym, as attribute": ((-2, FIRM), (2, LOOSE)),
    "WordNet: antonym, as adverb": ((-2, FIRM), (4, LOOSE)),
    "particle: alike": ((4, LOOSE), NOTHING),
    "particle: opposite": ((0, LOOSE), (5, LOOSE)),
    "WordNet: has both words": ((-1, RULE), NOTHING),
    "WordNet: synonym": ((6, LOOSE), NOTHING),
    "WordNet: hypernym": ((6, LOOSE), NOTHING),
    "WordNet: hyponym": ((-2, FIRM), NOTHING),
    "WordNet: derived": ((3, LOOSE), NOTHING),
    "WordNet: beside a hypernym": ((1, LOOSE), NOTHING),
    "WordNet: region": ((7, LOOSE), NOTHING),
    "WordNet: sibling": ((-0.5, FIRM), NOTHING),
    "WordNet: antonym": ((-3, LOOSE), (1, FIRM)),
    "WordNet: antonym, as predicate": ((-2, FIRM), (5.5, RULE)),
}
NAMES = [f"{outcome}, {name}" for name in PRIORS for outcome in OUTCOMES]


class Changes(NamedTuple):
    """The changes of all pairs, in every direction, as one table."""

    features: Float[np.ndarray, "change feature"]
    routes: Int[np.ndarray, " change"]
    """The route of each change: three times its pair's number, plus that of its direction."""


def model(
    changes: Changes, allowed: Bool[Array, "pair verdict"], counts: Float[Array, " pair"]
) -> None:
    mean, scale = np.array(list(PRIORS.values())).reshape(-1, 2).T
    weights = numpyro.sample("weights", dist.Normal(mean, scale).to_event(1))
    probabilities = predicted(weights, changes, len(counts))
    probabilities += probabilities[:, 2:] * MISSED
    noisy = (1 - MISLABELLED) * probabilities + MISLABELLED / allowed.shape[1]
    numpyro.factor("labels", (counts * jnp.log((noisy * allowed).sum(axis=1))).sum())


def predicted(weights: Array, changes: Changes, pairs: int) -> Float[Array, "pair verdict"]:
    def totals(values: Array) -> Array:
        return jax.ops.segment_sum(values, changes.routes, 3 * pairs).reshape(pairs, 3)

    return verdict_probabilities(changes.features @ weights.reshape(-1, 2), totals, jnp)


def tabulated(compared: Sequence[Compared], fixed: Mapping[str, float] = {}) -> Changes:
    """Put the changes' features in a table. One in `fixed` has that value wherever it occurs."""
    routes = [changes for pair in compared for changes in pair.directions]
    columns = {name: column for column, name in enumerate(PRIORS)}
    features = np.zeros((sum(map(len, routes)), len(columns)))
    for row, change in zip(features, (c for route in routes for c in route), strict=True):
        for name, value in change.features.items():
            row[columns[name]] = fixed.get(name, value)
    return Changes(features, np.repeat(np.arange(len(routes)), list(map(len, routes))))
