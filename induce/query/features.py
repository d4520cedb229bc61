"""What a query can ask of a word: its cells, its features, and what follows from the tree."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from induce.ccg.category import Category, S
from induce.corpus.conllu_lines import DEPREL, FEATS, FORM, LEMMA, MISC, UPOS, XPOS, misc_value
from induce.corpus.morphology import OBJECT_AGREEMENT
from induce.corpus.orthography import composed, spelling
from induce.corpus.relations import CASE_BEARERS, base
from induce.query.tree import TextTree
from induce.system.errors import InputError
from induce.tagging.glosses import read_gloss, ud_features
from induce.tagging.glosses.tables import abbreviation

Values = Sequence[str | None]
"""One value for each word, or None where it has none."""

VALENCIES = ("monovalent", "bivalent", "trivalent", "clausal")


def column(tree: TextTree, name: str) -> Values:
    """The values of a feature by the words' numbers. `name` is as `feature_name` gives it."""
    if (values := tree.columns.get(name)) is None:
        found = BUILT_IN[name](tree) if name in BUILT_IN else _annotated(tree, name)
        values = tree.columns[name] = [None, *found]
    return values


def feature_name(typed: str) -> str:
    """Spell a name one way. `Number__psor` is Grew's `Number[psor]`, and `Gloss` is MISC's."""
    name, _, layer = typed.lower().partition("__")
    if typed == "Gloss":
        return typed
    return f"{name}[{layer}]" if layer else _OTHER_NAMES.get(name, name)


def features_of(tree: TextTree) -> Sequence[str]:
    """Each word's FEATS. As in the parser, glosses stand in where a sentence has none."""
    if (cells := tree.columns.get("FEATS")) is None:
        cells = [row[FEATS] for row in tree.words]
        if set(cells) == {"_"}:
            cells = [ud_features(gloss) if gloss else "_" for gloss in column(tree, "gloss")[1:]]
        tree.columns["FEATS"] = cells
    return cells


@lru_cache(1 << 16)
def feature_items(cell: str) -> dict[str, str]:
    """The items of a cell of FEATS or MISC, by their names in lower case. A bare ERG is a case."""
    items = (_named(item).partition("=") for item in cell.split("|"))
    return {name.lower(): value.replace(r"\p", "|") for name, _, value in items if value}


@lru_cache(1 << 14)
def category_of(text: str) -> Category | None:
    try:
        return Category.parse(text)
    except InputError:
        return None


def _named(item: str) -> str:
    if "=" in item or item == "_":
        return item
    named = abbreviation(item.upper()).features
    return named if named.startswith(("Case=", "Number=")) and "|" not in named else item


def _annotated(tree: TextTree, name: str) -> Values:
    name = name.lower()
    values = [feature_items(cell).get(name) for cell in features_of(tree)]
    if not any(values) and f"{name}=" in "".join([row[MISC] for row in tree.words]).lower():
        return [feature_items(row[MISC]).get(name) for row in tree.words]
    return values


def _cells(index: int, tree: TextTree) -> Values:
    return [None if row[index] == "_" else row[index] for row in tree.words]


def _misc(names: Sequence[str], tree: TextTree) -> Values:
    """The first of these items of MISC that each word has."""
    values: list[str | None] = [None] * len(tree)
    for name in names:
        for place, row in enumerate(tree.words):
            if name in row[MISC] and not values[place]:
                values[place] = None if (value := misc_value(row[MISC], name)) == "_" else value
    return values


def _from(name: str, read: Callable[[str], str | None], tree: TextTree) -> Values:
    return [value and read(value) for value in column(tree, name)[1:]]


def _distances(measure: Callable[[int], int], tree: TextTree) -> Values:
    heads = enumerate(tree.heads[1:], 1)
    return [str(measure(word - head)) if head else None for word, head in heads]


@lru_cache(1 << 16)
def _gloss_stem(gloss: str) -> str:
    return read_gloss(gloss).stem


def _stems(tree: TextTree) -> Values:
    """A word's lemma, or else the lexical part of its gloss, or else its form."""
    cells = zip(*(column(tree, name)[1:] for name in ("lemma", "gloss", "form")), strict=True)
    return [
        spelling(lemma or (gloss and _gloss_stem(gloss)) or form or "_")
        for lemma, gloss, form in cells
    ]


def _flags(tree: TextTree) -> Values:
    """A phrase's adpositions, or else its case, which its last word may bear, as in Basque."""
    cases, flags = column(tree, "case"), []
    labels = [label and base(label) for label in column(tree, "label")]
    for word, children in enumerate(tree.children[1:], 1):
        rows = [tree.words[child - 1] for child in children if labels[child] == "case"]
        markers = (spelling(row[FORM if row[LEMMA] == "_" else LEMMA]) for row in rows)
        later = (cases[c] for c in reversed(children) if c > word and labels[c] in CASE_BEARERS)
        flags.append(" ".join(markers) or cases[word] or next(filter(None, later), None))
    return flags


def _transitivity(tree: TextTree) -> Values:
    """What the features of a word and its auxiliaries show of its transitivity, if anything."""
    shown, labels = list(map(_transitivity_of, features_of(tree))), column(tree, "1")
    values = []
    for word, below in enumerate(tree.children[1:], 1):
        marks = [shown[word - 1], *(shown[child - 1] for child in below if labels[child] == "aux")]
        values.append(
            next((kind for kind in ("transitive", "intransitive") if kind in marks), None)
        )
    return values


@lru_cache(1 << 14)
def _transitivity_of(cell: str) -> str | None:
    items = feature_items(cell)
    if items.get("subcat") == "Tran" or any(name.endswith(OBJECT_AGREEMENT) for name in items):
        return "transitive"
    agrees = any(name.startswith("person") and "psor" not in name for name in items)
    return "intransitive" if agrees or items.get("subcat") == "Intr" else None


def _arguments(text: str) -> list[Category] | None:
    """The arguments of a category that heads a clause."""
    category = category_of(text)
    if category is None or category.core.bare != S:
        return None
    return [argument for _, argument in category.arguments]


@lru_cache(1 << 14)
def _frame(text: str) -> str | None:
    arguments = _arguments(text)
    return " ".join(sorted(map(str, arguments))) if arguments else None


@lru_cache(1 << 14)
def _valency(text: str) -> str | None:
    if not (arguments := _arguments(text)):
        return None
    is_clausal = any(argument.target.bare == S for argument in arguments)
    return VALENCIES[-1 if is_clausal else min(len(arguments), 3) - 1]


BUILT_IN: dict[str, Callable[[TextTree], Values]] = {
    "form": lambda tree: [composed(row[FORM]) for row in tree.words],
    "lemma": lambda tree: [lemma and composed(lemma) for lemma in _cells(LEMMA, tree)],
    "upos": partial(_cells, UPOS),
    "xpos": partial(_cells, XPOS),
    "gloss": partial(_misc, ("MGloss", "Gloss")),
    "morphemes": partial(_misc, ("MSeg",)),
    "stem": _stems,
    "flag": _flags,
    "transitivity": _transitivity,
    "category": partial(_misc, ("CCG",)),
    "frame": partial(_from, "category", _frame),
    "valency": partial(_from, "category", _valency),
    "values": lambda tree: ["-".join(feature_items(c).values()) or None for c in features_of(tree)],
    # These describe the arc from a word's head.
    "label": partial(_cells, DEPREL),
    "1": partial(_from, "label", lambda label: label.partition(":")[0]),
    "2": partial(_from, "label", lambda label: label.partition(":")[2] or None),
    "delta": partial(_distances, int),
    "length": partial(_distances, abs),
}
"""The features that are no items of FEATS or MISC."""
FROM_CATEGORIES = frozenset({"category", "frame", "valency", "ccg", "ccgconfidence"})
_OTHER_NAMES = {
    "word": "form",
    "tag": "upos",
    "pos": "upos",
    "deprel": "label",
    "relation": "label",
}
