"""Turn the abbreviations of a gloss into the features of Universal Dependencies."""

from functools import lru_cache

from induce.tagging.glosses.reading import Token, tokenise
from induce.tagging.glosses.tables import abbreviation

_AGREEMENT = ("Person", "Number", "Gender", "Clusivity")
_OBJECTS = frozenset({"OBJ", "O", "P", "IO", "OM", "PAT"})


@lru_cache(1 << 16)
def ud_features(gloss: str) -> str:
    """Return a gloss's abbreviations as a FEATS cell: `dog-ERG.PL` gives `Case=Erg|Number=Plur`.

    A possessor's features take the layer `[psor]`, and those of a verb's object `[obj]`. Where
    two morphemes give one feature, the later wins, as the outer of two stacked cases does.
    """
    tokens = tokenise(gloss)
    has_stem = any(token.is_lexical for token in tokens)
    bundles = _bundles(tokens)
    persons = sum(any(name.isdigit() for name in names) for names in bundles)
    features: dict[str, str] = {}
    for names in bundles:
        cells = "|".join(abbreviation(name).features for name in names)
        given = dict(cell.split("=") for cell in cells.split("|") if cell)
        if "Person" in given:
            given["Person"] = ",".join(sorted({name for name in names if name.isdigit()}))
        layer = ""
        if has_stem and given.pop("Poss", ""):
            layer = "[psor]" if "Person" in given else ""
        elif has_stem and "Person" in given and given.get("Case") == "Gen":
            layer = "[psor]"
        elif "Person" in given and (has_stem or persons > 1):
            is_object = not _OBJECTS.isdisjoint(names) or given.get("Case") in ("Acc", "Dat")
            layer = "[obj]" if is_object or "Person" in features else ""
        if has_stem and "Person" in given and (layer or given.get("Case") in ("Erg", "Abs")):
            given.pop("Case", None)  # It is the case of the argument, and not of this word.
        features |= {name + layer if name in _AGREEMENT else name: given[name] for name in given}
    return "|".join(f"{name}={features[name]}" for name in sorted(features, key=str.lower)) or "_"


def _bundles(tokens: list[Token]) -> list[list[str]]:
    """Group the abbreviations by morpheme, and within one by the argument that they describe."""
    bundles: list[list[str]] = [[]]
    for text, is_lexical, separator in tokens:
        has_person = any(name.isdigit() for name in bundles[-1])
        is_new_person = text.isdigit() and has_person and separator not in ("/", "")
        is_new_morpheme = not set(separator).isdisjoint("-=>") and not (
            text == "POSS" and has_person
        )
        if is_new_person or is_new_morpheme:
            bundles.append([])
        if not is_lexical:
            bundles[-1].append(text)
    return bundles
