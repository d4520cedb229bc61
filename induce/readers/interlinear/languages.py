"""Recognise the languages that texts are most often translated into."""

import re
from collections.abc import Iterable
from itertools import islice

_LANGUAGES = {
    "en": ("eng english anglais inglés ingles", "the and of to he she it they is was you that i"),
    "es": ("spa spanish español espanol castellano", "el la los las que y de en se un una del"),
    "fr": ("fra fre french français francais", "le la les et de des il elle est un une que je"),
    "pt": ("por portuguese português portugues", "o os que e de do da não um uma ele ela em"),
    "de": ("deu ger german deutsch", "der die das und ist er sie es ein eine nicht ich den"),
    "ru": ("rus russian русский", "и в не на он она они что я с это как а"),
    "id": ("ind indonesian indonesia", "yang dan di itu ini dia saya tidak ke dengan mereka"),
}
"""Each language's code, with its other names and its commonest words."""
_CODES = {name: code for code, (names, _) in _LANGUAGES.items() for name in names.split()}
_SAMPLE = 200


def language_named(name: str) -> str:
    """Return the code of the language that `English`, `eng` or `en` names, or nothing."""
    return name.lower() if name.lower() in _LANGUAGES else _CODES.get(name.lower(), "")


def is_english(code: str) -> bool:
    return language_named(code.partition("-")[0]) == "en"


def language_of(texts: Iterable[str]) -> str:
    """Return the code of the language whose commonest words fill the texts, or nothing."""
    words = re.findall(r"\w+", " ".join(islice(filter(None, texts), _SAMPLE)).lower())

    def share(code: str) -> float:
        common = set(_LANGUAGES[code][1].split())
        found = [word for word in words if word in common]
        # Two or three short words may be any language's.
        return len(found) / len(words) if len(set(found)) > min(len(words) // 10, 5) else 0

    best = max(_LANGUAGES, key=share)
    return best if share(best) > 0.13 else ""
