"""What a word's features say about its category."""

from functools import lru_cache
from typing import NamedTuple

from induce.corpus.morphology import OBJECT_AGREEMENT, word_class

_CASES = (
    *("nom", "acc", "abs", "erg", "dat", "gen", "voc", "loc", "ins", "par", "dis", "ess", "tra"),
    *("com", "abe", "ine", "ill", "ela", "add", "ade", "all", "abl", "spl", "del", "lat", "per"),
    *("tem", "ter", "cau", "ben", "cns", "equ"),
)
_FORMS = frozenset(["inf", "part", "ger", "conv", "vnoun", "sup", "gdv"])
_PENN_FORMS = {"VB": "inf", "VBG": "ger", "VBN": "part"}


class Morphology(NamedTuple):
    case: str
    form: str
    """The type of clause that it heads, if it is a verb. A plain finite one has none."""
    agreement: tuple[str, str]
    """Its person and number, each empty if it shows none."""
    is_relative: bool
    is_possessive: bool
    is_transitive: bool
    """Whether it agrees with an object or an ergative, or is marked as transitive."""


@lru_cache(1 << 16)
def morphology(universal: str, tag: str, features: str) -> Morphology:
    """Read features as UD writes them (`Case=Gen|Number=Sing`), or as bare values (`GEN|SIN`)."""
    pairs = [feature.rpartition("=")[::2] for feature in features.lower().split("|")]
    given = {name: values.split(",")[0] for name, values in pairs if name}
    bare = [value for name, value in pairs if not name]
    form = given.get("verbform") or next((value for value in bare if value in _FORMS), "")
    if form not in _FORMS:
        form = "imp" if given.get("mood") == "imp" else _PENN_FORMS.get(tag, "")
    agrees = any(name.endswith(OBJECT_AGREEMENT) for name in given)
    return Morphology(
        given.get("case") or next((value for value in bare if value in _CASES), ""),
        form,
        (given.get("person", ""), given.get("number", "")),
        word_class(universal, tag, features) == "PRON:relative",
        given.get("poss") == "yes",
        (agrees or given.get("subcat") == "tran") and given.get("voice") != "pass",
    )
