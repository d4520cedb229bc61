"""The model as plain data. It spells out every rule and factor, so it outlives the defaults."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import numpy as np

from induce.ccg.category import Category
from induce.ccg.combinators import Rule, Symbol
from induce.hypotheses.families import Lexicon
from induce.hypotheses.grammar_space import GrammarSpace
from induce.hypotheses.vocabulary import TagSet, Terminal, Vocabulary
from induce.inference.posterior import Posterior
from induce.maths import Flat, Product, Ragged, Rules, Shared, Structure
from induce.preferences.constraints import Constraint
from induce.preferences.span_bias import SpanBias
from induce.settings import Settings

Arrays = dict[str, np.ndarray]
_POSTERIOR = ("concentrations", "counts", "breaks", "count_variances")


def model_to_arrays(
    settings: Settings, space: GrammarSpace, posterior: Posterior
) -> tuple[dict[str, Any], dict[str, Any]]:
    """Return what is stored as JSON, and a tree of arrays for `flatten`."""
    index = {symbol: number for number, symbol in enumerate(space.symbols)}
    meta = {
        "settings": asdict(settings),
        "tags": dict(space.tagset.tags),
        "knowledge": space.tagset.knowledge,
        "terminals": space.vocabulary.terminals,
        "words": space.vocabulary.words,
        "symbols": [(str(symbol.category), *symbol[1:]) for symbol in space.symbols],
        "rules": [
            (*(index[s] for s in rule[:3]), rule.head_right, rule.name, str(rule.changed or ""))
            for rule in space.rules
        ],
        "span_bias": asdict(space.span_bias),
        "elbo": posterior.elbo,
        "diagnostics": posterior.diagnostics,
        "constraints": [(*c[:3], list(map(str, c.categories))) for c in space.constraints],
    }
    # The chart's own arrangement of the rules is rebuilt on loading.
    tree = space.structure._replace(rules={})._asdict()  # type: ignore[arg-type]
    return meta, tree | {name: getattr(posterior, name) for name in _POSTERIOR}


def model_from_arrays(
    meta: dict[str, Any], arrays: Arrays
) -> tuple[Settings, GrammarSpace, Posterior]:
    tree = nest(arrays)
    symbols = tuple(Symbol(Category.parse(text), *rest) for text, *rest in meta["symbols"])
    rules = tuple(
        Rule(symbols[a], symbols[b], symbols[c], right, name, Category.parse(new) if new else None)
        for a, b, c, right, name, new in meta["rules"]
    )
    families: dict[str, Flat | Shared] = {}
    for name, fields in tree["families"].items():
        fields |= {key: Ragged(**fields[key]) for key in ("rows", "sticks") if key in fields}
        families[name] = Shared(**fields) if "sticks" in fields else Flat(**fields)
    structure = Structure(
        Rules.build(np.array([rule[:4] for rule in meta["rules"]]), len(symbols)),
        families,
        Product(**tree["root"]),
        Product(**tree["binary"]),
        Product(**tree["lexical"]),
        Ragged(**tree["words"]),
        tree["symbol"],
    )
    vocabulary = Vocabulary(
        tuple(Terminal(*terminal) for terminal in meta["terminals"]),
        tuple(map(tuple, meta["words"])),
    )
    tagset = TagSet(meta["tags"], meta["knowledge"])
    space = GrammarSpace(
        tagset,
        vocabulary,
        symbols,
        rules,
        SpanBias(**meta["span_bias"]),
        structure,
        _lexicon(structure, symbols, vocabulary),
        tuple(
            Constraint(kind, name, fix, tuple(map(Category.parse, categories)))
            for kind, name, fix, categories in meta["constraints"]
        ),
    )
    posterior = Posterior(
        **{name: tree.get(name, {}) for name in _POSTERIOR},
        elbo=tuple(meta["elbo"]),
        diagnostics=meta["diagnostics"],
    )
    return Settings(**meta["settings"]), space, posterior


def _lexicon(structure: Structure, symbols: Sequence[Symbol], vocabulary: Vocabulary) -> Lexicon:
    """Recover the lexicon, which the file holds as the factors of the leaf weights."""
    ends = structure.families["word"].rows.last + 1
    leaf_of = np.zeros(ends[-1], int)
    leaf_of[structure.lexical.cells["word"]] = np.arange(len(structure.symbol))
    firsts = np.cumsum([len(words) for words in vocabulary.words])
    lexicon: list[dict[Category, np.ndarray]] = [{} for _ in vocabulary.terminals]
    for leaves in np.split(leaf_of, ends[:-1]):
        owner = np.searchsorted(firsts, structure.words.row[leaves[0]], "right")
        category = symbols[structure.symbol[leaves[0]]].category
        lexicon[owner][category] = np.exp(structure.lexical.log_factor[leaves])
    return lexicon


def flatten(tree: Any, name: str = "") -> Arrays:
    """Name each array of nested dictionaries and named tuples by its dotted path."""
    if isinstance(tree, tuple):
        tree = tree._asdict()  # type: ignore[attr-defined]
    if not isinstance(tree, dict):
        return {name.removeprefix("."): np.asarray(tree)}
    parts = (flatten(value, f"{name}.{key}") for key, value in tree.items())
    return {key: array for part in parts for key, array in part.items()}


def nest(arrays: Arrays) -> dict[str, Any]:
    """Undo `flatten`, with a dictionary for each named tuple."""
    tree: dict[str, Any] = {}
    for name, array in arrays.items():
        *path, last = name.split(".")
        branch = tree
        for key in path:
            branch = branch.setdefault(key, {})
        branch[last] = array
    return tree
