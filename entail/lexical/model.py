"""p(one word entails another), from a corpus alone: a logistic model of `CorpusEvidence`."""

from collections.abc import Sequence
from typing import Literal

import numpy as np
from jaxtyping import Float
from scipy.special import log_expit

from entail.lexical.evidence import CorpusEvidence, Rows
from entail.phrases import Phrase
from entail.space import HOW_TO_ADD_SYNTAX
from entail.weights import posterior_means

_CHUNK = 8192


def word_class(tag: str) -> Literal["nouns", "verbs"]:
    """Name a tag's weights. Adjectives and adverbs have no hypernyms, so they take the nouns'."""
    return "verbs" if tag == "VERB" else "nouns"


def missing_evidence(evidence: CorpusEvidence) -> str | None:
    """Word a warning if the space lacks a source of evidence that the best weights use."""
    if "syntax" not in evidence.sources:
        return (
            "The space has no syntactic contexts, so words are compared by their windows alone, "
            f"and less well. {HOW_TO_ADD_SYNTAX}"
        )
    if "patterns" not in evidence.sources:
        return (
            "No hypernym pattern matched in the space's corpus, so words are compared without "
            "patterns. `entail build --language FILE` counts those of another language."
        )
    return None


def log_odds(evidence: CorpusEvidence, narrow: Rows, broad: Rows) -> Float[np.ndarray, " pair"]:
    """Compute the log odds that each word of `narrow` entails its word of `broad`."""
    pairs, place = np.unique(np.column_stack([narrow, broad]), axis=0, return_inverse=True)
    classes = np.array([*map(word_class, evidence.space.tags), "nouns"])[pairs.max(1, initial=-1)]
    odds = np.zeros(len(pairs))
    for start in range(0, len(pairs), _CHUNK):
        chunk = slice(start, start + _CHUNK)
        columns = evidence.columns(*pairs[chunk].T)
        for name in ("nouns", "verbs"):
            weights = posterior_means("words")[f"{name}, up to {evidence.sources[-1]}"]
            total = weights["intercept"] + sum(weights[key] * columns[key] for key in columns)
            odds[chunk] += np.where(classes[chunk] == name, total, 0)
    return odds[place.ravel()]


def role_by_role(
    evidence: CorpusEvidence, pairs: Sequence[tuple[Phrase, Phrase]]
) -> Float[np.ndarray, " pair"]:
    """p(each word entails the word in its role), for phrases of one length."""
    words = np.array([[side.words for side in pair] for pair in pairs])
    narrow, broad = words[:, 0], words[:, 1]
    logs = log_expit(log_odds(evidence, narrow.ravel(), broad.ravel())).reshape(narrow.shape)
    return np.exp(np.where(narrow != broad, logs, 0).sum(axis=1))
