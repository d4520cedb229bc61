"""p(universal tag given gloss): the tables and the lexicon give a prior, which weights adjust."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from jaxtyping import Float

from induce.corpus.orthography import is_mark
from induce.corpus.tagsets import UNIVERSAL
from induce.tagging.glosses.lexicon import FITTED, LANGUAGES, Lexicon, Weights, odds
from induce.tagging.glosses.reading import Token, read_gloss, tokenise
from induce.tagging.glosses.tables import Tags, abbreviation, by_tag, normalised, table


def _tags(text: str) -> Tags:
    return normalised(by_tag(odds(text)))


MARGINAL = _tags(
    "NOUN 21 VERB 17 PUNCT 15 PRON 10 ADP 6 ADV 6 AUX 5 PART 4 DET 4 ADJ 3 PROPN 2.5 CCONJ 2.5 "
    "SCONJ 2 NUM 1 INTJ 1 X 0.5 SYM 0.05"
)
"""p(tag) in a small treebank."""
_MARK, _SYMBOL = _tags("PUNCT 99 SYM 1"), _tags("SYM 5 PUNCT 2 X 2 NOUN 1")
_UNKNOWN = _tags("X 30 NOUN 22 VERB 14 PART 10 INTJ 8 ADV 6 PROPN 5 PUNCT 5")
_NAME, _EXCLAIMED = _tags("PROPN 95 NOUN 4 ADJ 1"), _tags("INTJ 1")
_OPEN = by_tag(odds("NOUN 1 PROPN 1 ADJ 0.9 VERB 0.6 X 1 other 0.15"))
"""How far a capital makes a name of a word with each tag."""
_CONVERTED = _tags("NOUN 40 VERB 35 ADJ 10 ADV 10 ADP 2 PART 3")
"""The tags of the words whose class is not that of their gloss."""
_CONVERSION, _DOUBT, _RANK = 0.05, 0.02, 5.0


class Evidence(NamedTuple):
    prior: Tags
    features: list[str]


class GlossModel(NamedTuple):
    lexicon: Lexicon
    weights: Weights

    def evidence(self, gloss: str, language: str) -> Evidence:
        tokens = tokenise(gloss)
        names = tuple(token.text for token in tokens if not token.is_lexical)
        if not tokens:
            return Evidence(_doubted(_wordless(gloss.strip())), [])
        if len(names) == len(tokens):
            return Evidence(_alone(names), ["alone", *(f"alone {name}" for name in names)])
        alternatives = _alternatives(tokens)
        tags = sum(self._lexical(words, language) for words in alternatives) / len(alternatives)
        if gloss.endswith("!"):
            tags = (tags + _EXCLAIMED) / 2
        kinds = tuple(sorted({abbreviation(name).kind for name in names}))
        likelihood, kept, derived = _affixes(kinds)
        tags = kept * normalised(_doubted(tags + _CONVERSION * _CONVERTED) * likelihood) + derived
        stem = " ".join(alternatives[0]).lower()
        return Evidence(tags, ["stem", f"stem {stem}", *(f"affix {kind}" for kind in kinds)])

    def _lexical(self, words: list[str], language: str) -> Tags:
        lower = [word.lower() for word in words]
        tags = self.lexicon.phrase(lower, language)
        if not words[0][0].isupper() or words[0] in ("I", "OK"):
            return tags
        is_known = self.lexicon.knows(lower[0], language)
        if language == "de" and is_known:
            return tags
        named = tags * _OPEN * 0.75 if is_known else tags * 0.97
        return tags - named + named.sum() * _NAME

    def log_probabilities(
        self, glosses: Sequence[str], language: str
    ) -> Float[np.ndarray, "gloss tag"]:
        priors, scores = np.empty((2, len(glosses), len(UNIVERSAL)))
        for row, gloss in enumerate(glosses):
            priors[row], features = self.evidence(gloss, language)
            scores[row] = self.weights.total(features)
        scores += np.log(priors)
        return scores - np.logaddexp.reduce(scores, 1, keepdims=True)


def _doubted(tags: Tags) -> Tags:
    return normalised(tags + _DOUBT * MARGINAL)


def _wordless(gloss: str) -> Tags:
    """The tags of a gloss with no letter or digit. `???` and `***` mark a word not understood."""
    if gloss in ("", "_"):
        return MARGINAL
    if set(gloss) <= set("?*-=") and gloss.count("?") + 2 * gloss.count("*") > 1:
        return _UNKNOWN
    return _MARK if is_mark(gloss) else _SYMBOL


def _alternatives(tokens: list[Token]) -> list[list[str]]:
    """The lexical words of each reading of `do; make`, without remarks in brackets or clitics."""
    readings: list[list[str]] = [[]]
    for text, is_lexical, separator in tokens:
        if readings[0] and not set(separator).isdisjoint("([="):
            break
        if readings[-1] and not set(separator).isdisjoint("/,;"):
            readings.append([])
        if is_lexical:
            readings[-1].append(text)
    return [words for words in readings if words]


@lru_cache(1 << 14)
def _alone(names: tuple[str, ...]) -> Tags:
    rows = [table("abbreviations")["kinds"][abbreviation(name).kind] for name in names]
    votes = [_RANK ** row["rank"] * normalised(by_tag(row["alone"])) for row in rows]
    return _doubted(normalised(np.sum(votes, 0)))


@lru_cache(1 << 14)
def _affixes(kinds: tuple[str, ...]) -> tuple[Tags, float, Tags]:
    """The likelihood of some affixes, the share of words that keep their class, and the rest."""
    known = table("abbreviations")
    likelihood, kept, derived = np.ones(len(UNIVERSAL)), 1.0, np.zeros(len(UNIVERSAL))
    for name in sorted({known["kinds"][kind]["affix"] for kind in kinds}):
        row = known["affixes"][name]
        if share := row.get("share"):
            kept, derived = (
                kept * (1 - share),
                derived * (1 - share) + share * normalised(by_tag(row)),
            )
        else:
            likelihood *= by_tag(row)
    return likelihood, kept, derived


@cache
def shipped_model() -> GlossModel:
    return GlossModel(Lexicon(Weights.load(FITTED / "lexicon.npz")), Weights.of({}))


def gloss_language(glosses: Iterable[str]) -> str:
    """Guess the language of a text's glosses, as one of `LANGUAGES`. English wins a tie."""
    lexicon = shipped_model().lexicon
    words = {word for gloss in set(glosses) for word in read_gloss(gloss).stem.split()}
    known = Counter(
        {language: sum(lexicon.knows(word, language) for word in words) for language in LANGUAGES}
    )
    return known.most_common(1)[0][0]


def gloss_log_probabilities(
    glosses: Sequence[str], language: str = "en"
) -> Float[np.ndarray, "gloss tag"]:
    """Return log p(universal tag given gloss), with the tags in the order of `UNIVERSAL`.

    `_` gives the marginal over words. A word is looked up in `language` first, which
    `gloss_language` can guess, and then in the other gloss languages.
    """
    return shipped_model().log_probabilities(glosses, language)
