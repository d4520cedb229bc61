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


class Drafts(NamedTuple):
    drafts: list[ChartParse]
    trees: list[Sentence]
    head_final: bool


def draft(treebank: Treebank, preferences: Preferences | None) -> Drafts:
    """Parses by a grammar with these preferences or, with none, under `--knowledge minimal`."""
    shuffled = [
        treebank.train[at] for at in np.random.default_rng(1).permutation(len(treebank.train))
    ]
    held = min(up_to(TREE_WORDS, shuffled), len(shuffled) // 2)
    trees, text = shuffled[:held], shuffled[held:]
    settings = Settings(heads=treebank.heads, knowledge="universal" if preferences else "minimal")
    builder = prepare(
        map(without_tree, text[: up_to(TEXT_WORDS, text)]), settings, preferences=preferences
    )
    space, posterior = fit_grammar(builder, Supervision(), settings, hdp.prior)
    drafts = ChartParser(space, posterior.means(space.structure), settings)(
        list(map(without_tree, trees))
    )
    trees = [replace(own, relations=tuple(map(base, own.relations or ()))) for own in trees]
    return Drafts(drafts, trees, is_head_final(space, posterior))


def fit_arcs(languages: Sequence[Drafts], folder: Path) -> None:
    """The treebanks must have UD's tags and conventions."""
    sizes = [sum(map(len, own.trees)) for own in languages]
    language = np.repeat(np.arange(len(languages)), sizes)
    examples = Examples(
        [one for own in languages for one in own.drafts],
        [one for own in languages for one in own.trees],
        lambda tag: tag,
        np.repeat([own.head_final for own in languages], sizes)[:, None],
    )
    blank = ArcModel(NO_WEIGHTS, Labeller(NO_WEIGHTS), Calibration())
    labels = examples.relations(blank.labeller, templates.UNIVERSAL_LABELS, LEAST_COUNT)
    labeller = Labeller(labels.table(fit(labels, LABEL_SCALE), NO_WEIGHTS, LEAST_WEIGHT))
    fold = language % FOLDS
    by_label = cross_validated(labels, LABEL_SCALE, fold)
    for file, names in (UNIVERSAL_FILE, templates.UNIVERSAL), (NEUTRAL_FILE, templates.NEUTRAL):
        arcs, overrules = examples.arcs(blank, names, LEAST_COUNT), file == UNIVERSAL_FILE
        found = examples.held_out(
            cross_validated(arcs, ARC_SCALE, fold), by_label, labels, fold >= 0, language, overrules
        )
        calibration = found.calibrated(blank.calibration, CALIBRATION_SCALE)
        spread = np.sqrt(np.square(np.divide(*found.surplus(calibration))).mean())
        table = arcs.table(fit(arcs, ARC_SCALE), NO_WEIGHTS, LEAST_WEIGHT)
        calibration = calibration._replace(spread=round(float(spread), 4))
        save_arc_model(folder / file, ArcModel(table, labeller, calibration, overrules))
