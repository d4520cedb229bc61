"""Word classes: a universal tag, refined by the morphology that bears on syntax."""

import re
from functools import lru_cache

_CORE_CASES = {"nom", "acc", "abs", "erg"}
_NONFINITE = {"inf", "part", "ger", "conv", "vnoun", "sup", "gdv"}
_NONFINITE_TAGS = {"VB", "VBG", "VBN"}


@lru_cache(maxsize=1 << 16)
def word_class(universal: str, tag: str, features: str) -> str:
    """Such as `NOUN`, `NOUN:gen` or `VERB:nonfinite`.

    `features` are read as in UD (`Case=Gen|Number=Sing`) or as bare values (`GEN|SIN`).
    """
    pairs = [item.rpartition("=") for item in re.split(r"\|", features.lower())]
    values = {value for name, _, value in pairs if name in ("", "case", "verbform")}
    cases = {value for name, _, value in pairs if name == "case"}
    if universal in ("NOUN", "PROPN", "PRON"):
        if "gen" in values or ("poss", "=", "yes") in pairs:
            return f"{universal}:gen"
        if cases - _CORE_CASES and universal != "PRON":
            return f"{universal}:obl"
    if universal == "VERB" and (values & _NONFINITE or tag in _NONFINITE_TAGS):
        return "VERB:nonfinite"
    return universal


def universal_of(name: str) -> str:
    return name.partition(":")[0]
