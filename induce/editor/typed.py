"""Check what a person types into a cell, and spell it as CoNLL-U does."""

import re
import unicodedata
from collections.abc import Iterable

from induce.corpus.orthography import spelling
from induce.corpus.relations import UD_RELATIONS, base
from induce.system.errors import InputError

MAX_CELL, MAX_NOTE = 500, 10_000
_FEATURE = re.compile(r"[^=\s]+=[^=\s]+")


def one_line(text: str, what: str, most: int = MAX_CELL) -> str:
    """The text with single spaces. One that is too long, or is no text, is refused."""
    if len(text) > most:
        raise InputError(f"A {what} may have {most:,} characters at most. Shorten it.")
    text = re.sub(r"[^\S\u00a0\u202f]+", " ", text).strip()
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in text):
        raise InputError(f"That {what} holds a control character. Type it again.")
    return text


def tag(text: str) -> str:
    return one_line(text, "tag").upper() or "_"


def label(text: str, known: Iterable[str]) -> str:
    """The label as the project already spells it, and otherwise UD's in lower case."""
    text = "_".join(one_line(text, "label").split()) or "_"
    usual = text.lower() if base(text) in UD_RELATIONS else text
    return next((name for name in known if spelling(name) == spelling(text)), usual)


def features(text: str) -> str:
    """Read `Number=Sing Case=Erg` as `Case=Erg|Number=Sing`."""
    text = re.sub(r" ?= ?", "=", one_line(text, "list of features"))
    items = [item for item in re.split(r"[|; ]+|,(?= |[^,|; ]*=)", text) if item not in ("", "_")]
    for item in items:
        if not _FEATURE.fullmatch(item):
            raise InputError(f"'{item[:40]}' is no feature. Write a name and a value: Case=Erg.")
    by_name = {item.partition("=")[0].lower(): item for item in items}
    return "|".join(sorted(by_name.values(), key=str.lower)) or "_"
