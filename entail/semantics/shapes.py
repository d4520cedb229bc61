"""Write an English sentence as one letter for each token, so that patterns can find its phrases.

n noun, N name, P pronoun, d determiner, a adjective, r adverb, s possessive, p preposition,
v verb, A auxiliary, x negation, t other particle, w subordinator or relative pronoun,
c complementiser, i conditional, & and, | or, e either, a comma for itself, and . for other marks.
"""

import re
from collections.abc import Sequence

from entail.semantics.tokens import Token
from entail.text.language import Language

PHRASE = r"[rx]?(?:[dan]|[NP]s|[nN]p)*[nNP]"
SUBJECT = re.compile(rf"i?e?{PHRASE}(?:(?:,{PHRASE})*,?[&|]{PHRASE})?r*")
SINGULAR, PLURAL = ("is", "was", "has", "does"), ("are", "were", "have", "do")
_BY_TAG = {"NOUN": "n", "PROPN": "N", "PRON": "P", "NUM": "n", "DET": "d", "ADJ": "a", "ADV": "r"}
_BY_TAG |= {"ADP": "p", "SCONJ": "w", "VERB": "v", "AUX": "A", "PUNCT": "."}
_BY_KIND = {"conjunction": "&", "disjunction": "|", "negation": "x", "question": "c"}


def shape_of(tokens: Sequence[Token], language: Language) -> str:
    following = [*(token.tag for token in tokens[1:]), ""]
    return "".join(
        _letter(token, tag, language) for token, tag in zip(tokens, following, strict=False)
    )


def _letter(token: Token, next_tag: str, language: Language) -> str:
    word = token.form.lower()
    if word in (",", ";"):
        return ","
    if word in ("either", "neither", "both") and next_tag != "NOUN":
        return "e"
    if language.has("relative_pronoun", word) and token.tag != "DET":
        return "c" if token.tag == "SCONJ" else "w"
    if language.connective(word) in ("condition", "unless", "only_if"):
        return "i"
    if word in ("'s", "'") and token.tag == "PART":
        return "s"
    if word == "to" and next_tag in ("PROPN", "DET", "PRON"):
        return "p"
    listed = (letter for kind, letter in _BY_KIND.items() if language.has(kind, word))
    return next(listed, _BY_TAG.get(token.tag, "t"))
