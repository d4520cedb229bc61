"""p(universal tag given gloss): a log-linear model whose weights are departures from the prior."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from jaxtyping import Float

from induce.corpus.tagsets import UNIVERSAL
from induce.tagging.glosses.lexicon import LANGUAGES, GlossLexicon, is_cyrillic
from induce.tagging.glosses.prior import evidence
from induce.tagging.glosses.reading import read_gloss
from induce.tagging.glosses.weights import TagWeights

FITTED = Path(__file__).with_name("fitted")


class GlossModel(NamedTuple):
    lexicon: GlossLexicon
    departures: TagWeights

    @staticmethod
    def load(folder: Path) -> GlossModel:
        lexicon = GlossLexicon(TagWeights.load(folder / "lexicon.npz"))
        return GlossModel(lexicon, TagWeights.load(folder / "departures.npz"))

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.lexicon.weights.save(folder / "lexicon.npz")
        self.departures.save(folder / "departures.npz")

    def language(self, glosses: Iterable[str]) -> str:
        words = {word for gloss in set(glosses) for word in read_gloss(gloss).stem.split()}
        known = Counter(
            {name: sum(self.lexicon.knows(word, name) for word in words) for name in LANGUAGES}
        )
        known["ru"] = sum(map(is_cyrillic, words))
        return known.most_common(1)[0][0]

    def log_probabilities(
        self, glosses: Sequence[str], language: str
    ) -> Float[np.ndarray, "gloss tag"]:
        priors, scores = np.empty((2, len(glosses), len(UNIVERSAL)))
        for row, gloss in enumerate(glosses):
            priors[row], features = evidence(gloss, self.lexicon, language)
            scores[row] = self.departures.total(features)
        scores += np.log(priors)
        return scores - np.log(np.exp(scores).sum(1, keepdims=True))


@cache
def shipped_model() -> GlossModel:
    return GlossModel.load(FITTED)


def gloss_language(glosses: Iterable[str]) -> str:
    """Guess which of `LANGUAGES` a text is glossed in: the one with most of its words, or `en`."""
    written = list(glosses)
    return shipped_model().language(written) if written else "en"


def gloss_log_probabilities(
    glosses: Sequence[str], language: str = "en"
) -> Float[np.ndarray, "gloss tag"]:
    """Return log p(universal tag given gloss), with the tags in the order of `UNIVERSAL`.

    `_` gives the marginal over words. A word is looked up in `language` first, which
    `gloss_language` can guess, and then in the other gloss languages.
    """
    return shipped_model().log_probabilities(glosses, language)
