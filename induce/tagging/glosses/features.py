"""Turn the abbreviations of a gloss into the features of Universal Dependencies."""

from functools import cache, lru_cache

from induce.tagging.glosses.reading import GlossToken, tokenise
from induce.tagging.glosses.tables import abbreviation, abbreviations

_AGREEMENT = ("Person", "Number", "Gender", "Clusivity")
_OBJECTS = frozenset({"OBJ", "O", "P", "IO", "OM", "PAT"})
_LAYERS = {"psor": "POSS", "subj": "SBJ"}
_BOUNDARIES = frozenset("-=>")


@lru_cache(1 << 16)
def ud_features(gloss: str) -> str:
    """Return a gloss's abbreviations as a FEATS cell: `dog-ERG.PL` gives `Case=Erg|Number=Plur`.

    A possessor's features take the layer `[psor]`, and those of a verb's object `[obj]`. Where
    two morphemes give one feature, the later wins, as the outer of two stacked cases does.
    """
    tokens = tokenise(gloss)
    has_stem = any(token.is_lexical for token in tokens)
    features: dict[str, str] = {}
    for names in _bundles(tokens):
        cells = "|".join(abbreviation(name).features for name in names)
        given = dict(cell.split("=") for cell in cells.split("|") if cell)
        is_possessed = has_stem and given.pop("Poss", "")
        if persons := sorted(set(filter(str.isdigit, names))):
            given["Person"], case = ",".join(persons), given.get("Case")
            is_object = case in ("Acc", "Dat") or not _OBJECTS.isdisjoint(names)
            if is_possessed or (has_stem and case == "Gen"):
                given = _layered(given, "psor")
            elif "Person" in features or (has_stem and is_object):
                given = _layered(given, "obj")
            elif has_stem and case in ("Erg", "Abs"):
                del given["Case"]  # It is the case of the verb's argument.
        features |= given
    return "|".join(f"{name}={features[name]}" for name in sorted(features, key=str.lower)) or "_"


@lru_cache(1 << 14)
def abbreviated(features: str) -> str:
    """Write a FEATS cell as a gloss: `Case=Erg|Number=Plur` gives `ERG.PL`.

    Features that have no abbreviation are left out, and a layer is named, as in `3SG.OBJ`.
    """
    layers: dict[str, dict[str, str]] = {"": {}}
    for cell in features.split("|"):
        name, _, value = cell.partition("=")
        name, _, layer = name.rstrip("]").partition("[")
        if short := _short_names().get(f"{name}={value}"):
            layers.setdefault(layer, {})[name] = short
    parts: list[str] = []
    for layer, named in layers.items():
        person = [named.pop("Person") + named.pop("Number", "")] if "Person" in named else []
        parts += [*named.values(), *person, *([_LAYERS.get(layer, layer.upper())] if layer else [])]
    return ".".join(parts)


@cache
def _short_names() -> dict[str, str]:
    return {known.features: known.name for known in reversed(abbreviations().values())}


def _layered(features: dict[str, str], layer: str) -> dict[str, str]:
    """Mark the features that describe another word than this, and drop that word's case."""
    return {
        f"{name}[{layer}]" if name in _AGREEMENT else name: value
        for name, value in features.items()
        if name != "Case"
    }


def _bundles(tokens: list[GlossToken]) -> list[list[str]]:
    """Group the abbreviations by morpheme, and within one by the participant that they describe."""
    bundles: list[list[str]] = [[]]
    for index, (text, is_lexical, separator) in enumerate(tokens):
        last = bundles[-1]
        has_person = any(map(str.isdigit, last))
        if (text == "POSS" and has_person) or (text.isdigit() and last == ["POSS"]):
            is_new = False  # 3SG-POSS and POSS-3SG name one possessor.
        elif text.isdigit() and has_person:
            is_new = separator not in ("/", "")
        elif text.isdigit() or text == "POSS":  # In PL.3SG.POSS, the plural is the noun's.
            later = [token.text for token in tokens[index + 1 : index + 3]]
            is_new = _has_number(last) and _has_number(later)
            is_new |= not _BOUNDARIES.isdisjoint(separator)
        else:
            is_new = not _BOUNDARIES.isdisjoint(separator)
        if is_new:
            bundles.append([])
        if not is_lexical:
            bundles[-1].append(text)
    return bundles


def _has_number(names: list[str]) -> bool:
    return any(abbreviation(name).kind == "number" for name in names)
