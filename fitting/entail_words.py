"""Fit entail/weights/words.json: p(one word entails another), from the default space alone.

The labels are WordNet's. Only development words take part, about a third of all, so that any pair
of test words is new to the weights. benchmarks/entail_words.py scores them on such pairs.

    python fitting/entail_words.py
"""

import numpy as np
import numpyro
import numpyro.distributions as dist
from entail_posterior import laplace, marginals, write_weights
from entail_word_pairs import word_pairs
from jaxtyping import Array, Bool, Float

from entail import default_space
from entail.lexical.evidence import SOURCES, CorpusEvidence
from entail.lexical.model import word_class
from entail.lexical.wordnet import wordnet

PRIOR_SCALE = 0.2
"""The prior's standard deviation for the weight of a standardised feature."""
IMPORTANCE = {"unrelated": 2, "sibling": 2, "reverse": 0.5, "random": 0.3, "associate": 0.3}
"""How much each kind of negative counts, chosen on the development split of the hard tasks."""


def model(
    features: Float[Array, "pair feature"],
    importance: Float[Array, " pair"],
    entails: Bool[Array, " pair"],
) -> None:
    """Bayesian logistic regression with weighted pairs. The first feature is the constant."""
    scales = np.r_[5.0, np.full(features.shape[1] - 1, PRIOR_SCALE)]
    weights = numpyro.sample("weights", dist.Normal(0, scales).to_event(1))
    with numpyro.plate("pairs", len(features)), numpyro.handlers.scale(scale=importance):
        numpyro.sample("entails", dist.Bernoulli(logits=features @ weights), obs=entails)


def fitted(
    columns: dict[str, np.ndarray], importance: np.ndarray, entails: np.ndarray
) -> dict[str, list[float]]:
    """Fit on standardised features, and return the weights for features in their raw units."""
    raw = np.column_stack([np.ones(len(entails)), *columns.values()])
    spread = np.where(raw.std(axis=0) > 1e-6, raw.std(axis=0), np.inf)
    standardise = np.diag(1 / spread)
    standardise[0] = np.r_[1, -raw.mean(axis=0)[1:] / spread[1:]]
    mean, covariance = laplace(model, raw @ standardise, importance / importance.mean(), entails)
    names = ["intercept", *columns]
    return marginals(names, standardise @ mean, standardise @ covariance @ standardise.T)


def main() -> None:
    space = default_space()
    pairs = word_pairs(space, wordnet(), "dev")
    rows = np.array([[space.rows.get((word, p.tag), -1) for word in p[:2]] for p in pairs])
    columns = CorpusEvidence(space).columns(*rows.T)
    entails = np.array([pair.kind == "hypernym" for pair in pairs])
    # WordNet is mostly rare words, and people mostly ask about common ones.
    counts = np.append(space.frequencies, 1)[rows].min(axis=1)
    importance = np.clip(np.log(counts) - 1.5, 0.3, 3)
    importance *= [IMPORTANCE.get(pair.kind, 1) for pair in pairs]
    sets = {}
    for name in ("nouns", "verbs"):
        chosen = np.array([word_class(pair.tag) == name for pair in pairs])
        print(f"{name}: {chosen.sum():,} pairs, of which {entails[chosen].sum():,} entail")
        for last, source in enumerate(SOURCES, 1):
            used = {key: columns[key][chosen] for key in columns if key.startswith(SOURCES[:last])}
            sets[f"{name}, up to {source}"] = fitted(used, importance[chosen], entails[chosen])
    write_weights("words", sets)


if __name__ == "__main__":
    main()
