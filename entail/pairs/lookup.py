"""Look up the words of a phrase in a space, and work out its shape."""

import difflib
import re
import string
from collections import Counter
from collections.abc import Sequence

import numpy as np

from entail.phrases import ROLES, Pair, Phrase
from entail.space import Space
from induce.system.errors import InputError

_NAMES = {"NOUN": "noun", "VERB": "verb", "ADJ": "adjective"}
MAX_WORDS = 200
_MARK = re.compile(f"[{re.escape(string.punctuation)}\u2010-\u2bff\U0001f000-\U0001faff]")
_UNKNOWN_SHARE = 1e-6


class UnknownWords(InputError):
    """The space lacks a word, or lacks it in the role that the phrase needs."""


def find_pair(space: Space, pair: Pair, shape: str) -> tuple[Phrase, Phrase]:
    """Look up both phrases, or raise `UnknownWords` with the missing words as its message."""
    sides = [list(map(_tagged, text.split(), ROLES[shape])) for text in pair[:2]]
    rows = {word: space.find(*word) for side in sides for word in side}
    known = {word: row for word, row in rows.items() if row is not None}
    if len(known) < len(rows):
        missing = (word for word in rows if word not in known)
        raise UnknownWords(", ".join(f"{_NAMES[tag]} '{form}'" for form, tag in missing))
    first, second = (Phrase(shape, tuple(known[word] for word in side)) for side in sides)
    return first, second


def _tagged(token: str, role: str) -> tuple[str, str]:
    """Pair a word with its role's tag, or with the tag that is written on it, as in `grey/ADJ`."""
    word, _, tag = token.rpartition("/")
    return (word, tag) if word and tag in _NAMES else (token, role)


def check_text(text: str) -> None:
    count = len(text.split())
    if not 1 <= count <= MAX_WORDS or len(text) > 40 * MAX_WORDS:
        raise InputError(
            f"'{text[:60]}' has {count:,} words in {len(text):,} characters. Give 1 to {MAX_WORDS} "
            "words."
        )
    if (marks := len(_MARK.findall(text))) > 2 * MAX_WORDS:
        raise InputError(
            f"'{text[:60]}' has {marks:,} punctuation marks and symbols. Give at most "
            f"{2 * MAX_WORDS}."
        )


def check_lengths(first: str, second: str, shape: str | None) -> None:
    lengths = len(first.split()), len(second.split())
    if lengths[0] != lengths[1]:
        raise InputError(
            f"'{first[:60]}' and '{second[:60]}' have different shapes: {lengths[0]} and "
            f"{lengths[1]} words. Give both as sv, vo, svo, adjective-noun or single words, or "
            "use `entail judge`, which takes any two."
        )
    if shape is not None and shape not in ROLES:
        raise InputError(f"There is no shape '{shape}'. Choose from {', '.join(ROLES)}.")
    if shape is not None and len(ROLES[shape]) != lengths[0]:
        raise InputError(
            f"'{first[:60]}' has {lengths[0]} words, but the shape {shape} has "
            f"{len(ROLES[shape])}. Check the phrase, or leave the shape to be worked out."
        )
    if not 1 <= lengths[0] <= 3:
        raise InputError(
            f"'{first[:60]}' has {lengths[0]} words. A phrase of a fixed shape has one to three; "
            "`entail judge` takes longer ones."
        )


def likeliest_shape(space: Space, *texts: str) -> str:
    """For phrases of equal length, find the shape whose tags their words most often had."""

    def fit(shape: str) -> float:
        words = (word for text in texts for word in zip(text.split(), ROLES[shape], strict=True))
        return sum(np.log(tag_share(space, *word) or _UNKNOWN_SHARE) for word in words)

    return max((s for s in ROLES if len(ROLES[s]) == len(texts[0].split())), key=fit)


def shapes_of(space: Space, pairs: Sequence[Pair]) -> list[str]:
    """Find each pair's shape. Without one, phrases take the one that most of them fit best."""
    for pair in pairs:
        check_lengths(pair.first, pair.second, pair.shape)
    lengths = [len(pair.first.split()) for pair in pairs]
    if len(set(lengths)) > 1:
        odd = next(pair for pair, n in zip(pairs, lengths, strict=True) if n != lengths[0])
        raise InputError(
            f"The pairs have different shapes: '{pairs[0].first[:60]}' and '{odd.first[:60]}'. "
            "Score each shape apart."
        )
    shapes = [pair.shape or likeliest_shape(space, pair.first, pair.second) for pair in pairs]
    if lengths[0] == 1:
        return shapes
    commonest = Counter(shapes).most_common(1)[0][0]
    return [pair.shape or commonest for pair in pairs]


def spelling_hint(space: Space, words: Sequence[str]) -> str:
    """Suggest a spelling for the first of `words` that the corpus never had, if one is close."""
    unknown = next((word for word in map(str.lower, words) if word not in space.forms), None)
    close = unknown and difflib.get_close_matches(unknown[:64], space.lemmas[:20_000], 1, 0.8)
    return f" Did you mean '{close[0]}'?" if close else ""


def tag_share(space: Space, form: str, tag: str) -> float:
    """p(tag given form). Phrases are often written as lemmas, so a lemma's uses count too."""
    rows = {other: space.find(form, other) for other in _NAMES}
    counts = {other: int(space.frequencies[row]) for other, row in rows.items() if row is not None}
    return counts.get(tag, 0) / max(sum(counts.values()), 1)
