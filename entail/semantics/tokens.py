"""Join each quantity, modal and marker of several words into one token, before parsing."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from entail.semantics.quantity import LEAST_YEAR, Quantity, phrase_at, quantity_at
from entail.text.language import Language

_ADVERBS = ("empty", "additive", "negation", "hedge")


class Token(NamedTuple):
    form: str
    """The word, or the words, as they were typed."""
    stand_in: str
    """The English word that the tagger and the parser see in its place."""
    tag: str = ""
    """Its universal tag, where the language file or the tagger has given one."""
    features: str = "_"

    @property
    def is_gerund(self) -> bool:
        """Whether it is an English verb in -ing, as "singing" is and "sing" is not."""
        return self.tag in ("VERB", "AUX") and bool(re.search("[aeiouy].*ing$", self.form, re.I))


def joined(
    tokens: Sequence[Token], language: Language, is_verb: Callable[[str], bool]
) -> Iterator[Token]:
    words, start = [token.form.lower() for token in tokens], 0
    while start < len(words):
        token, end = _joined_at(words, start, language, is_verb)
        form = " ".join(part.form for part in tokens[start:end])
        yield token._replace(form=form) if token else tokens[start]
        start = end


def _joined_at(
    words: list[str], start: int, language: Language, is_verb: Callable[[str], bool]
) -> tuple[Token | None, int]:
    quantity, quantity_end = quantity_at(words, start, language)
    phrase, end = phrase_at(words, start, _phrases(language))
    previous = words[start - 1] if start else ""
    if quantity and quantity_end >= end and not _is_ordinary(quantity, previous, language):
        return _quantity_token(quantity, quantity_end - start), quantity_end
    token = _phrases(language).get(phrase)
    if token and token.tag == "AUX":
        # Not the "going to" of "going to town", or the "used to" of "is used to cut".
        is_passive = language.kind("tense", phrase) == "past" and language.kind("tense", previous)
        if end == len(words) or not is_verb(words[end]) or is_passive:
            return None, start + 1
    return (token, end) if token else (None, start + 1)


def _is_ordinary(quantity: Quantity, previous: str, language: Language) -> bool:
    """Whether the word does not quantify here, as in "the most famous"."""
    is_determiner = language.kind("quantifiers", previous) == "plain"
    is_determiner |= language.has("possessive_marker", previous)
    is_ambiguous = language.has("complementiser", previous) or language.has("partitive", previous)
    return is_determiner and not is_ambiguous and (quantity.kind != "count" or quantity.low == 1)


def _quantity_token(quantity: Quantity, length: int) -> Token | None:
    """Return None for a word that the parser knows as it is, such as "every" or a year."""
    if quantity.kind == "count":
        if length == 1 and quantity.low >= LEAST_YEAR:
            return None
        is_one = quantity.low - quantity.denied <= 1 and quantity.high in (1, math.inf)
        return Token("", "one" if is_one else "three", "NUM")
    if length == 1 and (quantity.is_universal or quantity.kind == "plain"):
        return None
    return Token("", "every" if quantity.text.endswith(("every", "single")) else "some", "DET")


@lru_cache(4)
def _phrases(language: Language) -> dict[str, Token]:
    """The token of each listed phrase of several words."""
    adverbs = [*chain(*language.frequency.values())]
    adverbs += (phrase for kind in _ADVERBS for phrase in language.words.get(kind, ()))
    tokens = dict.fromkeys(adverbs, Token("", "often", "ADV"))
    for phrase in chain(*language.connectives.values()):
        is_clausal = language.connective(phrase) in ("condition", "only_if", "aside")
        tokens[phrase] = Token("", "if", "SCONJ") if is_clausal else Token("", "without", "ADP")
    markers = [*chain(*chain(*language.markers.values()))]
    for phrase, token in tokens.items():  # "according to" and "in the event of" take a noun
        last = phrase.rpartition(" ")[2]
        if language.has("partitive", last) or language.has("recipient_marker", last):
            markers += [phrase] * (token.tag != "ADP")
    tokens |= dict.fromkeys(markers, Token("", "near", "ADP"))
    tokens |= dict.fromkeys(language.words.get("conjunction", ()), Token("", "and", "CCONJ"))
    for phrase in chain(*language.degree.values()):
        is_of_noun = not language.kind("degree", phrase.rpartition(" ")[2])  # "as many"
        tokens[phrase] = Token("", "more", "ADJ") if is_of_noun else Token("", "as", "ADV")
    auxiliaries = chain(*language.modals.values(), *language.tense.values())
    tokens |= dict.fromkeys(auxiliaries, Token("", "can", "AUX"))
    return {phrase: token for phrase, token in tokens.items() if " " in phrase}
