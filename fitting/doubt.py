"""Fit how far the tagger's doubt lowers the confidence in untaught heads and labels.

python -m fitting.doubt POOL [--out FILE]

Each treebank of the pool is learned twice without its trees, from different evidence of its tags,
and then parses sentences that it did not see, with weights that never saw its language. Run this
after `fitting.tagger` and `fitting.fit`.
"""

import argparse
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np

import induce
from fitting.preferences import up_to
from fitting.tagger import commonest_words, english_glosses, hidden, read_pool
from induce import Sentence, Settings
from induce.corpus.annotations import Annotations
from induce.corpus.relations import base
from induce.derivations.parser import ChartParser
from induce.grammar.untaught import untaught_arcs
from induce.hypotheses.prepare import prepare
from induce.inference.fit import fit
from induce.inference.supervision import Supervision
from induce.maths import hdp, posterior_mode
from induce.preferences import Preferences
from induce.tagging.filling import fill_tags
from induce.training.tagged_text import TaggedText
from induce.trees.calibration import DOUBTS
from induce.trees.design import known_heads, logistic
from induce.trees.model import head_evidence, label_evidence, softmax
from induce.trees.stored import DOUBT_FILE, save_doubt_weights
from induce.trees.words import Words

TEXT_WORDS, SCORED_WORDS, SCALE = 6_000, 1_500, 1.0
EVIDENCE = (
    # Tagged sentences, listed words, and whether there are glosses.
    *((0, 0, True), (0, 100, False), (0, 0, False)),
    *((0, 0, True), (40, 0, False), (0, 15, False), (0, 0, True)),
)
Cases = tuple[np.ndarray, np.ndarray, np.ndarray]
"""The features of some heads or labels, their score without any doubt, and which are right."""


def _cases(
    treebank: Sequence[Sentence], preferences: Preferences, tagged: int, listed: int
) -> tuple[Cases, Cases]:
    held = min(up_to(SCORED_WORDS, treebank), len(treebank) // 3)
    gold, others = treebank[:held], treebank[held:]
    others = others[: up_to(TEXT_WORDS, others)]
    sentences = [hidden(sentence, number < tagged) for number, sentence in enumerate(others)]
    text = TaggedText(sentences, Annotations(), word_list=commonest_words(others, (), listed))
    settings = Settings()
    builder = prepare(text.sentences(), settings, text.tags, preferences=preferences)
    space, posterior = fit(builder, Supervision(), settings, hdp.prior)
    parser = ChartParser(space, posterior.means(space.structure), settings)
    words = Words.of_chart(parser(fill_tags(text.tagger, list(map(hidden, gold)))), str)

    model = untaught_arcs(settings, space, posterior, preferences).after_reading(
        text.tagged_start, str
    )
    options, probabilities, advice = weighed = model.weigh(words, model.advice(words))
    heads = model.best_heads(words, weighed)
    by_label = softmax(model.label_scores(words, heads, advice), 1)
    labels = np.array(model.labeller.labels)[by_label.argmax(1)]
    is_word = np.array([tag != "PUNCT" for sentence in gold for tag in sentence.tags])
    head_right = heads == known_heads(words, gold)
    label_right = labels == [base(label) for s in gold for label in s.given_relations]

    def split(
        features: np.ndarray, weights: tuple[float, ...], right: np.ndarray, kept: np.ndarray
    ) -> Cases:
        undoubted, doubts = np.hsplit(features[kept], [len(weights)])
        return doubts, undoubted @ weights, right[kept]

    return (
        split(
            head_evidence(words, heads, options, probabilities),
            model.calibration.heads,
            head_right,
            is_word,
        ),
        split(
            label_evidence(words, heads, by_label.max(1)),
            model.calibration.labels,
            label_right,
            is_word & head_right,
        ),
    )


def _weights(cases: Sequence[Cases]) -> list[float]:
    doubts, scores, right = map(np.concatenate, zip(*cases, strict=True))
    choices = logistic(doubts, right, [0] * 2 * DOUBTS)
    offsets = np.column_stack([scores, np.zeros_like(scores)]).astype(np.float32)
    return posterior_mode(choices._replace(offsets=offsets), SCALE).round(4).tolist()


def fit_doubt(treebanks: Mapping[str, Sequence[Sentence]]) -> list[list[float]]:
    """The weights of the doubts for heads, and for labels."""
    random, donor, cases = Random(0), english_glosses([*treebanks.values()]), []
    for number, (name, treebank) in enumerate(2 * [*treebanks.items()]):
        tagged, listed, has_glosses = EVIDENCE[number % len(EVIDENCE)]
        plain = [replace(s, glosses=None) for s in random.sample(treebank, len(treebank))]
        text = donor.glossed(plain, random) if has_glosses else plain
        cases.append(_cases(text, Preferences.without(name), tagged, listed))
    return [_weights(kind) for kind in zip(*cases, strict=True)]


def main() -> None:
    options = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    options.add_argument("pool", type=Path, help="a folder of treebanks, each with a train.conllu")
    options.add_argument("--out", type=Path, default=DOUBT_FILE)
    args = options.parse_args()
    induce.configure()
    save_doubt_weights(args.out, *fit_doubt(read_pool(args.pool)))


if __name__ == "__main__":
    main()
