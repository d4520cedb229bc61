"""The grammar file."""

from dataclasses import astuple, replace
from pathlib import Path

import numpy as np

from induce.corpus.annotations import Annotations
from induce.derivations.under_tree import Valency
from induce.grammar.arrays import flatten, model_from_arrays, model_to_arrays, nest
from induce.grammar.derived import DerivedGrammar
from induce.grammar.migrations import MIGRATIONS
from induce.grammar.parts import Parts
from induce.grammar.summary import Order
from induce.hypotheses.grammar_space import GrammarSpace
from induce.inference.posterior import Posterior
from induce.settings import Settings
from induce.system.archive import load_arrays, save_arrays
from induce.system.errors import InputError
from induce.tagging.stored import as_array, tagger_from_arrays, tagger_to_arrays
from induce.tagging.tokeniser import Tokeniser
from induce.trees.stored import from_arrays, to_arrays

KIND, VERSION = "grammar", 7


def save_grammar(
    path: Path | str, settings: Settings, space: GrammarSpace, posterior: Posterior, parts: Parts
) -> None:
    meta, tree = model_to_arrays(settings, space, posterior)
    meta |= {"word_order": list(map(astuple, parts.word_order))}
    meta["arcs"], tree["arcs"] = to_arrays(parts.arcs)
    meta["tagger"], tree["tagger"] = tagger_to_arrays(parts.tagger)
    meta["valency"] = parts.valency and parts.valency.to_json()
    meta["derived"], tree["derived"] = parts.derived.to_arrays() if parts.derived else (None, {})
    tree["tokeniser"] = as_array(parts.tokeniser.to_json())
    tree["repeat_variances"] = posterior.repeat_variances
    tree["taught"] = np.array(sorted(parts.annotations.taught), np.int64)
    tree["annotations"] = as_array(parts.annotations.to_json())
    save_arrays(path, KIND, VERSION, meta, flatten(tree))


def load_grammar(path: Path | str) -> tuple[Settings, GrammarSpace, Posterior, Parts]:
    meta, arrays = load_arrays(path, KIND, VERSION, MIGRATIONS)
    try:
        settings, space, posterior = model_from_arrays(meta, arrays)
        tree = nest(arrays)
        parts = Parts(
            from_arrays(meta["arcs"], tree["arcs"]),
            tagger_from_arrays(meta["tagger"], tree.get("tagger", {})),
            Annotations.from_json(tree["annotations"].tobytes(), tree["taught"].tolist()),
            tuple(Order(*fields) for fields in meta["word_order"]),
            Tokeniser.from_json(tree["tokeniser"].tobytes()),
            meta["valency"] and Valency.from_json(meta["valency"]),
            meta["derived"] and DerivedGrammar.from_arrays(meta["derived"], tree["derived"]),
        )
        return settings, space, replace(posterior, repeat_variances=tree["repeat_variances"]), parts
    except (KeyError, IndexError, TypeError, ValueError) as error:
        raise InputError(
            f"{path} is a damaged grammar file ({error!r}). Train the grammar again."
        ) from None
