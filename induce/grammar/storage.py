"""The grammar file. It spells out every rule and factor, so it outlives changes to the defaults."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np

from induce.ccg.category import Category
from induce.ccg.combinators import Rule, Symbol
from induce.corpus.annotations import Annotations
from induce.grammar.parts import Parts, untaught_arcs
from induce.hypotheses.families import Lexicon
from induce.hypotheses.grammar_space import GrammarSpace
from induce.hypotheses.vocabulary import TagSet, Terminal, Vocabulary
from induce.inference.posterior import Posterior
from induce.inference.repeats import bound_repeat_variances
from induce.maths import Flat, Product, Ragged, Rules, Shared, Structure
from induce.preferences.constraints import Constraint
from induce.preferences.span_bias import SpanBias
from induce.settings import Settings
from induce.system.archive import load_arrays, save_arrays
from induce.system.errors import InputError
from induce.tagging.tagger import Tagger
from induce.trees.stored import from_arrays, to_arrays

KIND, VERSION = "grammar", 3
_POSTERIOR = ("concentrations", "counts", "breaks", "count_variances")


def save_grammar(
    path: Path | str, settings: Settings, space: GrammarSpace, posterior: Posterior, parts: Parts
) -> None:
    arc_meta, arc_arrays = to_arrays(parts.arcs)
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
        "constraints": [(*own[:3], list(map(str, own.categories))) for own in space.constraints],
        "arcs": arc_meta,
    }
    # The chart's own arrangement of the rules is rebuilt on loading.
    tree = space.structure._replace(rules={})._asdict()  # type: ignore[arg-type]
    tree |= {name: getattr(posterior, name) for name in _POSTERIOR}
    tree |= {"repeat_variances": posterior.repeat_variances}
    tree |= {"arcs": arc_arrays, "taught": np.array(sorted(parts.annotations.taught), np.int64)}
    tree |= {"annotations": np.frombuffer(parts.annotations.to_json().encode(), np.uint8)}
    tree |= {"tagger": parts.tagger.to_arrays() if parts.tagger else {}}
    save_arrays(path, KIND, VERSION, meta, _flatten(tree, ""))


def load_grammar(path: Path | str) -> tuple[Settings, GrammarSpace, Posterior, Parts]:
    meta, arrays = load_arrays(path, KIND, VERSION, dict.fromkeys((1, 2), lambda *_: None))
    try:
        return _rebuild(meta, _nest(arrays))
    except (KeyError, IndexError, TypeError, ValueError) as error:
        raise InputError(
            f"{path} is a damaged grammar file ({error!r}). Train the grammar again."
        ) from None


def _rebuild(
    meta: dict[str, Any], tree: dict[str, Any]
) -> tuple[Settings, GrammarSpace, Posterior, Parts]:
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
            Constraint(kind, name, fix, tuple(map(Category.parse, own)))
            for kind, name, fix, own in meta.get("constraints", ())
        ),
    )
    posterior = Posterior(
        **{name: tree.get(name, {}) for name in _POSTERIOR},
        elbo=tuple(meta["elbo"]),
        diagnostics=meta["diagnostics"],
    )
    repeats = tree.get("repeat_variances")  # formats 1 and 2 have none
    posterior = replace(
        posterior,
        repeat_variances=bound_repeat_variances(space, posterior) if repeats is None else repeats,
    )
    settings = Settings(**meta["settings"])
    if "arcs" not in meta:  # format 1, which goes on giving its derivations' trees
        return (
            settings,
            space,
            posterior,
            Parts(untaught_arcs(settings, space, posterior, overrules=False)),
        )
    tagger = Tagger.from_arrays(tree["tagger"]) if "tagger" in tree else None
    # Format 2 has only the fingerprints of its taught sentences.
    stored = tree["annotations"].tobytes() if "annotations" in tree else "[]"
    annotations = Annotations.from_json(stored, tree["taught"].tolist())
    parts = Parts(from_arrays(meta["arcs"], tree["arcs"]), tagger, annotations)
    return settings, space, posterior, parts


def _lexicon(structure: Structure, symbols: Sequence[Symbol], vocabulary: Vocabulary) -> Lexicon:
    """The file holds it as the factors of the leaf weights."""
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


def _flatten(tree: Any, name: str) -> dict[str, np.ndarray]:
    if isinstance(tree, tuple):
        tree = tree._asdict()  # type: ignore[attr-defined]
    if not isinstance(tree, dict):
        return {name.removeprefix("."): np.asarray(tree)}
    parts = (_flatten(value, f"{name}.{key}") for key, value in tree.items())
    return {key: array for part in parts for key, array in part.items()}


def _nest(arrays: dict[str, np.ndarray]) -> dict[str, Any]:
    tree: dict[str, Any] = {}
    for name, array in arrays.items():
        *path, last = name.split(".")
        branch = tree
        for key in path:
            branch = branch.setdefault(key, {})
        branch[last] = array
    return tree
