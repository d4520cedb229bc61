"""Fit the weights of arcs, labels and confidences that serve where no tree is taught.

Each language's grammar is learned without heads, and parses training sentences that it did not see.
Confidences are calibrated on languages that were left out of a second fit of the weights.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from fitting.preferences import up_to
from induce import Sentence, Settings
from induce.corpus.relations import base
from induce.corpus.sentence import without_tree
from induce.derivations.parser import ChartParser
from induce.derivations.pieces import ChartParse
from induce.grammar.inspection import is_head_final
from induce.hypotheses.prepare import prepare
from induce.inference.fit import fit as fit_grammar
from induce.inference.supervision import Supervision
from induce.maths import hdp
from induce.preferences import Preferences
from induce.readers.treebanks import Treebank
from induce.trees import templates
from induce.trees.calibration import Calibration
from induce.trees.labels import Labeller
from induce.trees.learning import Examples, cross_validated, fit
from induce.trees.model import ArcModel
from induce.trees.stored import NEUTRAL_FILE, UNIVERSAL_FILE, save_arc_model
from induce.trees.table import NO_WEIGHTS

TREE_WORDS, TEXT_WORDS = 4_000, 20_000
ARC_SCALE, LABEL_SCALE, CALIBRATION_SCALE = 0.15, 0.15, 10.0
LEAST_COUNT, LEAST_WEIGHT, FOLDS = 4, 0.01, 3


class ParsedTreebank(NamedTuple):
    """Some sentences of one language, as a grammar parsed them and as they were annotated."""

    parses: list[ChartParse]
    trees: list[Sentence]
    head_final: bool


def parse_treebank(treebank: Treebank, preferences: Preferences | None) -> ParsedTreebank:
    """Learn a grammar from part of the text, and parse another. No `preferences` means minimal."""
    order = np.random.default_rng(1).permutation(len(treebank.train))
    shuffled = [treebank.train[index] for index in order]
    held = min(up_to(TREE_WORDS, shuffled), len(shuffled) // 2)
    trees, text = shuffled[:held], shuffled[held:]
    settings = Settings(heads=treebank.heads, knowledge="universal" if preferences else "minimal")
    builder = prepare(
        map(without_tree, text[: up_to(TEXT_WORDS, text)]), settings, preferences=preferences
    )
    space, posterior = fit_grammar(builder, Supervision(), settings, hdp.prior)
    parser = ChartParser(space, posterior.means(space.structure), settings)
    parses = parser(list(map(without_tree, trees)))
    trees = [replace(tree, relations=tuple(map(base, tree.given_relations))) for tree in trees]
    return ParsedTreebank(parses, trees, is_head_final(space, posterior))


def fit_arcs(languages: Sequence[ParsedTreebank], folder: Path) -> None:
    """Write both arc models to `folder`. The treebanks must have UD's tags and conventions."""
    sizes = [sum(map(len, treebank.trees)) for treebank in languages]
    language = np.repeat(np.arange(len(languages)), sizes)
    examples = Examples(
        [parse for treebank in languages for parse in treebank.parses],
        [tree for treebank in languages for tree in treebank.trees],
        lambda tag: tag,
        np.repeat([treebank.head_final for treebank in languages], sizes)[:, None],
    )
    blank = ArcModel(NO_WEIGHTS, Labeller(NO_WEIGHTS), Calibration())
    labels = examples.relations(blank.labeller, templates.UNIVERSAL_LABELS, LEAST_COUNT)
    labeller = Labeller(labels.table(fit(labels, LABEL_SCALE), NO_WEIGHTS, LEAST_WEIGHT))
    fold = language % FOLDS
    by_label = cross_validated(labels, LABEL_SCALE, fold)
    for file, names in (UNIVERSAL_FILE, templates.UNIVERSAL), (NEUTRAL_FILE, templates.NEUTRAL):
        arcs, overrules = examples.arcs(blank, names, LEAST_COUNT), file == UNIVERSAL_FILE
        held_out = examples.held_out(
            cross_validated(arcs, ARC_SCALE, fold), by_label, labels, fold >= 0, language, overrules
        )
        calibration = held_out.calibrated(blank.calibration, CALIBRATION_SCALE)
        spread = np.sqrt(np.square(np.divide(*held_out.surplus(calibration))).mean())
        table = arcs.table(fit(arcs, ARC_SCALE), NO_WEIGHTS, LEAST_WEIGHT)
        calibration = calibration._replace(spread=round(float(spread), 4))
        save_arc_model(folder / file, ArcModel(table, labeller, calibration, overrules))
