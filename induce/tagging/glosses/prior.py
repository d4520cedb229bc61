"""The prior p(tag given gloss): what its lexical words and its abbreviations say, combined."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from induce.corpus.orthography import is_mark
from induce.corpus.tagsets import UNIVERSAL
from induce.tagging.glosses.lexicon import GlossLexicon, is_cyrillic, written
from induce.tagging.glosses.reading import GlossToken, tokenise
from induce.tagging.glosses.tables import (
    Tags,
    abbreviation,
    by_tag,
    distribution,
    normalised,
    odds,
    table,
)

MARGINAL = distribution(
    "NOUN 21 VERB 17 PUNCT 15 PRON 10 ADP 6 ADV 6 AUX 5 PART 4 DET 4 ADJ 3 PROPN 2.5 CCONJ 2.5 "
    "SCONJ 2 NUM 1 INTJ 1 X 0.5 SYM 0.05"
)
"""p(tag) in a small treebank."""
_MARK, _SYMBOL = distribution("PUNCT 99 SYM 1"), distribution("SYM 5 PUNCT 2 X 2 NOUN 1")
_NOT_UNDERSTOOD = distribution("X 30 NOUN 22 VERB 14 PART 10 INTJ 8 ADV 6 PROPN 5 PUNCT 5")
_NAME, _EXCLAIMED = distribution("PROPN 95 NOUN 4 ADJ 1"), distribution("INTJ 1")
_GERMAN_CAPITAL = distribution("NOUN 3 PROPN 1")
_NAMED = by_tag(odds("NOUN 0.8 PROPN 1 ADJ 0.7 VERB 0.45 other 0.1"))
"""The share of a known word's uses, tag by tag, that a capital turns into a name."""
_CONVERTED = 0.04 * distribution("NOUN 40 VERB 35 ADJ 10 ADV 10 ADP 2 PART 3")
"""The words whose class is not that of their gloss."""
_QUALITIES = 0.2 * distribution("VERB 45 NOUN 35 ADV 20")
"""Many languages have few adjectives, and name qualities with other words."""
_DOUBT = 0.015 * MARGINAL
_RANK = 5.0
"""How many times the vote of an abbreviation outweighs one of the rank below."""


class GlossEvidence(NamedTuple):
    prior: Tags
    features: list[str]
    """The names of the fitted weights that adjust the prior."""


def evidence(gloss: str, lexicon: GlossLexicon, language: str) -> GlossEvidence:
    """Weigh the lexical part of a gloss by its affixes; without one, its abbreviations vote."""
    tokens = tokenise(gloss)
    if not tokens:
        return GlossEvidence(_wordless(gloss.strip()), [])
    names = tuple(token.text for token in tokens if not token.is_lexical)
    readings = _readings(tokens)
    if not readings:
        # A word in capitals that is no abbreviation may be lexical: HOUSE-PL, or BE.LOC.
        unknown = [name.lower() for name in names if abbreviation(name).kind == "unknown"]
        words = [word for word in unknown if lexicon.knows(word, language)]
        words = [word for word in words if len(word) > 3 or word in written(language)]
        if not words:
            return GlossEvidence(_alone(names), [f"alone {name}" for name in names])
        readings = [words]
    tags = np.add.reduce([_lexical(words, lexicon, language) for words in readings]) / len(readings)
    if gloss.endswith("!"):
        tags = (tags + _EXCLAIMED) / 2
    kinds = tuple(sorted({abbreviation(name).kind for name in names}))
    likelihood, kept, derived = _affixes(kinds)
    tags = tags + _CONVERTED + tags[UNIVERSAL.index("ADJ")] * _QUALITIES + _DOUBT
    tags = kept * normalised(tags * likelihood) + derived
    stem = " ".join(readings[0]).lower()
    features = [f"affix {kind}" for kind in kinds]
    if stem not in written(language):  # A few treebanks would teach only their own conventions.
        shape = "known" if lexicon.knows(stem, language) else "phrase" if " " in stem else "unknown"
        features += [shape, f"stem {stem}"]
    return GlossEvidence(tags, features)


def _wordless(gloss: str) -> Tags:
    """The tags of a gloss with no letter or digit. `???` and `***` mark a word not understood."""
    if gloss in ("", "_"):
        return MARGINAL
    if set(gloss) <= set("?*-=") and ("*" in gloss or gloss.count("?") > 1):
        return normalised(_NOT_UNDERSTOOD + _DOUBT)
    return normalised((_MARK if is_mark(gloss) else _SYMBOL) + _DOUBT)


def _readings(tokens: list[GlossToken]) -> list[list[str]]:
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


def _lexical(words: list[str], lexicon: GlossLexicon, language: str) -> Tags:
    """The tags of one reading. A capital suggests a name, or in German a noun."""
    tags = lexicon.phrase([word.lower() for word in words], language)
    first = words[0]
    if not first[0].isupper() or first in ("I", "OK"):
        return tags
    is_known = lexicon.knows(first.lower(), "ru" if is_cyrillic(first) else language)
    if language == "de":
        return (tags + _GERMAN_CAPITAL) / 2 if is_known else _GERMAN_CAPITAL
    named = tags * (_NAMED if is_known else 0.97)
    return tags - named + named.sum() * _NAME


@lru_cache(1 << 14)
def _alone(names: tuple[str, ...]) -> Tags:
    """The tags of a gloss that has only abbreviations, each of which votes by its rank."""
    rows = [table("abbreviations")["kinds"][abbreviation(name).kind] for name in names]
    votes = [_RANK ** row["rank"] * distribution(row["alone"]) for row in rows]
    return normalised(normalised(np.sum(votes, 0)) + _DOUBT)


@lru_cache(1 << 14)
def _affixes(kinds: tuple[str, ...]) -> tuple[Tags, float, Tags]:
    """The likelihood of some affixes, the share of words that keep their class, and the rest."""
    known = table("abbreviations")
    likelihood, kept, derived = np.ones(len(UNIVERSAL)), 1.0, np.zeros(len(UNIVERSAL))
    for name in sorted({known["kinds"][kind]["affix"] for kind in kinds}):
        text = known["affixes"][name]
        if share := odds(text).get("share"):
            kept, derived = kept * (1 - share), derived * (1 - share) + share * distribution(text)
        else:
            likelihood *= distribution(text)
    return likelihood, kept, derived
