"""Upgrade the files of older grammars as they load. No other code knows of older formats."""

import logging
from collections import defaultdict
from contextlib import suppress
from dataclasses import astuple
from pathlib import Path
from typing import Any

import numpy as np

from induce.ccg.category import N
from induce.ccg.combinators import Symbol
from induce.derivations.under_tree import Valency
from induce.grammar.arrays import Arrays, flatten, model_from_arrays, nest
from induce.grammar.explanation import derives_under_trees
from induce.grammar.inspection import rule_counts
from induce.grammar.summary import Order
from induce.grammar.untaught import untaught_arcs
from induce.hypotheses.grammar_space import GrammarSpace
from induce.inference.posterior import Posterior
from induce.inference.repeats import entries_of, repeat_variances
from induce.preferences.word_order import PAIRINGS, OrderFact, orders_of_rule, orders_of_word
from induce.settings import Settings
from induce.system.archive import Migration
from induce.system.errors import InputError
from induce.tagging.classes import WordClasses, are_class_tags
from induce.tagging.perceptron import Perceptron
from induce.tagging.stored import as_array
from induce.tagging.tokeniser import Tokeniser
from induce.trees.stored import to_arrays

log = logging.getLogger("induce")

_MOST_PUNCTUATION = 0.25
"""The largest share of marks among the trees' words, which the grammar does not count."""


def _add_arc_model(meta: dict[str, Any], arrays: Arrays, path: Path) -> None:
    """Format 1 has no arc model, constraints or taught trees."""
    meta["constraints"], arrays["taught"] = [], np.zeros(0, np.int64)
    meta["arcs"], weights = to_arrays(untaught_arcs(*model_from_arrays(meta, arrays)))
    arrays |= flatten({"arcs": weights})


def _add_annotations(meta: dict[str, Any], arrays: Arrays, path: Path) -> None:
    """Format 2 has only hashes of its taught sentences, and not which words they had.

    What was counted beyond the text tells how often the trees were repeated. Each word is then
    taken to occur in them as often as its count allows.
    """
    counts = np.zeros(sum(map(len, meta["words"])))
    arrays |= {"annotations": np.frombuffer(b"[]", np.uint8), "repeat_variances": counts}
    if tree_words := meta["diagnostics"].get("taught", {}).get("words"):
        _, space, posterior = model_from_arrays(meta, arrays)
        for row in space.word_rows:
            counts[entries_of(space, row)] += posterior.counts["word"][row.cells]
        fewest = max((counts.sum() - meta["diagnostics"]["training"]["words"]) / tree_words, 1)
        uses = np.minimum(counts // fewest, tree_words)
        arrays["repeat_variances"] = repeat_variances(uses, fewest / (1 - _MOST_PUNCTUATION))


def _add_classes_and_word_order(meta: dict[str, Any], arrays: Arrays, path: Path) -> None:
    """Up to format 3, word classes lie beside the grammar, and no word order is stored."""
    _, space, posterior = model_from_arrays(meta, arrays)
    meta["word_order"] = list(map(astuple, _word_order_of_categories(space, posterior)))
    meta["classes"], file = None, path.with_name("classes.npz")
    if not are_class_tags(meta["tags"]):
        return
    with suppress(InputError):  # Without its classes, the grammar still opens.
        if (classes := WordClasses.load(file)).tags == meta["tags"]:
            meta["classes"], tables = classes.to_arrays()
            arrays |= flatten({"classes": tables})
    if not meta["classes"]:
        log.warning("%s was learned from word classes. Copy those of its run to %s.", path, file)


def _word_order_of_categories(space: GrammarSpace, posterior: Posterior) -> list[Order]:
    """Read the word order off the categories and rules, since there is no text left to parse."""
    counts: defaultdict[OrderFact, float] = defaultdict(float)
    by_symbol = {(symbol.category, symbol.is_verbal): symbol for symbol in space.symbols}
    for row in space.word_rows:
        universal = space.tagset.universal(row.terminal.tag)
        symbol = by_symbol.get((row.category, universal == "VERB"), Symbol(row.category))
        for fact in orders_of_word(universal, symbol):
            counts[fact] += float(posterior.counts["word"][row.cells].sum())
    for rule, count in zip(space.rules, rule_counts(space, posterior), strict=True):
        for fact in orders_of_rule(rule):
            counts[fact] += count
    return [
        Order(name, pairing.head, counts[OrderFact(name, True)] / total, total)
        for name, pairing in PAIRINGS.items()
        if (total := counts[OrderFact(name, True)] + counts[OrderFact(name, False)]) >= 0.5
    ]


def _add_tokeniser(meta: dict[str, Any], arrays: Arrays, path: Path) -> None:
    """Up to format 4, a perceptron or word classes tag, and their forms alone split text."""
    tree, forms = nest(arrays), list[str]()
    meta["tagger"] = {"kind": None}
    if meta["classes"]:
        meta["tagger"] = {"kind": "classes", "classes": meta["classes"]}
        forms = meta["classes"]["words"]
        # Formats 2 and 3 have a perceptron beside the classes, which only imitates them.
        for name in flatten({"tagger": tree.get("tagger", {})}):
            del arrays[name]
        arrays |= flatten({"tagger": tree["classes"]})
    elif "tagger" in tree:
        meta["tagger"] = {"kind": "perceptron"}
        forms = list(Perceptron.from_arrays(tree["tagger"]).forms)
    arrays["tokeniser"] = as_array(Tokeniser.of_forms(forms).to_json())


def _add_valency(meta: dict[str, Any], arrays: Arrays, path: Path) -> None:
    """Up to format 5, only the chart derives, and there is no text left to derive afresh.

    So the lexicon stays the chart's, and the valency is what the stored word order shows.
    The arc model has no network and no bans, so its trees stay as they were.
    """
    meta["arcs"] = {"trust": [0, 0], "waived": None, "stated": {}} | meta["arcs"]
    meta["valency"] = meta["derived"] = None
    if meta["settings"]["inference"] == "mcmc":
        meta["settings"]["extensions"] = 0  # chains had a fixed length then
    if derives_under_trees(Settings(**meta["settings"]), meta["arcs"]["overrules"]):
        before = {dependent: share for dependent, _, share, _ in meta["word_order"]}
        subject = "\\" if before.get("subject", 1) > 0.5 else "/", N
        usual_object = "\\" if before.get("object", 0) > 0.5 else "/", N
        shows_case = any(":obl" in word_class for _, word_class in meta["terminals"])
        meta["valency"] = Valency(shows_case, (subject, subject), usual_object).to_json()


def _add_choice_of_chart(meta: dict[str, Any], arrays: Arrays, path: Path) -> None:
    """Up to format 6, every arc model reads the chart."""
    meta["arcs"]["reads_chart"] = True


MIGRATIONS: dict[int, Migration] = {
    1: _add_arc_model,
    2: _add_annotations,
    3: _add_classes_and_word_order,
    4: _add_tokeniser,
    5: _add_valency,
    6: _add_choice_of_chart,
}
"""For each older format, what turns it into the next."""
