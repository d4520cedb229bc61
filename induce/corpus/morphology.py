"""Word classes: a universal tag, refined by the morphology that bears on syntax."""

from functools import lru_cache

OBJECT_AGREEMENT = ("[obj]", "[erg]", "[acc]")
"""The layers of features that only a transitive verb has."""
_CORE_CASES = {"nom", "acc", "abs", "erg"}
_NONFINITE = {"inf", "part", "ger", "conv", "vnoun", "sup", "gdv"}
_NONFINITE_TAGS = {"VB", "VBG", "VBN"}
_RELATIVE_TAGS = {"WDT", "WP"}


@lru_cache(maxsize=1 << 16)
def word_class(universal: str, tag: str, features: str) -> str:
    """Return a word's class, such as `NOUN`, `NOUN:gen:construct` or `VERB:nonfinite`.

    `features` are read as in UD (`Case=Gen|Number=Sing`) or as bare values (`GEN|SIN`).
    """
    given: dict[str, set[str]] = {}
    for feature in features.lower().split("|"):
        name, _, values = feature.rpartition("=")
        given.setdefault(name, set()).update(values.split(","))

    def has(name: str, *values: str) -> bool:
        return not given.get(name, given.get("", set())).isdisjoint(values)

    if universal in ("PRON", "DET") and (has("prontype", "rel") or tag in _RELATIVE_TAGS):
        return "PRON:relative"
    if universal == "VERB" and (has("verbform", *_NONFINITE) or tag in _NONFINITE_TAGS):
        return "VERB:nonfinite"
    name = universal
    if universal in ("NOUN", "PROPN", "PRON"):
        if has("case", "gen") or has("poss", "yes"):
            name += ":gen"
        elif given.get("case") and not has("case", *_CORE_CASES) and universal != "PRON":
            name += ":obl"
    if universal == "NOUN" and has("definite", "cons", "red"):
        name += ":construct"
    return name


@lru_cache(maxsize=1 << 16)
def is_relative(tag: str, features: str) -> bool:
    """Whether a word of any class is a relative one, such as "which" or "where"."""
    return word_class("PRON", tag, features) == "PRON:relative"


def universal_of(name: str) -> str:
    return name.partition(":")[0]


def generalisations(name: str) -> list[str]:
    """List the wider classes: `NOUN:gen:construct` has `NOUN`, `NOUN:gen` and `NOUN:construct`."""
    universal, *refinements = name.split(":")
    return [universal, *(f"{universal}:{refinement}" for refinement in refinements)]
