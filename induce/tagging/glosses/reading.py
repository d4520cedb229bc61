"""Split a gloss into its lexical words and its abbreviations, whatever its conventions."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from induce.corpus.orthography import composed
from induce.tagging.glosses.tables import abbreviation, abbreviations, table

MAX_CHARACTERS = 200
"""How much of a gloss is read."""
_TOKEN = re.compile(r"([^\w$]*(?:_[^\w$]*)*)(\$?)([^\W_](?:[^\W_]|['\u0300-\u036f])*)")
_PIECE = re.compile(r"\d+|[A-Z][a-z]+|[A-Z]+(?![a-z])|[^\W\dA-Z]+")
_DESCRIPTION = re.compile(r"^[<\[{][a-z ._-]+[>\]}]$|[ ._-](marker|particle)$")
"""A gloss that describes its word, as `<place name>` and `past tense marker` do."""
_NUMBER = re.compile(r"\d+([.,:]\d+)+")
_NO_MEANING = re.compile(r"(?<![^\W_])(?:[Øø]|0(?=[-_=])|k\.o(?=[. ])|sp\.? ?of)(?![^\W_])")
"""A zero morpheme, or the "kind of" before the name of a plant or animal."""
_AFTER_PERSON = {
    **{"S": "SG", "P": "PL", "D": "DU", "IN": "INCL", "E": "EXCL", "I": "INCL"},
    **{"PI": "PL INCL", "PE": "PL EXCL", "DI": "DU INCL", "DE": "DU EXCL"},
    **{"MS": "M SG", "FS": "F SG", "MP": "M PL", "FP": "F PL", "SM": "SG M", "SF": "SG F"},
    "Л": "",
}
"""What some letters mean straight after a person, as in `3s` and `1PE`."""
_FUSING = ("number", "gender", "role", "possessive", "person")
"""The kinds of abbreviation that are written with no separator, as in `3MSG` and `A1SG`."""


class Gloss(NamedTuple):
    stem: str
    """The lexical words in lower case, with spaces between them; empty if there are none."""
    abbreviations: tuple[str, ...]
    """The abbreviations in order, in their usual spellings: `3sg.Past` has `3`, `SG` and `PST`."""


class GlossToken(NamedTuple):
    """A lexical word as it was typed, or one abbreviation in its usual spelling."""

    text: str
    is_lexical: bool
    separator: str
    """The marks between it and the token before."""


def read_gloss(gloss: str) -> Gloss:
    """Split a word's gloss: `big.dog-ERG.pl` has the stem `big dog`, and `ERG` and `PL`."""
    tokens = tokenise(gloss)
    return Gloss(
        " ".join(token.text.lower() for token in tokens if token.is_lexical),
        tuple(token.text for token in tokens if not token.is_lexical),
    )


def tokenise(gloss: str) -> list[GlossToken]:
    """Split a gloss into its lexical words and abbreviations, in order."""
    gloss = composed(gloss[:MAX_CHARACTERS])
    if _NUMBER.fullmatch(gloss):
        return [GlossToken(re.sub(r"\D", "", gloss), True, "")]
    runs = _TOKEN.findall(_NO_MEANING.sub("", gloss))
    if _DESCRIPTION.search(gloss):
        terms = [text for _, _, text in runs if len(text) > 3 and text.upper() in abbreviations()]
        runs = [(".", "$", text) for text in terms] or runs
    tokens: list[GlossToken] = []
    for separator, dollar, text in runs:
        names = _abbreviations_in(text.upper() if dollar else text)
        if text in ("IN", "in") and tokens and tokens[-1].text in ("1", "PL", "DU", "NSG"):
            names = ("INCL",) if separator == "." else names
        if not names and text.isdigit() and len(text) < 3 and len(runs) > 1:
            names = ("NC",)  # A noun class, as in 7-thing.
        if names:
            tokens.append(GlossToken(names[0], False, separator))
            tokens.extend(GlossToken(name, False, "") for name in names[1:])
        else:
            tokens.append(GlossToken(text.rstrip("0123456789") or text, True, separator))
    if tokens and tokens[0].text == "I":
        # "I" is a noun class before a morpheme that is lexical, and otherwise the pronoun.
        is_class = any(token.is_lexical and "-" in token.separator for token in tokens)
        tokens[0] = GlossToken("I", not is_class, "")
    return tokens


def typeset_runs(gloss: str) -> list[tuple[str, bool]]:
    """Cut a gloss into runs, and say of each whether it is set in small capitals."""
    is_class = GlossToken("I", False, "") in tokenise(gloss)
    runs: list[tuple[str, bool]] = []
    for text in filter(None, re.split(r"((?:[^\W_]|['\u0300-\u036f])+)", composed(gloss))):
        # A long word in lower case, such as "future", is more often a translation.
        may_be = not text.islower() or len(text) < 5 or not text.isalpha()
        is_small = is_class if text == "I" else may_be and bool(_abbreviations_in(text))
        is_small &= text.lower() != text.upper()
        if runs and not (is_small or runs[-1][1]):
            text = runs.pop()[0] + text
        runs.append((text, is_small))
    return runs


@cache
def _ordinary_words() -> frozenset[str]:
    return frozenset(table("abbreviations")["words"].split())


@lru_cache(1 << 16)
def _abbreviations_in(text: str) -> tuple[str, ...]:
    """The abbreviations that a run of letters and digits spells, or none if it is a word."""
    known, upper = abbreviations(), text.upper()
    if text in _ordinary_words() or upper == "OK":
        return ()
    if upper in known:
        return (known[upper].name,)
    if text.isdigit():
        return ()
    if text[1:].islower() and not any(map(str.isdigit, text)):
        return _unfused(upper) if upper.endswith(("SG", "PL")) else ()
    pieces = [piece.upper() for piece in _PIECE.findall(text)] if text.isascii() else []
    pieces = pieces or re.findall(r"\d+|\D+", upper)
    is_marked = text.isupper() and len(text) > 1
    if not (is_marked or pieces[0] in known) or (pieces[0].isdigit() and len(pieces[0]) > 2):
        return ()
    if upper in ("1ST", "2ND", "3RD", "4TH") or text.rstrip("0123456789") in _ordinary_words():
        return ()
    names: list[str] = []
    for index, piece in enumerate(pieces):
        if piece.isdigit():
            # In DEM2 and CL7 the digit only tells two morphemes apart; in SG2 it is a person.
            follows = abbreviation(names[-1]).kind if names else "person"
            if follows in _FUSING and names[-1:] != ["NC"]:
                names.extend(digit for digit in piece if digit in known)
        elif index and pieces[index - 1].isdigit() and piece in _AFTER_PERSON:
            names.extend(_AFTER_PERSON[piece].split())
        else:
            names.extend(_unfused(piece) or [abbreviation(piece).name])
    return tuple(names)


def _unfused(text: str) -> tuple[str, ...]:
    """Split `MSG` or `PLPOSS` into two known abbreviations, of which one is a number."""
    known = abbreviations()
    if text in known:
        return ()
    for cut in range(1, len(text)):
        first, second = known.get(text[:cut]), known.get(text[cut:])
        if first and second and "number" in (first.kind, second.kind):
            return first.name, second.name
    return ()
